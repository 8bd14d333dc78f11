//! What applies to a group of shapes: a view, a layer, a clipping rectangle or a font.

use std::mem;
use std::ops::Range;

use wirework::Rect;
use wirework::camera::Camera;
use wirework::glam::{DVec2, Vec2};

use super::Frame;
use crate::Font;

/// From the places that a game gives to the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In double precision, so that things far from the world's origin still fit together.
    pub origin: DVec2,
    pub zoom: f32,
}

impl View {
    pub fn exact(self, point: DVec2) -> DVec2 {
        point * f64::from(self.zoom) + self.origin
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.exact(point.as_dvec2()).as_vec2()
    }

    pub fn length(self, length: f32) -> f32 {
        length * self.zoom
    }

    pub fn area(self, area: Rect) -> Rect {
        Rect {
            min: self.point(area.min),
            max: self.point(area.max),
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            origin: DVec2::ZERO,
            zoom: 1.0,
        }
    }
}

/// The shapes from `first` up to the next group's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Group {
    first: usize,
    layer: i32,
    clip: Option<Rect>,
}

impl Frame {
    /// Moves all that `draw` adds by `offset`.
    pub fn shifted(&mut self, offset: Vec2, draw: impl FnOnce(&mut Self)) {
        self.viewed(offset.as_dvec2(), 1.0, draw);
    }

    /// Shows all that `draw` adds as a camera sees it, so that it is drawn in the world's units.
    pub fn through(&mut self, camera: Camera, draw: impl FnOnce(&mut Self)) {
        let origin = camera.screen.as_dvec2() / 2.0 - camera.at.as_dvec2() * f64::from(camera.zoom);
        self.viewed(origin, camera.zoom, draw);
    }

    /// Puts all that `draw` adds in a layer. A higher one covers a lower, and the usual one is 0.
    pub fn layer(&mut self, layer: i32, draw: impl FnOnce(&mut Self)) {
        self.grouped(
            Group {
                layer,
                ..self.group()
            },
            draw,
        );
    }

    /// Shows only that part of what `draw` adds which is in `area`.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let (group, mut area) = (self.group(), self.view.area(area));
        if let Some(outer) = group.clip {
            (area.min, area.max) = (area.min.max(outer.min), area.max.min(outer.max));
        }
        self.grouped(
            Group {
                clip: Some(area),
                ..group
            },
            draw,
        );
    }

    /// Writes the text that `draw` adds in a font.
    pub fn in_font(&mut self, font: &Font, draw: impl FnOnce(&mut Self)) {
        let outer = mem::replace(&mut self.font, font.clone());
        draw(self);
        self.font = outer;
    }

    /// The numbers of the shapes in the order of drawing, and what each run of them is clipped to.
    pub(crate) fn back_to_front(&self) -> impl Iterator<Item = (Range<usize>, Option<Rect>)> {
        let groups = [Group::default()]
            .into_iter()
            .chain(self.groups.iter().copied());
        let ends = self
            .groups
            .iter()
            .map(|next| next.first)
            .chain([self.shapes.len()]);
        let mut runs: Vec<_> = groups
            .zip(ends)
            .filter(|(group, end)| group.first < *end)
            .collect();
        runs.sort_by_key(|(group, _)| group.layer);
        runs.into_iter()
            .map(|(group, end)| (group.first..end, group.clip))
    }

    fn viewed(&mut self, origin: DVec2, zoom: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.view;
        self.view = View {
            origin: outer.exact(origin),
            zoom: outer.zoom * zoom,
        };
        draw(self);
        self.view = outer;
    }

    fn group(&self) -> Group {
        self.groups.last().copied().unwrap_or_default()
    }

    fn grouped(&mut self, inner: Group, draw: impl FnOnce(&mut Self)) {
        let outer = self.group();
        self.groups.push(Group {
            first: self.shapes.len(),
            ..inner
        });
        draw(self);
        self.groups.push(Group {
            first: self.shapes.len(),
            ..outer
        });
    }
}
