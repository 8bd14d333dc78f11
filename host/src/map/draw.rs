use std::sync::Arc;

use wirework::camera::Camera;
use wirework::glam::{DVec2, Vec2};
use wirework::{Rect, Time};

use super::{Content, Grid, Layer, TileMap};
use crate::{Color, Frame, Picture, Shape};

/// A layer of tiles on the screen. Only a picture knows which of them it can see.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedTiles {
    pub(crate) grid: Arc<Grid>,
    pub(crate) origin: DVec2,
    pub(crate) zoom: f32,
    pub(crate) tint: Color,
    pub(crate) time: Time,
}

impl Frame {
    /// Draws a map's visible layers as a camera sees them, with its animations `seconds` along. Of
    /// its objects, only those with tiles are drawn. A large map costs no more than a small one.
    pub fn map(&mut self, map: &TileMap, camera: Camera, seconds: f64) {
        for layer in &map.layers {
            self.map_layer(layer, camera, seconds);
        }
    }

    /// Draws one of a [map](Self::map)'s layers if it is visible, so that sprites can go between them.
    pub fn map_layer(&mut self, layer: &Layer, camera: Camera, seconds: f64) {
        let lag = (camera.at - layer.parallax_origin) * (1.0 - layer.parallax);
        self.unshifted_layer(layer, camera.shifted(-lag), seconds);
    }

    fn unshifted_layer(&mut self, layer: &Layer, camera: Camera, seconds: f64) {
        self.through(camera, |frame| match &layer.content {
            _ if !layer.visible => {}
            Content::Tiles(grid) => frame.shapes.push(Shape::Tiles {
                tiles: PlacedTiles {
                    grid: grid.clone(),
                    origin: frame.view.exact(layer.offset.as_dvec2()),
                    zoom: frame.view.zoom,
                    tint: layer.tint,
                    time: Time::from_secs(seconds),
                },
            }),
            Content::Objects(objects) => {
                for object in objects {
                    let is_near = object.drawn_within().overlaps(camera.view());
                    if let Some(sprite) = is_near.then(|| object.sprite(seconds)).flatten() {
                        frame.sprite(&sprite.tinted(layer.tint), object.pivot);
                    }
                }
            }
            Content::Image { sprite: None, .. } => {}
            Content::Image {
                sprite: Some(sprite),
                repeats,
            } => {
                let (mut area, view) = (Rect::new(layer.offset, sprite.size()), camera.view());
                for axis in (0..2).filter(|axis| repeats[*axis]) {
                    (area.min[axis], area.max[axis]) = (view.min[axis], view.max[axis]);
                }
                frame.pattern(
                    &sprite.clone().anchored(Vec2::ZERO).tinted(layer.tint),
                    layer.offset,
                    area,
                );
            }
        });
    }
}

impl TileMap {
    /// The whole map as Tiled exports it: a pixel for each unit, at time 0, on transparency, with
    /// no parallax, and with room for the layers' offsets. There is none if a side would be over
    /// [`Picture::MAX_SIDE`].
    pub fn picture(&self) -> Option<Picture> {
        let offsets = self.layers.iter().map(|layer| layer.offset);
        let whole = Rect {
            min: self.bounds.min + offsets.clone().fold(Vec2::ZERO, Vec2::min).floor(),
            max: self.bounds.max + offsets.fold(Vec2::ZERO, Vec2::max).ceil(),
        };
        let camera = Camera::new(whole.size()).looking_at(whole.center());
        let frame = Frame::drawn(Color::ZERO, |frame| {
            self.layers
                .iter()
                .for_each(|layer| frame.unshifted_layer(layer, camera, 0.0));
        });
        (whole.size().max_element() <= Picture::MAX_SIDE as f32)
            .then(|| Picture::translucent(&frame, whole.size(), 1.0))
    }
}
