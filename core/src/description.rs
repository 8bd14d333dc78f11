mod dot;
mod value;

use std::any::type_name;
use std::fmt;
use std::panic::Location;

use smallvec::SmallVec;

#[cfg(feature = "inspect")]
pub(crate) use self::value::plain_output;
use self::value::plain_text;
use crate::{Node, Time, Wire};

/// A wire as a tree of names, parameters and children. `Display` prints it, a node to a line.
///
/// Parameters are given as they stand now: a timer that has run shows the time it has left.
///
/// ```
/// # use wirework::prelude::*;
/// let wire = (after::<()>(30.0) >> chance(0.001)).rearm();
/// let lines = ["rearm", "  >>", "    after(duration: 30.0 s)", "    chance(probability: 0.001)"];
/// assert_eq!(wire.describe().to_string(), lines.join("\n"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Description {
    name: &'static str,
    parameters: SmallVec<[(&'static str, String); 2]>,
    children: Vec<Description>,
    location: Option<&'static Location<'static>>,
    label: Option<&'static str>,
    pub(crate) state: Option<&'static str>,
    pub(crate) time_left: Option<Time>,
    pub(crate) is_trigger: bool,
    pub(crate) role: Role,
    /// Where its wire is in memory, by which an inspector finds what that did.
    #[cfg(feature = "inspect")]
    pub(crate) key: Incidental<crate::inspect::Key>,
}

/// What an inspector must know of a node to explain it. Its name does not say, as a game's own node
/// may have any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Plain,
    /// It steps its children from Rust, so one that inhibits need not be why it does.
    Logic,
    /// It has so many members, of which one is its child.
    Pool(usize),
}

/// Something that equal descriptions may differ in.
#[cfg(feature = "inspect")]
#[derive(Clone, Debug, Default)]
pub(crate) struct Incidental<T>(pub T);

#[cfg(feature = "inspect")]
impl<T> PartialEq for Incidental<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Description {
    /// A node with no parameters or children yet.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            parameters: SmallVec::new(),
            children: Vec::new(),
            location: None,
            label: None,
            state: None,
            time_left: None,
            is_trigger: false,
            role: Role::Plain,
            #[cfg(feature = "inspect")]
            key: Default::default(),
        }
    }

    pub(crate) fn of_type<T: ?Sized>() -> Self {
        Self::new(short_type_name::<T>())
    }

    /// Adds a parameter.
    pub fn parameter(mut self, name: &'static str, value: impl fmt::Debug) -> Self {
        self.parameters.push((name, format!("{value:?}")));
        self
    }

    /// Adds a parameter that need not be `Debug`. Numbers, vectors and text are shown in full,
    /// and anything else by the name of its type.
    pub fn value<T: 'static>(self, name: &'static str, value: &T) -> Self {
        match plain_text(value) {
            Some(text) => self.parameter(name, format_args!("{text}")),
            None => self.parameter(name, format_args!("<{}>", short_type_name::<T>())),
        }
    }

    /// Adds a parameter only if it is a number, a vector or text.
    #[cfg(feature = "inspect")]
    pub(crate) fn plain_value<T: 'static>(self, name: &'static str, value: &T) -> Self {
        match plain_text(value) {
            Some(text) => self.parameter(name, format_args!("{text}")),
            None => self,
        }
    }

    pub(crate) fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Says how it stands, in words that follow its name, such as "has fired". An explanation of
    /// why it inhibited quotes this.
    pub fn state(self, state: &'static str) -> Self {
        Self {
            state: Some(state),
            ..self
        }
    }

    /// Says that it is a timer with so much time left, which matters if it is put to sleep.
    pub fn time_left(self, left: Time) -> Self {
        Self {
            time_left: Some(left.max(Time::ZERO)),
            ..self
        }
    }

    /// Adds a child.
    pub fn child<N: Node>(self, wire: &Wire<N>) -> Self {
        self.part(wire.describe())
    }

    /// Adds a child whose inhibition is usual, and is no reason for this wire's own.
    pub fn trigger<N: Node>(self, wire: &Wire<N>) -> Self {
        self.part(Self {
            is_trigger: true,
            ..wire.describe()
        })
    }

    /// Adds a child that is not itself a wire.
    pub(crate) fn part(mut self, part: Self) -> Self {
        self.children.push(part);
        self
    }

    /// The function, method or operator that made the node.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The names and values of its parameters.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.parameters
            .iter()
            .map(|(name, value)| (*name, value.as_str()))
    }

    /// The wires inside it, from left to right.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// Where it was made. Known only with the `inspect` feature.
    pub fn location(&self) -> Option<&'static Location<'static>> {
        self.location
    }

    /// The wire's [label](Wire::label), with the `inspect` feature.
    pub fn label(&self) -> Option<&'static str> {
        self.label
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn of_wire(self, origin: crate::origin::Origin, key: crate::inspect::Key) -> Self {
        Self {
            location: Some(origin.location),
            label: origin.label.or(self.label),
            key: Incidental(key),
            ..self
        }
    }

    /// Its name and parameters.
    fn call(&self) -> String {
        let parameters: Vec<_> = self
            .parameters()
            .map(|(name, value)| format!("{name}: {value}"))
            .collect();
        if parameters.is_empty() {
            self.name.into()
        } else {
            format!("{}({})", self.name, parameters.join(", "))
        }
    }

    /// As `ufo.rs:12`.
    pub(crate) fn place(&self) -> Option<String> {
        self.location.map(place_of)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.call())?;
        self.label
            .iter()
            .try_for_each(|label| write!(f, " {label:?}"))?;
        self.place()
            .iter()
            .try_for_each(|place| write!(f, " at {place}"))?;
        self.children.iter().try_for_each(|child| {
            writeln!(f)?;
            child.write(f, indent + 2)
        })
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

/// As `ufo.rs:12`.
pub(crate) fn place_of(location: &Location) -> String {
    let file = location
        .file()
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default();
    format!("{file}:{}", location.line())
}

/// A type's name without its module and its arguments.
fn short_type_name<T: ?Sized>() -> &'static str {
    let name = type_name::<T>();
    if name.starts_with(['(', '[']) {
        return name;
    }
    let path = name.split('<').next().unwrap_or(name);
    path.rsplit("::").next().unwrap_or(path)
}
