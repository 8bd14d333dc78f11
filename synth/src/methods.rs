use wirework::prelude::{constant, lasting};
use wirework::{BoxWire, Description, IntoTime, Node, Setup, Time, Wire, clone_in_place};

use crate::AudioFrame;
use crate::dsp::{Named, QUIET, math};
use crate::param::{Control, Param};

/// The methods that a wire of sound has, besides those of every wire.
pub trait SoundMethods<A: 'static, B: AudioFrame> {
    /// Closes a loop round an effect: `gain` times each output is added to the next input. After
    /// the input has ended, the loop rings on until it is quiet.
    ///
    /// ```
    /// # use {wirework::prelude::*, wirework_synth::prelude::*};
    /// let repeats = (once() >> delay_by(1.0).feedback(0.5)).trace(1.0, [1.0; 6]);
    /// assert_eq!(repeats, [0.0, 1.0, 0.0, 0.5, 0.0, 0.25].map(Some));
    /// ```
    fn feedback(self, gain: impl Param<()>) -> BoxWire<A, B>
    where
        A: AudioFrame;

    /// Plays `next` from a time on, while this one rings out. That keeps the sections of a piece on
    /// the beat, where `then` would wait for the last note's tail.
    ///
    /// ```
    /// # use {wirework::prelude::*, wirework_synth::prelude::*};
    /// let level = |level: f32| constant(level) >> lasting(2.0);
    /// let both = level(1.0).then_at(1.0, level(2.0)).trace(1.0, [(); 4]);
    /// assert_eq!(both, [Some(1.0), Some(3.0), Some(2.0), None]);
    /// ```
    fn then_at(self, time: impl IntoTime, next: Wire![A => B]) -> BoxWire<A, B>
    where
        A: Clone;

    /// The same sound, bit for bit, rearranged to be quicker in blocks and slower in single steps.
    /// [`Render`](crate::Render) and the mixer do this themselves; use it when you call
    /// [`Runner::block`](wirework::Runner::block).
    ///
    /// ```
    /// # use {wirework::prelude::*, wirework_synth::prelude::*};
    /// let chord = sum([220.0, 277.0, 330.0].map(|hz| saw(hz) >> lowpass(sine(2.0) * 400.0 + 900.0, 1.0)));
    /// assert_eq!(chord.clone().optimised().trace(0.001, [(); 50]), chord.trace(0.001, [(); 50]));
    /// ```
    fn optimised(self) -> BoxWire<A, B>;
}

impl<A: 'static, B: AudioFrame, N> SoundMethods<A, B> for Wire<N>
where
    N: Node<In = A, Out = B> + Clone + Send + Sync + 'static,
{
    #[cfg_attr(feature = "inspect", track_caller)]
    fn feedback(self, gain: impl Param<()>) -> BoxWire<A, B>
    where
        A: AudioFrame,
    {
        let node = Feedback {
            effect: self.boxed(),
            gain: gain.into_control(),
            last: A::default(),
            quiet_for: Time::MAX,
        };
        Wire::new(node).boxed()
    }

    #[cfg_attr(feature = "inspect", track_caller)]
    fn then_at(self, time: impl IntoTime, next: Wire![A => B]) -> BoxWire<A, B>
    where
        A: Clone,
    {
        let late = (constant(B::default()) >> lasting(time)).then(next);
        Named::wire(
            "then_at",
            wirework::prelude::mix([self.boxed(), late.boxed()]),
        )
        .boxed()
    }

    #[cfg_attr(feature = "inspect", track_caller)]
    fn optimised(self) -> BoxWire<A, B> {
        crate::optimise::optimised(self.boxed())
    }
}

/// A loop that has been quiet for this long is not just crossing zero.
const LULL: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 20);

struct Feedback<A: 'static, B: 'static> {
    effect: BoxWire<A, B>,
    gain: Control<()>,
    last: A,
    quiet_for: Time,
}

clone_in_place!([A: AudioFrame, B: AudioFrame] Feedback<A, B> { effect, gain, last, quiet_for });

impl<A: AudioFrame, B: AudioFrame> Feedback<A, B> {
    fn remember(&mut self, dt: Time, output: B) -> B {
        self.last = A::from_stereo(output.to_stereo()).map(math::settled);
        self.quiet_for = if output.peak() > QUIET {
            Time::ZERO
        } else {
            self.quiet_for + dt
        };
        output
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

    fn describe(&self) -> Description {
        let node = Description::new("feedback").child(&self.effect);
        match &self.gain {
            Control::Fixed(gain) => node.parameter("gain", gain),
            Control::Moving(gain) => node.parameter("gain", format_args!("<wire>")).child(gain),
        }
    }
}
