//! Room for a program's blocks. Nothing in it outlasts one block.

use arrayvec::ArrayVec;
use wirework::Block;

use super::slots::{Kind, Slot, Slots};
use crate::Stereo;

/// How many blocks there are of each [`Kind`].
pub type Counts = [usize; 4];

/// The most that the stack has room for.
const FEW: Counts = [8, 2, 4, 2];

/// Hands out the blocks of each kind, and takes them back.
#[derive(Default)]
pub struct Allocator {
    pub counts: Counts,
    free: [Vec<u32>; 4],
}

impl Allocator {
    pub fn take(&mut self, kind: Kind) -> Slot {
        let index = self.free[kind as usize].pop().unwrap_or_else(|| {
            self.counts[kind as usize] += 1;
            self.counts[kind as usize] as u32 - 1
        });
        Slot { kind, index }
    }

    pub fn give_back(&mut self, slot: Slot) {
        self.free[slot.kind as usize].push(slot.index);
    }
}

/// A program that needs few blocks may borrow them from the stack. Thousands of voices then share the
/// same ones, which stay in the cache.
pub enum Memory {
    Borrowed(Counts),
    Own(Box<Heap>),
}

pub struct Heap(
    Vec<Block<()>>,
    Vec<Block<f64>>,
    Vec<Block<f32>>,
    Vec<Block<Stereo>>,
);

/// What a program may borrow.
pub struct Stack(
    ArrayVec<Block<()>, { FEW[0] }>,
    ArrayVec<Block<f64>, { FEW[1] }>,
    ArrayVec<Block<f32>, { FEW[2] }>,
    ArrayVec<Block<Stereo>, { FEW[3] }>,
);

impl Stack {
    #[inline(always)]
    pub fn new() -> Self {
        Self(
            ArrayVec::new(),
            ArrayVec::new(),
            ArrayVec::new(),
            ArrayVec::new(),
        )
    }
}

impl Heap {
    fn new([events, precise, mono, stereo]: Counts) -> Self {
        fn blocks<T>(count: usize) -> Vec<Block<T>> {
            (0..count).map(|_| Block::new()).collect()
        }
        Self(
            blocks(events),
            blocks(precise),
            blocks(mono),
            blocks(stereo),
        )
    }

    pub fn slots(&mut self) -> Slots<'_> {
        Slots {
            events: &mut self.0,
            precise: &mut self.1,
            mono: &mut self.2,
            stereo: &mut self.3,
        }
    }
}

impl Memory {
    pub fn new(counts: Counts, may_borrow: bool) -> Self {
        if may_borrow && counts.iter().zip(FEW).all(|(&count, few)| count <= few) {
            Self::Borrowed(counts)
        } else {
            Self::Own(Box::new(Heap::new(counts)))
        }
    }

    fn counts(&self) -> Counts {
        match self {
            Self::Borrowed(counts) => *counts,
            Self::Own(heap) => [heap.0.len(), heap.1.len(), heap.2.len(), heap.3.len()],
        }
    }

    #[inline]
    pub fn slots<'a>(&'a mut self, stack: &'a mut Stack) -> Slots<'a> {
        #[inline(always)]
        fn borrow<T, const MOST: usize>(
            blocks: &mut ArrayVec<Block<T>, MOST>,
            count: usize,
        ) -> &mut [Block<T>] {
            while blocks.len() < count.min(MOST) {
                blocks.push(Block::new());
            }
            blocks
        }
        match self {
            Self::Borrowed(counts) => Slots {
                events: borrow(&mut stack.0, counts[0]),
                precise: borrow(&mut stack.1, counts[1]),
                mono: borrow(&mut stack.2, counts[2]),
                stereo: borrow(&mut stack.3, counts[3]),
            },
            Self::Own(heap) => heap.slots(),
        }
    }
}

/// Only its size is copied.
impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::new(self.counts(), matches!(self, Self::Borrowed(_)))
    }

    fn clone_from(&mut self, source: &Self) {
        // Either kind will do, so a restart never has to change it.
        if self.counts() != source.counts() {
            *self = source.clone();
        }
    }
}
