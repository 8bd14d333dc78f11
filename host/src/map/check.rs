//! Checks one of Tiled's files before the `tiled` crate reads it, and writes its cells as CSV.
//!
//! The crate trusts every size and count, and lacks XML cells and Zstandard without a C compiler.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::TileMap;
use super::tile_data::TileData;

/// The most elements that are inside each other.
const DEEPEST: usize = 64;
/// The furthest that a chunk is from the origin, in cells, and the longest side of anything.
const FURTHEST: i64 = 1 << 20;
/// What the crate sets aside for even the smallest chunk.
const CHUNK: usize = tiled::ChunkData::TILE_COUNT;

pub fn too_many_cells() -> String {
    format!(
        "its layers are over the limit of {} cells",
        TileMap::MAX_CELLS
    )
}

/// The file as the crate should see it, or what is wrong with it.
pub fn checked(text: &str) -> Result<Vec<u8>, String> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut checker = Checker::default();
    let mut writer = Writer::new(Vec::new());
    loop {
        let event = reader.read_event().map_err(|error| error.to_string());
        let is_end = matches!(event, Ok(Event::Eof));
        let written =
            event.and_then(|event| checker.pass(event, &mut |event| _ = writer.write_event(event)));
        if let Err(reason) = written {
            let before = &text.as_bytes()[..reader.buffer_position().min(text.len())];
            return Err(format!(
                "line {}: {reason}",
                before.split(|byte| *byte == b'\n').count()
            ));
        }
        if is_end {
            return Ok(writer.into_inner());
        }
    }
}

#[derive(Default)]
struct Checker {
    depth: usize,
    has_begun: bool,
    is_infinite: bool,
    /// Whether a tileset that names another file is open. The crate takes its end tag for the map's.
    is_in_reference: bool,
    cells: usize,
    /// The lowest number that any tileset has.
    first_tile: Option<u32>,
    /// The cells that the open layer or chunk should have.
    expected: usize,
    data: Option<TileData>,
}

impl Checker {
    fn pass(&mut self, event: Event, write: &mut dyn FnMut(Event)) -> Result<(), String> {
        match (event, &mut self.data) {
            (Event::Start(element), _) => {
                self.depth += 1;
                if self.depth > DEEPEST {
                    return Err(format!("over {DEEPEST} elements are inside each other"));
                }
                match self.open(&element)? {
                    Some(element) if self.is_in_reference => write(Event::Empty(element)),
                    Some(element) => write(Event::Start(element)),
                    None => {}
                }
            }
            (Event::End(element), data) => {
                self.depth -= 1;
                let whole = if self.is_infinite { "chunk" } else { "data" };
                match (element.name().as_ref(), data) {
                    (b"tile", Some(_)) => return Ok(()),
                    _ if self.is_in_reference => {
                        self.is_in_reference = element.name().as_ref() != b"tileset";
                        return Ok(());
                    }
                    (name, Some(data)) if name == whole.as_bytes() => {
                        let csv =
                            data.take_csv(self.expected, self.first_tile.unwrap_or(u32::MAX))?;
                        write(Event::Text(BytesText::from_escaped(csv)));
                    }
                    _ => {}
                }
                self.data.take_if(|_| element.name().as_ref() == b"data");
                write(Event::End(element));
            }
            (Event::Text(text), Some(data)) => {
                data.add_text(&text.unescape().map_err(|error| error.to_string())?)
            }
            (Event::CData(text), Some(data)) => data.add_text(&String::from_utf8_lossy(&text)),
            (Event::Eof, _) if !self.has_begun => {
                return Err("it is not one of Tiled's XML files; save it as TMX".into());
            }
            (Event::Eof, _) if self.depth > 0 => return Err("the file ends too soon".into()),
            (other, _) => write(other),
        }
        Ok(())
    }

    /// The element to write in the place of this one.
    fn open(&mut self, element: &BytesStart) -> Result<Option<BytesStart<'static>>, String> {
        self.has_begun = true;
        let name = String::from_utf8_lossy(element.name().into_inner());
        let text = |key: &str| {
            let found = element.try_get_attribute(key).ok().flatten();
            found.and_then(|found| found.unescape_value().ok().map(Cow::into_owned))
        };
        let number = |key: &str, least: i64| {
            let number = text(key).and_then(|text| text.trim().parse().ok());
            let wrong = || format!("the {name} needs a `{key}` from {least} to {FURTHEST}");
            number
                .filter(|number| (least..=FURTHEST).contains(number))
                .ok_or_else(wrong)
        };
        // Attributes to set. Those of a tileset are worked out again from its image.
        let mut set: &[(&str, &str)] = &[];
        match (&*name, &mut self.data) {
            ("map", _) => {
                if let Some(kind) = text("orientation").filter(|kind| kind != "orthogonal") {
                    return Err(format!(
                        "the map is {}, and only orthogonal maps are supported",
                        kind.escape_debug()
                    ));
                }
                number("tilewidth", 1).and(number("tileheight", 1))?;
                number("width", 0).and(number("height", 0))?;
                self.is_infinite = text("infinite").is_some_and(|flag| flag == "1");
            }
            ("tileset", _) => {
                let first = text("firstgid").and_then(|first| first.parse().ok());
                self.first_tile = self.first_tile.into_iter().chain(first).min();
                self.is_in_reference = text("source").is_some();
                set = &[("tilecount", "0"), ("columns", "1")];
            }
            ("image", _) if text("source").is_none_or(|source| source.is_empty()) => {
                return Err("an image has no file".into());
            }
            ("image", _) if text("width").is_none() => set = &[("width", "0"), ("height", "0")],
            ("layer", _) if !self.is_infinite => {
                self.expect(number("width", 0)? * number("height", 0)?, 0)?
            }
            ("chunk", _) if self.is_infinite => {
                number("x", -FURTHEST).and(number("y", -FURTHEST))?;
                self.expect(number("width", 1)? * number("height", 1)?, CHUNK)?;
            }
            ("data", data) => {
                *data = Some(TileData::new(text("encoding"), text("compression"))?);
                return Ok(Some(
                    BytesStart::new("data").with_attributes([("encoding", "csv")]),
                ));
            }
            ("tile", Some(data)) => {
                data.add_text(&(text("gid").unwrap_or("0".into()) + ","));
                return Ok(None);
            }
            _ => {}
        }
        let mut written = BytesStart::new(name.to_string());
        for attribute in element.attributes() {
            let attribute = attribute.map_err(|error| error.to_string())?;
            if set
                .iter()
                .all(|(key, _)| key.as_bytes() != attribute.key.as_ref())
            {
                // It may have been in single quotes, and is written in double.
                let value = String::from_utf8_lossy(&attribute.value).replace('"', "&quot;");
                written.push_attribute((attribute.key.as_ref(), value.as_bytes()));
            }
        }
        Ok(Some(written.with_attributes(set.iter().copied())))
    }

    fn expect(&mut self, cells: i64, least: usize) -> Result<(), String> {
        self.expected = usize::try_from(cells).unwrap_or(usize::MAX);
        self.cells = self.cells.saturating_add(self.expected.max(least));
        match self.cells > TileMap::MAX_CELLS {
            true => Err(too_many_cells()),
            false => Ok(()),
        }
    }
}
