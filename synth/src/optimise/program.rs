//! A graph as a list of instructions, each of which makes one block.

use std::any::Any;
use std::marker::PhantomData;

use wirework::{Block, Description, Node, Setup, Time, Wire, clone_in_place};

use super::graph::{Graph, INPUT, Id};
use super::memory::{Allocator, Memory, Stack};
use super::operation::{Boxed, Ended};
use super::slots::{Kind, Slot, Slots, Value, with_kind};

pub struct Code {
    instructions: Vec<Instruction>,
    /// Where the result is left, and the instruction that makes it, unless it is the input.
    result: (u32, Option<usize>),
    memory: Memory,
}

clone_in_place!([] Code { instructions, result, memory });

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
}

impl Code {
    pub fn new(graph: Graph, result: Id) -> Self {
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
            memory: Memory::new(allocator.counts),
        }
    }

    /// The code as a `BoxWire` between two kinds.
    pub fn into_wire(self, input: Kind, output: Kind) -> Box<dyn Any> {
        with_kind!(input, I => with_kind!(output, O => {
            let types = PhantomData;
            Box::new(Wire::new(Program::<I, O> { code: self, types }).boxed())
        }))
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
        I::blocks(slots)[0].fill_from(input.steps(), input.values());
        if run_all(&mut self.instructions, dt, input.steps().len(), slots) {
            drop_unneeded(&mut self.instructions, self.result.1);
        }
        let result = &O::blocks(slots)[self.result.0 as usize];
        out.fill_from(result.steps(), result.values());
    }
}

/// Says whether any instruction has come to be over.
fn run_all(instructions: &mut [Instruction], dt: Time, len: usize, slots: &mut Slots<'_>) -> bool {
    let mut is_any_over = false;
    for index in 0..instructions.len() {
        let (earlier, [next, ..]) = instructions.split_at_mut(index) else {
            break;
        };
        if !next.is_needed {
            continue;
        }
        let Slot { kind, index: out } = next.out;
        if next.is_over() {
            with_kind!(kind, T => T::blocks(slots)[out as usize].silence(len));
        } else if next.operation.0.run(dt, slots, &next.inputs, out) {
            let mut ended = next
                .sources
                .iter()
                .map(|source| source.is_some_and(|at| earlier[at].has_ended));
            let (any, all) = (ended.clone().any(|ended| ended), ended.all(|ended| ended));
            next.has_ended = next.operation.0.has_ended(Ended { any, all });
            is_any_over |= next.is_over();
        }
    }
    is_any_over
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

/// The node that runs some code.
struct Program<I, O> {
    code: Code,
    types: PhantomData<fn(I) -> O>,
}

clone_in_place!([I, O] Program<I, O> { code, types });

impl<I: Value, O: Value> Program<I, O> {
    fn run_one(&mut self, dt: Time, step: Option<I>) -> Option<O> {
        let (mut input, mut out) = (Block::new(), Block::new());
        input.push(step);
        self.code.run(dt, &input, &mut out, &mut Stack::new());
        out.values().first().copied()
    }
}

impl<I: Value, O: Value> Node for Program<I, O> {
    type In = I;
    type Out = O;

    fn step(&mut self, dt: Time, input: I) -> Option<O> {
        self.run_one(dt, Some(input))
    }

    fn start(&mut self, setup: &mut Setup) {
        self.code.start(setup);
    }

    fn tail(&mut self, dt: Time) -> Option<O> {
        self.run_one(dt, None)
    }

    fn block(&mut self, dt: Time, input: &mut Block<I>, out: &mut Block<O>) {
        self.code.run(dt, input, out, &mut Stack::new());
    }

    fn describe(&self) -> Description {
        Description::new("program").parameter("instructions", self.code.instructions.len())
    }
}
