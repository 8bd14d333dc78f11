//! One of Tiled's files as a tree, which can be changed and written out again.

use std::fmt::{self, Display};

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

/// The most elements that are inside each other, and the most in all.
const DEEPEST: usize = 64;
const MOST: usize = 1 << 20;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    /// With the `<tile>` elements of a layer's cells as CSV, since there may be millions.
    pub text: String,
    pub children: Vec<Element>,
    /// The byte at which its tag ends.
    place: usize,
}

/// What is wrong, and at which byte.
pub struct Fault {
    pub place: usize,
    pub reason: String,
}

impl Element {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        let (mut open, mut count) = (Vec::<Self>::new(), 0);
        loop {
            let (event, place) = (reader.read_event(), reader.buffer_position());
            let fault = |reason: &dyn Display| Fault {
                place,
                reason: reason.to_string(),
            };
            match (event.map_err(|error| fault(&error))?, open.last_mut()) {
                (Event::Start(tag), _) => {
                    open.push(Self::of(&tag, place).map_err(|error| fault(&error))?);
                    if open.len() > DEEPEST {
                        return Err(fault(&format!(
                            "over {DEEPEST} elements are inside each other"
                        )));
                    }
                }
                (Event::End(_), _) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                    (whole, None) => return Ok(whole),
                    (cell, Some(cells))
                        if cell.name == "tile" && ["data", "chunk"].contains(&&*cells.name) =>
                    {
                        cells.text.extend([cell.get("gid").unwrap_or("0"), ","]);
                    }
                    _ if count == MOST => {
                        return Err(fault(&format!("it has over {MOST} elements")));
                    }
                    (child, Some(parent)) => {
                        parent.children.push(child);
                        count += 1;
                    }
                },
                (Event::Text(text), Some(parent)) => {
                    parent.text += &text.unescape().map_err(|error| fault(&error))?
                }
                (Event::CData(text), Some(parent)) => {
                    parent.text += &String::from_utf8_lossy(&text)
                }
                (Event::Eof, Some(_)) => return Err(fault(&"the file ends too soon")),
                (Event::Eof, None) => {
                    return Err(fault(
                        &"it is not XML; save it from Tiled as TMX, TSX or TX",
                    ));
                }
                _ => {}
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        self.take(key);
        self.attributes.push((key.into(), value.into()));
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(name, _)| name == key)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn fault(&self, reason: impl Display) -> Fault {
        Fault {
            place: self.place,
            reason: reason.to_string(),
        }
    }

    /// Visits this element, and then all that is in it.
    pub fn visit(
        &mut self,
        visitor: &mut impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        visitor(self)?;
        self.children
            .iter_mut()
            .try_for_each(|child| child.visit(visitor))
    }

    fn of(tag: &BytesStart, place: usize) -> quick_xml::Result<Self> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            attributes.push((
                text(attribute.key.into_inner()),
                attribute.unescape_value()?.into_owned(),
            ));
        }
        Ok(Self {
            name: text(tag.name().into_inner()),
            attributes,
            place,
            ..Self::default()
        })
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (key, value) in &self.attributes {
            write!(f, " {key}=\"{}\"", escape(value))?;
        }
        match (&self.children[..], &*self.text) {
            ([], "") => return write!(f, "/>"),
            ([], text) => write!(f, ">{}", escape(text))?,
            (children, _) => {
                write!(f, ">")?;
                children.iter().try_for_each(|child| child.fmt(f))?;
            }
        }
        write!(f, "</{}>", self.name)
    }
}
