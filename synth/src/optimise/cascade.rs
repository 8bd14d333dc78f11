//! Filters in a row as one part, which turns a block on its side only once for them all.

use std::any::Any;
use std::marker::PhantomData;

use wirework::{Block, Time};

use super::arithmetic::Number;
use super::graph::{Graph, Id};
use super::operation::Operation;
use super::slots::Inputs;
use crate::dsp::simd::vectorised;
use crate::processors::filter::{Section, run_sections};
use crate::{AudioFrame, Stereo};

/// Joins each filter to the one before it, where nothing else reads what lies between.
pub fn join_filters(graph: &mut Graph, result: Id) {
    let readers = graph.readers(result);
    for (id, readers_of) in readers.iter().enumerate() {
        if let [before] = graph.parts[id].inputs[..]
            && *readers_of > 0
            && readers[before] == 1
        {
            join::<f32>(graph, before, id).or_else(|| join::<Stereo>(graph, before, id));
        }
    }
}

fn join<F: AudioFrame + Number>(graph: &mut Graph, first: Id, second: Id) -> Option<()> {
    let [first, second] = graph.parts.get_disjoint_mut([first, second]).ok()?;
    let [earlier, later] = [&mut first.operation, &mut second.operation].map(|operation| {
        let operation: &mut dyn Any = &mut *operation.as_mut()?.0;
        operation.downcast_mut::<Cascade<F>>()
    });
    earlier?.sections.append(&mut later?.sections);
    second.operation = first.operation.take();
    second.inputs = std::mem::take(&mut first.inputs);
    Some(())
}

pub struct Cascade<F> {
    sections: Vec<Section>,
    frame: PhantomData<F>,
}

wirework::clone_in_place!([F] Cascade<F> { sections, frame });

impl<F> Cascade<F> {
    pub fn new(section: Section) -> Self {
        Self {
            sections: vec![section],
            frame: PhantomData,
        }
    }
}

impl<F: AudioFrame + Number> Operation for Cascade<F> {
    type Out = F;
    const IN_PLACE: bool = true;

    fn run(&mut self, dt: Time, _: &Inputs<'_>, out: &mut Block<F>) {
        if !out.values().is_empty() {
            vectorised!(simd => run_sections(simd, dt, &mut self.sections, out.values_mut()));
        }
    }
}
