use std::sync::Arc;

use wirework::input::Input;
use wirework::menu::Nav;
use wirework::task::Task;
use wirework_host::ranking::Standing;
use wirework_host::{Cue, Key};

use super::display::Display;
use super::pick::Pick;
use crate::keys::{KeyInput, Keys};
use crate::pad;
use crate::places::Places;
use crate::songs::{Listed, Load, Loaded};
use crate::store::{Dial, Memory, Scores, Setting, Settings};

/// How far one step moves a song's offset.
const OFFSET_STEP_MS: i32 = 5;

/// What every screen is told.
#[derive(Clone)]
pub struct Context {
    /// Every action, of the keys and of the pad; and just the keys.
    pub input: Keys,
    pub keys: KeyInput,
    pub display: Display,
    pub list: Listed,
    pub settings: Arc<Settings>,
    pub scores: Arc<Scores>,
    pub memory: Arc<Memory>,
    /// The answer to what the player last did, and what went wrong with each of the three files.
    pub notices: [Option<Arc<str>>; 4],
    pub places: Arc<Places>,
    /// The song that was wished for, and how its load stands.
    pub loaded: Option<(Load, Task<Arc<Loaded>>)>,
    /// The online ranking, if there is one.
    pub standing: Option<Standing>,
}

impl Context {
    /// The input as a menu takes it.
    pub fn nav(&self) -> Input<Nav> {
        self.input.clone().map_actions(pad::nav)
    }

    pub fn load_of(&self, pick: &Pick) -> Load {
        Load {
            source: pick.chart.source.clone(),
            audio: pick.chart.audio.clone(),
            places: self.places.clone(),
            replay: None,
            changes: self.list.changes,
        }
    }

    pub fn result_of(&self, load: &Load) -> Option<Result<Arc<Loaded>, wirework::task::TaskError>> {
        self.loaded
            .as_ref()
            .filter(|(wished, _)| wished == load)?
            .1
            .result()
            .cloned()
    }

    /// The setting that moves a song's offset by some steps.
    pub fn moved_offset(&self, Pick { entry, .. }: &Pick, steps: i32) -> Setting {
        let offset = self.settings.song_offset_ms(entry.offset_names());
        Settings::song_offset(&entry.key, offset + OFFSET_STEP_MS * steps)
    }

    /// A sound at the player's volume.
    pub fn cue(&self, sound: &'static str) -> Cue {
        Cue::once(sound).gain(self.settings.share(Dial::EffectsPercent))
    }

    /// What is wrong with the files and the sound device.
    pub fn troubles(&self) -> impl Iterator<Item = String> {
        let playhead = self.keys.playhead();
        let silent = playhead
            .is_some_and(|playhead| !playhead.audible)
            .then_some("There is no sound device, so the game is silent.");
        let damaged = playhead
            .is_some_and(|playhead| playhead.status == wirework::music::Status::Damaged)
            .then_some("The rest of the audio is damaged.");
        let damage = playhead.and_then(|playhead| playhead.damage.as_ref());
        self.notices
            .iter()
            .flatten()
            .map(|notice| &**notice)
            .chain(silent)
            .chain(damaged)
            .map(String::from)
            .chain(damage.map(|cause| format!("The audio is damaged: {cause}.")))
    }
}

/// Whether the player leaves a screen that has no choice to make.
pub fn leaves(context: &Context) -> bool {
    context.keys.pressed(Key::Escape) || context.keys.pressed(Key::Enter)
}

pub fn pressed(key: Key) -> impl Fn(&Context) -> bool + Clone {
    move |context| context.keys.pressed(key)
}
