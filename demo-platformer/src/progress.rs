//! What is kept between runs: the settings, and the best run of each level.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::prelude::*;
use wirework_host::SaveFile;

use crate::rules::{Pose, World};

/// The save file.
pub const PROGRESS: SaveFile<Progress> =
    SaveFile::new("wick", "progress.json").merging(Progress::merge);

/// The seconds between a ghost's marks, and the most that it has: ten minutes' worth.
const PERIOD: f64 = 0.05;
const MOST_MARKS: usize = 12_000;

/// The contents of the save file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The settings, once they have been changed.
    pub settings: Option<Settings>,
    /// By the level's number.
    pub best: BTreeMap<usize, Run>,
}

/// What the options screen sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The name that records are kept under.
    pub name: String,
    /// How loud the music is, from 0 to 1.
    pub music: f32,
    /// How loud the other sounds are.
    pub effects: f32,
    /// Whether the best run is shown.
    pub ghost: bool,
}

/// One way through a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// Who made it.
    pub name: String,
    /// How long it took, with deaths and rewinding, but not pauses.
    pub seconds: f64,
    /// How many coins it took.
    pub coins: usize,
    /// Where the hero was, twenty times a second.
    pub ghost: Arc<Vec<Mark>>,
}

/// The hero's feet, across and down, its pose, and -1 or 1 for the way it faces, or 0 if it is dead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark(i32, i32, Pose, i8);

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "WICK".into(),
            music: 0.6,
            effects: 0.8,
            ghost: true,
        }
    }
}

impl Progress {
    /// Takes in new settings, and each run that is quicker than the best.
    pub fn merge(&mut self, new: Self) {
        self.settings = new.settings.or(self.settings.take());
        for (level, run) in new.best {
            if self
                .best
                .get(&level)
                .is_none_or(|best| run.seconds < best.seconds)
            {
                self.best.insert(level, run);
            }
        }
    }
}

impl Run {
    /// Where the ghost's feet are at a time, its pose, and the way it faces.
    pub fn ghost_at(&self, seconds: f64) -> Option<(Vec2, Pose, f32)> {
        let marks = seconds / PERIOD;
        let [from, to] = self.ghost.get(marks as usize..)?.first_chunk()?;
        let feet = |mark: &Mark| vec2(mark.0 as f32, mark.1 as f32);
        (from.3 != 0 && to.3 != 0).then(|| {
            (
                feet(from).lerp(feet(to), marks.fract() as f32),
                from.2,
                from.3.into(),
            )
        })
    }
}

/// The run so far. It stands still once the level is finished.
pub fn recorded(name: String) -> Wire![Arc<World> => Run] {
    let recording = wire!(|world: Arc<World>| {
        let run = state!(Run {
            name,
            ..Run::default()
        });
        (run.seconds, run.coins) = (step!(time(), ())?, world.coins());
        if run.ghost.len() <= (run.seconds / PERIOD) as usize && run.ghost.len() < MOST_MARKS {
            let hero = world.hero.unwrap_or_default();
            let feet = hero.body.area().point(vec2(0.5, 1.0)).round();
            Arc::make_mut(&mut run.ghost).push(Mark(
                feet.x as i32,
                feet.y as i32,
                hero.pose,
                hero.facing as i8,
            ));
        }
        Some(run.clone())
    });
    (up_to(|world: &Arc<World>| world.finished) >> recording).hold_last()
}
