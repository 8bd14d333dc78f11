use std::sync::Arc;

use wirework::task::Task;
use wirework_host::ranking::Standing;
use wirework_host::{Cue, Key};

use super::pick::Pick;
use crate::keys::{KeyInput, Nudge};
use crate::places::Places;
use crate::songs::{Listed, Load, Loaded};
use crate::store::{Dial, Scores, Settings};

/// What every screen is told.
#[derive(Clone)]
pub struct Context {
    pub keys: KeyInput,
    pub nudge: Nudge,
    pub list: Listed,
    pub settings: Arc<Settings>,
    pub scores: Arc<Scores>,
    /// What went wrong with the settings and the scores.
    pub notices: [Option<Arc<str>>; 2],
    pub places: Arc<Places>,
    /// The song that was wished for, and how its load stands.
    pub loaded: Option<(Load, Task<Arc<Loaded>>)>,
    /// The online ranking, if there is one.
    pub standing: Option<Standing>,
}

impl Context {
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
