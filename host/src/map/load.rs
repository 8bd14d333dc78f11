//! From the `tiled` crate's types to ours.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use tiled::{DrawOrder, LayerType, Loader, RenderOrder};
use wirework::Rect;
use wirework::glam::{I64Vec2, Vec2, vec2};

use super::grid::union;
use super::properties::color;
use super::tile::Tiles;
use super::{Content, Grid, Layer, Object, Properties, TileMap, check};
use crate::{Asset, AssetError, Assets, WHITE};

/// The most tilesets and templates that a map may read.
const MOST_FILES: usize = 4096;

impl Asset for TileMap {
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError> {
        let map = parse(assets, name)?;
        let tile_size = vec2(map.tile_width as f32, map.tile_height as f32);
        let mut reader = Reader {
            tiles: Tiles {
                assets,
                name,
                cell: tile_size,
                images: HashMap::new(),
                made: HashMap::new(),
            },
            is_reversed: [
                matches!(
                    map.render_order,
                    RenderOrder::LeftDown | RenderOrder::LeftUp
                ),
                matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
            ],
            layers: Vec::new(),
            cells: 0,
            filled: None,
        };
        let top = Layer {
            name: String::new(),
            class: String::new(),
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            tint: WHITE,
            properties: Properties::default(),
            parallax_origin: vec2(map.parallax_origin_x, map.parallax_origin_y),
            content: Content::Objects(Vec::new()),
        };
        map.layers().try_for_each(|layer| reader.add(layer, &top))?;
        let [first, end] = match map.infinite() {
            true => reader.filled.unwrap_or([I64Vec2::ZERO, I64Vec2::ONE]),
            false => [
                I64Vec2::ZERO,
                I64Vec2::new(map.width.into(), map.height.into()),
            ],
        };
        Ok(Self {
            tile_size,
            bounds: Rect {
                min: first.as_vec2() * tile_size,
                max: end.as_vec2() * tile_size,
            },
            background: map.background_color.map(color),
            layers: reader.layers,
            properties: Properties::default().with(&map.properties),
        })
    }
}

fn parse(assets: &Assets, name: &str) -> Result<tiled::Map, AssetError> {
    let read = RefCell::new(Vec::new());
    let open = |path: &Path| {
        let (file, mut read) = (path.to_string_lossy().into_owned(), read.borrow_mut());
        // The crate keeps a template once it is read, and a tileset unless it is still reading it.
        let reason = match read.iter().filter(|other| **other == file).count() {
            _ if read.len() > MOST_FILES => format!("the map reads over {MOST_FILES} files"),
            8.. => "it includes itself".into(),
            _ => match check::checked(&assets.get::<String>(&file)?) {
                Ok(text) => {
                    read.push(file);
                    return Ok(Cursor::new(text));
                }
                Err(reason) => reason,
            },
        };
        Err(AssetError::new(&file, reason))
    };
    let error = match Loader::with_reader(&open).load_tmx_map(name) {
        Ok(map) => return Ok(map),
        Err(error) => error,
    };
    if let tiled::Error::ResourceLoadingError { err, .. } = &error
        && let Some(ours) = err.downcast_ref::<AssetError>()
    {
        return Err(ours.clone());
    }
    // The crate does not say which file it was in. If the last is a tileset, it is tried alone.
    let last = read.borrow().last().cloned();
    let last = last.filter(|last| last.to_ascii_lowercase().ends_with(".tsx"));
    let damaged = last.filter(|last| Loader::with_reader(&open).load_tsx_tileset(last).is_err());
    Err(AssetError::new(damaged.as_deref().unwrap_or(name), error))
}

struct Reader<'a> {
    tiles: Tiles<'a>,
    is_reversed: [bool; 2],
    layers: Vec<Layer>,
    cells: i64,
    /// The cells around all the layers' chunks.
    filled: Option<[I64Vec2; 2]>,
}

impl Reader<'_> {
    fn add(&mut self, source: tiled::Layer, group: &Layer) -> Result<(), AssetError> {
        let mut layer = Layer {
            name: source.name.clone(),
            class: source.user_type.clone(),
            visible: group.visible && source.visible,
            offset: group.offset + vec2(source.offset_x, source.offset_y),
            parallax: group.parallax * vec2(source.parallax_x, source.parallax_y),
            tint: group.tint
                * source.tint_color.map_or(WHITE, color)
                * WHITE.with_w(source.opacity),
            properties: group.properties.with(&source.properties),
            ..group.clone()
        };
        layer.content = match source.layer_type() {
            LayerType::Group(inner) => {
                return inner
                    .layers()
                    .try_for_each(|source| self.add(source, &layer));
            }
            LayerType::Tiles(cells) => {
                self.make_room(Grid::bounds_of(&cells))?;
                Content::Tiles(Arc::new(Grid::new(
                    &cells,
                    self.is_reversed,
                    &mut self.tiles,
                )?))
            }
            LayerType::Objects(sources) => {
                let objects = sources
                    .objects()
                    .map(|object| Object::new(object, layer.offset, &mut self.tiles));
                let mut objects = objects.collect::<Result<Vec<_>, _>>()?;
                if sources.draw_order == DrawOrder::TopDown {
                    objects.sort_by(|a, b| a.pivot.y.total_cmp(&b.pivot.y));
                }
                Content::Objects(objects)
            }
            LayerType::Image(source) => Content::Image {
                sprite: source
                    .image
                    .as_ref()
                    .map(|image| self.tiles.image(image))
                    .transpose()?,
                repeats: [source.repeat_x, source.repeat_y],
            },
        };
        self.layers.push(layer);
        Ok(())
    }

    fn make_room(&mut self, bounds @ [first, end]: [I64Vec2; 2]) -> Result<(), AssetError> {
        self.cells += (end - first).element_product();
        if first != end {
            self.filled = Some(union(bounds, self.filled.unwrap_or(bounds)));
        }
        match self.cells > TileMap::MAX_CELLS as i64 {
            true => Err(AssetError::new(self.tiles.name, check::too_many_cells())),
            false => Ok(()),
        }
    }
}
