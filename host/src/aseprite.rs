use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::file::parse_file;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection, Tag};
use wirework::Time;

use crate::{Animation, Asset, AssetError, Assets, Image, Sprite};

/// An `.aseprite` or `.ase` file: its frames, with the visible layers merged, and its tags.
#[derive(Clone, Debug)]
pub struct Aseprite {
    name: String,
    whole: Animation,
    tags: Vec<(String, Animation)>,
}

impl Aseprite {
    /// The most pixels in all the frames, and in all the layers' pictures.
    pub const MAX_PIXELS: usize = 1 << 26;

    /// Every frame, in a loop.
    pub fn whole(&self) -> Animation {
        self.whole.clone()
    }

    /// The frames of a tag, in its direction, as often as it says.
    ///
    /// # Errors
    ///
    /// If it has no such tag.
    pub fn tag(&self, name: &str) -> Result<Animation, AssetError> {
        let tag = self.tags.iter().find(|(tag, _)| tag == name);
        tag.map(|(_, animation)| animation.clone()).ok_or_else(|| {
            let tags: Vec<_> = self.tags.iter().map(|(tag, _)| tag).collect();
            AssetError::new(&self.name, format!("it has no tag {name:?}, only {tags:?}"))
        })
    }
}

impl Asset for Aseprite {
    fn read(assets: &Assets, name: &str) -> Result<Self, AssetError> {
        read(&assets.bytes(name)?, name).map_err(|reason| AssetError::new(name, reason))
    }
}

const DAMAGED: &str = "it is not an Aseprite file, or it is damaged";

fn read(bytes: &[u8], name: &str) -> Result<Aseprite, String> {
    // The crate panics at a cel for the layer after the last.
    let raw = parse_raw_file(bytes).map_err(|_| DAMAGED)?.frames;
    let count = raw
        .iter()
        .flat_map(|frame| &frame.chunks)
        .filter(|chunk| matches!(chunk, Chunk::Layer(_)))
        .count();
    if raw
        .iter()
        .flat_map(|frame| frame.cels())
        .any(|cel| usize::from(cel.layer_index) >= count)
    {
        return Err(DAMAGED.into());
    }
    let layers = parse_file(bytes).map_err(|_| DAMAGED)?.layers;
    if let Some(layer) = layers
        .iter()
        .find(|layer| layer.layer_type == LayerType::Tilemap)
    {
        return Err(format!(
            "the layer {:?} is a tilemap; convert it to a plain layer",
            layer.name
        ));
    }
    if let Some(layer) = layers
        .iter()
        .find(|layer| matches!(layer.blend_mode, BlendMode::Unknown(_)))
    {
        return Err(format!(
            "the layer {:?} has an unknown blend mode",
            layer.name
        ));
    }
    let mut file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    let area = |(width, height): (u16, u16)| u64::from(width) * u64::from(height);
    let cels = || file.frames.iter().flat_map(|frame| &frame.cels);
    let pixels = cels()
        .map(|cel| area(cel.size))
        .sum::<u64>()
        .max(area(file.size()) * file.frames.len() as u64);
    if pixels > Aseprite::MAX_PIXELS as u64 {
        return Err(format!(
            "it has {pixels} pixels, and the limit is {}",
            Aseprite::MAX_PIXELS
        ));
    }
    // Rendering panics at a picture that cannot be read.
    for cel in cels() {
        let (image, mut pixels) = (
            &file.images[cel.image_index],
            vec![0; 4 * area(cel.size) as usize],
        );
        let depth = file.file.header.color_depth.pixel_size().unwrap_or(0);
        let is_whole = image.compressed || image.data.len() == pixels.len() / 4 * depth;
        if !is_whole || file.load_image(cel.image_index, &mut pixels).is_err() {
            return Err(DAMAGED.into());
        }
    }

    let (shown, mut frames) = (shown_layers(&file), Vec::new());
    for number in 0..file.frames.len() {
        // The crate knows only a layer's opacity, so the cel's is folded into that.
        for cel in file.file.frames[number].cels.iter().flatten() {
            let layer = usize::from(cel.layer_index);
            if let (Some(merged), Some(own)) = (file.layers.get_mut(layer), layers.get(layer)) {
                merged.opacity = (u16::from(own.opacity) * u16::from(cel.opacity) / 255) as u8;
            }
        }
        let mut pixels = vec![0; 4 * area(file.size()) as usize];
        file.render_frame(number, &mut pixels, &shown)
            .map_err(|_| DAMAGED)?;
        let image = Image::from_pixels(<[u16; 2]>::from(file.size()).map(u32::from), &pixels);
        let duration = Time::from_secs(f64::from(file.frames[number].duration) / 1000.0);
        frames.push((
            Sprite::new(&image.map_err(|error| error.to_string())?),
            duration,
        ));
    }
    let tags = file
        .tags
        .iter()
        .map(|tag| Some((tag.name.clone(), animation(tag, &frames)?)));
    Ok(Aseprite {
        name: name.into(),
        tags: tags.collect::<Option<_>>().ok_or(DAMAGED)?,
        whole: Animation::new(frames).ok_or("it has no frames")?,
    })
}

/// Those that are visible, in groups that are, and are not only there for reference.
fn shown_layers(file: &AsepriteFile) -> LayerSelection {
    let mut hidden_level = None;
    let shown = file.file.layers.iter().map(|layer| {
        let is_shown = layer.flags.contains(LayerFlags::VISIBLE)
            && !layer.flags.contains(LayerFlags::REFERENCE);
        hidden_level = hidden_level.filter(|level| *level < layer.child_level);
        hidden_level = hidden_level.or((!is_shown).then_some(layer.child_level));
        hidden_level.is_none()
    });
    LayerSelection::Mask(shown.collect())
}

fn animation(tag: &Tag, frames: &[(Sprite, Time)]) -> Option<Animation> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut there = frames
        .get(usize::from(*tag.range.start())..=usize::from(*tag.range.end()))?
        .to_vec();
    if matches!(tag.direction, Reverse | PingPongReverse) {
        there.reverse();
    }
    let turns = there.len().checked_sub(1)?;
    if !matches!(tag.direction, PingPong | PingPongReverse) || turns == 0 {
        let animation = Animation::new(there)?;
        return Some(
            tag.repeat
                .into_iter()
                .fold(animation, |animation, plays| animation.times(plays.into())),
        );
    }
    // Each way counts as a repeat, and the frame at a turn is shown once.
    let round = there[..turns]
        .iter()
        .chain(there[1..].iter().rev())
        .cloned();
    match tag.repeat {
        Some(ways) => Some(
            Animation::new(
                round
                    .cycle()
                    .take((usize::from(ways) * turns + 1).min(1 << 16)),
            )?
            .once(),
        ),
        None => Animation::new(round),
    }
}
