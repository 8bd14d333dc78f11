//! Draws sprites: upright ones from stamps, and turned ones pixel by pixel.

use wirework::Rect;
use wirework::glam::{DAffine2, DVec2};

use super::canvas::PixelBox;
use super::sampler::Sampler;
use super::stamp::Stamp;
use super::stamps::{MEMORY, Source, Subject};
use super::{Picture, blend};
use crate::sprite::Cut;
use crate::{Image, Sprite};

impl Picture {
    pub(super) fn sprite(&mut self, sprite: &Sprite, area: Rect) {
        let tint = blend::packed(sprite.tint);
        if sprite.angle == 0.0 {
            let place = PixelBox::nearest(area, self.scale);
            return self.upright(&sprite.image, sprite.cut, place, tint);
        }
        let scale = f64::from(self.scale);
        let (pivot, size) = (area.point(sprite.anchor).as_dvec2(), area.size().as_dvec2());
        let to_pixels = DAffine2::from_scale_angle_translation(
            size * scale,
            sprite.angle.into(),
            pivot * scale,
        ) * DAffine2::from_translation(-sprite.anchor.as_dvec2());
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
            .map(|share| to_pixels.transform_point2(share));
        let (min, max) = corners
            .iter()
            .fold((corners[0], corners[0]), |(min, max), at| {
                (min.min(*at), max.max(*at))
            });
        let to_share = to_pixels.inverse();
        if to_share.is_finite() && !sprite.cut.size.contains(&0) {
            let sampler = Sampler::new(&sprite.image, sprite.cut, to_share);
            let around = PixelBox::between(min - 1.0, max + 1.0);
            self.canvas
                .blend_rows(around, tint, |left, y, row| sampler.row(left, y, row));
        }
    }

    /// Draws copies of a sprite that is at `area`, all `over` another.
    pub(super) fn pattern(&mut self, sprite: &Sprite, area: Rect, over: Rect) {
        let (outer, scale) = (self.canvas.clip, f64::from(self.scale));
        let (origin, size) = (area.min.as_dvec2() * scale, area.size().as_dvec2() * scale);
        let clip = PixelBox::nearest(over, self.scale).within(outer);
        // Copies that are smaller than a pixel would be without number.
        let Some(clip) =
            clip.filter(|_| size.min_element() >= 0.5 && (origin / size).abs().max_element() < 1e9)
        else {
            return;
        };
        self.canvas.clip = clip;
        let copy_at = |x: i32, y: i32| {
            ((DVec2::new(x.into(), y.into()) - origin) / size)
                .floor()
                .as_i64vec2()
        };
        let (first, last) = (
            copy_at(clip.left, clip.top),
            copy_at(clip.right, clip.bottom),
        );
        for (row, column) in
            (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| (row, column)))
        {
            let copy = DVec2::new(column as f64, row as f64);
            let place = PixelBox::between(origin + copy * size, origin + (copy + 1.0) * size);
            self.upright(&sprite.image, sprite.cut, place, blend::packed(sprite.tint));
        }
        self.canvas.clip = outer;
    }

    pub(super) fn upright(&mut self, image: &Image, cut: Cut, place: PixelBox, tint: u32) {
        if tint == 0
            || cut.size[0] == 0
            || cut.size[1] == 0
            || place.within(self.canvas.clip).is_none()
        {
            return;
        }
        let size @ [width, height] = place.size();
        let pixels = (width as usize).saturating_mul(height as usize);
        if pixels <= MEMORY / 2 {
            let subject = Subject::sprite(image, cut, size);
            let make = || {
                let sampler = Sampler::stretched(image, cut, size);
                Stamp::new([width as usize, height as usize], |y, row| {
                    sampler.row(0, y as i32, row)
                })
            };
            let source = || Source::Image(image.clone());
            if let Some(stamp) = self
                .stamps
                .get(subject, source, pixels > MEMORY / 256, make)
            {
                return stamp.draw(&mut self.canvas, [place.left, place.top], tint);
            }
        }
        let sampler = Sampler::stretched(image, cut, size);
        self.canvas.blend_rows(place, tint, |left, y, row| {
            sampler.row(left - place.left, y - place.top, row)
        });
    }
}
