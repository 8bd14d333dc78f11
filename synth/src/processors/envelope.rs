//! Gains that rise and fall in straight lines.

use std::marker::PhantomData;
use std::ops::Range;

use wirework::prelude::constant;
use wirework::{Time, Wire};

use crate::dsp::{Nature, Processor, Timed, Tuned, Tuner};
use crate::param::Control;
use crate::{AudioFrame, Param, Seconds};

type Shaped<F, const N: usize> = Wire<Processor<Tuner<Ramps<F, N>>, N>>;

/// Fades a sound in from exactly 0 over `attack`, and out over `decay`, and ends it.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let gains = attack_decay(1.0, 2.0).trace(1.0, [1.0; 4]);
/// assert_eq!(gains, [Some(0.0), Some(1.0), Some(0.5), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn attack_decay<F: AudioFrame>(
    attack: impl Seconds<()>,
    decay: impl Seconds<()>,
) -> Shaped<F, 2> {
    let ramps = Ramps::new(|[attack, decay]| [attack, attack, decay]);
    Processor::wire(
        &("attack_decay", ["attack", "decay"]),
        ramps,
        [attack.into_control(), decay.into_control()],
    )
}

/// Fades a sound in from exactly 0, and then leaves it be.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(fade_in(2.0).trace(1.0, [1.0; 4]), [0.0, 0.5, 1.0, 1.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn fade_in<F: AudioFrame>(duration: impl Seconds<()>) -> Shaped<F, 1> {
    let ramps = Ramps::new(|[duration]| [duration, Time::MAX, Time::ZERO]);
    Processor::wire(&("fade_in", ["duration"]), ramps, [duration.into_control()])
}

/// Leaves a sound be until `start`, fades it out over `duration`, and ends it.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// assert_eq!(fade_out(1.0, 2.0).trace(1.0, [1.0; 4]), [Some(1.0), Some(1.0), Some(0.5), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn fade_out<F: AudioFrame>(
    start: impl Seconds<()>,
    duration: impl Seconds<()>,
) -> Shaped<F, 2> {
    let ramps = Ramps::new(|[start, duration]| [Time::ZERO, start, duration]);
    Processor::wire(
        &("fade_out", ["start", "duration"]),
        ramps,
        [start.into_control(), duration.into_control()],
    )
}

/// While `gate` is above 0, the gain rises to 1 and falls to `sustain`. When it is not, the gain
/// falls to 0 in `release`. A new note rises from wherever the gain is, so it does not click.
///
/// A gate that inhibits is shut. If it does so after a note, the sound ends with the release.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let note = adsr(constant(1.0) >> lasting(4.0), 1.0, 1.0, 0.5, 2.0).trace(1.0, [1.0; 7]);
/// assert_eq!(note, [Some(0.0), Some(1.0), Some(0.5), Some(0.5), Some(0.5), Some(0.25), None]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn adsr<F: AudioFrame>(
    gate: impl Param<()>,
    attack: impl Seconds<()>,
    decay: impl Seconds<()>,
    sustain: impl Param<()>,
    release: impl Seconds<()>,
) -> Wire<Processor<Tuner<Adsr<F>>, 5>> {
    let gate = match gate.into_control() {
        Control::Moving(wire) => Control::Moving(wire.or(constant(GATE_GONE as f32)).boxed()),
        fixed => fixed,
    };
    let controls = [
        gate,
        attack.into_control(),
        decay.into_control(),
        sustain.into_control(),
        release.into_control(),
    ];
    let kernel = Adsr {
        stage: Stage::Unplayed,
        elapsed: Time::ZERO,
        from: 0.0,
        frame: PhantomData,
    };
    Processor::wire(
        &("adsr", ["gate", "attack", "decay", "sustain", "release"]),
        Tuner::new(kernel),
        controls,
    )
}

fn durations<const N: usize>(seconds: [f64; N]) -> [Time; N] {
    seconds.map(|seconds| Time::from_secs(seconds).max(Time::ZERO))
}

/// Takes the frames before the end of `span`, with a gain that goes in a line over it.
#[inline(always)]
fn fade<F: AudioFrame>(timed: &mut Timed<'_, F>, span: Range<Time>, from: f32, to: f32) {
    timed.ramp(span, |frame, progress| {
        *frame = frame.amplified(from + (to - from) * progress as f32)
    });
}

/// The kernel of a fade in, a level part and a fade out.
#[derive(Clone)]
pub struct Ramps<F, const N: usize> {
    /// From the parameters: when the rise ends, when the fall begins, and how long that takes.
    plan: fn([Time; N]) -> [Time; 3],
    elapsed: Time,
    frame: PhantomData<F>,
}

impl<F, const N: usize> Ramps<F, N> {
    fn new(plan: fn([Time; N]) -> [Time; 3]) -> Tuner<Self> {
        Tuner::new(Self {
            plan,
            elapsed: Time::ZERO,
            frame: PhantomData,
        })
    }
}

impl<F: AudioFrame, const N: usize> Tuned<N> for Ramps<F, N> {
    type Frame = F;
    type Tuning = (Time, [Time; 3]);
    const VECTORISES: bool = true;
    const NATURE: Nature = Nature::Gain;

    fn tune(&mut self, dt: Time, seconds: [f64; N]) -> Self::Tuning {
        (dt, (self.plan)(durations(seconds)))
    }

    #[inline(always)]
    fn run<const MAX: usize>(
        &mut self,
        &(dt, [risen, falls, fall]): &Self::Tuning,
        frames: &mut [F],
    ) -> usize {
        let len = frames.len();
        let mut timed = Timed {
            elapsed: &mut self.elapsed,
            dt,
            frames,
        };
        fade(&mut timed, Time::ZERO..risen, 0.0, 1.0);
        if falls == Time::MAX {
            timed.rest();
        }
        timed.until(falls);
        fade(&mut timed, falls..falls + fall, 1.0, 0.0);
        len - timed.frames.len()
    }
}

/// What an inhibited gate reads as.
const GATE_GONE: f64 = f64::NEG_INFINITY;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unplayed,
    Held,
    Released,
}

/// The kernel of [`adsr`].
#[derive(Clone)]
pub struct Adsr<F> {
    stage: Stage,
    /// The time since the gate last moved, and the gain then.
    elapsed: Time,
    from: f32,
    frame: PhantomData<F>,
}

/// An envelope's settings.
pub struct Shape {
    dt: Time,
    gate: f64,
    sustain: f32,
    times: [Time; 3],
}

impl<F> Adsr<F> {
    /// Shapes frames while the gate stays as it is, and says how many came before the end.
    #[inline(always)]
    fn shape<G: AudioFrame>(&mut self, shape: &Shape, frames: &mut [G]) -> usize {
        let ([attack, decay, release], len) = (shape.times, frames.len());
        let mut timed = Timed {
            elapsed: &mut self.elapsed,
            dt: shape.dt,
            frames,
        };
        let level = match self.stage {
            Stage::Unplayed => 0.0,
            Stage::Held => {
                fade(&mut timed, Time::ZERO..attack, self.from, 1.0);
                fade(&mut timed, attack..attack + decay, 1.0, shape.sustain);
                shape.sustain
            }
            Stage::Released => {
                fade(&mut timed, Time::ZERO..release, self.from, 0.0);
                if shape.gate == GATE_GONE {
                    return len - timed.frames.len();
                }
                0.0
            }
        };
        for frame in timed.rest() {
            *frame = frame.amplified(level);
        }
        len
    }

    /// Begins a stage, from the gain that the next frame would have had.
    fn begin(&mut self, stage: Stage, shape: &Shape) {
        let mut gain = [1.0];
        self.shape(shape, &mut gain);
        (self.stage, self.from, self.elapsed) = (stage, gain[0], Time::ZERO);
    }
}

impl<F: AudioFrame> Tuned<5> for Adsr<F> {
    type Frame = F;
    type Tuning = Shape;
    const VECTORISES: bool = true;
    const NATURE: Nature = Nature::Gain;

    fn tune(&mut self, dt: Time, [gate, attack, decay, sustain, release]: [f64; 5]) -> Shape {
        Shape {
            dt,
            gate,
            sustain: sustain as f32,
            times: durations([attack, decay, release]),
        }
    }

    #[inline(always)]
    fn run<const MAX: usize>(&mut self, shape: &Shape, frames: &mut [F]) -> usize {
        match (shape.gate > 0.0, self.stage) {
            (true, Stage::Unplayed | Stage::Released) => self.begin(Stage::Held, shape),
            (false, Stage::Held) => self.begin(Stage::Released, shape),
            _ => {}
        }
        self.shape(shape, frames)
    }
}
