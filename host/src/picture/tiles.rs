//! Draws the tiles of a layer that can be seen.

use wirework::glam::{DVec2, I64Vec2};

use super::canvas::{PixelBox, nearest_edge};
use super::{Picture, blend};
use crate::map::PlacedTiles;
use crate::sprite::Cut;

impl Picture {
    pub(super) fn tiles(
        &mut self,
        PlacedTiles {
            grid,
            origin,
            zoom,
            tint,
            time,
        }: &PlacedTiles,
    ) {
        let (scale, clip) = (f64::from(self.scale), self.canvas.clip);
        let (origin, zoom, tint) = (
            origin * scale,
            f64::from(*zoom) * scale,
            blend::packed(*tint),
        );
        let cell = grid.tile_size.as_dvec2();
        let cell_at = |x: i32, y: i32| {
            ((DVec2::new(x.into(), y.into()) - origin) / zoom / cell)
                .floor()
                .as_i64vec2()
        };
        let first = cell_at(clip.left, clip.top)
            .saturating_sub(grid.overhang)
            .max(grid.bounds[0]);
        let last = cell_at(clip.right, clip.bottom)
            .saturating_add(grid.overhang)
            .min(grid.bounds[1] - 1);
        let along = |axis: usize| {
            let (first, last, is_reversed) = (first[axis], last[axis], grid.is_reversed[axis]);
            (first..last + 1).map(move |at| if is_reversed { last - (at - first) } else { at })
        };
        for y in along(1) {
            for x in along(0) {
                let Some((tile, flips)) = grid.get(I64Vec2 { x, y }) else {
                    continue;
                };
                let sprite = tile.animation.at(*time);
                let cut = Cut {
                    is_transposed: flips.is_transposed,
                    is_flipped: flips.is_flipped,
                    ..sprite.cut
                };
                // Neighbours work out the edge between them from the same numbers.
                let [min, max] = grid.place(tile, flips, sprite.size());
                let across =
                    |within: f64| nearest_edge(origin.x + (x as f64 * cell.x + within) * zoom);
                let down =
                    |within: f64| nearest_edge(origin.y + (y as f64 * cell.y + within) * zoom);
                let place = PixelBox {
                    left: across(min.x),
                    top: down(min.y),
                    right: across(max.x),
                    bottom: down(max.y),
                };
                self.upright(&sprite.image, cut, place, tint);
            }
        }
    }
}
