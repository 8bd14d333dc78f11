//! Two-pole filters with the usual audio-EQ responses.
//!
//! They are trapezoidal state-variable filters, which stay stable however fast they are swept.

mod fixed;
mod groups;
pub(crate) mod response;
mod swept;

use std::any::Any;
use std::marker::PhantomData;
use std::slice;

use fearless_simd::Simd;
use wirework::{Time, Wire};

pub(crate) use self::fixed::{Section, run_sections};
use self::groups::Memory;
use self::response::{Bandpass, Bell, Highpass, Lowpass, Notch, Response, Shelf};
use crate::dsp::{Kernel, Names, Nature, Processor, Setting};
use crate::param::Control;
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
    Filter::wire(
        &("lowpass", ["hz", "q"]),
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
    Filter::wire(
        &("highpass", ["hz", "q"]),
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
    Filter::wire(
        &("bandpass", ["hz", "q"]),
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
    Filter::wire(&("bell", ["hz", "q", "db"]), controls)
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
    Filter::wire(
        &("notch", ["hz", "q"]),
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
    Filter::wire(&("low_shelf", ["hz", "q", "db"]), controls)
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
    Filter::wire(&("high_shelf", ["hz", "q", "db"]), controls)
}

/// The kernel of a filter with the response `R`.
#[derive(Clone)]
pub struct Filter<R, F> {
    form: Form,
    types: PhantomData<(R, F)>,
}

#[derive(Clone)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would cost each filter an allocation"
)]
enum Form {
    /// Every parameter is a number.
    Fixed(Section),
    Swept(Memory),
}

impl<R, F: AudioFrame> Filter<R, F> {
    #[cfg_attr(feature = "inspect", track_caller)]
    fn wire<const N: usize>(names: Names<N>, controls: [Control<()>; N]) -> Filtered<R, F, N>
    where
        R: Response<N>,
    {
        let numbers = controls.each_ref().map(Control::number);
        let form = if numbers.contains(&None) {
            Form::Swept(Memory::default())
        } else {
            let values = numbers.map(|number| number.unwrap_or_default() as f32);
            Form::Fixed(Section::new(R::design(values)))
        };
        let types = PhantomData;
        Processor::wire(names, Self { form, types }, controls)
    }
}

impl<R: Response<N>, F: AudioFrame, const N: usize> Kernel<N> for Filter<R, F> {
    type Frame = F;
    const NATURE: Nature = Nature::Pure;

    fn core(&mut self) -> &mut dyn Any {
        match &mut self.form {
            Form::Fixed(section) => section,
            Form::Swept(memory) => memory,
        }
    }

    #[inline(always)]
    fn run<S: Simd, const MAX: usize>(
        &mut self,
        simd: S,
        dt: Time,
        settings: [Setting<'_>; N],
        frames: &mut [F],
    ) -> usize {
        match &mut self.form {
            Form::Fixed(section) if MAX == 1 => section.run_singly(dt, frames),
            Form::Fixed(section) => run_sections(simd, dt, slice::from_mut(section), frames),
            Form::Swept(memory) if MAX == 1 => {
                swept::run_singly::<R, F, N>(dt, settings, memory, frames)
            }
            Form::Swept(memory) => swept::run::<S, R, F, N>(simd, dt, settings, memory, frames),
        }
        frames.len()
    }
}
