//! The game's files. Each is named here, once.

use std::path::Path;
use std::sync::Arc;

use wirework::glam::vec2;
use wirework_host::{Animation, Aseprite, AssetError, Assets, Font, Image, Sounds, Sprite};

use crate::rules::Level;

/// How many levels are built in.
pub const LEVELS: usize = 3;

/// The built-in files. A debug build reloads each when it is saved.
pub fn assets() -> Assets {
    wirework_host::assets!("assets")
}

/// The sounds that the game's cues name, which `wiresynth build` makes from `sounds/sounds.toml`.
///
/// # Errors
///
/// If a file is damaged.
pub fn sounds() -> Result<Sounds, AssetError> {
    Sounds::new().with_recordings(&assets(), "sounds")
}

/// A built-in level, counted from 1.
///
/// # Errors
///
/// If there is no such level, or its files are damaged.
pub fn read_level(assets: &Assets, number: usize) -> Result<Arc<Level>, AssetError> {
    Ok(Level::new(assets.get(&format!("levels/{number}.tmx"))?))
}

/// The art and the levels.
#[derive(Debug)]
pub struct Content {
    pub(crate) art: Arc<Art>,
    pub(crate) levels: Vec<Arc<Level>>,
}

#[derive(Debug)]
pub struct Art {
    pub font: Font,
    /// In the order of `Pose`.
    pub hero: [Animation; 5],
    /// In the order of `Kind`.
    pub foes: [Animation; 10],
    pub coin: Animation,
    /// Dark, and lit.
    pub lamp: [Animation; 2],
    pub goal: Animation,
    pub lift: Sprite,
    pub crusher: Sprite,
    pub glow: Sprite,
}

impl Content {
    /// Reads the art and the built-in levels, or else the one level in `map`.
    ///
    /// # Errors
    ///
    /// If a file is missing or damaged.
    pub fn read(assets: &Assets, map: Option<&Path>) -> Result<Self, AssetError> {
        let levels = match map {
            Some(path) => vec![Level::new(
                assets.in_folder("").get(&path.to_string_lossy())?,
            )],
            None => (1..=LEVELS)
                .map(|number| read_level(assets, number))
                .collect::<Result<_, _>>()?,
        };
        let art = Arc::new(Art::read(assets)?);
        Ok(Self { art, levels })
    }
}

impl Art {
    fn read(assets: &Assets) -> Result<Self, AssetError> {
        let hero: Aseprite = assets.get("hero.aseprite")?;
        let things: Aseprite = assets.get("things.aseprite")?;
        let boss: Aseprite = assets.get("boss.aseprite")?;
        let platforms: Sprite = assets.get("platforms.png")?;
        Ok(Self {
            font: assets.get("wick.ttf")?,
            hero: [
                hero.tag("idle")?,
                hero.tag("run")?,
                hero.tag("rise")?,
                hero.tag("fall")?,
                hero.tag("cling")?,
            ],
            foes: [
                things.tag("beetle")?,
                things.tag("bat_asleep")?,
                things.tag("bat")?,
                things.tag("spitter")?,
                things.tag("spitter_open")?,
                things.tag("seed")?,
                boss.tag("wait")?,
                boss.tag("crouch")?,
                boss.tag("leap")?,
                boss.tag("dazed")?,
            ],
            coin: things.tag("coin")?,
            lamp: [things.tag("lamp")?, things.tag("lamp_lit")?],
            goal: things.tag("goal")?,
            lift: platforms.part([0, 0], [16, 16]),
            crusher: platforms.part([16, 0], [16, 16]),
            glow: glow(),
        })
    }
}

/// A soft white light.
fn glow() -> Sprite {
    let pixel = |n: u32| {
        let distance = (vec2((n % 64) as f32, (n / 64) as f32) - 31.5).length() / 32.0;
        [
            255,
            255,
            255,
            (70.0 * (1.0 - distance).max(0.0) * (1.0 - distance)) as u8,
        ]
    };
    let pixels: Vec<u8> = (0..64 * 64).flat_map(pixel).collect();
    Sprite::new(&Image::from_pixels([64, 64], &pixels).expect("the sizes agree"))
}
