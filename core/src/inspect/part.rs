use std::fmt;
use std::panic::Location;

use super::probe::Records;
use crate::description::{Role, place_of};
use crate::{Description, Time};

/// What a part did on a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// It was not stepped, so its clock stood still.
    #[default]
    Slept,
    /// It was stepped, and inhibited.
    Inhibited,
    /// It produced this value, if that is of a plain type or its wire is [`shown`](crate::Wire::shown).
    Produced(Option<String>),
}

/// The value or `*`, `.` for an inhibition, and `z` for sleep.
impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Slept => "z",
            Self::Inhibited => ".",
            Self::Produced(value) => value.as_deref().unwrap_or("*"),
        })
    }
}

/// One of a wire's parts, with its recent history.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its place among its parent's children.
    index: usize,
    pub(super) name: &'static str,
    location: Option<&'static Location<'static>>,
    pub(super) place: Option<String>,
    label: Option<&'static str>,
    pub(super) is_trigger: bool,
    /// Its parameters when it was first seen or last restarted, before any ran down.
    written: String,
    current: String,
    pub(super) role: Role,
    /// Where the `?` is that ended its last step, if one did.
    pub(super) left_at: Option<String>,
    pub(super) state: Option<&'static str>,
    pub(super) time_left: Option<Time>,
    activity: Activity,
    /// The steps for which it has been watched, and in how many of them it slept.
    pub(super) steps: u64,
    pub(super) slept: u64,
    /// For how many steps in a row it has been restarted, and has not produced.
    pub(super) restarts: u64,
    pub(super) silent: u64,
    /// False for one that a switch has replaced. It is kept for timelines.
    pub(super) is_present: bool,
    pub(super) children: Vec<Part>,
}

impl Part {
    pub(super) fn new(index: usize, wire: &Description) -> Self {
        Self {
            index,
            name: wire.name(),
            location: wire.location(),
            place: wire.place(),
            label: wire.label(),
            is_trigger: wire.is_trigger,
            written: written(wire),
            current: String::new(),
            role: wire.role,
            left_at: None,
            state: None,
            time_left: None,
            activity: Activity::Slept,
            steps: 0,
            slept: 0,
            restarts: 0,
            silent: 0,
            is_present: true,
            children: wire
                .children()
                .iter()
                .enumerate()
                .map(|(index, child)| Self::new(index, child))
                .collect(),
        }
    }

    /// What it did on the last step.
    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    /// Whether a fresh copy of it was started in the last step.
    pub fn restarted(&self) -> bool {
        self.restarts > 0
    }

    /// Its [label](crate::Wire::label).
    pub fn label(&self) -> Option<&'static str> {
        self.label
    }

    /// Where it was written, as `ufo.rs:12`.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }

    /// How many members it has, if it is a pool.
    pub fn members(&self) -> Option<usize> {
        match self.role {
            Role::Pool(members) => Some(members),
            _ => None,
        }
    }

    /// Its own parts. Of a pool's members, only the oldest is among them.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.is_present)
    }

    pub(super) fn call(&self) -> &str {
        &self.written
    }

    pub(super) fn update(&mut self, wire: &Description, records: &Records) {
        let record = records.get(&wire.key.0);
        let restarted = record.is_some_and(|record| record.restarted);
        let standing = record
            .and_then(|record| record.when_inhibited.as_ref())
            .unwrap_or(wire);
        self.activity = record.map_or(Activity::Slept, |record| record.activity.clone());
        (self.state, self.time_left, self.is_present) = (standing.state, standing.time_left, true);
        self.role = wire.role;
        self.left_at = record.and_then(|record| record.left_at).map(place_of);
        // A pool in a circuit is no wire, and reports nothing itself.
        if self.members().is_some() && record.is_none() {
            self.activity = Activity::Produced(None);
        }
        // Its parameters are as written only if the fresh copy has not been stepped.
        if restarted && (self.activity == Activity::Slept || wire.time_left > standing.time_left) {
            self.written = written(wire);
        }
        self.current = written(wire);
        self.steps += 1;
        self.slept += u64::from(self.activity == Activity::Slept);
        self.restarts = if restarted { self.restarts + 1 } else { 0 };
        self.silent = if let Activity::Produced(_) = self.activity {
            0
        } else {
            self.silent + 1
        };

        self.children
            .iter_mut()
            .for_each(|child| child.is_present = false);
        for (index, child) in wire.children().iter().enumerate() {
            let is_same = |part: &Self| {
                (part.index, part.name, part.location) == (index, child.name(), child.location())
            };
            let place = self
                .children
                .get(index)
                .filter(|part| is_same(part))
                .map(|_| index)
                .or_else(|| self.children.iter().position(is_same));
            let place = place.unwrap_or_else(|| {
                self.children.push(Self::new(index, child));
                self.children.len() - 1
            });
            self.children[place].update(child, records);
        }
    }

    /// From this part down to the first with a label.
    pub(super) fn path_to(&self, is_it: &dyn Fn(&Self) -> bool) -> Option<Vec<&Self>> {
        let mut path = if is_it(self) {
            Vec::new()
        } else {
            self.children().find_map(|child| child.path_to(is_it))?
        };
        path.insert(0, self);
        Some(path)
    }
}

/// As it would be written, with its label: `after(30.0) "fuse"`. With `{:#}`, its parameters are as
/// they stand now.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if f.alternate() {
            &self.current
        } else {
            &self.written
        })?;
        self.label
            .iter()
            .try_for_each(|label| write!(f, " {label:?}"))
    }
}

fn written(wire: &Description) -> String {
    let short = |value: &str| {
        let value = value.strip_suffix(" s").unwrap_or(value);
        let long = value
            .parse::<f64>()
            .ok()
            .filter(|number| value.contains('.') && number.abs() > 0.01);
        long.map_or(value.into(), |number| {
            format!("{:?}", (number * 1e4).round() / 1e4)
        })
    };
    let values: Vec<String> = wire.parameters().map(|(_, value)| short(value)).collect();
    if values.is_empty() || matches!(wire.role, Role::Pool(_)) {
        wire.name().into()
    } else {
        format!("{}({})", wire.name(), values.join(", "))
    }
}
