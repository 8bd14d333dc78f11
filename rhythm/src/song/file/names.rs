//! The words in a song file.

use wirework::prelude::{Curve, Ease};

use crate::catch::FruitKind;
use crate::lanes::LaneKind;
use crate::song::Fault;

/// The first is the default, which is not written.
pub struct Names<T: 'static>(&'static str, &'static [(&'static str, T)]);

pub const LANE_KINDS: Names<LaneKind> = Names(
    "kind",
    &[
        ("tap", LaneKind::Tap),
        ("roll", LaneKind::Roll),
        ("mine", LaneKind::Mine),
        ("fake", LaneKind::Fake),
    ],
);

pub const FRUIT_KINDS: Names<FruitKind> = Names(
    "kind",
    &[
        ("fruit", FruitKind::Fruit),
        ("droplet", FruitKind::Droplet),
        ("tiny", FruitKind::Tiny),
        ("banana", FruitKind::Banana),
    ],
);

/// Whether a chart is for catch.
pub const MODES: Names<bool> = Names("mode", &[("lanes", false), ("catch", true)]);

const CURVES: Names<Curve> = Names(
    "curve",
    &[
        ("sine", Curve::Sine),
        ("quad", Curve::Quad),
        ("cubic", Curve::Cubic),
        ("quart", Curve::Quart),
        ("quint", Curve::Quint),
        ("expo", Curve::Expo),
        ("circ", Curve::Circ),
        ("back", Curve::Back),
        ("elastic", Curve::Elastic),
        ("bounce", Curve::Bounce),
    ],
);

impl<T: Copy + PartialEq> Names<T> {
    pub fn read(&self, word: Option<&str>) -> Result<T, Fault> {
        let word = word.unwrap_or(self.1[0].0);
        let found = self
            .1
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|(_, value)| *value).ok_or_else(|| {
            let known: Vec<_> = self.1.iter().map(|(name, _)| *name).collect();
            Fault::new(format!(
                "unknown {} {word:?}, expected one of {}",
                self.0,
                known.join(", ")
            ))
        })
    }

    pub fn write(&self, value: T) -> Option<String> {
        self.1[1..]
            .iter()
            .find(|(_, named)| *named == value)
            .map(|(name, _)| (*name).into())
    }
}

pub fn read_ease(word: Option<&str>) -> Result<Ease, Fault> {
    let word = word.unwrap_or("linear").to_ascii_lowercase();
    let curve = |name| CURVES.read(Some(name));
    match word.rsplit_once('-') {
        None if word == "linear" => Ok(Ease::Linear),
        Some(("in", name)) => curve(name).map(Ease::In),
        Some(("out", name)) => curve(name).map(Ease::Out),
        Some(("in-out", name)) => curve(name).map(Ease::InOut),
        _ => Err(Fault::new(format!(
            "unknown ease {word:?}, expected linear, or one like in-quad, out-sine or in-out-cubic"
        ))),
    }
}

pub fn write_ease(ease: Ease) -> Option<String> {
    let (side, curve) = match ease {
        Ease::Linear => return None,
        Ease::In(curve) => ("in", curve),
        Ease::Out(curve) => ("out", curve),
        Ease::InOut(curve) => ("in-out", curve),
    };
    Some(format!(
        "{side}-{}",
        CURVES.write(curve).as_deref().unwrap_or(CURVES.1[0].0)
    ))
}
