//! Shapes, drawn by tiny-skia. One with no size, or with NaN in it, is left out.

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapPaint, Rect,
    Stroke, Transform,
};
use wirework::glam::Vec2;

use super::Picture;
use crate::{Color, Shape};

pub fn skia_color(color: Color) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.clamp(Color::ZERO, Color::ONE).to_array();
    tiny_skia::Color::from_rgba(red, green, blue, alpha).unwrap_or(tiny_skia::Color::TRANSPARENT)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_color(color));
    paint
}

impl Picture {
    pub(super) fn draw(&mut self, shape: &Shape) {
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
            } => self.rect(corner * self.scale, size * self.scale, color),
            Shape::Text {
                ref text,
                at,
                size,
                align,
                color,
            } => {
                self.typesetter.write(
                    &mut self.pixels,
                    text,
                    at * self.scale,
                    size * self.scale,
                    align,
                    color,
                );
            }
            Shape::Image {
                ref image,
                at,
                size,
                angle,
                opacity,
            } => {
                let (middle, stretch, at) = (
                    image.size() / 2.0,
                    size / image.size() * self.scale,
                    at * self.scale,
                );
                let placed = Transform::from_translate(-middle.x, -middle.y)
                    .post_scale(stretch.x, stretch.y)
                    .post_rotate(angle.to_degrees())
                    .post_translate(at.x, at.y);
                let paint = PixmapPaint {
                    opacity,
                    quality: FilterQuality::Bilinear,
                    ..PixmapPaint::default()
                };
                self.pixels
                    .draw_pixmap(0, 0, (*image.0).as_ref(), &paint, placed, None);
            }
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
            self.pixels.fill_path(
                &path,
                &paint(color),
                FillRule::Winding,
                Transform::identity(),
                None,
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
            self.pixels
                .stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
        }
    }

    /// Small ones are mostly particles, which come by the thousand. Setting tiny-skia up for each
    /// would take far longer than blending their few pixels.
    fn rect(&mut self, corner: Vec2, size: Vec2, color: Color) {
        const SMALL: f32 = 16.0;
        let Some(rect) = Rect::from_xywh(corner.x, corner.y, size.x, size.y) else {
            return;
        };
        if size.max_element() > SMALL {
            return self.fill(Some(PathBuilder::from_rect(rect)), color);
        }
        let covered = |from: f32, to: f32| {
            (from.floor() as i32..to.ceil() as i32)
                .map(move |at| (at, to.min(at as f32 + 1.0) - from.max(at as f32)))
        };
        let ink = Ink::new(color);
        for (y, height) in covered(rect.top(), rect.bottom()) {
            for (x, width) in covered(rect.left(), rect.right()) {
                ink.blend(&mut self.pixels, x, y, width * height);
            }
        }
    }
}

/// A colour, ready to be put on single pixels of an opaque picture.
pub struct Ink([u8; 4]);

impl Ink {
    pub fn new(color: Color) -> Self {
        Self(color.to_array().map(|part| (part * 255.0 + 0.5) as u8))
    }

    #[inline]
    pub fn blend(&self, pixels: &mut tiny_skia::Pixmap, x: i32, y: i32, coverage: f32) {
        let (x, y, width) = (x as u32, y as u32, pixels.width());
        if x < width && y < pixels.height() {
            let share = (coverage.min(1.0) * f32::from(self.0[3]) + 0.5) as u32;
            let pixel = &mut pixels.data_mut()[4 * (y * width + x) as usize..][..3];
            for (under, over) in pixel.iter_mut().zip(self.0) {
                *under = ((u32::from(*under) * (255 - share) + u32::from(over) * share + 127) / 255)
                    as u8;
            }
        }
    }
}
