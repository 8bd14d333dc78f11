use wirework::bodies::{Block, Terrain};
use wirework::glam::{I64Vec2, Vec2, vec2};

use super::grid::Flips;
use super::{Content, Grid, Layer, Tile, TileMap};

impl TileMap {
    /// A terrain of the tiles that `counts` picks, as they are flipped.
    ///
    /// A tile has the shapes from Tiled's collision editor, or else fills its picture. An ellipse is
    /// its rectangle. It is one-way if it or its layer has a true `one_way` property.
    pub fn terrain(&self, counts: impl Fn(&Layer, &Tile) -> bool) -> Terrain {
        let mut grids = Vec::new();
        for layer in &self.layers {
            if let Content::Tiles(grid) = &layer.content {
                let kinds = grid
                    .kinds
                    .iter()
                    .map(|(tile, flips)| match counts(layer, tile) {
                        true => blocks(layer, grid, tile, *flips),
                        false => Vec::new(),
                    });
                grids.push((grid, kinds.collect::<Vec<_>>()));
            }
        }
        let all = grids.iter().flat_map(|(grid, kinds)| {
            let [first, end] = grid.bounds;
            let cells = (first.y..end.y)
                .flat_map(move |y| (first.x..end.x).map(move |x| I64Vec2::new(x, y)));
            cells.flat_map(move |cell| {
                let blocks = grid.kind(cell).map_or(&[][..], |kind| &kinds[kind]);
                blocks
                    .iter()
                    .map(move |block| block.shifted(cell.as_vec2() * grid.tile_size))
            })
        });
        Terrain::new(self.tile_size, all)
    }
}

/// A tile's blocks, in the first cell.
fn blocks(layer: &Layer, grid: &Grid, tile: &Tile, flips: Flips) -> Vec<Block> {
    let [min, max] = grid
        .place(tile, flips, tile.animation.at(0.0).size())
        .map(|corner| corner.as_vec2());
    let placed = |share: &Vec2| {
        let mut share = if flips.is_transposed {
            vec2(share.y, share.x)
        } else {
            *share
        };
        for axis in (0..2).filter(|axis| flips.is_flipped[*axis]) {
            share[axis] = 1.0 - share[axis];
        }
        // Rounded, so that the shares' errors leave no step between tiles.
        layer.offset + ((min + share * (max - min)) * 256.0).round() / 256.0
    };
    let whole = [vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]];
    let outlines = if tile.outlines.is_empty() {
        &whole[..]
    } else {
        &tile.outlines
    };
    let is_one_way = layer.properties.flag("one_way") || tile.properties.flag("one_way");
    outlines
        .iter()
        .flat_map(|outline| Block::polygon(&outline.iter().map(placed).collect::<Vec<_>>()))
        .map(|block| if is_one_way { block.one_way() } else { block })
        .collect()
}
