use std::any::{Any, type_name};
use std::fmt;
use std::panic::Location;

use glam::{Vec2, Vec3, Vec4};
use smallvec::SmallVec;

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
}

impl Description {
    /// A node with no parameters or children yet.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            parameters: SmallVec::new(),
            children: Vec::new(),
            location: None,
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
        macro_rules! show_if {
            ($($known:ty),*) => {$(
                if let Some(value) = (value as &dyn Any).downcast_ref::<$known>() {
                    return self.parameter(name, value);
                }
            )*};
        }
        show_if!(
            f64,
            f32,
            i8,
            i16,
            i32,
            i64,
            u8,
            u16,
            u32,
            u64,
            usize,
            bool,
            char,
            ()
        );
        show_if!(&str, String, Time, Vec2, Vec3, Vec4);
        self.parameter(name, format_args!("<{}>", short_type_name::<T>()))
    }

    /// Adds a child.
    pub fn child<N: Node>(self, wire: &Wire<N>) -> Self {
        self.part(wire.describe())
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

    #[cfg(feature = "inspect")]
    pub(crate) fn located(self, location: &'static Location<'static>) -> Self {
        Self {
            location: Some(location),
            ..self
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.name)?;
        if !self.parameters.is_empty() {
            let parameters = self
                .parameters()
                .map(|(name, value)| format!("{name}: {value}"));
            write!(f, "({})", parameters.collect::<Vec<_>>().join(", "))?;
        }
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

/// A type's name without its module and its arguments.
fn short_type_name<T: ?Sized>() -> &'static str {
    let name = type_name::<T>();
    if name.starts_with(['(', '[']) {
        return name;
    }
    let path = name.split('<').next().unwrap_or(name);
    path.rsplit("::").next().unwrap_or(path)
}
