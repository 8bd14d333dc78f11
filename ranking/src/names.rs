//! Players' names.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::GeneralCategory::{
    Control, Format, LineSeparator, ParagraphSeparator, PrivateUse, Unassigned,
};
use unicode_properties::UnicodeGeneralCategory;

const LONGEST: usize = 32;
/// Persian and some emoji cannot be written without these.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// Letters and signs that are drawn as nothing.
const BLANKS: [char; 6] = [
    '\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}', '\u{fe0f}',
];

/// A name as it is shown, or why it cannot be one.
pub fn checked(typed: &str) -> Result<String, String> {
    let name: String = typed.trim().nfc().collect();
    let is_unseen = |letter: &char| {
        let barred = [
            Control,
            Format,
            LineSeparator,
            ParagraphSeparator,
            PrivateUse,
            Unassigned,
        ];
        barred.contains(&letter.general_category()) && !JOINERS.contains(letter)
    };
    if let Some(letter) = name.chars().find(is_unseen) {
        let code = u32::from(letter);
        return Err(format!(
            "a name cannot have U+{code:04X}, which is not seen"
        ));
    }
    match plain(&name).is_empty() || name.chars().count() > LONGEST {
        true => Err(format!("a name must have 1 to {LONGEST} characters")),
        false => Ok(name),
    }
}

/// The same for all names that differ only in case, width, spacing or what is not seen.
pub fn plain(name: &str) -> String {
    let is_seen = |letter: &char| {
        !JOINERS.contains(letter) && !BLANKS.contains(letter) && !letter.is_control()
    };
    let seen: String = name.nfkc().filter(is_seen).collect();
    let words: Vec<_> = seen.split_whitespace().collect();
    words.join(" ").to_lowercase()
}
