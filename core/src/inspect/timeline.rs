use std::collections::BTreeMap;
use std::fmt;

use super::{Activity, Inspector, Part};

/// What each part of a wire did on each step. `Display` gives a table, in which a part has its
/// value or `*`, `.` if it inhibited, or `z` if it slept; and `'` after that if it was restarted.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    steps: usize,
    /// By the path from the root, which sorts them as a tree.
    rows: BTreeMap<Vec<usize>, Row>,
}

#[derive(Clone, Debug)]
struct Row {
    heading: String,
    /// There is none for a step in which the part did not exist.
    cells: Vec<Option<(Activity, bool)>>,
}

impl Row {
    fn text(&self, step: usize) -> String {
        let cell = self.cells.get(step).and_then(Option::as_ref);
        cell.map(|(activity, restarted)| format!("{activity}{}", if *restarted { "'" } else { "" }))
            .unwrap_or_default()
    }
}

impl Timeline {
    /// Adds a column, for the step that the inspector has just taken.
    pub fn add(&mut self, inspector: &Inspector) {
        if let Some(root) = inspector.root() {
            self.add_part(root, &mut Vec::new());
            self.steps += 1;
        }
    }

    fn add_part(&mut self, part: &Part, path: &mut Vec<usize>) {
        let row = self.rows.entry(path.clone()).or_insert_with(|| Row {
            heading: format!("{}{part}", "  ".repeat(path.len())),
            cells: Vec::new(),
        });
        row.cells.resize(self.steps, None);
        row.cells
            .push(Some((part.activity().clone(), part.restarted())));
        for (index, child) in part
            .children
            .iter()
            .enumerate()
            .filter(|(_, child)| child.is_present)
        {
            path.push(index);
            self.add_part(child, path);
            path.pop();
        }
    }

    /// The letters across the headings, and across each step.
    fn widths(&self) -> (usize, Vec<usize>) {
        let widest = |least: usize, text: &dyn Fn(&Row) -> String| {
            self.rows
                .values()
                .map(|row| text(row).chars().count())
                .fold(least, usize::max)
        };
        let columns =
            (0..self.steps).map(|step| widest((step + 1).to_string().len(), &|row| row.text(step)));
        (widest(4, &|row| row.heading.clone()), columns.collect())
    }

    /// The table as a picture: green where a part produced, red where it inhibited, and grey
    /// where it slept, with a blue edge where it was restarted.
    pub fn to_svg(&self) -> String {
        const LETTER: usize = 8;
        const LINE: usize = 22;
        let (heading, columns) = self.widths();
        let edges = columns.iter().scan(LETTER * (heading + 2), |x, width| {
            Some(std::mem::replace(x, *x + LETTER * (width + 2)))
        });
        let text = |x, row, text: &str| {
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            format!("<text x=\"{x}\" y=\"{}\">{text}</text>\n", LINE * row + 16)
        };
        let mut body = text(LETTER, 0, "step");
        for (line, (path, row)) in (1..).zip(&self.rows) {
            body += &text(
                LETTER * (1 + 2 * path.len()),
                line,
                row.heading.trim_start(),
            );
        }
        for (step, (x, width)) in edges.zip(&columns).enumerate() {
            body += &text(x + LETTER, 0, &(step + 1).to_string());
            for (line, row) in (1..).zip(self.rows.values()) {
                let Some(Some((activity, restarted))) = row.cells.get(step) else {
                    continue;
                };
                let (fill, value) = match activity {
                    Activity::Produced(_) => ("#bfe8c4", activity.to_string()),
                    Activity::Inhibited => ("#f6c6c6", String::new()),
                    Activity::Slept => ("#ececec", String::new()),
                };
                let (y, width, edge) = (
                    LINE * line + 2,
                    LETTER * (width + 2) - 3,
                    if *restarted { "#2a5bd7" } else { "none" },
                );
                body += &format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{}\" rx=\"3\" fill=\"{fill}\" stroke=\"{edge}\"/>\n",
                    LINE - 3
                );
                body += &if value.is_empty() {
                    value
                } else {
                    text(x + LETTER, line, &value)
                };
            }
        }
        let (width, height) = (
            LETTER * (heading + 3 + columns.iter().sum::<usize>() + 2 * self.steps),
            LINE * (self.rows.len() + 1) + 4,
        );
        let size = format!("width=\"{width}\" height=\"{height}\"");
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} font-family=\"monospace\" font-size=\"13\">\n<rect {size} fill=\"white\"/>\n{body}</svg>\n"
        )
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, columns) = self.widths();
        let line = |name: &str, cell: &dyn Fn(usize) -> String| {
            let cells = columns
                .iter()
                .enumerate()
                .map(|(step, width)| format!("  {:width$}", cell(step)));
            format!("{name:heading$}{}", cells.collect::<String>())
                .trim_end()
                .to_owned()
        };
        f.write_str(&line("step", &|step| (step + 1).to_string()))?;
        self.rows
            .values()
            .try_for_each(|row| write!(f, "\n{}", line(&row.heading, &|step| row.text(step))))
    }
}
