use wirework::{Time, Wire};

use crate::dsp::{Nature, Source, Timed, Tuned, Tuner, math};
use crate::{Param, Seconds};

type Swept<I, const EXPONENTIAL: bool> = Wire<Source<Tuner<Sweep<EXPONENTIAL>>, I, 3>>;

/// Goes from exactly `from` to `to` in a straight line, and stays there.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(linear_sweep(4.0, 8.0, 2.0).trace(1.0, [(); 4]), [4.0, 6.0, 8.0, 8.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn linear_sweep<I: Clone + 'static>(
    from: impl Param<I>,
    to: impl Param<I>,
    duration: impl Seconds<I>,
) -> Swept<I, false> {
    let controls = [
        from.into_control(),
        to.into_control(),
        duration.into_control(),
    ];
    Source::wire(
        &("linear_sweep", ["from", "to", "duration"]),
        Tuner::new(Sweep(Time::ZERO)),
        controls,
    )
}

/// Goes from `from` to `to` by equal ratios, as the ear hears pitch, and stays there. No ratio
/// leads to or through zero, so such a sweep is linear.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(exp_sweep(800.0, 200.0, 2.0).trace(1.0, [(); 4]), [800.0, 400.0, 200.0, 200.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn exp_sweep<I: Clone + 'static>(
    from: impl Param<I>,
    to: impl Param<I>,
    duration: impl Seconds<I>,
) -> Swept<I, true> {
    let controls = [
        from.into_control(),
        to.into_control(),
        duration.into_control(),
    ];
    Source::wire(
        &("exp_sweep", ["from", "to", "duration"]),
        Tuner::new(Sweep(Time::ZERO)),
        controls,
    )
}

/// The kernel of the sweeps: the time so far.
#[derive(Clone)]
pub struct Sweep<const EXPONENTIAL: bool>(Time);

/// A sweep's ends and length, and for an exponential one its octaves.
pub struct Course {
    dt: Time,
    from: f32,
    to: f32,
    duration: Time,
    octaves: Option<f32>,
}

impl<const EXPONENTIAL: bool> Tuned<3> for Sweep<EXPONENTIAL> {
    type Frame = f32;
    type Tuning = Course;
    const VECTORISES: bool = true;
    const NATURE: Nature = Nature::Pure;

    fn tune(&mut self, dt: Time, [from, to, duration]: [f64; 3]) -> Course {
        let octaves = (EXPONENTIAL && from * to > 0.0).then(|| libm::log2(to / from) as f32);
        Course {
            dt,
            from: from as f32,
            to: to as f32,
            duration: Time::from_secs(duration),
            octaves,
        }
    }

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, course: &Course, frames: &mut [f32]) -> usize {
        let (&Course { dt, from, to, .. }, len) = (course, frames.len());
        let mut timed = Timed {
            elapsed: &mut self.0,
            dt,
            frames,
        };
        let span = Time::ZERO..course.duration;
        match course.octaves {
            Some(octaves) => {
                let swept = timed.ramp(span, |value, progress| *value = octaves * progress as f32);
                math::exp2_each::<MAX>(swept);
                swept.iter_mut().for_each(|value| *value *= from);
            }
            None => {
                timed.ramp(span, |value, progress| {
                    *value = from + (to - from) * progress as f32
                });
            }
        }
        timed.rest().fill(to);
        len
    }
}
