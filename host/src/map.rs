//! Tiled's maps.
//!
//! A [`TileMap`] is an [asset](crate::Assets). [`Frame::map`](crate::Frame::map) draws it, and it
//! gives a game its [terrain](TileMap::terrain) and its [objects](TileMap::objects). A unit is one of
//! the map's pixels.
//!
//! ```
//! # use {wirework::{Rect, camera::Camera, prelude::*}, wirework_host::{assets, map::TileMap, prelude::*}};
//! let map: TileMap = assets!("tests/data").get("small.tmx")?;
//! let start = map.objects().find(|object| object.class == "start").unwrap();
//! assert_eq!(start.properties.number("lives"), Some(3.0));
//!
//! let ground = map.terrain(|layer, _tile| layer.name == "ground");
//! assert!(ground.overlaps(Rect::new(vec2(0.0, 20.0), Vec2::ONE)));
//!
//! let camera = Camera::new(vec2(32.0, 32.0)).looking_at(start.area.center()).within(map.bounds);
//! let frame = Frame::drawn(BLACK, |frame| frame.map(&map, camera, 0.0));
//! assert!(matches!(Picture::of(&frame, camera.screen, 1.0).pixel(8, 24), Some([235..=255, 0..20, 0..20])));
//! # Ok::<(), wirework_host::AssetError>(())
//! ```

mod check;
mod draw;
mod grid;
mod load;
mod object;
mod properties;
mod terrain;
mod tile;
mod tile_data;
mod xml;

use std::sync::Arc;

#[doc(hidden)]
pub use draw::PlacedTiles;
pub(crate) use grid::Grid;
pub use object::Object;
pub use properties::{Properties, Property};
pub use tile::Tile;
use wirework::Rect;
use wirework::glam::Vec2;

use crate::{Color, Sprite};

/// An orthogonal map, from a `.tmx` file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileMap {
    /// The size of a cell.
    pub tile_size: Vec2,
    /// Its edges. Those of an infinite map are around the chunks that have tiles.
    pub bounds: Rect,
    /// Its background colour, if it has one.
    pub background: Option<Color>,
    /// From back to front, with each group's in its place.
    pub layers: Vec<Layer>,
    /// Its custom properties.
    pub properties: Properties,
}

/// A layer of tiles, of objects or of an image. Its values include those of the groups that it is in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far it is shifted.
    pub offset: Vec2,
    /// How fast it moves with the camera, where 1 is as fast as the world.
    pub parallax: Vec2,
    /// Its tint colour and its opacity.
    pub tint: Color,
    /// Its custom properties.
    pub properties: Properties,
    /// Where the camera looks when parallax shifts nothing.
    parallax_origin: Vec2,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Tiles(Arc<Grid>),
    Objects(Vec<Object>),
    Image {
        sprite: Option<Sprite>,
        repeats: [bool; 2],
    },
}

impl TileMap {
    /// The most cells in all of a map's layers. A layer of an infinite map has those in the
    /// rectangle around its chunks.
    pub const MAX_CELLS: usize = 1 << 24;
    /// The most pixels in all of its images.
    pub const MAX_PIXELS: usize = 1 << 28;

    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The objects of every layer, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &Object> + Clone {
        self.layers.iter().flat_map(Layer::objects)
    }
}

impl Layer {
    /// Its objects, from back to front.
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }

    /// The tile in the cell at a place in the world.
    pub fn tile_at(&self, at: Vec2) -> Option<&Tile> {
        let Content::Tiles(grid) = &self.content else {
            return None;
        };
        let cell = ((at - self.offset) / grid.tile_size).floor().as_i64vec2();
        grid.get(cell).map(|(tile, _)| tile)
    }
}
