/// For the message about a line that could not be read: what its writer may have done.
pub fn likely_typo(line: &str) -> Option<&'static str> {
    let has = |test: fn(&[u8]) -> bool| line.as_bytes().windows(3).any(test);
    if line.contains(['“', '”', '„', '‘', '’']) {
        Some("quotes must be straight, not curly")
    } else if line.contains('\u{a0}') {
        Some("it has a non-breaking space")
    } else if has(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9'])) {
        Some("decimals are written with a point, not a comma")
    } else if line.contains('−') {
        Some("a minus sign is `-`")
    } else if line.contains('\\') {
        Some("in a path, write `/` for each backslash")
    } else {
        None
    }
}
