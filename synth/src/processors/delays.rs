//! Effects made of one delay line. Each rings on after its input ends, until the line is quiet.

use wirework::{Setup, Time, Wire, clone_in_place};

use super::stereo::widened;
use crate::dsp::math::{self, CYCLE, QUARTER};
use crate::dsp::{Line, Processor, Recurrence, Serial};
use crate::param::Control;
use crate::{Frame, Param, Seconds, Stereo};

/// The longest delay of an echo, in seconds, when that is a number.
pub const LONGEST_ECHO: f64 = 60.0;
/// The same when it is a wire, whose range cannot be known beforehand.
pub const LONGEST_MOVING_ECHO: f64 = 2.0;

/// Adds repeats of a sound every `delay`, each `feedback` times the last (within ±0.99). They
/// ring out after the sound has ended, and then the whole ends.
///
/// The delay is at most 60 seconds, or 2 if it is a wire.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let rung = (once() >> echo(2.0, 0.5)).trace(1.0, [1.0; 5]);
/// assert_eq!(rung, [1.0, 0.0, 0.5, 0.0, 0.25].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn echo<F: Frame>(
    delay: impl Seconds<()>,
    feedback: impl Param<()>,
) -> Wire<Processor<Serial<Echo<F>>, 2>> {
    let delay = delay.into_control();
    let fixed = if let Control::Fixed(seconds) = delay {
        Some(seconds.min(LONGEST_ECHO))
    } else {
        None
    };
    let kernel = Serial::new(Echo {
        line: Line::default(),
        fixed,
    });
    Processor::wire(
        &("echo", ["delay", "feedback"]),
        kernel,
        [delay, feedback.into_control()],
    )
}

/// Thickens a sound and makes it stereo: each side is half the sound, and half a copy whose
/// delay of 20 ms wavers by up to 5 ms times `depth` (0 to 1), `hz` times a second.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let frames = Render::new().seconds(0.1).samples(saw(220.0) >> chorus(0.8, 0.5)).unwrap();
/// assert!(frames.iter().any(|frame| (frame.left - frame.right).abs() > 0.1));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn chorus<F: Frame>(hz: impl Param<()>, depth: impl Param<()>) -> Wire![F => Stereo] {
    let kernel = Serial::new(Wavering::<Stereo>::new(0.02, 0.005));
    widened()
        >> Processor::wire(
            &("chorus", ["hz", "depth"]),
            kernel,
            [hz.into_control(), depth.into_control()],
        )
}

/// The sweep of a jet: half the sound, and half a copy whose delay of 3 ms wavers by up to 2.5 ms
/// times `depth` (0 to 1), `hz` times a second. `feedback` (within ±0.99) sharpens it.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let comb = (once() >> flanger(1.0, 0.0, 0.0)).trace(0.001, [1.0; 4]);
/// assert_eq!(comb, [0.5, 0.0, 0.0, 0.5].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn flanger<F: Frame>(
    hz: impl Param<()>,
    depth: impl Param<()>,
    feedback: impl Param<()>,
) -> Wire<Processor<Serial<Wavering<F>>, 3>> {
    let controls = [
        hz.into_control(),
        depth.into_control(),
        feedback.into_control(),
    ];
    Processor::wire(
        &("flanger", ["hz", "depth", "feedback"]),
        Serial::new(Wavering::new(0.003, 0.0025)),
        controls,
    )
}

fn stable(feedback: f64) -> f32 {
    feedback.clamp(-0.99, 0.99) as f32
}

/// The kernel of [`echo`].
pub struct Echo<F> {
    line: Line<F>,
    fixed: Option<f64>,
}

clone_in_place!([F: Clone] Echo<F> { line, fixed });

impl<F: Frame> Recurrence<2> for Echo<F> {
    type Frame = F;
    type Tuning = (f64, f32);
    const RINGS: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        self.line
            .start(setup, self.fixed.unwrap_or(LONGEST_MOVING_ECHO));
    }

    fn tune(&mut self, dt: Time, [delay, feedback]: [f64; 2]) -> (f64, f32) {
        let frames = match self.fixed {
            // Whole frames, so that the repeats do not grow dull.
            Some(seconds) => self.line.fit(dt, seconds).round(),
            None => self.line.fit(dt, delay.min(LONGEST_MOVING_ECHO)),
        };
        (frames, stable(feedback))
    }

    #[inline]
    fn next(&mut self, &(delay, feedback): &(f64, f32), frame: F) -> Option<F> {
        let out = frame + self.line.read_between(delay).amplified(feedback);
        self.line.write(out, delay as usize + 1);
        Some(out)
    }

    fn tail_left(&self) -> usize {
        self.line.loud_for()
    }
}

/// The kernel of [`chorus`] and [`flanger`]. The right channel wavers a quarter of a cycle ahead.
pub struct Wavering<F> {
    line: Line<F>,
    phase: u32,
    /// The mean delay, and the most that it wavers by, in seconds.
    centre: f64,
    swing: f64,
}

clone_in_place!([F: Clone] Wavering<F> { line, phase, centre, swing });

/// A wavering delay, in frames.
pub struct Waver {
    increment: u32,
    centre: f64,
    swing: f64,
    longest: f64,
    feedback: f32,
}

impl<F: Frame> Wavering<F> {
    fn new(centre: f64, swing: f64) -> Self {
        Self {
            line: Line::default(),
            phase: 0,
            centre,
            swing,
        }
    }
}

impl<F: Frame, const N: usize> Recurrence<N> for Wavering<F> {
    type Frame = F;
    type Tuning = Waver;
    const RINGS: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        self.line.start(setup, self.centre + self.swing);
    }

    fn tune(&mut self, dt: Time, values: [f64; N]) -> Waver {
        let [hz, depth, feedback] =
            std::array::from_fn(|index| values.get(index).copied().unwrap_or(0.0));
        let (longest, centre) = (
            self.line.fit(dt, self.centre + self.swing),
            self.line.fit(dt, self.centre),
        );
        let increment = (hz * dt.as_secs() * f64::from(CYCLE)).round() as i64 as u32;
        Waver {
            increment,
            centre,
            swing: (longest - centre) * depth.clamp(0.0, 1.0),
            longest,
            feedback: stable(feedback),
        }
    }

    #[inline]
    fn next(&mut self, waver: &Waver, frame: F) -> Option<F> {
        self.phase = self.phase.wrapping_add(waver.increment);
        let mut copy = F::default();
        for channel in 0..F::CHANNELS {
            let wave = math::sine(self.phase.wrapping_add(QUARTER * channel as u32));
            let delay = (waver.centre + waver.swing * f64::from(wave)).clamp(1.0, waver.longest);
            *copy.channel(channel) = *self.line.read_between(delay).channel(channel);
        }
        self.line.write(
            frame + copy.amplified(waver.feedback),
            waver.longest as usize + 1,
        );
        Some((frame + copy).amplified(0.5))
    }

    fn tail_left(&self) -> usize {
        self.line.loud_for()
    }
}
