//! Effects made of one delay line. Each rings on after its input ends, until the line is quiet.

use wirework::{Setup, Time, Wire, clone_in_place};

use super::stereo::widened;
use crate::dsp::math::{self, CYCLE, QUARTER};
use crate::dsp::{Line, Processor, Tuned, Tuner, in_turn, stride};
use crate::param::Control;
use crate::{AudioFrame, Param, Seconds, Stereo};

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
pub fn echo<F: AudioFrame>(
    delay: impl Seconds<()>,
    feedback: impl Param<()>,
) -> Wire<Processor<Tuner<Echo<F>>, 2>> {
    let delay = delay.into_control();
    let kernel = Tuner::new(Echo::new(&delay));
    Processor::wire(
        &("echo", ["delay", "feedback"]),
        kernel,
        [delay, feedback.into_control()],
    )
}

/// Makes a sound late by `delay`. Its end is late too.
///
/// The delay is at most 60 seconds, or 2 if it is a wire. A number is rounded to whole samples.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let late = (lasting(2.0) >> delay_by(1.0)).trace(1.0, [1.0, 2.0, 3.0]);
/// assert_eq!(late, [0.0, 1.0, 2.0].map(Some));
/// ```
#[doc(alias = "delay")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn delay_by<F: AudioFrame>(delay: impl Seconds<()>) -> Wire<Processor<Tuner<Echo<F>>, 1>> {
    let delay = delay.into_control();
    Processor::wire(
        &("delay_by", ["delay"]),
        Tuner::new(Echo::new(&delay)),
        [delay],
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
pub fn chorus<F: AudioFrame>(hz: impl Param<()>, depth: impl Param<()>) -> Wire![F => Stereo] {
    let kernel = Tuner::new(Wavering::<Stereo>::new(0.02, 0.005));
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
pub fn flanger<F: AudioFrame>(
    hz: impl Param<()>,
    depth: impl Param<()>,
    feedback: impl Param<()>,
) -> Wire<Processor<Tuner<Wavering<F>>, 3>> {
    let controls = [
        hz.into_control(),
        depth.into_control(),
        feedback.into_control(),
    ];
    Processor::wire(
        &("flanger", ["hz", "depth", "feedback"]),
        Tuner::new(Wavering::new(0.003, 0.0025)),
        controls,
    )
}

fn stable(feedback: f64) -> f32 {
    feedback.clamp(-0.99, 0.99) as f32
}

/// The kernel of [`echo`] and [`delay_by`].
pub struct Echo<F> {
    line: Line<F>,
    fixed: Option<f64>,
    pub(crate) half: Option<Half>,
}

/// A loop can have a fixed [`delay_by`] do one half of its work at a time.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    /// It gives what is coming, as a tail.
    Reading,
    /// It takes its input, and gives nothing.
    Writing,
}

clone_in_place!([F: Clone] Echo<F> { line, fixed, half });

impl<F: AudioFrame> Echo<F> {
    fn new(delay: &Control<()>) -> Self {
        let fixed = match delay {
            Control::Fixed(seconds) => Some(seconds.min(LONGEST_ECHO)),
            Control::Moving(_) => None,
        };
        Self {
            line: Line::default(),
            fixed,
            half: None,
        }
    }

    fn longest(&self) -> f64 {
        self.fixed.unwrap_or(LONGEST_MOVING_ECHO)
    }

    fn make_room(&mut self, setup: &Setup) {
        self.line.start(setup, self.longest());
    }

    /// How many frames a fixed [`delay_by`] can give before it is given any.
    pub(crate) fn reach(&mut self, dt: Time) -> usize {
        self.frames(dt, 0.0) as usize
    }

    /// Gives the frames that are coming, as `read_between` would.
    #[inline(always)]
    fn read_ahead<const MAX: usize>(&self, delay: usize, frames: &mut [F]) {
        self.line.read_ahead(delay, frames);
        let len = frames.len();
        let spare = &mut None::<[F; MAX]>;
        for (frame, &older) in frames
            .iter_mut()
            .zip(self.line.ahead(delay + 1, len, spare))
        {
            *frame = *frame + (older - *frame).amplified(0.0);
        }
    }

    /// The delay in frames, from 1.
    fn frames(&mut self, dt: Time, delay: f64) -> f64 {
        match self.fixed {
            // Whole frames, so that the repeats do not grow dull.
            Some(seconds) => self.line.fit(dt, seconds).round(),
            None => self.line.fit(dt, delay.min(LONGEST_MOVING_ECHO)),
        }
    }
}

impl<F: AudioFrame> Tuned<1> for Echo<F> {
    type Frame = F;
    type Tuning = f64;
    const VECTORISES: bool = true;
    const RINGS: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        self.make_room(setup);
    }

    fn memory(&self) -> f64 {
        self.longest() * F::CHANNELS as f64
    }

    fn tune(&mut self, dt: Time, [delay]: [f64; 1]) -> f64 {
        let (frames, wanted) = (self.frames(dt, delay), delay.max(0.0) / dt.as_secs());
        match self.fixed {
            Some(_) => frames.min(wanted.round()),
            None => frames.min(wanted),
        }
    }

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, &delay: &f64, frames: &mut [F]) -> usize {
        let whole = delay as usize;
        match self.half {
            Some(Half::Reading) => {
                self.read_ahead::<MAX>(whole, frames);
                return frames.len();
            }
            Some(Half::Writing) => {
                self.line.write_all(frames, whole);
                return 0;
            }
            None if MAX > 1 && whole > 0 && delay == whole as f64 => {
                let late = &mut [F::default(); MAX];
                for part in frames.chunks_mut(stride(whole, MAX)) {
                    self.read_ahead::<MAX>(whole, &mut late[..part.len()]);
                    self.line.write_all(part, whole);
                    part.copy_from_slice(&late[..part.len()]);
                }
                return frames.len();
            }
            None => {}
        }
        in_turn(frames, |frame| {
            let late = if delay < 1.0 {
                frame + (self.line.read(1) - frame).amplified(delay as f32)
            } else {
                self.line.read_between(delay)
            };
            self.line.write(frame, delay.ceil() as usize);
            Some(late)
        })
    }

    fn tail_left(&self) -> usize {
        match self.half {
            Some(Half::Reading) => usize::MAX,
            _ => self.line.loud_for(),
        }
    }
}

impl<F: AudioFrame> Tuned<2> for Echo<F> {
    type Frame = F;
    type Tuning = (f64, f32);
    const VECTORISES: bool = true;
    const RINGS: bool = true;

    fn start(&mut self, setup: &mut Setup) {
        self.make_room(setup);
    }

    fn memory(&self) -> f64 {
        self.longest() * F::CHANNELS as f64
    }

    fn tune(&mut self, dt: Time, [delay, feedback]: [f64; 2]) -> (f64, f32) {
        (self.frames(dt, delay), stable(feedback))
    }

    #[inline(always)]
    fn run<const MAX: usize>(
        &mut self,
        &(delay, feedback): &(f64, f32),
        frames: &mut [F],
    ) -> usize {
        let whole = delay as usize;
        if MAX == 1 || delay != whole as f64 {
            return in_turn(frames, |frame| {
                let old = if delay == whole as f64 {
                    self.line.read(whole)
                } else {
                    self.line.read_between(delay)
                };
                let out = frame + old.amplified(feedback);
                self.line.write(out, whole + 1);
                Some(out)
            });
        }
        let mut old = [F::default(); MAX];
        for part in frames.chunks_mut(stride(whole, MAX)) {
            self.line.read_ahead(whole, &mut old[..part.len()]);
            for (frame, old) in part.iter_mut().zip(&old) {
                *frame = *frame + old.amplified(feedback);
            }
            self.line.write_all(part, whole + 1);
        }
        frames.len()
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

impl Waver {
    /// The delay at each phase after this one, as whole frames and a fraction.
    #[inline(always)]
    fn find_delays(
        &self,
        mut phase: u32,
        shortest: f64,
        wholes: &mut [u32],
        fractions: &mut [f32],
    ) {
        for value in &mut *fractions {
            phase = phase.wrapping_add(self.increment);
            *value = math::triangle(phase);
        }
        for value in &mut *fractions {
            *value = math::rounded_off(*value);
        }
        for (whole, fraction) in wholes.iter_mut().zip(fractions) {
            let delay = self.centre + self.swing * f64::from(*fraction);
            let delay = if delay > shortest { delay } else { shortest };
            let delay = if delay < self.longest {
                delay
            } else {
                self.longest
            };
            (*whole, *fraction) = (math::wrap(delay.floor()), (delay - delay.floor()) as f32);
        }
    }
}

/// How many values at the start are the same.
#[inline(always)]
fn count_equal(values: &[u32]) -> usize {
    let groups = values.as_chunks::<8>().0.iter();
    let whole = 8 * groups.take_while(|group| **group == [values[0]; 8]).count();
    whole
        + values[whole..]
            .iter()
            .take_while(|&&value| value == values[0])
            .count()
}

impl<F: AudioFrame> Wavering<F> {
    fn new(centre: f64, swing: f64) -> Self {
        Self {
            line: Line::default(),
            phase: 0,
            centre,
            swing,
        }
    }
}

impl<F: AudioFrame, const N: usize> Tuned<N> for Wavering<F> {
    type Frame = F;
    type Tuning = Waver;
    const VECTORISES: bool = true;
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

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, waver: &Waver, frames: &mut [F]) -> usize {
        let shortest = (waver.centre - waver.swing).max(1.0);
        let (mut copies, mut wholes, mut fractions) = ([F::default(); MAX], [0; MAX], [0.0; MAX]);
        let (newer, older) = (&mut None::<[F; MAX]>, &mut None::<[F; MAX]>);
        for part in frames.chunks_mut(stride(shortest as usize, MAX)) {
            let (copies, len) = (&mut copies[..part.len()], part.len());
            let (wholes, fractions) = (&mut wholes[..len], &mut fractions[..len]);
            for channel in 0..F::CHANNELS {
                let phase = self.phase.wrapping_add(QUARTER * channel as u32);
                waver.find_delays(phase, shortest, wholes, fractions);
                // While the whole frames of the delay hold, what is read lies in one piece.
                let mut done = 0;
                while let Some(&whole) = wholes.get(done) {
                    let (run, delay) = (count_equal(&wholes[done..]), whole as usize - done);
                    let newer = self.line.ahead(delay, run, newer);
                    let pairs = newer.iter().zip(self.line.ahead(delay + 1, run, older));
                    let wanted = copies[done..].iter_mut().zip(&fractions[done..]);
                    for ((copy, &fraction), (&newer, &older)) in wanted.zip(pairs) {
                        // Working out both channels and keeping one vectorises.
                        let mut both = newer + (older - newer).amplified(fraction);
                        if channel > 0 {
                            *both.channel(0) = *copy.channel(0);
                        }
                        *copy = both;
                    }
                    done += run;
                }
            }
            self.phase = self
                .phase
                .wrapping_add(waver.increment.wrapping_mul(part.len() as u32));
            for (frame, copy) in part.iter_mut().zip(&mut *copies) {
                (*frame, *copy) = (
                    (*frame + *copy).amplified(0.5),
                    *frame + copy.amplified(waver.feedback),
                );
            }
            self.line.write_all(copies, waver.longest as usize + 1);
        }
        frames.len()
    }

    fn tail_left(&self) -> usize {
        self.line.loud_for()
    }
}
