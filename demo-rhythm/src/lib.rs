//! A rhythm game, as one wire from keys to frames.
//!
//! `screens` is the game, and `look` draws its plays. `songs` finds and loads music, and [`store`]
//! keeps settings and scores; those two only ask for jobs, and read the replies.

mod effects;
mod keys;
mod look;
mod screens;
mod songs;
pub mod store;
mod verify;

use std::path::PathBuf;
use std::sync::Arc;

pub use keys::{KEY_NAMES, Keys};
pub use look::{SIZE, sounds};
use screens::{Context, Wishes, screens};
pub use songs::{BuiltIn, built_in};
use store::{Scores, Settings, kept};
pub use verify::verify;
use wirework::prelude::*;
use wirework_host::{Frame, files};

/// The bytes of pictures, charts and music that stay loaded after the player has moved on.
const CACHE: usize = 96 << 20;

/// Where the game's files are.
#[derive(Clone, Debug, PartialEq)]
pub struct Places {
    /// The player's own songs.
    pub songs: PathBuf,
    /// The settings file.
    pub settings: PathBuf,
    /// The scores file. Replays are in a folder beside it.
    pub scores: PathBuf,
}

impl Places {
    /// The platform's usual folders.
    pub fn usual() -> std::io::Result<Self> {
        Ok(Self {
            songs: files::data_path("rhythm/songs")?,
            settings: files::config_path("rhythm-settings.json")?,
            scores: files::data_path("rhythm/scores.json")?,
        })
    }
}

/// The whole game. What a screen wishes for in one step is granted from the next.
pub fn game(places: Places) -> Wire![Keys => Frame] {
    let stores = (
        kept::<Settings>(places.settings.clone()),
        kept::<Scores>(places.scores.clone()),
    );
    let parts = (
        screens(),
        keys::nudges(),
        songs::list(places.songs.clone()),
        cached(CACHE, songs::Loaded::weight),
        stores,
    );
    let places = Arc::new(places);
    circuit(
        parts,
        Wishes::default(),
        move |(screens, nudges, list, cache, (settings, scores)), wishes, dt, keys: Keys| {
            let (wished, replies) = (std::mem::take(wishes), || keys.replies().clone());
            let settings = settings.step(dt, (wished.setting, replies()))?;
            let scores = scores.step(dt, (wished.score, replies()))?;
            let loaded = wished
                .load
                .and_then(|load| Some((load.clone(), cache.step(dt, (load, replies()))?)));
            let requests = [
                settings.request.clone(),
                scores.request.clone(),
                loaded
                    .as_ref()
                    .and_then(|(_, task)| task.request().cloned()),
            ];
            let context = Context {
                nudge: nudges.step(dt, keys.clone())?,
                list: list.step(dt, keys.clone())?,
                notices: [settings.notice, scores.notice],
                settings: settings.value,
                scores: scores.value,
                places: places.clone(),
                loaded,
                keys,
            };
            let mut view = screens.step(dt, (context, wished.next))?;
            *wishes = view.wishes;
            requests
                .iter()
                .for_each(|request| view.frame.request(request.as_ref()));
            Some(view.frame)
        },
    )
}
