use std::any::Any;
use std::ops::Range;

use fearless_simd::Simd;
use wirework::{Description, Setup, Time};

use super::Lane;
use crate::AudioFrame;

/// The signal processing of a wire with `N` parameters.
pub trait Kernel<const N: usize>: Clone + Send + Sync + 'static {
    /// What it works on.
    type Frame: AudioFrame;
    /// Whether it gains from being compiled for each instruction set. If not, it gets any number
    /// of frames whatever `MAX` is.
    const VECTORISES: bool = true;
    /// Whether it has a tail.
    const RINGS: bool = false;
    /// What the optimiser may assume.
    const NATURE: Nature = Nature::Unknown;

    /// The part of it that the optimiser may know by its type.
    fn core(&mut self) -> &mut dyn Any {
        self
    }

    /// Whether its work ends in a [`Recurrence`](super::Recurrence), given which parameters are numbers.
    fn has_lane(_fixed: [Option<f64>; N]) -> bool {
        false
    }

    /// If so, whether that holds for its next so many samples.
    fn has_lane_now(&self, _dt: Time, _settings: [Setting<'_>; N], _len: usize) -> bool {
        true
    }

    /// If so, does what else there is to do of [`run`](Self::run), and gives the rest.
    fn lane<'a>(
        &'a mut self,
        _dt: Time,
        _settings: [Setting<'a>; N],
        _samples: &'a mut [f32],
    ) -> Option<Lane<'a>> {
        None
    }

    /// The seconds of mono sound that it holds once it has started.
    fn memory(&self) -> f64 {
        0.0
    }

    /// For how many more frames of silence it is sure to ring. At 0, its tail is over.
    fn tail_left(&self) -> usize {
        0
    }

    /// Adds what is not among its parameters.
    fn describe(&self, node: Description) -> Description {
        node
    }

    /// As [`wirework::Node::start`].
    fn start(&mut self, _setup: &mut Setup) {}

    /// Processes up to `MAX` frames in place, and says how many came before its end. A source's
    /// frames arrive silent. Where the frames were cut into calls must not change any bit.
    ///
    /// Mark it, and all that it calls in a loop, `#[inline(always)]`: only inlined code is
    /// compiled for the instruction set that `simd` stands for.
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [Self::Frame],
    ) -> usize;
}

/// What the optimiser may assume of a kernel that does not ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// Nothing.
    Unknown,
    /// It never ends a sound.
    Endless,
    /// Nor does it read the frames that a source arrives with. Its name, its parameters and its
    /// input decide all that it does, so two that agree in those can be one.
    Pure,
    /// It only multiplies its input, by a gain that its name and parameters decide. It may end.
    Gain,
}

/// A parameter's values during one call of [`Kernel::run`]. Its variant never changes.
#[derive(Clone, Copy)]
pub enum Setting<'a> {
    Fixed(f64),
    /// One value for each frame.
    Moving(&'a [f32]),
}

impl Setting<'_> {
    /// The value for one frame.
    #[inline(always)]
    pub fn at(self, index: usize) -> f64 {
        match self {
            Self::Fixed(value) => value,
            Self::Moving(values) => values[index].into(),
        }
    }

    /// Whether it is a number.
    #[inline(always)]
    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Fixed(_))
    }

    /// Its values, of which a number has none.
    #[inline(always)]
    pub fn values(&self) -> &[f32] {
        match self {
            Self::Fixed(_) => &[],
            Self::Moving(values) => values,
        }
    }

    /// Whether all its values are finite.
    pub fn is_finite(self) -> bool {
        match self {
            Self::Fixed(value) => (value as f32).is_finite(),
            // A fold vectorises, which a search does not.
            Self::Moving(values) => values
                .iter()
                .fold(true, |all, value| all & value.is_finite()),
        }
    }

    /// The values for some of the frames.
    #[inline(always)]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Fixed(_) => self,
            Self::Moving(values) => Self::Moving(&values[range]),
        }
    }

    /// Calls `apply` on each item, with the value for it.
    #[inline(always)]
    pub fn zip<T>(self, items: &mut [T], mut apply: impl FnMut(&mut T, f32)) {
        match self {
            Self::Fixed(value) => {
                for item in items {
                    apply(item, value as f32);
                }
            }
            Self::Moving(values) => {
                for (item, &value) in items.iter_mut().zip(values) {
                    apply(item, value);
                }
            }
        }
    }
}
