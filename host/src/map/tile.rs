use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use tiled::{FillMode, TileRenderSize, Tileset};
use wirework::glam::{Vec2, vec2};

use super::{Properties, TileMap, object};
use crate::{Animation, AssetError, Assets, Image, Sprite};

/// A kind of tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Its number in its tileset.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its picture, which has one frame unless it is animated.
    pub animation: Animation,
    /// How far it is drawn from the bottom left corner of its cell.
    pub(crate) offset: Vec2,
    /// The shapes from Tiled's collision editor, in shares of its size.
    pub(super) outlines: Vec<Vec<Vec2>>,
}

/// Makes each tile and reads each image once, when it is first used.
pub struct Tiles<'a> {
    pub assets: &'a Assets,
    /// The map's file, and the size of its cells.
    pub name: &'a str,
    pub cell: Vec2,
    pub images: HashMap<(PathBuf, Option<[u8; 3]>), Sprite>,
    /// By the address of the tileset, and the number in it.
    pub made: HashMap<(usize, u32), Arc<Tile>>,
}

impl Tiles<'_> {
    pub fn get(&mut self, set: &Tileset, id: u32) -> Result<Arc<Tile>, AssetError> {
        let key = (std::ptr::from_ref(set).addr(), id);
        if !self.made.contains_key(&key) {
            let tile = self.make(set, id)?;
            self.made.insert(key, Arc::new(tile));
        }
        Ok(self.made[&key].clone())
    }

    pub fn image(&mut self, image: &tiled::Image) -> Result<Sprite, AssetError> {
        let clear = image
            .transparent_colour
            .map(|color| [color.red, color.green, color.blue]);
        let key = (image.source.clone(), clear);
        if !self.images.contains_key(&key) {
            let pixels: f32 = self
                .images
                .values()
                .map(|sprite| sprite.size().element_product())
                .sum();
            if pixels >= TileMap::MAX_PIXELS as f32 {
                let reason = format!(
                    "its images are over the limit of {} pixels",
                    TileMap::MAX_PIXELS
                );
                return Err(AssetError::new(self.name, reason));
            }
            let read: Image = self.assets.get(&image.source.to_string_lossy())?;
            let read = clear.map_or(read.clone(), |clear| read.without(clear));
            self.images.insert(key.clone(), Sprite::new(&read));
        }
        Ok(self.images[&key].clone())
    }

    fn make(&mut self, set: &Tileset, id: u32) -> Result<Tile, AssetError> {
        let data = set
            .get_tile(id)
            .map(|tile| (*tile).clone())
            .unwrap_or_default();
        let still = self.sprite(set, id)?;
        let (own_size, mut offset) = (still.size(), vec2(set.offset_x as f32, set.offset_y as f32));
        let stretch = match (set.tile_render_size, set.fill_mode) {
            (TileRenderSize::Tile, _) => Vec2::ONE,
            (TileRenderSize::Grid, FillMode::Stretch) => self.cell / own_size,
            (TileRenderSize::Grid, FillMode::PreserveAspectFit) => {
                let stretch = (self.cell / own_size).min_element();
                offset += (self.cell / stretch - own_size) * vec2(0.5, -0.5);
                Vec2::splat(stretch)
            }
        };
        let mut frames = Vec::new();
        for frame in data.animation.iter().flatten() {
            frames.push((
                self.sprite(set, frame.tile_id)?,
                f64::from(frame.duration) / 1000.0,
            ));
        }
        frames.extend(frames.is_empty().then_some((still, 0.0)));
        let frames = frames
            .into_iter()
            .map(|(sprite, seconds)| (sprite.clone().sized(sprite.size() * stretch), seconds));
        let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
        let in_shares = |outline: Vec<Vec2>| {
            outline
                .into_iter()
                .map(|corner| corner / own_size)
                .collect()
        };
        Ok(Tile {
            id,
            properties: Properties::default().with(&data.properties),
            animation: Animation::new(frames).expect("there is a frame"),
            offset: offset * stretch,
            outlines: shapes
                .map(|shape| in_shares(object::outline(shape, Vec2::ZERO)))
                .collect(),
            class: data.user_type,
        })
    }

    fn sprite(&mut self, set: &Tileset, id: u32) -> Result<Sprite, AssetError> {
        let data = set.get_tile(id);
        let sprite = match (
            data.as_ref()
                .and_then(|data| Some((data.image.as_ref()?, data.image_rect))),
            &set.image,
        ) {
            (Some((image, Some(part))), _) if part.width > 0 => {
                let [x, y, width, height] =
                    [part.x, part.y, part.width, part.height].map(|side| side as u32);
                Some(self.image(image)?.part([x, y], [width, height]))
            }
            (Some((image, _)), _) => Some(self.image(image)?),
            (None, Some(sheet)) => in_sheet(&self.image(sheet)?, set, id),
            (None, None) => None,
        };
        let missing = || {
            AssetError::new(
                self.name,
                format!("the tileset {:?} has no tile {id}", set.name),
            )
        };
        sprite
            .filter(|sprite| sprite.size().min_element() > 0.0)
            .ok_or_else(missing)
    }
}

/// As in Tiled, the image's real size counts, and not what the tileset says of it.
fn in_sheet(sheet: &Sprite, set: &Tileset, id: u32) -> Option<Sprite> {
    let size = [set.tile_width, set.tile_height];
    let pitch = size.map(|side| side.saturating_add(set.spacing));
    let count = |axis: usize| {
        let after_first = (sheet.size()[axis] as u32)
            .checked_sub(set.margin)?
            .checked_sub(size[axis])?;
        Some(after_first.checked_div(pitch[axis])? + 1)
    };
    let (column, row) = (id % count(0)?, id / count(0)?);
    (row < count(1)?).then(|| {
        sheet.part(
            [set.margin + column * pitch[0], set.margin + row * pitch[1]],
            size,
        )
    })
}
