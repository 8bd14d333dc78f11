use std::cell::Cell;
use std::mem;
use std::ops::{Deref, DerefMut};

use super::Shape;

/// A list of more shapes than this is worth handing on.
const LONG: usize = 512;

thread_local! {
    static SPARE: Cell<Vec<Shape>> = const { Cell::new(Vec::new()) };
}

/// A frame's shapes. A long list hands its memory on to the next frame. The allocator would give it
/// back to the system each time, and getting it again takes as long as drawing the shapes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapeList(Vec<Shape>);

impl ShapeList {
    #[inline]
    pub fn push(&mut self, shape: Shape) {
        if self.0.len() == LONG {
            self.move_to_spare();
        }
        self.0.push(shape);
    }

    #[cold]
    fn move_to_spare(&mut self) {
        let mut spare = SPARE.try_with(Cell::take).unwrap_or_default();
        spare.append(&mut self.0);
        self.0 = spare;
    }
}

impl Drop for ShapeList {
    fn drop(&mut self) {
        if self.0.len() > LONG {
            self.0.clear();
            SPARE
                .try_with(|spare| spare.set(mem::take(&mut self.0)))
                .ok();
        }
    }
}

impl Deref for ShapeList {
    type Target = Vec<Shape>;

    fn deref(&self) -> &Vec<Shape> {
        &self.0
    }
}

impl DerefMut for ShapeList {
    fn deref_mut(&mut self) -> &mut Vec<Shape> {
        &mut self.0
    }
}
