//! Two-pole filters with the usual audio-EQ responses.
//!
//! They are trapezoidal state-variable filters, which stay stable however fast they are swept.

mod fixed;
mod groups;
mod response;
mod swept;

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::Simd;
use wirework::{Time, Wire};

use self::fixed::Fixed;
use self::groups::Memory;
use self::response::{Bandpass, Bell, Coefficients, Highpass, Lowpass, Notch, Response, Shelf};
use crate::dsp::{Kernel, Processor, Setting};
use crate::{AudioFrame, Param};

type Filtered<R, F, const N: usize> = Wire<Processor<Filter<R, F>, N>>;

/// Keeps what is below `hz`, and falls by 12 dB an octave above. The gain at `hz` is `q`: 0.707
/// is flat, and more rings.
///
/// In every filter, `hz` is kept between 0 and 49% of the sample rate, and `q` between 0.01 and
/// 10,000.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let peak = |hz| Render::new().seconds(1.0).measure(sine(hz) >> lowpass(500.0, 0.707)).unwrap().peak();
/// assert!(peak(50.0) > 0.99 && peak(10_000.0) < 0.05);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn lowpass<F: AudioFrame>(hz: impl Param<()>, q: impl Param<()>) -> Filtered<Lowpass, F, 2> {
    Processor::wire(
        &("lowpass", ["hz", "q"]),
        Filter::new(),
        [hz.into_control(), q.into_control()],
    )
}

/// Keeps what is above `hz`, and falls by 12 dB an octave below. The gain at `hz` is `q`.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let peak = |hz| Render::new().seconds(1.0).measure(sine(hz) >> highpass(5000.0, 0.707)).unwrap().peak();
/// assert!(peak(50.0) < 0.01 && peak(15_000.0) > 0.95);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn highpass<F: AudioFrame>(hz: impl Param<()>, q: impl Param<()>) -> Filtered<Highpass, F, 2> {
    Processor::wire(
        &("highpass", ["hz", "q"]),
        Filter::new(),
        [hz.into_control(), q.into_control()],
    )
}

/// Keeps a band `hz / q` wide around `hz`, where its gain is 1.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let peak = |hz| Render::new().seconds(1.0).measure(sine(hz) >> bandpass(1000.0, 10.0)).unwrap().peak();
/// assert!((peak(1000.0) - 1.0).abs() < 0.01 && peak(100.0) < 0.05);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn bandpass<F: AudioFrame>(hz: impl Param<()>, q: impl Param<()>) -> Filtered<Bandpass, F, 2> {
    Processor::wire(
        &("bandpass", ["hz", "q"]),
        Filter::new(),
        [hz.into_control(), q.into_control()],
    )
}

/// Boosts or cuts a band around `hz` by `db` (up to ±120), and leaves the rest.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let boosted = Render::new().seconds(1.0).measure(sine(1000.0) >> bell(1000.0, 1.0, 6.0));
/// assert!((boosted.unwrap().peak() - 2.0).abs() < 0.01);
/// ```
#[doc(alias = "peaking")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn bell<F: AudioFrame>(
    hz: impl Param<()>,
    q: impl Param<()>,
    db: impl Param<()>,
) -> Filtered<Bell, F, 3> {
    let controls = [hz.into_control(), q.into_control(), db.into_control()];
    Processor::wire(&("bell", ["hz", "q", "db"]), Filter::new(), controls)
}

/// Removes `hz`, and a band `hz / q` wide around it.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let hum = Render::new().seconds(1.0).samples(sine(50.0) >> notch(50.0, 1.0)).unwrap();
/// assert!(hum[24_000..].iter().all(|sample| sample.abs() < 1e-3));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn notch<F: AudioFrame>(hz: impl Param<()>, q: impl Param<()>) -> Filtered<Notch, F, 2> {
    Processor::wire(
        &("notch", ["hz", "q"]),
        Filter::new(),
        [hz.into_control(), q.into_control()],
    )
}

/// Boosts or cuts what is below `hz` by `db`. A `q` of 0.707 is the steepest with no bump.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let boosted = Render::new().seconds(1.0).samples(sine(50.0) >> low_shelf(1000.0, 0.707, 6.0)).unwrap();
/// assert!((boosted[4800..].iter().copied().fold(0.0, f32::max) - 2.0).abs() < 0.02);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn low_shelf<F: AudioFrame>(
    hz: impl Param<()>,
    q: impl Param<()>,
    db: impl Param<()>,
) -> Filtered<Shelf<false>, F, 3> {
    let controls = [hz.into_control(), q.into_control(), db.into_control()];
    Processor::wire(&("low_shelf", ["hz", "q", "db"]), Filter::new(), controls)
}

/// Boosts or cuts what is above `hz` by `db`. A `q` of 0.707 is the steepest with no bump.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let boosted = Render::new().seconds(1.0).samples(sine(9001.0) >> high_shelf(1000.0, 0.707, 6.0)).unwrap();
/// assert!((boosted[4800..].iter().copied().fold(0.0, f32::max) - 2.0).abs() < 0.02);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn high_shelf<F: AudioFrame>(
    hz: impl Param<()>,
    q: impl Param<()>,
    db: impl Param<()>,
) -> Filtered<Shelf<true>, F, 3> {
    let controls = [hz.into_control(), q.into_control(), db.into_control()];
    Processor::wire(&("high_shelf", ["hz", "q", "db"]), Filter::new(), controls)
}

/// The kernel of a filter with the response `R`.
#[derive(Clone)]
pub struct Filter<R, F> {
    memory: Memory,
    /// When every parameter is a number: the step that it is tuned for, and its plan.
    fixed: Option<(Time, Fixed)>,
    types: PhantomData<(R, F)>,
}

impl<R, F> Filter<R, F> {
    fn new() -> Self {
        Self {
            memory: Memory::default(),
            fixed: None,
            types: PhantomData,
        }
    }
}

impl<R: Response<N>, F: AudioFrame, const N: usize> Kernel<N> for Filter<R, F> {
    type Frame = F;

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [F],
    ) -> usize {
        if settings.iter().all(Setting::is_fixed)
            && !matches!(self.fixed, Some((tuned, _)) if tuned == dt)
        {
            self.fixed = Some((dt, Fixed::new(coefficients::<R, N>(dt, settings, 0))));
        }
        let (head, whole) = if MAX == 1 {
            (frames.len(), 0)
        } else {
            self.memory.split(frames.len())
        };
        self.run_singly(dt, settings, frames, 0..head);
        if whole > 0 {
            let range = head..head + whole;
            let groups = &mut frames[range.clone()];
            match &self.fixed {
                Some((_, plan)) => self.memory.run(simd, plan, groups),
                None => {
                    let settings = settings.map(|setting| setting.slice(range.clone()));
                    swept::run::<S, R, F, N>(
                        simd,
                        dt.as_secs() as f32,
                        settings,
                        &mut self.memory,
                        groups,
                    );
                }
            }
            self.run_singly(dt, settings, frames, range.end..frames.len());
        }
        frames.len()
    }
}

impl<R, F: AudioFrame> Filter<R, F> {
    fn run_singly<const N: usize>(
        &mut self,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [F],
        range: Range<usize>,
    ) where
        R: Response<N>,
    {
        for index in range {
            let coefficients = match &self.fixed {
                Some((_, plan)) => plan.coefficients,
                None => coefficients::<R, N>(dt, settings, index),
            };
            self.memory.step(coefficients, &mut frames[index]);
        }
    }
}

#[inline]
fn coefficients<R: Response<N>, const N: usize>(
    dt: Time,
    settings: [Setting<'_>; N],
    index: usize,
) -> Coefficients {
    let values = settings.map(|setting| setting.at(index) as f32);
    Coefficients::new(R::design(values), dt.as_secs() as f32)
}
