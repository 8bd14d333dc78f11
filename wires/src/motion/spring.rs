//! Wires that follow their input. They are solved exactly, so their paths are the same at any
//! step rate, and no step is too long.

use std::f64::consts::TAU;

use super::Vector;
use crate::{Description, IntoTime, Node, Time, Wire};

/// Starts at its first input, and then closes half of the gap to its input every `half_life`.
/// The path is the same at any step rate.
///
/// ```
/// # use wirework::prelude::*;
/// assert_eq!(smooth(1.0).trace(1.0, [0.0, 8.0, 8.0]), [0.0, 4.0, 6.0].map(Some));
/// ```
#[doc(alias = "lerp", alias = "damp")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn smooth<V: Vector>(half_life: impl IntoTime) -> Wire<Smooth<V>> {
    Wire::new(Smooth {
        half_life: half_life.into_time(),
        value: None,
    })
}

/// Starts at rest at `initial`, and is pulled to its input by a spring that swings `hz` times a
/// second. With a `damping` of 0 it swings for ever; from 1 up it does not overshoot.
/// The path is the same at any step rate.
///
/// ```
/// # use wirework::prelude::*;
/// let swing = spring(0.0, 1.0, 0.0).map(f64::round);
/// assert_eq!(swing.trace(0.25, [10.0; 4]), [10.0, 20.0, 10.0, 0.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn spring<V: Vector>(initial: V, hz: f64, damping: f64) -> Wire<Spring<V>> {
    Wire::new(Spring {
        at: initial,
        velocity: V::default(),
        hz: hz.max(0.0),
        damping: damping.max(0.0),
    })
}

/// The node of [`smooth`].
#[derive(Clone)]
pub struct Smooth<V> {
    half_life: Time,
    value: Option<V>,
}

impl<V: Vector> Node for Smooth<V> {
    type In = V;
    type Out = V;

    #[inline]
    fn step(&mut self, dt: Time, target: V) -> Option<V> {
        let kept = if self.half_life > Time::ZERO {
            libm::exp2(-dt.as_secs() / self.half_life.as_secs())
        } else {
            0.0
        };
        self.value = Some(target + (self.value.unwrap_or(target) - target).scaled(kept));
        self.value
    }

    fn describe(&self) -> Description {
        Description::new("smooth").parameter("half_life", self.half_life)
    }
}

/// The node of [`spring`].
#[derive(Clone)]
pub struct Spring<V> {
    at: V,
    velocity: V,
    hz: f64,
    damping: f64,
}

impl<V: Vector> Node for Spring<V> {
    type In = V;
    type Out = V;

    fn step(&mut self, dt: Time, target: V) -> Option<V> {
        let (t, natural) = (dt.as_secs(), TAU * self.hz);
        let fade = natural * self.damping;
        let swing = natural * (1.0 - self.damping * self.damping).abs().sqrt();
        // The two solutions that start with unit value and with unit slope, less `fade`'s share.
        let (even, odd) = if swing == 0.0 {
            (libm::exp(-fade * t), t * libm::exp(-fade * t))
        } else if self.damping < 1.0 {
            let ((sin, cos), envelope) = (libm::sincos(swing * t), libm::exp(-fade * t));
            (envelope * cos, envelope * sin / swing)
        } else {
            let (slow, fast) = (
                libm::exp((swing - fade) * t),
                libm::exp((-swing - fade) * t),
            );
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * swing))
        };
        let gap = self.at - target;
        self.at = target + gap.scaled(even + fade * odd) + self.velocity.scaled(odd);
        self.velocity =
            gap.scaled(-natural * natural * odd) + self.velocity.scaled(even - fade * odd);
        Some(self.at)
    }

    fn describe(&self) -> Description {
        Description::new("spring")
            .parameter("hz", self.hz)
            .parameter("damping", self.damping)
    }
}
