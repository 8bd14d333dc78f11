//! Draws each kind of shape. One with no size, or with NaN in it, is left out.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Stroke, Transform};
use wirework::Rect;
use wirework::glam::Vec2;

use super::Picture;
use super::canvas::skia_color;
use super::seams::SharedEdges;
use crate::{Color, Shape, Sprite};

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_color(color));
    paint
}

impl Picture {
    pub(super) fn draw(&mut self, shape: &Shape, shared: SharedEdges) {
        match *shape {
            Shape::Line {
                ref points,
                closed,
                width,
                color,
            } => self.stroke(self.path(points, closed), width, color),
            Shape::Polygon { ref points, color } => self.fill(self.path(points, true), color),
            Shape::Circle { at, radius, color } => self.fill(self.circle(at, radius), color),
            Shape::Ring {
                at,
                radius,
                width,
                color,
            } => self.stroke(self.circle(at, radius), width, color),
            Shape::Rect {
                corner,
                size,
                color,
                ..
            } => {
                let area = shared.on_pixels(Rect::new(corner, size), self.scale);
                self.canvas.fill(area, color);
            }
            Shape::Text {
                ref text,
                at,
                size,
                align,
                color,
                ref font,
            } => {
                self.write(font, text, at * self.scale, size * self.scale, align, color);
            }
            Shape::Image {
                ref image,
                at,
                size,
                angle,
                opacity,
            } => {
                let sprite = Sprite::new(image).smooth().sized(size);
                self.sprite(
                    &sprite.turned(angle).faded(opacity),
                    Rect::around(at, size.abs()),
                );
            }
            Shape::Sprite {
                ref sprite,
                area,
                repeats_over,
            } => match repeats_over {
                Some(over) => self.pattern(sprite, area, over),
                None => self.sprite(sprite, area),
            },
            #[cfg(feature = "tiled")]
            Shape::Tiles { ref tiles } => self.tiles(tiles),
        }
    }

    fn path(&self, points: &[Vec2], closed: bool) -> Option<Path> {
        let mut points = points.iter().map(|&point| point * self.scale);
        let (mut path, first) = (PathBuilder::new(), points.next()?);
        path.move_to(first.x, first.y);
        points.for_each(|point| path.line_to(point.x, point.y));
        if closed {
            path.close();
        }
        path.finish()
    }

    fn circle(&self, at: Vec2, radius: f32) -> Option<Path> {
        PathBuilder::from_circle(at.x * self.scale, at.y * self.scale, radius * self.scale)
    }

    fn fill(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = path {
            let (mut pixels, clip) = self.canvas.for_skia();
            pixels.fill_path(
                &path,
                &paint(color),
                FillRule::Winding,
                Transform::identity(),
                clip,
            );
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, color: Color) {
        if let Some(path) = path.filter(|_| width > 0.0) {
            let stroke = Stroke {
                width: width * self.scale,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            let (mut pixels, clip) = self.canvas.for_skia();
            pixels.stroke_path(&path, &paint(color), &stroke, Transform::identity(), clip);
        }
    }
}
