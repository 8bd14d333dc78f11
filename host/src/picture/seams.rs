//! Finds the edges that rectangles share with each other, and with images and sprites.
//!
//! A pixel that two shapes each half cover still shows a quarter of what is behind them. So a
//! shared edge goes to a whole pixel, and the others stay smooth.

use wirework::Rect;

use super::canvas::PixelBox;
use crate::Shape;

/// Edges that are nearer than this, in pixels, are one.
const SAME: f32 = 1.0 / 256.0;

/// For the left and the top, and then for the right and the bottom, whether it is shared.
#[derive(Clone, Copy, Default)]
pub struct SharedEdges([[bool; 2]; 2]);

impl SharedEdges {
    /// A rectangle in pixels, with these edges on whole ones.
    pub fn on_pixels(self, area: Rect, scale: f32) -> Rect {
        let (mut min, mut max) = (area.min * scale, area.max * scale);
        if self.0 != [[false; 2]; 2] {
            let PixelBox {
                left,
                top,
                right,
                bottom,
            } = PixelBox::nearest(area, scale);
            for axis in 0..2 {
                if self.0[0][axis] {
                    min[axis] = [left, top][axis] as f32;
                }
                if self.0[1][axis] {
                    max[axis] = [right, bottom][axis] as f32;
                }
            }
        }
        Rect { min, max }
    }
}

struct Edge {
    place: f32,
    /// Where it runs from and to, along the other axis.
    span: [f32; 2],
    shape: usize,
}

/// The shared edges of each shape, or nothing if no rectangle has an edge inside a pixel.
pub fn shared_edges(shapes: &[Shape], scale: f32) -> Vec<SharedEdges> {
    let edge = |area: Rect, side: usize, axis: usize, shape| Edge {
        place: [area.min, area.max][side][axis] * scale,
        span: [area.min, area.max].map(|corner| corner[1 - axis] * scale),
        shape,
    };
    let rects = shapes
        .iter()
        .enumerate()
        .filter(|(_, shape)| matches!(shape, Shape::Rect { .. }));
    let rects: Vec<_> = rects
        .filter_map(|(number, shape)| Some((number, upright(shape)?)))
        .collect();
    let mut shared = Vec::new();
    for (side, axis) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let edges = rects
            .iter()
            .map(|&(number, area)| edge(area, side, axis, number));
        let mut open: Vec<_> = edges
            .filter(|edge| edge.place.fract().abs() > 0.0)
            .collect();
        if open.is_empty() {
            continue;
        }
        open.sort_unstable_by(|a, b| a.place.total_cmp(&b.place));
        shared.resize(shapes.len(), SharedEdges::default());
        for (number, area) in shapes
            .iter()
            .enumerate()
            .filter_map(|(number, shape)| Some((number, upright(shape)?)))
        {
            let facing = edge(area, 1 - side, axis, number);
            let first = open.partition_point(|edge| edge.place < facing.place - SAME);
            for edge in open[first..]
                .iter()
                .take_while(|edge| edge.place <= facing.place + SAME)
            {
                let meets =
                    edge.span[0] <= facing.span[1] + SAME && facing.span[0] <= edge.span[1] + SAME;
                shared[edge.shape].0[side][axis] |= meets && edge.shape != number;
            }
        }
    }
    shared
}

fn upright(shape: &Shape) -> Option<Rect> {
    match *shape {
        Shape::Rect {
            corner,
            size,
            is_particle: false,
            ..
        } => Some(Rect::new(corner, size)),
        Shape::Image {
            at,
            size,
            angle: 0.0,
            ..
        } => Some(Rect::around(at, size.abs())),
        Shape::Sprite {
            ref sprite,
            area,
            repeats_over,
        } if sprite.angle == 0.0 => repeats_over.or(Some(area)),
        _ => None,
    }
}
