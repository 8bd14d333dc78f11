//! Prepares one of Tiled's files for the `tiled` crate.
//!
//! The crate trusts every size and count, refuses some things that Tiled writes, and lacks XML cells,
//! and Zstandard without a C compiler.

use super::TileMap;
use super::tile_data::{check_tile, to_csv};
use super::xml::{Element, Fault};

/// The furthest that a chunk is from the origin, in cells, and the longest side of anything.
const FURTHEST: i64 = 1 << 20;
/// The cells that the crate sets aside for even the smallest chunk.
const CHUNK: i64 = tiled::ChunkData::TILE_COUNT as i64;
const FRACTIONS: [&str; 10] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
];

pub fn too_many_cells() -> String {
    format!(
        "its layers are over the limit of {} cells",
        TileMap::MAX_CELLS
    )
}

/// The file as the crate should see it, or what is wrong with it.
pub fn checked(text: &str) -> Result<String, String> {
    prepared(text).map_err(|Fault { place, reason }| {
        let line = text
            .bytes()
            .take(place)
            .filter(|byte| *byte == b'\n')
            .count()
            + 1;
        format!("line {line}: {reason}")
    })
}

fn prepared(text: &str) -> Result<String, Fault> {
    let mut root = Element::parse(text)?;
    let is_infinite = root.get("infinite") == Some("1");
    let firsts = root
        .children
        .iter()
        .filter_map(|tileset| tileset.get("firstgid")?.parse().ok());
    let first_tile = firsts.min().unwrap_or(u32::MAX);

    // All the limits come first, so that nothing is unpacked for a map that is over one.
    let mut cells = 0;
    root.visit(&mut |element| {
        check(element, first_tile)?;
        cells += match &*element.name {
            "layer" if !is_infinite => area(element)?,
            "chunk" => area(element)?.max(CHUNK),
            _ => 0,
        };
        match cells > TileMap::MAX_CELLS as i64 {
            true => Err(element.fault(too_many_cells())),
            false => Ok(()),
        }
    })?;
    root.visit(&mut |element| {
        adapt(element);
        match &*element.name {
            "layer" => unpack(element, is_infinite, first_tile),
            _ => Ok(()),
        }
    })?;
    Ok(root.to_string())
}

fn check(element: &Element, first_tile: u32) -> Result<(), Fault> {
    let is_wild = |key: &&str| {
        element
            .get(key)
            .is_some_and(|text| !text.parse().is_ok_and(f32::is_finite))
    };
    if let Some(key) = FRACTIONS.into_iter().find(is_wild) {
        return Err(element.fault(format!("the {}'s `{key}` is not a number", element.name)));
    }
    match &*element.name {
        "map" => {
            if let Some(kind) = element
                .get("orientation")
                .filter(|kind| *kind != "orthogonal")
            {
                let kind = kind.escape_debug();
                return Err(element.fault(format!(
                    "the map is {kind}, and only orthogonal maps are supported"
                )));
            }
            number(element, "tilewidth", 1)?;
            number(element, "tileheight", 1)?;
            area(element)?;
        }
        "chunk" => _ = number(element, "x", -FURTHEST).and(number(element, "y", -FURTHEST))?,
        "image" if !element.children.is_empty() => {
            return Err(element.fault("an image is inside the file; save it as a file of its own"));
        }
        "object" => {
            let tile = element.get("gid").and_then(|gid| gid.parse().ok());
            check_tile(tile.unwrap_or(0), first_tile).map_err(|reason| element.fault(reason))?;
        }
        _ => {}
    }
    Ok(())
}

/// Changes what the crate would refuse or misread.
fn adapt(element: &mut Element) {
    let is_blank = |element: &Element, key| element.get(key).is_none_or(str::is_empty);
    element.children.retain(|child| match &*child.name {
        "wangsets" => false,
        "image" => !is_blank(child, "source"),
        "polygon" | "polyline" => !is_blank(child, "points"),
        "property" => child.get("type") != Some("color") || !is_blank(child, "value"),
        _ => true,
    });
    match &*element.name {
        "tileset" => {
            // One that is built into Tiled, for automapping, has no file.
            if element
                .get("source")
                .is_some_and(|source| source.starts_with(":/"))
            {
                element.take("source");
                ["tilewidth", "tileheight"]
                    .into_iter()
                    .for_each(|key| element.set(key, "1"));
            }
            // The crate would make a value for each tile. We count them in the image instead.
            element.set("tilecount", "0");
            element.set("columns", "1");
            // It would take the end tag of a reference for the map's.
            element.text.clear();
        }
        // The crate demands a size, which we take from the image's own file.
        "image" => ["width", "height"]
            .into_iter()
            .for_each(|key| element.set(key, "0")),
        // Tiled 1.9's word for it would lose to a template's.
        "object" => element
            .take("class")
            .into_iter()
            .for_each(|class| element.set("type", class)),
        _ => {}
    }
}

/// Writes a layer's cells as CSV.
fn unpack(layer: &mut Element, is_infinite: bool, first_tile: u32) -> Result<(), Fault> {
    let (cells, no_cells) = (area(layer), layer.fault("a layer has no `data`"));
    let data = layer
        .children
        .iter_mut()
        .find(|child| child.name == "data")
        .ok_or(no_cells)?;
    let format = ["encoding", "compression"].map(|key| data.take(key).unwrap_or_default());
    data.set("encoding", "csv");
    let rewrite = |element: &mut Element, cells: i64| {
        element.text = to_csv(&element.text, &format, cells as usize, first_tile)
            .map_err(|reason| element.fault(reason))?;
        Ok(())
    };
    match (
        is_infinite,
        data.children.is_empty(),
        data.text.trim().is_empty(),
    ) {
        (false, true, _) => rewrite(data, cells?),
        (true, _, true) => data
            .children
            .iter_mut()
            .try_for_each(|chunk| rewrite(chunk, area(chunk)?)),
        _ => Err(data.fault("cells are in chunks if the map is infinite, and only then")),
    }
}

fn area(element: &Element) -> Result<i64, Fault> {
    Ok(number(element, "width", 0)? * number(element, "height", 0)?)
}

fn number(element: &Element, key: &str, least: i64) -> Result<i64, Fault> {
    let number = element.get(key).and_then(|text| text.parse().ok());
    let wrong = || {
        element.fault(format!(
            "the {} needs a `{key}` from {least} to {FURTHEST}",
            element.name
        ))
    };
    number
        .filter(|number| (least..=FURTHEST).contains(number))
        .ok_or_else(wrong)
}
