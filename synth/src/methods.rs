use wirework::prelude::{constant, lasting};
use wirework::{BoxWire, IntoTime, Node, Wire};

use crate::AudioFrame;
use crate::dsp::Named;
use crate::feedback::Feedback;
use crate::param::Param;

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
        Wire::new(Feedback::new(self.boxed(), gain.into_control())).boxed()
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
