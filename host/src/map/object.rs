use std::sync::Arc;

use tiled::{ObjectAlignment, ObjectData, ObjectShape};
use wirework::Rect;
use wirework::glam::{Vec2, vec2};

use super::tile::Tiles;
use super::{Properties, Tile};
use crate::{AssetError, Sprite};

/// Something placed on a map. Its places include its layer's offset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The number that properties refer to it by.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or else its tile's.
    pub class: String,
    /// Its custom properties, over its tile's.
    pub properties: Properties,
    /// The rectangle around it.
    pub area: Rect,
    /// The points of a point, a line or a polygon, or else its four corners, as it is turned.
    pub outline: Vec<Vec2>,
    /// What a text object says.
    pub text: Option<String>,
    /// Whether it is drawn, which only one with a tile can be.
    pub visible: bool,
    /// Its tile.
    pub tile: Option<Arc<Tile>>,
    /// Whether that is mirrored left to right, and top to bottom.
    pub flipped: [bool; 2],
    /// The point that it turns about, and its share of the width and height.
    pub(super) pivot: Vec2,
    anchor: Vec2,
    size: Vec2,
    angle: f32,
    opacity: f32,
}

impl Object {
    pub(super) fn new(
        object: tiled::Object,
        offset: Vec2,
        tiles: &mut Tiles,
    ) -> Result<Self, AssetError> {
        let placed = object.get_tile();
        let tile = placed
            .map(|placed| tiles.get(placed.get_tileset(), placed.id()))
            .transpose()?;
        let anchor = placed.map_or(Vec2::ZERO, |placed| {
            anchor(placed.get_tileset().object_alignment)
        });
        let mut data = ObjectData::clone(&object);
        if let Some(tile) = tile.as_ref().filter(|_| size(&data).min_element() <= 0.0) {
            let [width, height] = tile.animation.at(0.0).size().to_array();
            data.shape = ObjectShape::Rect { width, height };
        }
        let outline: Vec<_> = outline(&data, anchor)
            .into_iter()
            .map(|point| point + offset)
            .collect();
        let pivot = vec2(data.x, data.y) + offset;
        let corner =
            |pick: fn(Vec2, Vec2) -> Vec2| outline.iter().copied().reduce(pick).unwrap_or(pivot);
        let inherited = tile.as_ref().filter(|_| data.user_type.is_empty());
        Ok(Self {
            id: data.id(),
            name: data.name.clone(),
            class: inherited
                .map_or(&data.user_type, |tile| &tile.class)
                .clone(),
            properties: tile
                .as_ref()
                .map_or(&Properties::default(), |tile| &tile.properties)
                .with(&data.properties),
            area: Rect {
                min: corner(Vec2::min),
                max: corner(Vec2::max),
            },
            text: match &data.shape {
                ObjectShape::Text { text, .. } => Some(text.clone()),
                _ => None,
            },
            visible: data.visible,
            flipped: placed.map_or([false; 2], |placed| [placed.flip_h, placed.flip_v]),
            size: size(&data),
            angle: data.rotation.to_radians(),
            opacity: data.opacity,
            outline,
            tile,
            pivot,
            anchor,
        })
    }

    /// An area around its tile's picture, which the tileset's offset may shift.
    pub(super) fn drawn_within(&self) -> Rect {
        let shift =
            |tile: &Arc<Tile>| (tile.offset * self.size / tile.animation.at(0.0).size()).length();
        self.area.grown(self.tile.as_ref().map_or(0.0, shift))
    }

    /// Its tile at a time, to be drawn at its pivot.
    pub(super) fn sprite(&self, seconds: f64) -> Option<Sprite> {
        let tile = self.tile.as_ref().filter(|_| self.visible)?;
        let sprite = tile.animation.at(seconds).clone();
        let anchor = self.anchor - tile.offset / sprite.size();
        let sprite = sprite
            .sized(self.size)
            .flipped(self.flipped[0], self.flipped[1]);
        Some(
            sprite
                .anchored(anchor)
                .turned(self.angle)
                .faded(self.opacity),
        )
    }
}

/// An object's points, where `anchor` is the share of its size that is at its position.
pub fn outline(object: &ObjectData, anchor: Vec2) -> Vec<Vec2> {
    let points = match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
            points.iter().map(|&point| point.into()).collect()
        }
        ObjectShape::Point(..) => vec![Vec2::ZERO],
        _ => [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|share| (share - anchor) * size(object))
            .to_vec(),
    };
    let turn = Vec2::from_angle(object.rotation.to_radians());
    points
        .into_iter()
        .map(|point| vec2(object.x, object.y) + turn.rotate(point))
        .collect()
}

fn size(object: &ObjectData) -> Vec2 {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => vec2(width, height),
        _ => Vec2::ZERO,
    }
}

fn anchor(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let across = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let down = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    vec2(across, down)
}
