//! A random number that several wires share.

use std::cell::Cell;

use wirework::outline::Outline;
use wirework::{Block, BoxWire, Description, Node, Setup, Time, Wire, clone_in_place};

use crate::dsp::Ambient;

/// How deep [`with_random`] may nest.
pub const MOST_DRAWS: usize = 16;

thread_local! {
    /// The numbers of the draws around the wire that is being stepped, outermost first. As knobs do,
    /// they go this way round so that they reach processors' parameters and a pattern's notes.
    static NUMBERS: [Cell<f64>; MOST_DRAWS] = const { [const { Cell::new(0.0) }; MOST_DRAWS] };
    /// How many draws are around the wire that is being made.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Draws a number from `low` up to `high` each time that the sound starts, and makes the sound of
/// it. Every use of the number is the same, where each `noise()` would differ.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let fifth = with_random(200.0, 300.0, |hz| sine(hz.wire()) + sine(hz.wire() * 1.5));
/// let render = Render::new().seconds(0.1);
/// assert_ne!(render.samples(fifth.clone()).unwrap(), render.seed(1).samples(fifth).unwrap());
///
/// let nothing = with_random(0.0, 1.0, |r| r.wire() - r.wire());
/// assert_eq!(nothing.trace(1.0, [()]), [Some(0.0)]);
/// ```
///
/// # Panics
///
/// If it is nested more than 16 deep.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn with_random<N>(
    low: f64,
    high: f64,
    sound: impl FnOnce(Drawn) -> Wire<N>,
) -> BoxWire<N::In, N::Out>
where
    N: Node + Clone + Send + Sync + 'static,
{
    let drawn = Drawn(DEPTH.get());
    assert!(
        drawn.0 < MOST_DRAWS,
        "`with_random` nests at most {MOST_DRAWS} deep"
    );
    DEPTH.set(drawn.0 + 1);
    let sound = sound(drawn).boxed();
    DEPTH.set(drawn.0);
    drawn.around(low, high, sound)
}

/// The number of a [`with_random`].
#[derive(Clone, Copy, Debug)]
pub struct Drawn(pub(crate) usize);

impl Drawn {
    /// Always the number.
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn wire<A: 'static>(self) -> Wire![A => f64] {
        wirework::prelude::constant(()) >> Wire::new(Use(self.0)).boxed()
    }

    #[cfg_attr(feature = "inspect", track_caller)]
    pub(crate) fn around<A: 'static, B: 'static>(
        self,
        low: f64,
        high: f64,
        sound: BoxWire<A, B>,
    ) -> BoxWire<A, B> {
        Wire::new(Draw {
            sound,
            depth: self.0,
            range: [low, high],
            number: low,
        })
        .boxed()
    }
}

#[derive(Clone)]
struct Use(usize);

impl Node for Use {
    type In = ();
    type Out = f64;

    fn step(&mut self, _: Time, (): ()) -> Option<f64> {
        Some(NUMBERS.with(|numbers| numbers[self.0].get()))
    }

    fn block(&mut self, dt: Time, input: &mut Block<()>, out: &mut Block<f64>) {
        out.fill(input.steps(), self.step(dt, ()).unwrap_or_default());
    }

    fn describe(&self) -> Description {
        Description::new("drawn")
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Foreign(self, &Ambient)
    }
}

struct Draw<A: 'static, B: 'static> {
    sound: BoxWire<A, B>,
    depth: usize,
    range: [f64; 2],
    number: f64,
}

clone_in_place!([A: 'static, B: 'static] Draw<A, B> { sound, depth, range, number });

impl<A, B> Draw<A, B> {
    fn inside<T>(&mut self, run: impl FnOnce(&mut BoxWire<A, B>) -> T) -> T {
        let outer = NUMBERS.with(|numbers| numbers[self.depth].replace(self.number));
        let result = run(&mut self.sound);
        NUMBERS.with(|numbers| numbers[self.depth].set(outer));
        result
    }
}

impl<A, B> Node for Draw<A, B> {
    type In = A;
    type Out = B;

    fn step(&mut self, dt: Time, input: A) -> Option<B> {
        self.inside(|sound| sound.step(dt, input))
    }

    fn start(&mut self, setup: &mut Setup) {
        let [low, high] = self.range;
        self.number = low + (high - low) * setup.random().unit();
        self.sound.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<B> {
        self.inside(|sound| sound.tail(dt))
    }

    fn block(&mut self, dt: Time, input: &mut Block<A>, out: &mut Block<B>) {
        self.inside(|sound| sound.block(dt, input, out));
    }

    fn describe(&self) -> Description {
        Description::new("with_random")
            .parameter("low", self.range[0])
            .parameter("high", self.range[1])
            .parameter("sound", format_args!("<wire>"))
            .child(&self.sound)
    }

    fn outline(&mut self) -> Outline<'_> {
        Outline::Mapped(&mut self.sound)
    }
}
