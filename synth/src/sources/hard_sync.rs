use wirework::{Time, Wire};

use super::residual::{REACH, Tables};
use crate::Param;
use crate::dsp::{Nature, Source, Tuned, Tuner, in_turn};

/// A [`saw`](super::saw) of pitch `synced` that starts afresh `hz` times a second. The pitch that is
/// heard is `hz`, and sweeping `synced` gives a tearing sound.
///
/// It is band-limited, and has no offset from zero. Both pitches are held below half the sample
/// rate, and their signs are ignored.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let wave = Render::new().seconds(0.02).samples(hard_sync(100.0, 250.0)).unwrap();
/// assert!((wave[47] - wave[47 + 480]).abs() < 1e-4 && (wave[47] - 0.4).abs() < 1e-4);
/// ```
#[doc(alias = "sync")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn hard_sync<I: Clone + 'static>(
    hz: impl Param<I>,
    synced: impl Param<I>,
) -> Wire<Source<Tuner<HardSync>, I, 2>> {
    Source::wire(
        &("hard_sync", ["hz", "synced"]),
        Tuner::new(HardSync {
            phase: 0.0,
            tables: Tables::get(),
        }),
        [hz.into_control(), synced.into_control()],
    )
}

/// The kernel of [`hard_sync`]. As for the other oscillators, edges are foreseen from the present
/// pitches, so the only state is the place in the cycle.
#[derive(Clone)]
pub struct HardSync {
    phase: f64,
    tables: &'static Tables,
}

/// The plain sawtooth, after so many of its cycles.
fn level(cycles: f64) -> f64 {
    2.0 * (cycles - (cycles + 0.5).floor())
}

impl HardSync {
    /// The pitches are in cycles a sample.
    fn sample(&self, outer: f64, inner: f64) -> f32 {
        let (ratio, reach) = (inner / outer, REACH as f64);
        let residual = |distance: f64| {
            let jump = &self.tables.strictest().jump;
            if distance.abs() < reach {
                f64::from(jump.at(distance as f32))
            } else {
                0.0
            }
        };
        let mean = level(ratio) * level(ratio) / (4.0 * ratio);
        let mut sum = level(self.phase * ratio) - mean;
        let [first, last] =
            [-reach, reach].map(|samples| (self.phase + samples * outer).floor() as i64);
        for cycle in first..=last {
            let since_start = self.phase - cycle as f64;
            sum -= level(ratio) * residual(since_start / outer);
            // The saw's own drops in this cycle come at its phases 0.5, 1.5 and so on.
            let place = since_start * ratio + 0.5;
            let earliest = (place - reach * inner).ceil().max(1.0);
            let latest = (place + reach * inner).min(ratio + 0.5);
            for drop in earliest as i64..=latest.floor() as i64 {
                sum -= 2.0 * residual((place - drop as f64) / inner);
            }
        }
        sum as f32
    }
}

impl Tuned<2> for HardSync {
    type Frame = f32;
    type Tuning = [f64; 2];
    const NATURE: Nature = Nature::Pure;

    fn tune(&mut self, dt: Time, pitches: [f64; 2]) -> [f64; 2] {
        pitches.map(|hz| (hz.abs().min(1e9) * dt.as_secs()).clamp(1e-9, 0.5))
    }

    fn run<const MAX: usize>(&mut self, &[outer, inner]: &[f64; 2], frames: &mut [f32]) -> usize {
        in_turn(frames, |_| {
            self.phase = (self.phase + outer).fract();
            Some(self.sample(outer, inner))
        })
    }
}
