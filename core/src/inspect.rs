//! Seeing what each part of a wire does. This needs the `inspect` feature.
//!
//! [`Wire::timeline`] shows every part on every step, and [`Wire::explain`] says why a wire
//! inhibits. An [`Inspector`] does the same for a wire that you step yourself.

mod explanation;
mod part;
mod probe;
mod timeline;

pub use part::{Activity, Part};
pub(crate) use probe::{Key, is_on, leave, restart, show, step, tail};
pub use timeline::Timeline;

use crate::{IntoTime, Node, Runner, Setup, Time, Wire};

/// Steps a wire, and keeps count of what each of its parts did. It does not change the result.
///
/// ```
/// # use wirework::{inspect::Inspector, prelude::*};
/// let mut runner = Runner::new((when(|x: &i32| *x > 0) >> lasting(9.0).label("fuel")).hold(0));
/// let mut inspector = Inspector::default();
/// for input in [1, 0, 0] {
///     inspector.step(&mut runner, Time::from_secs(1.0), input);
/// }
/// assert!(inspector.explain_part("fuel").unwrap().contains("has 8 s left"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inspector {
    root: Option<Part>,
}

impl Inspector {
    /// Takes one step. It describes the whole wire each time, so it is slow.
    pub fn step<N: Node>(
        &mut self,
        runner: &mut Runner<N>,
        dt: Time,
        input: N::In,
    ) -> Option<N::Out> {
        let root = self
            .root
            .get_or_insert_with(|| Part::new(0, &runner.describe()));
        let (output, records) = probe::recorded(|| runner.step(dt, input));
        root.update(&runner.describe(), &records);
        output
    }

    /// The whole wire, once it has taken a step.
    pub fn root(&self) -> Option<&Part> {
        self.root.as_ref()
    }

    /// Why the wire inhibited on the last step, in a line for each cause.
    pub fn explain(&self) -> String {
        self.root
            .as_ref()
            .map_or("It has not been stepped.".into(), |root| {
                explanation::explain(&[root])
            })
    }

    /// Why the first part with this [label](Wire::label) inhibited or slept, if there is one.
    pub fn explain_part(&self, label: &str) -> Option<String> {
        self.explain_first(&|part| part.label() == Some(label))
    }

    /// The same for any part under its [root](Self::root).
    pub fn explain_this(&self, wanted: &Part) -> Option<String> {
        self.explain_first(&|part| std::ptr::eq(part, wanted))
    }

    fn explain_first(&self, is_it: &dyn Fn(&Part) -> bool) -> Option<String> {
        let path = self.root.as_ref()?.path_to(is_it)?;
        Some(explanation::explain(&path))
    }
}

impl<N: Node> Wire<N> {
    /// Runs the wire as [`trace`](Self::trace) does, and says why it inhibited on the last step.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let never_fires = (after(30.0) >> chance(0.001) >> once()).forever();
    /// let why = never_fires.explain(0.01, [(); 500]);
    /// assert!(why.contains("has 29.99 s left, and was restarted on each of the last 500 steps"));
    /// ```
    pub fn explain(self, dt: impl IntoTime, inputs: impl IntoIterator<Item = N::In>) -> String {
        self.inspect(dt.into_time(), inputs, |_| {}).explain()
    }

    /// Runs the wire as [`trace`](Self::trace) does, and gives what each part did on each step.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let timeline = (after(1.0) >> once()).timeline(1.0, [7, 8, 9]);
    /// assert_eq!(timeline.to_string(), "\
    /// step          1  2  3
    /// >>            .  8  .
    ///   after(1.0)  .  8  9
    ///   once        z  8  .");
    /// ```
    pub fn timeline(self, dt: impl IntoTime, inputs: impl IntoIterator<Item = N::In>) -> Timeline {
        let mut timeline = Timeline::default();
        self.inspect(dt.into_time(), inputs, |inspector| timeline.add(inspector));
        timeline
    }

    fn inspect(
        self,
        dt: Time,
        inputs: impl IntoIterator<Item = N::In>,
        mut each: impl FnMut(&Inspector),
    ) -> Inspector {
        let (mut runner, mut inspector) = (
            Runner::with_setup(self, Setup::new(0).with_step(dt)),
            Inspector::default(),
        );
        for input in inputs {
            inspector.step(&mut runner, dt, input);
            each(&inspector);
        }
        inspector
    }
}
