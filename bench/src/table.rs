/// Prints the head of a Markdown table, whose titles have ` | ` between them.
pub fn head(titles: &str) {
    println!(
        "| {titles} |\n{}|",
        "|---".repeat(titles.split('|').count())
    );
}
