//! Where the two formats' timing differs. The rules are those of StepMania 5's two loaders.

use super::tags::{Tag, Tags, leading_number};
use crate::Beat;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    Sm,
    Ssc,
    /// The first release read both formats as this mixture of them.
    Released,
}

impl Dialect {
    /// The tags that make up one of the timing lists.
    pub fn tags<'t>(self, all: Tags<'t>, list: &'static str) -> Vec<&'t Tag> {
        match (self, list) {
            (Self::Ssc, _) | (Self::Sm, "DELAYS") => all.named(list).collect(),
            (Self::Sm, "BPMS") => Vec::from_iter(all.get(list)),
            (Self::Sm, "STOPS") => {
                let is_stops = |tag: &&Tag| tag.name == "STOPS" || tag.name == "FREEZES";
                Vec::from_iter(all.0.iter().rfind(is_stops))
            }
            (Self::Sm, _) => Vec::new(),
            (Self::Released, "STOPS") => Vec::from_iter(all.filled(list).or(all.get("FREEZES"))),
            (Self::Released, _) => Vec::from_iter(all.get(list)),
        }
    }

    /// The timing tags that mean nothing in it, though they do in the other.
    pub fn foreign_tags(self) -> &'static [&'static str] {
        match self {
            Self::Sm => &["WARPS", "FAKES", "SCROLLS"],
            Self::Ssc => &["FREEZES"],
            Self::Released => &[],
        }
    }

    /// Whether an entry of a list counts.
    pub fn allows(self, list: &str, beat: Beat, value: f64) -> bool {
        match (self, list) {
            (Self::Released, _) | (_, "SCROLLS") => true,
            (Self::Sm, "BPMS" | "STOPS") => value != 0.0,
            (Self::Ssc, "BPMS" | "STOPS") => value > 0.0 && beat >= Beat::ZERO,
            _ => value > 0.0,
        }
    }

    /// A tempo above this takes no time at all. An `.ssc` has `#WARPS` for that.
    pub fn fastest_tempo(self) -> f64 {
        match self {
            Self::Sm | Self::Released => 9_999_999.0,
            Self::Ssc => f64::INFINITY,
        }
    }
}

/// Before version 0.7 of `.ssc`, a warp gave its end, and a chart had no timing of its own.
pub fn is_before_0_7(song: Tags) -> bool {
    let version = song
        .get("VERSION")
        .and_then(|tag| leading_number(tag.value()));
    version.is_some_and(|version| version < 0.7)
}

/// Any timing tag in a chart replaces all of the song's lists.
pub fn has_own_timing(chart: Tags, song: Tags) -> bool {
    const TAGS: &str = "BPMS STOPS FREEZES DELAYS WARPS FAKES SCROLLS SPEEDS TIMESIGNATURES \
        TICKCOUNTS COMBOS LABELS OFFSET";
    TAGS.split(' ').any(|name| chart.filled(name).is_some()) && !is_before_0_7(song)
}
