//! The screens, and the switch between them.

mod calibrate;
mod menu;
mod more;
mod pause;
mod play;
mod practice;
mod ranking;
mod replays;
mod results;
mod select;
mod settings;
mod view;

use std::sync::Arc;

pub use view::Wishes;
use wirework::prelude::*;
use wirework_host::Key;

use self::view::{Screen, View, message};
use crate::model::{Context, Hint, Pick, Style, Take, leaves, pressed};
use crate::songs::{Load, Loaded};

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
    once().map(|context| View::new(&context))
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
        Screen::Ranking(pick) => once_loaded(pick.clone(), None, move |_, loaded| {
            Ok(ranking::ranking(pick.clone(), loaded).boxed())
        }),
        Screen::More(pick) => more::more(pick).boxed(),
        Screen::LeftOut => more::left_out().boxed(),
        Screen::Replays(pick) => replays::replays(pick).boxed(),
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
    let waiting = until(pressed(Key::Escape)).map(move |context| {
        let mut view = message(&context, "Loading…", Hint::BACK);
        view.wishes.load = Some(wanted(&context));
        view
    });
    let arrived = identity()
        .filter_map(move |context: Context| Some((context.result_of(&load(&context))?, context)));
    let opened = (arrived >> once()).map(move |(loaded, context)| {
        let failed = |reason: String| {
            let shown = move |context| message(&context, &reason, Hint::enter("back"));
            until(leaves).map(shown).boxed()
        };
        loaded
            .map_err(|error| error.to_string())
            .and_then(|loaded| open(&context, loaded))
            .unwrap_or_else(failed)
    });
    // Leaving stops the wait too, or the list's own load of this song would bring it back.
    waiting
        .switch(until(pressed(Key::Escape)) >> opened)
        .boxed()
}
