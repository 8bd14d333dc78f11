//! How a level looks and sounds. None of this changes the game.

mod effects;
mod hud;
mod signs;
mod sound;
mod stage;

use std::sync::Arc;

pub use hud::{GOLD, NIGHT, PAPER, TEXT, clock, shadowed};
pub use sound::music;
use wirework::input::Device;
use wirework::prelude::*;
use wirework_host::prelude::*;

use self::effects::{Effects, effects};
use self::signs::{Sign, signs};
use crate::Content;
use crate::content::Art;
use crate::progress::{Run, Settings, recorded};
use crate::rules::{Level, Pose, World};

/// The size of the screen, in the art's pixels.
pub const SCREEN: Vec2 = vec2(384.0, 216.0);

/// Where a ghost's feet are, its pose, and the way it faces.
pub type Figure = (Vec2, Pose, f32);

/// All that there is to show of a level, on one step.
#[derive(Clone)]
pub struct Scene {
    pub level: Arc<Level>,
    pub world: Arc<World>,
    pub run: Run,
    pub is_rewinding: bool,
    effects: Effects,
    signs: Arc<[Sign]>,
}

/// Takes each step's world, and whether it came from rewinding.
pub fn scene(
    level: Arc<Level>,
    art: &Art,
    name: String,
) -> Wire![(Arc<World>, bool) => Scene; use<>] {
    let signs = signs(&level, &art.font);
    let run = on(|(world, _): &(Arc<World>, bool)| world.clone()) >> recorded(name);
    let parts = multicast((effects(level.map.bounds), run)).with_input();
    parts.map(move |((world, is_rewinding), (effects, run))| Scene {
        level: level.clone(),
        world,
        run,
        is_rewinding,
        effects,
        signs: signs.clone(),
    })
}

impl Scene {
    /// Draws it, with the ghost of another run. Signs name the buttons of `device`.
    pub fn draw(&self, frame: &mut Frame, art: &Art, ghost: Option<Figure>, device: Device) {
        stage::draw(frame, self, art, ghost, device);
        hud::draw(frame, self, art);
    }

    pub fn play(&self, frame: &mut Frame, settings: &Settings) {
        sound::play(frame, self, settings);
    }
}

/// A picture of a level, counted from 1, after these steps.
pub fn picture(
    content: &Content,
    level: usize,
    worlds: impl IntoIterator<Item = Arc<World>>,
) -> Option<Picture> {
    let level = content.levels.get(level.checked_sub(1)?)?;
    let mut scenes = Runner::new(scene(level.clone(), &content.art, String::new()));
    let last = worlds
        .into_iter()
        .filter_map(|world| scenes.step(STEP, (world, false)))
        .last()?;
    let frame = Frame::drawn(NIGHT, |frame| {
        frame.in_font(&content.art.font, |frame| {
            last.draw(frame, &content.art, None, Device::Keyboard)
        });
    });
    Some(Picture::of(&frame, SCREEN, 3.0))
}
