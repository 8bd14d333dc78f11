use std::f64::consts::{FRAC_PI_2, TAU};

/// How a tween's speed changes on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// A steady speed.
    #[default]
    Linear,
    /// The curve at the start.
    In(Curve),
    /// The curve, mirrored, at the end.
    Out(Curve),
    /// The curve at both ends.
    InOut(Curve),
}

/// The usual easing curves, after Robert Penner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// A quarter of a cosine.
    Sine,
    /// The square.
    Quad,
    /// The cube.
    Cubic,
    /// The fourth power.
    Quart,
    /// The fifth power.
    Quint,
    /// Doubles ten times.
    Expo,
    /// A quarter of a circle.
    Circ,
    /// Draws back by a tenth.
    Back,
    /// Swings to and fro.
    Elastic,
    /// Bounces three times.
    Bounce,
}

impl Ease {
    /// How far along it is, at a `progress` from 0 to 1. At both ends that is exact.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// assert_eq!(Ease::InOut(Curve::Cubic).at(0.25), 0.0625);
    /// ```
    pub fn at(self, progress: f64) -> f64 {
        let x = progress.clamp(0.0, 1.0);
        match self {
            Self::Linear => x,
            Self::In(curve) => curve.at(x),
            Self::Out(curve) => 1.0 - curve.at(1.0 - x),
            Self::InOut(curve) if x < 0.5 => curve.at(2.0 * x) / 2.0,
            Self::InOut(curve) => 1.0 - curve.at(2.0 - 2.0 * x) / 2.0,
        }
    }

    pub(super) fn reversed(self) -> Self {
        match self {
            Self::In(curve) => Self::Out(curve),
            Self::Out(curve) => Self::In(curve),
            symmetrical => symmetrical,
        }
    }
}

impl Curve {
    fn at(self, x: f64) -> f64 {
        const OVERSHOOT: f64 = 1.70158;
        match self {
            _ if x == 0.0 || x == 1.0 => x,
            Self::Sine => 1.0 - libm::cos(x * FRAC_PI_2),
            Self::Quad => x * x,
            Self::Cubic => x * x * x,
            Self::Quart => x * x * x * x,
            Self::Quint => x * x * x * x * x,
            Self::Expo => libm::exp2(10.0 * (x - 1.0)),
            Self::Circ => 1.0 - (1.0 - x * x).sqrt(),
            Self::Back => x * x * (x + OVERSHOOT * (x - 1.0)),
            Self::Elastic => Self::Expo.at(x) * libm::cos((x - 1.0) * TAU / 0.3),
            Self::Bounce => {
                // Arcs of one parabola, each half as wide as the next. In elevenths: centre, half-width.
                let arcs = [(0.5, 0.5), (2.0, 1.0), (5.0, 2.0), (11.0, 4.0)];
                let height = |(centre, reach): (f64, f64)| {
                    (reach * reach - (11.0 * x - centre) * (11.0 * x - centre)) / 16.0
                };
                arcs.into_iter().map(height).fold(0.0, f64::max)
            }
        }
    }
}
