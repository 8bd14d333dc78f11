//! A sound as values that are made from other values.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use super::operation::{Boxed, Operation};
use super::slots::{Kind, Value};

/// A value, by the number of the part that makes it. Parts come after their inputs.
pub type Id = usize;

/// The graph's own input.
pub const INPUT: Id = 0;

pub struct Part {
    /// The input has none, nor has a part that a pass has taken out.
    pub operation: Option<Boxed>,
    pub inputs: Vec<Id>,
    pub kind: Kind,
    /// The first value that is known to have its gaps in the same places.
    pub clock: Id,
    /// Whether it goes to make a parameter, and so has a step only for each of its kernel's.
    pub is_packed: bool,
}

/// With its inputs, all that a part's values depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: TypeId,
    pub name: &'static str,
    pub numbers: Vec<Option<u64>>,
}

impl Key {
    pub fn of<O: 'static>(numbers: impl IntoIterator<Item = u64>) -> Self {
        Self {
            code: TypeId::of::<O>(),
            name: "",
            numbers: numbers.into_iter().map(Some).collect(),
        }
    }
}

pub struct Graph {
    pub parts: Vec<Part>,
    /// Whether some part could run beside those of other voices.
    pub has_lanes: bool,
    shared: HashMap<(Key, Vec<Id>), Id>,
}

impl Graph {
    pub fn new(input: Kind) -> Self {
        let input = Part {
            operation: None,
            inputs: Vec::new(),
            kind: input,
            clock: INPUT,
            is_packed: false,
        };
        Self {
            parts: vec![input],
            has_lanes: false,
            shared: HashMap::new(),
        }
    }

    pub fn kind(&self, value: Id) -> Kind {
        self.parts[value].kind
    }

    pub fn clock(&self, value: Id) -> Id {
        self.parts[value].clock
    }

    /// What makes a value, if that is an `O`.
    pub fn operation<O: Operation>(&self, value: Id) -> Option<&O> {
        let operation: &dyn Any = &*self.parts[value].operation.as_ref()?.0;
        operation.downcast_ref()
    }

    /// Adds a part. Without a `clock`, its gaps are its own.
    pub fn add<O: Operation>(&mut self, operation: O, inputs: Vec<Id>, clock: Option<Id>) -> Id {
        let id = self.parts.len();
        self.parts.push(Part {
            operation: Some(Boxed(Box::new(operation))),
            kind: O::Out::KIND,
            clock: clock.unwrap_or(id),
            is_packed: self.parts[inputs[0]].is_packed,
            inputs,
        });
        id
    }

    /// The value that is known by this key and these others, or else the one that `add` adds.
    pub fn share(&mut self, key: Key, of: Vec<Id>, add: impl FnOnce(&mut Self) -> Id) -> Id {
        let key = (key, of);
        if let Some(&known) = self.shared.get(&key) {
            return known;
        }
        let id = add(self);
        self.shared.insert(key, id);
        id
    }

    /// Adds a part that `numbers` say all about, unless there is one already.
    pub fn add_shared<O: Operation>(
        &mut self,
        operation: O,
        numbers: impl IntoIterator<Item = u64>,
        inputs: Vec<Id>,
        clock: Option<Id>,
    ) -> Id {
        self.share(Key::of::<O>(numbers), inputs.clone(), |graph| {
            graph.add(operation, inputs, clock)
        })
    }

    /// For each value, how many of the parts that `result` depends on read it.
    pub fn readers(&self, result: Id) -> Vec<u32> {
        let mut readers = vec![0; self.parts.len()];
        readers[result] = 1;
        for (id, part) in self.parts.iter().enumerate().rev() {
            if readers[id] > 0 {
                for &input in &part.inputs {
                    readers[input] += 1;
                }
            }
        }
        readers
    }
}
