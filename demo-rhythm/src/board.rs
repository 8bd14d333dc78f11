use serde::Serialize;
use sha2::{Digest, Sha256};
use wirework_rhythm::{Mode, Ruleset};

/// The key of a chart's board in a ranking: the SHA-256 of its rules' name, its windows or its
/// catcher, and each note's times and kind. A chart's own digest is too weak to trust among strangers.
pub fn board_of(mode: &Mode) -> String {
    match mode {
        Mode::Lanes(lanes) => key(lanes, (lanes.count(), lanes.windows())),
        Mode::Catch(catch) => key(catch, catch.build()),
        _ => String::new(),
    }
}

fn key<R: Ruleset>(rules: &R, judging: impl Serialize) -> String {
    let notes = rules.chart().iter();
    let mut notes: Vec<_> = notes
        .map(|note| encoded((note.start(), note.end(), note.kind())))
        .collect();
    notes.sort_unstable();
    format!("{:x}", Sha256::digest(encoded((R::RULES, judging, notes))))
}

fn encoded(value: impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(&value).expect("it is plain data")
}
