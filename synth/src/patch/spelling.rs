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

/// The wire that other tools know by this name.
pub fn known_as(word: &str) -> Option<&'static str> {
    Some(match &*word.to_lowercase() {
        "delay" => "delay_by",
        "distort" | "distortion" | "drive" => "overdrive",
        "duck" => "sidechain",
        "fm" => "phase_mod",
        "loop" | "repeat" => "forever",
        "lpf" => "lowpass",
        "hpf" => "highpass",
        "moog" => "ladder",
        "powf" | "powi" => "pow",
        "rand" | "random" => "with_random",
        "sample" => "play_sample",
        "sin" => "sine",
        "sync" => "hard_sync",
        "tanh" => "saturate",
        "transpose" => "transposed",
        _ => return None,
    })
}
