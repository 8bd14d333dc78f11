use std::time::Duration;

use wirework::{BoxWire, Node, Time, Wire};

/// A parameter of a sound wire: a number, or a wire of `f32` or `f64` with input `I`.
///
/// A source's parameters see its input, and a processor's take `()`. A wire inhibits on each
/// step where one of its parameters does.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let cutoff = 4000.0 - time() * 3000.0 >> lasting(1.0);
/// let whoosh = noise() >> lowpass(cutoff, 2.0);
/// assert_eq!(Render::new().samples(whoosh).unwrap().len(), 48_000);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parameter for a wire whose input is `{I}`",
    label = "expected a number, or a wire of `f32` or `f64`",
    note = "write `440.0` rather than `440`"
)]
pub trait Param<I> {
    #[doc(hidden)]
    fn into_control(self) -> Control<I>;
}

/// A duration of a sound wire: `f64` seconds, a [`Duration`], a [`Time`], or a wire of seconds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a duration",
    label = "expected `f64` seconds, a `Duration`, a `Time`, or a wire of seconds",
    note = "write `2.0` rather than `2`; an `f32` is refused because its error can add a sample"
)]
pub trait Seconds<I> {
    #[doc(hidden)]
    fn into_control(self) -> Control<I>;
}

/// A parameter as a node holds it. Wires are boxed: that costs one call a block, and gives Rust
/// and patches the very same nodes.
pub enum Control<I> {
    Fixed(f64),
    Moving(BoxWire<I, f32>),
}

impl<I> Control<I> {
    /// Its value, if it is no wire.
    #[inline]
    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Fixed(value) => Some(*value),
            Self::Moving(_) => None,
        }
    }
}

impl<I: 'static> Clone for Control<I> {
    fn clone(&self) -> Self {
        match self {
            Self::Fixed(value) => Self::Fixed(*value),
            Self::Moving(wire) => Self::Moving(wire.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Moving(wire), Self::Moving(source)) => wire.clone_from(source),
            (control, _) => *control = source.clone(),
        }
    }
}

/// What a parameter's wire may produce.
#[diagnostic::on_unimplemented(
    message = "a parameter's wire must give `f32` or `f64`, not `{Self}`"
)]
pub trait Float: Sized + 'static {
    /// The same wire, giving `f32`.
    fn narrow<I: 'static>(wire: Wire![I => Self]) -> BoxWire<I, f32>;
}

impl Float for f32 {
    fn narrow<I: 'static>(wire: Wire![I => Self]) -> BoxWire<I, f32> {
        wire.boxed()
    }
}

impl Float for f64 {
    #[cfg_attr(feature = "inspect", track_caller)]
    fn narrow<I: 'static>(wire: Wire![I => Self]) -> BoxWire<I, f32> {
        crate::dsp::converted(wire, |value| value as f32).boxed()
    }
}

macro_rules! parameters {
    ($kind:ident: $($number:ty => $convert:expr),*) => {
        $(impl<I> $kind<I> for $number {
            fn into_control(self) -> Control<I> {
                Control::Fixed($convert(self))
            }
        })*

        impl<I: 'static, N> $kind<I> for Wire<N>
        where
            N: Node<In = I, Out: Float> + Clone + Send + Sync + 'static,
        {
            #[cfg_attr(feature = "inspect", track_caller)]
            fn into_control(self) -> Control<I> {
                Control::Moving(Float::narrow(self))
            }
        }

        #[diagnostic::do_not_recommend]
        impl<I> $kind<I> for Control<I> {
            fn into_control(self) -> Self {
                self
            }
        }
    };
}

parameters!(Param: f64 => f64::from, f32 => f64::from);
parameters!(Seconds: f64 => f64::from, Time => Time::as_secs, Duration => |time| Time::from(time).as_secs());
