use crate::{Random, Time};

/// What a node learns before its first step: seeds, and the length of a step if that is fixed.
///
/// Seeds come from one counter, which nodes draw on from left to right. How an expression is
/// grouped or boxed therefore changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    counter: Counter,
    /// Zero when unknown, which keeps the wires that store a setup small.
    step: Step,
}

// These two are packed, as timers are, so that the wires that store them need no padding.

#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed)]
pub(crate) struct Counter(u64);

#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed)]
struct Step(Time);

impl Setup {
    /// The setup for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self {
            counter: Counter(seed),
            step: Step(Time::ZERO),
        }
    }

    /// Says how long each step will be, so that nodes can size their buffers beforehand.
    #[inline]
    #[must_use]
    pub fn with_step(self, step: Time) -> Self {
        Self {
            step: Step(step),
            ..self
        }
    }

    /// The length of each step, if it is known.
    #[inline]
    pub fn step(&self) -> Option<Time> {
        Some(self.step.0).filter(|&step| step > Time::ZERO)
    }

    /// The seed with which a [new](Self::new) one gives all that this one has yet to.
    #[inline]
    pub fn seed(&self) -> u64 {
        self.counter.0
    }

    /// Draws one seed, and gives a generator of the node's own.
    #[inline]
    pub fn random(&mut self) -> Random {
        Random::new(self.draw())
    }

    /// Draws one seed, and gives a setup with a counter of its own. A node that makes wires
    /// later keeps a branch, and branches that again for each wire.
    #[inline]
    #[must_use]
    pub fn branch(&mut self) -> Self {
        Self {
            counter: Counter(self.draw()),
            step: self.step,
        }
    }

    /// Branches from a counter that is kept elsewhere, in place of its own.
    #[inline]
    pub(crate) fn branch_from(&self, other: &mut Counter) -> Self {
        let mut both = Self {
            counter: *other,
            step: self.step,
        };
        let branch = both.branch();
        *other = both.counter;
        branch
    }

    #[inline]
    pub(crate) fn counter(&self) -> Counter {
        self.counter
    }

    /// SplitMix64. Written out so that the compiler drops the mixing where nothing is random.
    #[inline]
    fn draw(&mut self) -> u64 {
        let mut bits = self.counter.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        self.counter = Counter(bits);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    }
}
