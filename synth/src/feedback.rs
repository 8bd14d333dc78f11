//! A loop round an effect.
//!
//! It takes single steps, unless it goes through a long delay. Then a block of its output is known
//! before any of the input that goes with it.

mod route;

use std::any::Any;

use wirework::outline::{Child, Outline};
use wirework::{
    Block, BoxWire, Description, Node, Setup, Steps, Time, clone_in_place, step_by_step,
};

use self::route::{Route, is_plain};
use crate::AudioFrame;
use crate::dsp::{QUIET, math, stride};
use crate::param::Control;
use crate::processors::delays::Half;

/// With a delay of fewer frames, single steps are as quick.
const SHORTEST_BLOCK: usize = 16;
/// A loop that has been quiet for this long is not just crossing zero.
const LULL: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 20);

pub struct Feedback<A: 'static, B: 'static> {
    effect: BoxWire<A, B>,
    gain: Control<()>,
    last: A,
    quiet_for: Time,
    /// The way to its delay, if it can run in blocks.
    route: Option<Route>,
}

clone_in_place!([A: AudioFrame, B: AudioFrame] Feedback<A, B> { effect, gain, last, quiet_for, route });

impl<A: AudioFrame, B: AudioFrame> Feedback<A, B> {
    pub fn new(mut effect: BoxWire<A, B>, mut gain: Control<()>) -> Self {
        let is_steady = match &mut gain {
            Control::Fixed(_) => true,
            Control::Moving(gain) => is_plain(gain),
        };
        Self {
            route: Route::find::<A>(&mut effect).filter(|_| is_steady),
            effect,
            gain,
            last: A::default(),
            quiet_for: Time::MAX,
        }
    }

    /// What goes round of an output.
    #[inline(always)]
    fn returned(output: B) -> A {
        A::from_stereo(output.to_stereo()).map(math::settled)
    }

    #[cold]
    fn returned_rarely(output: B) -> A {
        Self::returned(output)
    }

    #[inline(always)]
    fn remember(&mut self, dt: Time, output: B) -> B {
        // The conversions leave nearly every frame as it is. A branch keeps them off the way round.
        let is_usual = (1e-20..1e20).contains(&output.peak());
        self.last = match (&output as &dyn Any).downcast_ref() {
            Some(&same) if A::CHANNELS == 1 && is_usual => same,
            _ => Self::returned_rarely(output),
        };
        self.quiet_for = if output.peak() > QUIET {
            Time::ZERO
        } else {
            self.quiet_for + dt
        };
        output
    }

    fn set_half(&mut self, half: Option<Half>) {
        let delay = self
            .route
            .as_ref()
            .and_then(|route| route.follow::<A>(&mut self.effect));
        if let Some(delay) = delay {
            delay.half = half;
        }
    }

    /// Goes once round the loop with no more frames than its delay holds.
    fn go_round(&mut self, dt: Time, inputs: &[A], made: &mut Block<B>) {
        let (steps, mut fed, mut gains) = (Steps::all(inputs.len()), Block::new(), Block::new());
        match &mut self.gain {
            Control::Fixed(gain) => _ = gains.fill(steps, *gain as f32),
            Control::Moving(gain) => {
                gain.block(dt, &mut Block::repeat((), inputs.len()), &mut gains)
            }
        }
        // Gaps put what comes before the delay to sleep, and then what comes after it.
        fed.silence(inputs.len());
        self.set_half(Some(Half::Reading));
        self.effect.block(dt, &mut fed, made);

        let (outputs, lasts) = (made.values(), fed.fill(steps, self.last));
        for (last, &output) in lasts[1..].iter_mut().zip(outputs) {
            *last = Self::returned(output);
        }
        for ((last, &input), &gain) in lasts.iter_mut().zip(inputs).zip(gains.values()) {
            *last = input + last.amplified(gain);
        }
        self.set_half(Some(Half::Writing));
        self.effect.block(dt, &mut fed, &mut Block::new());
        self.set_half(None);

        let last_loud = outputs.iter().rposition(|output| output.peak() > QUIET);
        for &output in &outputs[last_loud.unwrap_or(0)..] {
            self.remember(dt, output);
        }
    }
}

impl<A: AudioFrame, B: AudioFrame> Node for Feedback<A, B> {
    type In = A;
    type Out = B;

    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        let gain = match &mut self.gain {
            Control::Fixed(gain) => *gain as f32,
            Control::Moving(gain) => gain.step(dt, ())?,
        };
        let output = self.effect.step(dt, input + self.last.amplified(gain))?;
        Some(self.remember(dt, output))
    }

    fn start(&mut self, setup: &mut Setup) {
        self.effect.start(setup);
        if let Control::Moving(gain) = &mut self.gain {
            gain.start(setup);
        }
    }

    fn tail(&mut self, dt: Time) -> Option<B> {
        if self.quiet_for < LULL {
            return self.step(dt, A::default());
        }
        // There may still be sound on its way through a delay.
        let output = self.effect.tail(dt)?;
        Some(self.remember(dt, output))
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<B>) {
        let delay = self
            .route
            .as_ref()
            .and_then(|route| route.follow::<A>(&mut self.effect));
        let (reach, len) = (
            delay.map_or(0, |delay| delay.reach(dt)),
            input.steps().len(),
        );
        // A tail is steps of silence, for as long as there is no lull.
        let is_ringing = input.values().is_empty() && self.quiet_for + dt * (len as i64) < LULL;
        if reach < SHORTEST_BLOCK || (input.steps().has_gaps() && !is_ringing) {
            return step_by_step(self, dt, input, out);
        }
        if is_ringing {
            input.fill(Steps::all(len), A::default());
        }
        let mut made = Block::new();
        for inputs in input.values().chunks(stride(reach, wirework::MAX_BLOCK)) {
            self.go_round(dt, inputs, &mut made);
            out.append(&mut made);
        }
    }

    fn outline(&mut self) -> Outline<'_> {
        let mut parts: Vec<Child> = vec![&mut self.effect];
        if let Control::Moving(gain) = &mut self.gain {
            parts.push(gain);
        }
        Outline::Stepping(parts)
    }

    fn describe(&self) -> Description {
        let node = Description::new("feedback").child(&self.effect);
        match &self.gain {
            Control::Fixed(gain) => node.parameter("gain", gain),
            Control::Moving(gain) => node.parameter("gain", format_args!("<wire>")).child(gain),
        }
    }
}
