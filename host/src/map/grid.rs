use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use tiled::{ChunkData, TileLayer};
use wirework::glam::{DVec2, I64Vec2, Vec2, dvec2};

use super::tile::Tiles;
use super::{Tile, TileMap};
use crate::AssetError;

/// How many times a large layer's tiles may cover it, on average, since each time is drawn.
const MOST_OVERLAP: f64 = 64.0;

/// The cells of a layer of tiles.
#[derive(PartialEq)]
pub struct Grid {
    pub tile_size: Vec2,
    /// The first cell, and the one past the last.
    pub bounds: [I64Vec2; 2],
    /// Whether columns are drawn from the right, and rows from the bottom.
    pub is_reversed: [bool; 2],
    /// The most cells by which any tile reaches out of its own.
    pub overhang: I64Vec2,
    /// Each tile that is used, in each way that it is flipped.
    pub kinds: Vec<(Arc<Tile>, Flips)>,
    /// Row by row, one more than an index into `kinds`, or zero.
    cells: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flips {
    /// This comes first.
    pub is_transposed: bool,
    pub is_flipped: [bool; 2],
}

impl Grid {
    /// The first cell of a layer and the one past its last.
    pub fn bounds_of(layer: &TileLayer) -> [I64Vec2; 2] {
        match layer {
            TileLayer::Finite(layer) => [
                I64Vec2::ZERO,
                I64Vec2::new(layer.width().into(), layer.height().into()),
            ],
            TileLayer::Infinite(layer) => {
                let size = I64Vec2::new(ChunkData::WIDTH.into(), ChunkData::HEIGHT.into());
                let has_tiles = |chunk: &tiled::Chunk| {
                    (0..ChunkData::TILE_COUNT as i32).any(|n| {
                        chunk
                            .get_tile(n % size.x as i32, n / size.x as i32)
                            .is_some()
                    })
                };
                let chunks = layer.chunks().filter(|(_, chunk)| has_tiles(chunk));
                let corners = chunks.map(|((x, y), _)| I64Vec2::new(x.into(), y.into()) * size);
                corners
                    .map(|corner| [corner, corner + size])
                    .reduce(union)
                    .unwrap_or_default()
            }
        }
    }

    pub fn new(
        layer: &TileLayer,
        is_reversed: [bool; 2],
        tiles: &mut Tiles,
    ) -> Result<Self, AssetError> {
        let bounds @ [first, end] = Self::bounds_of(layer);
        let (mut kinds, mut cells, mut numbers) = (Vec::new(), Vec::new(), HashMap::default());
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let Some(placed) = layer.get_tile(x as i32, y as i32) else {
                cells.push(0);
                continue;
            };
            let flips = Flips {
                is_transposed: placed.flip_d,
                is_flipped: [placed.flip_h, placed.flip_v],
            };
            let number = *numbers
                .entry((placed.tileset_index(), placed.id(), flips))
                .or_insert(kinds.len());
            if number == kinds.len() {
                kinds.push((tiles.get(placed.get_tileset(), placed.id())?, flips));
            }
            cells.push(number as u32 + 1);
        }
        let area =
            |kind: usize| f64::from(kinds[kind].0.animation.at(0.0).size().element_product());
        let painted: f64 = cells
            .iter()
            .filter(|cell| **cell > 0)
            .map(|cell| area(*cell as usize - 1))
            .sum();
        let layer_area = cells.len() as f64 * f64::from(tiles.cell.element_product());
        if painted > MOST_OVERLAP * layer_area + TileMap::MAX_PIXELS as f64 {
            let reason = format!(
                "a layer's tiles are so large that they cover it over {MOST_OVERLAP} times"
            );
            return Err(AssetError::new(tiles.name, reason));
        }
        let reaches = kinds.iter().flat_map(|(tile, _)| {
            tile.animation
                .sprites()
                .map(|sprite| sprite.size().max_element() + tile.offset.abs())
        });
        Ok(Self {
            tile_size: tiles.cell,
            overhang: (reaches.fold(Vec2::ZERO, Vec2::max) / tiles.cell)
                .ceil()
                .as_i64vec2(),
            bounds,
            is_reversed,
            kinds,
            cells,
        })
    }

    /// The index in `kinds` of what is in a cell.
    pub fn kind(&self, I64Vec2 { x, y }: I64Vec2) -> Option<usize> {
        let [first, end] = self.bounds;
        if x < first.x || y < first.y || x >= end.x || y >= end.y {
            return None;
        }
        (self.cells[((y - first.y) * (end.x - first.x) + x - first.x) as usize] as usize)
            .checked_sub(1)
    }

    pub fn get(&self, cell: I64Vec2) -> Option<(&Tile, Flips)> {
        let (tile, flips) = &self.kinds[self.kind(cell)?];
        Some((tile, *flips))
    }

    /// The corners of a tile's picture of some size, from the corner of its cell.
    pub fn place(&self, tile: &Tile, flips: Flips, size: Vec2) -> [DVec2; 2] {
        let size = if flips.is_transposed {
            dvec2(size.y.into(), size.x.into())
        } else {
            size.as_dvec2()
        };
        let corner = tile.offset.as_dvec2() + dvec2(0.0, f64::from(self.tile_size.y) - size.y);
        [corner, corner + size]
    }
}

pub fn union(a: [I64Vec2; 2], b: [I64Vec2; 2]) -> [I64Vec2; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} to {})", self.bounds[0], self.bounds[1])
    }
}
