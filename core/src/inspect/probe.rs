//! What wires report while an inspector steps them.
//!
//! Reports go to a thread-local, not into the wires, because a restart overwrites a wire's state
//! and a snapshot would copy it.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Debug;
use std::panic::Location;

use super::Activity;
use crate::description::plain_output;
use crate::{Description, Node, Wire};

/// The most letters of a value that are kept.
const LONGEST: usize = 60;

/// Tells wires apart within one step. A wire may have the same address as its first child, but
/// not the same type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(usize, Option<TypeId>);

impl Key {
    pub fn of<N>(wire: &Wire<N>) -> Self {
        Self(std::ptr::from_ref(wire).addr(), Some(typeid::of::<N>()))
    }
}

#[derive(Default)]
pub struct Record {
    pub activity: Activity,
    pub restarted: bool,
    /// How it stood just after it inhibited, before any restart.
    pub when_inhibited: Option<Description>,
    /// The `?` that ended a step of a `wire!`.
    pub left_at: Option<&'static Location<'static>>,
}

pub type Records = HashMap<Key, Record>;

#[derive(Default)]
struct Log {
    records: Records,
    steps: usize,
    /// These two are of the wire that is about to end its step.
    shown: Option<String>,
    left_at: Option<&'static Location<'static>>,
}

thread_local! {
    static ON: Cell<bool> = const { Cell::new(false) };
    static LOG: RefCell<Log> = RefCell::default();
}

#[inline]
pub fn is_on() -> bool {
    ON.get()
}

pub fn recorded<T>(run: impl FnOnce() -> T) -> (T, Records) {
    /// Puts back an outer inspector's log, even after a panic.
    struct Outer(bool, Log);

    impl Drop for Outer {
        fn drop(&mut self) {
            ON.set(self.0);
            LOG.set(std::mem::take(&mut self.1));
        }
    }
    let _outer = Outer(ON.replace(true), LOG.take());
    (run(), LOG.take().records)
}

#[cold]
pub fn step<N: Node>(
    wire: &mut Wire<N>,
    run: impl FnOnce(&mut Wire<N>) -> Option<N::Out>,
) -> Option<N::Out> {
    let before = LOG.with_borrow(|log| log.steps);
    let output = run(wire);
    // Describing every wire that passes an inhibition up would cost the square of the depth.
    let is_cause = output.is_none() && LOG.with_borrow(|log| log.steps) == before;
    note(
        Key::of(wire),
        output.as_ref().map(plain_output),
        is_cause.then(|| wire.describe()),
    );
    output
}

#[inline]
pub fn tail<N: Node>(wire: &Wire<N>, output: Option<&N::Out>) {
    if output.is_some() && is_on() {
        note(Key::of(wire), output.map(plain_output), None);
    }
}

fn note(key: Key, output: Option<Option<String>>, when_inhibited: Option<Description>) {
    LOG.with_borrow_mut(|log| {
        let (shown, record) = (log.shown.take(), log.records.entry(key).or_default());
        let clipped = |text: String| {
            text.chars()
                .take(LONGEST)
                .map(|letter| if letter.is_control() { ' ' } else { letter })
                .collect()
        };
        record.activity = output.map_or(Activity::Inhibited, |text| {
            Activity::Produced(shown.or(text).map(clipped))
        });
        record.when_inhibited = when_inhibited;
        record.left_at = log.left_at.take();
        log.steps += 1;
    });
}

#[inline]
pub fn restart<N>(wire: &Wire<N>) {
    if is_on() {
        LOG.with_borrow_mut(|log| log.records.entry(Key::of(wire)).or_default().restarted = true);
    }
}

#[inline]
pub fn show(output: Option<&impl Debug>) {
    if is_on() {
        let text = output.map(|output| format!("{output:?}"));
        LOG.with_borrow_mut(|log| log.shown = text);
    }
}

#[inline]
pub fn leave(location: &'static Location<'static>) {
    if is_on() {
        LOG.with_borrow_mut(|log| log.left_at = Some(location));
    }
}
