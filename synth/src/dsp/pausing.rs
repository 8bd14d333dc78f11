//! Sounds that stop at each [`Lane`], so that it can be run beside those of others.

use std::any::Any;
use std::mem;

use arrayvec::ArrayVec;
use wirework::Time;
use wirework::outline::{Child, Outline};

use super::lanes::{LANES, Lane, run_all};

/// A sound that can make its next block in stages. The call that would have made it then only fetches it.
pub trait Pausing {
    /// Begins a block of `len` steps, with no gaps.
    fn begin(&mut self, len: usize);
    /// Whether it has come to the end of that.
    fn is_done(&self) -> bool;
    /// Goes on to its next pause. A lane must be run before it is resumed again.
    fn resume(&mut self, dt: Time) -> Option<Lane<'_>>;
}

/// Makes the next block of each sound, unless there is only one.
pub fn run_together<'a>(dt: Time, len: usize, sounds: impl Iterator<Item = &'a mut dyn Pausing>) {
    let mut sounds = sounds.fuse();
    loop {
        let mut group: ArrayVec<_, LANES> = sounds.by_ref().take(LANES).collect();
        if group.len() < 2 {
            return;
        }
        group.iter_mut().for_each(|sound| sound.begin(len));
        while !group.iter().all(|sound| sound.is_done()) {
            let lanes = group.iter_mut().filter_map(|sound| sound.resume(dt));
            run_all(dt, &mut lanes.collect::<ArrayVec<_, LANES>>());
        }
    }
}

/// The items that have these numbers, which are in rising order.
pub fn in_order<'a, T>(items: &'a mut [T], numbers: &[usize]) -> impl Iterator<Item = &'a mut T> {
    let (mut items, mut passed) = (items.iter_mut(), 0);
    numbers
        .iter()
        .filter_map(move |&number| items.nth(number - mem::replace(&mut passed, number + 1)))
}

/// Turns a node back into what it is.
type View = for<'a> fn(&'a mut dyn Any) -> Option<&'a mut dyn Pausing>;

pub fn outline_of_pausing<P: Pausing + 'static>(node: &mut P) -> Outline<'_> {
    let view: &'static View = const { &((|node| Some(node.downcast_mut::<P>()?)) as View) };
    Outline::Foreign(node, view)
}

/// What is in a box, if that can pause.
pub fn as_pausing(boxed: Child<'_>) -> Option<&mut dyn Pausing> {
    let Outline::Boxed(inside) = boxed.outline() else {
        return None;
    };
    match inside.outline() {
        Outline::Foreign(node, view) => view.downcast_ref::<View>()?(node),
        _ => None,
    }
}
