use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

use crate::dsp::math;

/// A filter in the terms of its analogue circuit.
#[derive(Clone, Copy)]
pub struct Design {
    hz: f32,
    /// Moves the poles away from `hz`, by a factor.
    shift: f32,
    /// The reciprocal of its Q.
    damping: f32,
    /// How much of the input, the band-pass and the low-pass make up the output.
    blend: [f32; 3],
}

impl Design {
    /// Its tangent at any frequency, as a Padé fraction, so that it shares the filter's one division.
    #[inline(always)]
    pub fn tangent(self, hz: f32, dt: f32) -> [f32; 2] {
        let x = PI * math::clamp(hz * dt, 0.0, 0.49);
        let square = x * x;
        [
            self.shift * x * (945.0 + square * (square - 105.0)),
            945.0 + square * (15.0 * square - 420.0),
        ]
    }
}

/// A kind of filter with `N` parameters.
pub trait Response<const N: usize>: Clone + Send + Sync + 'static {
    /// The filter that has these parameters.
    fn design(parameters: [f32; N]) -> Design;
}

#[inline(always)]
fn damping(q: f32) -> f32 {
    1.0 / math::clamp(q, 0.01, 10_000.0)
}

macro_rules! responses {
    ($($name:ident => |$damping:ident| $blend:expr;)*) => {$(
        #[doc = concat!("The response of a ", stringify!($name), " filter.")]
        #[derive(Clone)]
        pub struct $name;

        impl Response<2> for $name {
            #[inline(always)]
            fn design([hz, q]: [f32; 2]) -> Design {
                let $damping = damping(q);
                Design { hz, shift: 1.0, damping: $damping, blend: $blend }
            }
        }
    )*};
}

responses! {
    Lowpass => |damping| [0.0, 0.0, 1.0];
    Highpass => |damping| [1.0, -damping, -1.0];
    Notch => |damping| [1.0, -damping, 0.0];
    Bandpass => |damping| [0.0, damping, 0.0];
}

/// The response of a bell filter.
#[derive(Clone)]
pub struct Bell;

impl Response<3> for Bell {
    #[inline(always)]
    fn design([hz, q, db]: [f32; 3]) -> Design {
        let root = math::gain(math::clamp(db, -120.0, 120.0) / 2.0);
        let damping = damping(q) / root;
        Design {
            hz,
            shift: 1.0,
            damping,
            blend: [1.0, damping * (root * root - 1.0), 0.0],
        }
    }
}

/// The response of a low or high shelf.
#[derive(Clone)]
pub struct Shelf<const HIGH: bool>;

impl<const HIGH: bool> Response<3> for Shelf<HIGH> {
    #[inline(always)]
    fn design([hz, q, db]: [f32; 3]) -> Design {
        let (root, damping) = (math::gain(math::clamp(db, -120.0, 120.0) / 2.0), damping(q));
        let (shift, blend) = if HIGH {
            (
                root.sqrt(),
                [
                    root * root,
                    damping * (1.0 - root) * root,
                    1.0 - root * root,
                ],
            )
        } else {
            (
                1.0 / root.sqrt(),
                [1.0, damping * (root - 1.0), root * root - 1.0],
            )
        };
        Design {
            hz,
            shift,
            damping,
            blend,
        }
    }
}

/// A filter's band-pass and low-pass integrators.
pub type State<T = f32> = [T; 2];

/// How far the state has moved, with no input, from a band-pass of 1 and from a low-pass of 1.
/// The move is kept rather than the state, since at low cutoffs it would be lost beside the 1.
pub type Drifts<T = f32> = [State<T>; 2];

/// One sample's worth of a filter; see [`Coefficients::step`].
#[derive(Clone, Copy, Default)]
pub struct Coefficients<T = f32>(pub [T; 6]);

impl Coefficients {
    #[inline(always)]
    pub fn new(design: Design, dt: f32) -> Self {
        Self::with_tangent(design, design.tangent(design.hz, dt))
    }

    /// The second part of [`new`](Self::new).
    #[inline(always)]
    pub fn with_tangent(Design { damping, blend, .. }: Design, [sin, cos]: [f32; 2]) -> Self {
        let loss = sin * (sin + damping * cos);
        let scale = 2.0 / (cos * cos + loss);
        let (loss, cross, direct) = (loss * scale, sin * cos * scale, sin * sin * scale);
        // The circuit's outputs are the means of the states before and after.
        let [dry, band, low] = blend;
        Self([
            loss,
            cross,
            direct,
            dry + (band * cross + low * direct) / 2.0,
            band + (low * cross - band * loss) / 2.0,
            dry + low,
        ])
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Coefficients<T> {
    /// As `array::from_fn`, which is not always inlined.
    #[inline(always)]
    pub fn from_fn(get: impl Fn(usize) -> T) -> Self {
        Self([get(0), get(1), get(2), get(3), get(4), get(5)])
    }

    /// Filters one sample. The state changes by small increments, which keeps low cutoffs
    /// accurate, and only three operations lie between one state and the next.
    #[inline(always)]
    pub fn step(self, state: &mut State<T>, input: T) -> T {
        let [loss, cross, direct, of_drive, of_band, of_low] = self.0;
        let [band, low] = *state;
        let drive = input - low;
        *state = [
            (band - loss * band) + cross * drive,
            (low + cross * band) + direct * drive,
        ];
        of_drive * drive + (of_band * band + of_low * low)
    }

    /// Advances the drifts by a sample, and gives the output from each of their starting states.
    #[inline(always)]
    pub fn drift(self, [from_band, from_low]: &mut Drifts<T>, zero: T, minus_one: T) -> [T; 2] {
        let [loss, cross, _, _, of_band, of_low] = self.0;
        let band = self.step(from_band, zero) + of_band;
        *from_band = [from_band[0] - loss, from_band[1] + cross];
        // A low-pass of 1 drives the filter as an input of -1 does.
        [band, self.step(from_low, minus_one) + of_low]
    }
}
