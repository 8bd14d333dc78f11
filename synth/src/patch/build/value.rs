//! The types that flow between a patch's wires.

use wirework::prelude::*;

use crate::dsp::converted;
use crate::{AudioFrame, Stereo};

/// A built expression whose input is `I`.
#[derive(Clone)]
pub enum Value<I: Signal> {
    Number(f64),
    /// Timing alone, such as `periodically(1)` with nothing before it.
    Event(BoxWire<I, ()>),
    /// `time()`, and arithmetic on it, which keep Rust's precision.
    Precise(BoxWire<I, f64>),
    Mono(BoxWire<I, f32>),
    Stereo(BoxWire<I, Stereo>),
}

/// Runs `$body` on the value's wire, whatever its type. A number becomes a constant.
macro_rules! with_wire {
    ($value:expr, $wire:ident => $body:expr) => {
        match $value.into_wire() {
            Value::Event($wire) => $body,
            Value::Precise($wire) => $body,
            Value::Mono($wire) => $body,
            Value::Stereo($wire) => $body,
            Value::Number(_) => unreachable!("a wire is not a number"),
        }
    };
}
pub(crate) use with_wire;

impl<I: Signal> Value<I> {
    pub fn of<T: Signal>(wire: Wire![I => T]) -> Self {
        T::wrap(wire.boxed())
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn into_wire(self) -> Self {
        self.number()
            .map_or(self, |number| Self::of(constant(number)))
    }

    /// Where values meet, they all take the widest one's type.
    pub fn width(&self) -> Width {
        match self {
            Self::Event(_) => Width::Event,
            Self::Number(_) | Self::Precise(_) => Width::Precise,
            Self::Mono(_) => Width::Mono,
            Self::Stereo(_) => Width::Stereo,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Event,
    Precise,
    Mono,
    Stereo,
}

/// The type of a wire's input or output.
pub trait Signal: Copy + Send + Sync + 'static {
    /// What a processor works on when this comes before it.
    type Frame: AudioFrame + Signal;
    /// False if it only keeps time.
    const HAS_VALUE: bool = true;
    /// An input for trying a wire out.
    const PROBE: Self;

    fn wrap<I: Signal>(wire: BoxWire<I, Self>) -> Value<I>;

    /// The value as a wire of this type, if it is no wider.
    fn take<I: Signal>(value: Value<I>) -> Option<BoxWire<I, Self>>;

    /// A processor that takes this as its input, if this is a sound or a number.
    fn feed<T: Signal>(processor: BoxWire<Self::Frame, T>) -> Option<BoxWire<Self, T>>;

    /// The other way round: a wire that takes this, as a processor.
    fn as_processor<T: Signal>(wire: BoxWire<Self, T>) -> BoxWire<Self::Frame, T>;
}

impl Signal for () {
    type Frame = f32;
    const HAS_VALUE: bool = false;
    const PROBE: Self = ();

    fn as_processor<T: Signal>(wire: BoxWire<Self, T>) -> BoxWire<f32, T> {
        (constant(()) >> wire).boxed()
    }

    fn wrap<I: Signal>(wire: BoxWire<I, Self>) -> Value<I> {
        Value::Event(wire)
    }

    fn take<I: Signal>(value: Value<I>) -> Option<BoxWire<I, Self>> {
        match value {
            Value::Event(wire) => Some(wire),
            _ => None,
        }
    }

    fn feed<T: Signal>(_: BoxWire<f32, T>) -> Option<BoxWire<Self, T>> {
        None
    }
}

impl Signal for f64 {
    type Frame = f32;
    const PROBE: Self = 1.0;

    fn as_processor<T: Signal>(wire: BoxWire<Self, T>) -> BoxWire<f32, T> {
        (converted(identity::<f32>(), f64::from) >> wire).boxed()
    }

    fn wrap<I: Signal>(wire: BoxWire<I, Self>) -> Value<I> {
        Value::Precise(wire)
    }

    fn take<I: Signal>(value: Value<I>) -> Option<BoxWire<I, Self>> {
        match value.into_wire() {
            Value::Precise(wire) => Some(wire),
            _ => None,
        }
    }

    fn feed<T: Signal>(processor: BoxWire<f32, T>) -> Option<BoxWire<Self, T>> {
        Some((f32::take(Value::of(identity::<f64>()))? >> processor).boxed())
    }
}

impl Signal for f32 {
    type Frame = f32;
    const PROBE: Self = 1.0;

    fn as_processor<T: Signal>(wire: BoxWire<Self, T>) -> BoxWire<Self, T> {
        wire
    }

    fn wrap<I: Signal>(wire: BoxWire<I, Self>) -> Value<I> {
        Value::Mono(wire)
    }

    fn take<I: Signal>(value: Value<I>) -> Option<BoxWire<I, Self>> {
        match value {
            Value::Number(number) => Some(constant(number as f32).boxed()),
            Value::Event(_) | Value::Stereo(_) => None,
            Value::Precise(wire) => Some(crate::param::Float::narrow(wire)),
            Value::Mono(wire) => Some(wire),
        }
    }

    fn feed<T: Signal>(processor: BoxWire<f32, T>) -> Option<BoxWire<Self, T>> {
        Some(processor)
    }
}

impl Signal for Stereo {
    type Frame = Self;
    const PROBE: Self = Self {
        left: 1.0,
        right: 1.0,
    };

    fn as_processor<T: Signal>(wire: BoxWire<Self, T>) -> BoxWire<Self, T> {
        wire
    }

    fn wrap<I: Signal>(wire: BoxWire<I, Self>) -> Value<I> {
        Value::Stereo(wire)
    }

    fn take<I: Signal>(value: Value<I>) -> Option<BoxWire<I, Self>> {
        match value {
            Value::Stereo(wire) => Some(wire),
            narrower => Some(converted(f32::take(narrower)?, f32::to_stereo).boxed()),
        }
    }

    fn feed<T: Signal>(processor: BoxWire<Self, T>) -> Option<BoxWire<Self, T>> {
        Some(processor)
    }
}
