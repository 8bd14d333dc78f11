//! The screens, and the switch between them.

mod calibrate;
mod menu;
mod pause;
mod play;
mod practice;
mod results;
mod select;
mod settings;

use std::sync::Arc;

pub use calibrate::Sense;
pub use pause::Pause;
pub use play::{Style, Take};
pub use results::Results;
pub use select::Cursor;
use wirework::prelude::*;
use wirework::task::Task;
use wirework_host::prelude::*;

use crate::keys::{Layout, Nudge};
use crate::look::{self, BACK};
use crate::songs::{Entry, Listed, Load, Loaded, Offer};
use crate::store::{Dial, Played, Scores, Setting, Settings};
use crate::{Keys, Places};

/// What every screen is told.
#[derive(Clone)]
pub struct Context {
    pub keys: Keys,
    pub nudge: Nudge,
    pub list: Listed,
    pub settings: Arc<Settings>,
    pub scores: Arc<Scores>,
    /// What went wrong with the settings and the scores.
    pub notices: [Option<Arc<str>>; 2],
    pub places: Arc<Places>,
    /// The song that was wished for, and how its load stands.
    pub loaded: Option<(Load, Task<Arc<Loaded>>)>,
}

/// What a screen wants done besides drawing.
#[derive(Clone, Default)]
pub struct Wishes {
    pub next: Option<Screen>,
    pub setting: Option<Setting>,
    pub score: Option<Played>,
    pub load: Option<Load>,
}

/// What every screen gives.
#[derive(Clone)]
pub struct View {
    pub frame: Frame,
    pub wishes: Wishes,
}

/// A screen to go to. One that inhibits goes back to the list.
#[derive(Clone)]
pub enum Screen {
    Play(Pick, Style),
    Practice(Pick),
    Results(Arc<Results>),
    /// With the cursor on this row.
    Settings(usize),
    Bind(Layout),
    Calibrate(Sense),
}

/// A chart that the player has chosen.
#[derive(Clone, PartialEq)]
pub struct Pick {
    pub entry: Arc<Entry>,
    pub chart: Offer,
}

/// The list sleeps while another screen runs, so it is as the player left it.
pub fn screens() -> Wire![(Context, Option<Screen>) => View] {
    let context = || on(|(context, _): &(Context, Option<Screen>)| context.clone());
    let opened = identity().filter_map(move |(_, next): (Context, Option<Screen>)| {
        Some(context() >> open(next?).then(parting()))
    });
    never().switch(opened).or(context() >> select::select())
}

/// One step more, so that the key that leaves a screen is not also the list's.
fn parting() -> Wire![Context => View] {
    once() >> constant(View::new())
}

fn open(screen: Screen) -> BoxWire<Context, View> {
    match screen {
        Screen::Play(pick, style) => {
            let replay = if let Style::Stored(path) = &style {
                Some(path.clone())
            } else {
                None
            };
            once_loaded(pick.clone(), replay, move |context, loaded| {
                play::play(Take::new(pick.clone(), style.clone(), loaded, context))
            })
        }
        Screen::Practice(pick) => once_loaded(pick.clone(), None, move |_, loaded| {
            practice::practice(pick.clone(), &loaded)
        }),
        Screen::Results(results) => results::results(results).boxed(),
        Screen::Settings(row) => settings::settings(row).boxed(),
        Screen::Bind(layout) => settings::bind(layout).boxed(),
        Screen::Calibrate(sense) => calibrate::calibrate(sense).boxed(),
    }
}

/// Waits for a song, and then switches to the screen that `open` makes of it.
fn once_loaded(
    pick: Pick,
    replay: Option<std::path::PathBuf>,
    open: impl Fn(&Context, Arc<Loaded>) -> Result<BoxWire<Context, View>, String>
    + Clone
    + Send
    + Sync
    + 'static,
) -> BoxWire<Context, View> {
    let load = move |context: &Context| Load {
        replay: replay.clone(),
        ..context.load_of(&pick)
    };
    let wanted = load.clone();
    let waiting = until(pressed("Escape")).map(move |context| {
        let mut view = message("Loading…", "Esc back");
        view.wishes.load = Some(wanted(&context));
        view
    });
    let arrived = identity()
        .filter_map(move |context: Context| Some((context.result_of(&load(&context))?, context)));
    let opened = (arrived >> once()).map(move |(loaded, context)| {
        let failed =
            |reason: String| (until(leaves) >> constant(message(&reason, "Enter back"))).boxed();
        loaded
            .map_err(|error| error.to_string())
            .and_then(|loaded| open(&context, loaded))
            .unwrap_or_else(failed)
    });
    // Leaving stops the wait too, or the list's own load of this song would bring it back.
    waiting.switch(until(pressed("Escape")) >> opened).boxed()
}

fn leaves(context: &Context) -> bool {
    context.keys.pressed("Escape") || context.keys.pressed("Enter")
}

fn message(text: &str, help: &'static str) -> View {
    let mut view = View::new();
    view.frame.text(
        look::wrapped(text, 62).join("\n"),
        vec2(120.0, 280.0),
        22.0,
        Align::Left,
        look::TEXT,
    );
    look::help(&mut view.frame, help);
    view
}

fn pressed(key: &'static str) -> impl Fn(&Context) -> bool + Clone {
    move |context| context.keys.pressed(key)
}

impl Pick {
    fn mode<'l>(&self, loaded: &'l Loaded) -> Result<&'l wirework_rhythm::Mode, &'static str> {
        Ok(&loaded
            .song
            .charts
            .get(self.chart.index)
            .ok_or("That chart is no longer in its file.")?
            .mode)
    }
}

impl View {
    fn new() -> Self {
        Self {
            frame: Frame::new(BACK),
            wishes: Wishes::default(),
        }
    }
}

impl Context {
    fn load_of(&self, pick: &Pick) -> Load {
        Load {
            source: pick.chart.source.clone(),
            audio: pick.chart.audio.clone(),
            places: self.places.clone(),
            replay: None,
            changes: self.list.changes,
        }
    }

    fn result_of(&self, load: &Load) -> Option<Result<Arc<Loaded>, wirework::task::TaskError>> {
        self.loaded
            .as_ref()
            .filter(|(wished, _)| wished == load)?
            .1
            .result()
            .cloned()
    }

    /// A sound at the player's volume.
    fn cue(&self, sound: &'static str) -> Cue {
        Cue::once(sound).gain(self.settings.share(Dial::EffectsPercent))
    }

    /// What is wrong with the files and the sound device.
    fn troubles(&self) -> impl Iterator<Item = String> {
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
