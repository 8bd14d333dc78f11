//! The online ranking: sending each game, and watching or racing another player's.

use std::sync::Arc;

use wirework::input::{Event, Tap, taps};
use wirework::menu::scrolling;
use wirework::prelude::*;
use wirework::recording::{Reader, Recording};
use wirework::replay::{Recorder, rerun};
use wirework::task::Replies;
use wirework_host::MenuStyle;
use wirework_host::ranking::{Ranking, Rival, Standing, Viewing, Wish};

use crate::cabinet::{Panel, cabinet};
use crate::layout::Layout;
use crate::report::replay_in;
use crate::rules::Action::{Fire, Hyperspace, Left, Pause, Right, Start, Thrust};
use crate::rules::{Keys, Scene, Screen};

/// The key of the game's board in a ranking.
pub const BOARD: &str = "asteroids";

/// What there is to show of the ranking.
pub struct Online {
    pub standing: Standing,
    /// The player who is watched or raced, with their scene once it has begun.
    pub rival: Option<(Arc<Rival>, Option<Scene>)>,
}

/// It inhibits if there is no server. Its keys do nothing else on the title, so the arcade plays
/// just as it would without it.
pub fn online(
    ranking: &Ranking,
) -> Wire![(Panel, Replies, Screen, Option<Recorder<Keys>>) => Online; use<>] {
    let server = ranking.wire("asteroids");
    let chosen = identity().filter_map(|(_, _, rival): Told| rival.map(viewed));
    wire!(
        |(panel, replies, screen, run): (Panel, Replies, Screen, Option<Recorder<Keys>>)| {
            let Panel { keys, layout, .. } = panel;
            let (tap, last) = (step!(taps(), keys.clone()), state!(Standing::default()));
            let is_watching = state!(false);
            let mut wish = match screen {
                Screen::Title | Screen::GameOver => Wish::board(BOARD),
                _ => Wish::default(),
            };
            if screen == Screen::Title && !*is_watching {
                wish.moved = i32::from(keys.pressed(Hyperspace)) - i32::from(keys.pressed(Thrust));
                let lines = last.listing(layout.board(), board_style(layout));
                let pointed = step!(scrolling(), (keys.clone().map_actions(|_| None), lines))?;
                wish.moved += pointed.focus as i32 - last.cursor as i32;
                wish.open = asked(&keys, layout, tap);
            }
            if step!(becomes(|screen| *screen == Screen::GameOver), screen).is_some() {
                wish.run = run.map(|run| run.finish().into());
            }
            let standing = step!(server, (wish, replies))?;
            *last = standing.clone();

            // A tap leaves a replay, as Escape does.
            let keys = match tap {
                Some(_) => keys.with_event(Event::Pressed(Pause)),
                None => keys,
            };
            let rival = step!(
                never().switch(chosen),
                (keys, screen, standing.opened.clone())
            );
            *is_watching = (rival.iter()).any(|(rival, _)| rival.viewing == Viewing::Watch);
            Some(Online { standing, rival })
        }
    )
}

pub fn board_style(layout: Layout) -> MenuStyle {
    let mut style = MenuStyle::default();
    style.size = layout.either(18.0, 33.0);
    style
}

fn asked(keys: &Keys, layout: Layout, tap: Option<Tap>) -> Option<Viewing> {
    let [watch, race] = layout
        .board_buttons()
        .map(|area| tap.is_some_and(|tap| tap.is_on(area)));
    let watch = watch || keys.pressed(Fire) || keys.pressed(Left);
    (watch.then_some(Viewing::Watch)).or((race || keys.pressed(Right)).then_some(Viewing::Race))
}

/// The keys, the player's own screen, and a replay that has just come.
type Told = (Keys, Screen, Option<Arc<Rival>>);

fn viewed(rival: Arc<Rival>) -> BoxWire<Told, (Arc<Rival>, Option<Scene>)> {
    let scenes = on(|_: &Told| ()) >> scenes(&rival.replay);
    let is_on = |wanted| move |(_, screen, _): &Told| *screen == wanted;
    let leaves = |(keys, ..): &Told| keys.pressed(Pause) || keys.pressed(Start);
    let shown = match rival.viewing {
        Viewing::Race => {
            // The ghost sets out with the player, and waits while they pause.
            let waiting = as_long_as(is_on(Screen::Title)) >> constant(None);
            let ghost = (when(is_on(Screen::Playing)) >> scenes).hold_last();
            waiting
                .then(until(is_on(Screen::Title)) >> ghost.optional())
                .boxed()
        }
        _ => {
            let watched = until(leaves) >> scenes.map(Some).hold_for(2.0);
            (as_long_as(is_on(Screen::Title)) >> watched).boxed()
        }
    };
    shown.map(move |scene| (rival.clone(), scene)).boxed()
}

/// The scenes of a replay or a recording. A server has played it, so it is never damaged.
fn scenes(file: &[u8]) -> BoxWire<(), Scene> {
    if let Ok((replay, game)) = replay_in(file) {
        return rerun(replay, game).boxed();
    }
    let Ok(recording) = Recording::from_bytes(file) else {
        return never().boxed();
    };
    let start = (Reader::new(&recording), recording.start(cabinet().boxed()));
    wire!(|dt, (): ()| {
        let (reader, game) = state!(start);
        reader.play(|step| game.step(dt, step.input))?
    })
    .boxed()
}
