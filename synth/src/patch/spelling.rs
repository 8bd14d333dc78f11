/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time in the square of the length.
    const LONGEST: usize = 64;
    let word = word.to_lowercase();
    let allowed = word.len().div_ceil(3);
    let similar =
        |known: &&str| word.len() <= LONGEST && known.len().abs_diff(word.len()) <= allowed;
    let scored = candidates
        .into_iter()
        .filter(similar)
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    scored
        .min()
        .filter(|&(distance, _)| distance <= allowed)
        .map(|(_, known)| known)
}
