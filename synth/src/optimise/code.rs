//! A graph as a list of instructions, each of which makes one block.

use wirework::{Block, Setup, Steps, Time, clone_in_place};

use super::graph::{Graph, INPUT, Id};
use super::memory::{Allocator, Memory, Stack};
use super::operation::{Boxed, Ended};
use super::slots::{Kind, Slot, Slots, Value, with_kind};
use crate::dsp::{Lane, Pausing};

pub struct Code {
    instructions: Vec<Instruction>,
    /// Where the result is left, and the instruction that makes it, unless it is the input.
    result: (u32, Option<usize>),
    memory: Memory,
    has_lanes: bool,
    /// How far it is through a block that it is making in stages.
    paused: Option<Progress>,
}

#[derive(Clone, Copy)]
struct Progress {
    len: usize,
    next: usize,
    /// Whether some instruction has come to be over.
    is_any_over: bool,
    awaits_resuming: bool,
}

clone_in_place!([] Code { instructions, result, memory, has_lanes, paused });

struct Instruction {
    operation: Boxed,
    inputs: Vec<Slot>,
    /// The instructions that make its inputs, but for the program's own.
    sources: Vec<Option<usize>>,
    out: Slot,
    is_packed: bool,
    /// It will never produce again.
    has_ended: bool,
    /// The result still depends on it.
    is_needed: bool,
}

clone_in_place!([] Instruction { operation, inputs, sources, out, is_packed, has_ended, is_needed });

impl Instruction {
    /// Whether gaps can stand in for it. A parameter's part does not know how many.
    fn is_over(&self) -> bool {
        self.has_ended && !self.is_packed
    }

    fn look_for_end(&mut self, earlier: &[Self]) {
        let has_ended = |source: &Option<usize>| source.is_some_and(|at| earlier[at].has_ended);
        self.has_ended = self.operation.0.has_ended(Ended {
            first: self.sources.iter().take(1).any(has_ended),
            later: self.sources.iter().skip(1).any(has_ended),
        });
    }

    fn has_lane(&self) -> bool {
        self.is_needed && !self.is_over() && self.operation.0.has_lane()
    }
}

impl Code {
    /// Memory of its own is a little quicker, and lets it pause.
    pub fn new(graph: Graph, result: Id, owns_memory: bool) -> Self {
        let has_lanes = graph.has_lanes;
        let (mut readers, mut allocator) = (graph.readers(result), Allocator::default());
        // For each value, its slot and its instruction. The input has the first slot of its kind.
        let mut made = vec![(allocator.take(graph.kind(INPUT)), None); graph.parts.len()];
        let mut instructions = Vec::new();
        for (id, mut part) in graph.parts.into_iter().enumerate() {
            let Some(operation) = part.operation else {
                continue;
            };
            // A part that nothing reads is never run, but may still have a seed to draw.
            let is_needed = readers[id] > 0;
            if !is_needed {
                part.inputs.clear();
            }
            let (inputs, sources): (Vec<_>, _) =
                part.inputs.iter().map(|&input| made[input]).unzip();
            let reused = part.inputs.first().copied();
            let reused = reused.filter(|&first| operation.0.is_in_place() && readers[first] == 1);
            if is_needed {
                let out = reused.map_or_else(|| allocator.take(part.kind), |first| made[first].0);
                made[id] = (out, Some(instructions.len()));
            }
            for &input in &part.inputs {
                readers[input] -= 1;
                if readers[input] == 0 && reused != Some(input) {
                    allocator.give_back(made[input].0);
                }
            }
            instructions.push(Instruction {
                operation,
                inputs,
                sources,
                out: made[id].0,
                is_packed: part.is_packed,
                has_ended: false,
                is_needed,
            });
        }
        instructions.shrink_to_fit();
        Self {
            instructions,
            result: (made[result].0.index, made[result].1),
            memory: Memory::new(allocator.counts, !owns_memory),
            has_lanes,
            paused: None,
        }
    }

    /// Whether it has lanes, and memory of its own in which to wait for them.
    pub fn can_pause(&self) -> bool {
        self.has_lanes && matches!(self.memory, Memory::Own(_))
    }

    pub fn start(&mut self, setup: &mut Setup) {
        for instruction in &mut self.instructions {
            instruction.operation.0.start(setup);
        }
    }

    /// Whether it will never produce again.
    pub fn has_ended(&self) -> bool {
        let last = self.result.1;
        last.is_some_and(|last| self.instructions[last].has_ended)
    }

    /// As [`Node::block`].
    pub fn run<I: Value, O: Value>(
        &mut self,
        dt: Time,
        input: &Block<I>,
        out: &mut Block<O>,
        stack: &mut Stack,
    ) {
        let slots = &mut self.memory.slots(stack);
        let mut progress = self.paused.take().unwrap_or_else(|| {
            I::blocks(slots)[0].fill_from(input.steps(), input.values());
            Progress::new(input.steps().len())
        });
        while progress.next < self.instructions.len() {
            progress.run_next(&mut self.instructions, dt, slots);
        }
        if progress.is_any_over {
            drop_unneeded(&mut self.instructions, self.result.1);
        }
        let result = &O::blocks(slots)[self.result.0 as usize];
        out.fill_from(result.steps(), result.values());
    }
}

/// Only for code that [can pause](Code::can_pause), and whose input is events.
impl Pausing for Code {
    fn begin(&mut self, len: usize) {
        if let Memory::Own(heap) = &mut self.memory {
            heap.slots().events[0].fill(Steps::all(len), ());
            self.paused = Some(Progress::new(len));
        }
    }

    fn is_done(&self) -> bool {
        self.paused.is_none_or(|progress| !progress.awaits_resuming)
    }

    fn resume(&mut self, dt: Time) -> Option<Lane<'_>> {
        let (Memory::Own(heap), Some(progress)) = (&mut self.memory, &mut self.paused) else {
            return None;
        };
        if !std::mem::take(&mut progress.awaits_resuming) {
            return None;
        }
        let mut slots = heap.slots();
        // What it paused at may have ended.
        if let Some((last, earlier)) = self.instructions[..progress.next].split_last_mut() {
            last.look_for_end(earlier);
            progress.is_any_over |= last.is_over();
        }
        while !self.instructions.get(progress.next)?.has_lane() {
            progress.run_next(&mut self.instructions, dt, &mut slots);
        }
        let next = &mut self.instructions[progress.next];
        (progress.next, progress.awaits_resuming) = (progress.next + 1, true);
        next.operation
            .0
            .run_up_to_lane(dt, slots, &next.inputs, next.out.index)
    }
}

impl Progress {
    fn new(len: usize) -> Self {
        Self {
            len,
            next: 0,
            is_any_over: false,
            awaits_resuming: true,
        }
    }

    #[inline(always)]
    fn run_next(&mut self, instructions: &mut [Instruction], dt: Time, slots: &mut Slots<'_>) {
        let (earlier, rest) = instructions.split_at_mut(self.next);
        self.next += 1;
        let Some(next) = rest.first_mut().filter(|next| next.is_needed) else {
            return;
        };
        let Slot { kind, index: out } = next.out;
        if next.is_over() {
            with_kind!(kind, T => T::blocks(slots)[out as usize].silence(self.len));
        } else if next.operation.0.run(dt, slots, &next.inputs, out) {
            next.look_for_end(earlier);
            self.is_any_over |= next.is_over();
        }
    }
}

/// Stops running what only goes into instructions that are over.
fn drop_unneeded(instructions: &mut [Instruction], result: Option<usize>) {
    for (index, instruction) in instructions.iter_mut().enumerate() {
        instruction.is_needed = result == Some(index);
    }
    for index in (0..instructions.len()).rev() {
        if let (earlier, [reader, ..]) = instructions.split_at_mut(index)
            && reader.is_needed
            && !reader.is_over()
        {
            for &source in reader.sources.iter().flatten() {
                earlier[source].is_needed = true;
            }
        }
    }
}
