//! A rhythm game, as one wire from keys to frames.
//!
//! `screens` is the game. `look` draws what `effects` and `model` hold. `songs` finds and loads
//! music, and [`store`] keeps settings and scores; those two only ask for jobs, and read the replies.
//! Each of these uses only those that follow it.

mod board;
mod effects;
mod keys;
mod look;
mod model;
mod pad;
mod places;
mod screens;
mod songs;
pub mod store;
mod theme;
mod verify;

use std::sync::Arc;

pub use board::board_of;
pub use keys::{KEY_NAMES, Keys};
pub use look::sounds;
use model::{Context, display, with_buttons};
pub use pad::bindings;
pub use places::Places;
use screens::{Wishes, screens};
pub use songs::{BuiltIn, built_in};
use store::{Memory, Remember, Scores, Settings, kept};
pub use theme::SIZE;
pub use verify::verify;
use wirework::input::taps;
use wirework::prelude::*;
use wirework_host::Frame;
use wirework_host::ranking::Ranking;

/// The bytes of pictures, charts and music that stay loaded after the player has moved on.
const CACHE: usize = 96 << 20;

/// The seconds for which a remark is shown.
const REMARK: f64 = 6.0;

/// The whole game. What a screen wishes for in one step is granted from the next.
pub fn game(places: Places) -> Wire![Keys => Frame] {
    ranked_game(places, &Ranking::default())
}

/// The same, with an online ranking if that has a server.
pub fn ranked_game(places: Places, ranking: &Ranking) -> Wire![Keys => Frame; use<>] {
    let (places, server) = (Arc::new(places), ranking.wire("wirework-rhythm"));
    wire!(|input: Keys| {
        // They are first in the text, so that they get the first seeds.
        let screens = part!(screens());
        let wishes = state!(Wishes::default());
        let wished = std::mem::take(wishes);
        let display = step!(display(), input.clone().map_actions(keys::named))?;
        let tap = step!(taps(), input.clone());
        let input = with_buttons(input, &wished.buttons, tap);
        let keys = input.clone().map_actions(keys::named);
        let list = step!(songs::list(places.songs.clone()), keys.clone())?;

        let replies = || keys.replies().clone();
        let loaded = match wished.load {
            Some(load) => {
                let task = step!(
                    cached(CACHE, songs::Loaded::weight),
                    (load.clone(), replies())
                )?;
                Some((load, task))
            }
            None => None,
        };
        let settings = step!(
            kept::<Settings>(places.settings.clone()),
            (wished.setting, replies())
        )?;
        let scores = step!(
            kept::<Scores>(places.scores.clone()),
            (wished.score, replies())
        )?;
        let remembered = state!(Arc::<Memory>::default());
        let learnt = keys::typed_by(&keys)
            .filter(|(key, mark)| remembered.mark(*key) != Some(*mark))
            .map(|(key, mark)| Remember::KeyMark(key, mark));
        let memory = step!(
            kept::<Memory>(places.scores.with_file_name("memory.json")),
            (wished.remember.or(learnt), replies())
        )?;
        *remembered = memory.value.clone();
        // A remark is not carried on to another screen.
        let said = wished.remark.map(|remark| Some(Arc::from(remark)));
        let said = said.or(wished.next.as_ref().map(|_| None));
        let remark = step!(identity().filter_map(|new| new).hold_for(REMARK), said).flatten();
        let loading = loaded
            .as_ref()
            .and_then(|(_, task)| task.request().cloned());
        let standing = step!(server, (wished.ranking, replies()));
        let mut requests = vec![settings.request, scores.request, memory.request, loading];
        requests.extend(
            standing
                .iter()
                .flat_map(|standing| standing.requests.iter().cloned().map(Some)),
        );

        let context = Context {
            input,
            keys,
            display,
            list,
            notices: [remark, settings.notice, scores.notice, memory.notice],
            settings: settings.value,
            scores: scores.value,
            memory: memory.value,
            places: places.clone(),
            loaded,
            standing,
        };
        let mut view = step!(screens, (context, wished.next))?;
        *wishes = view.wishes;
        for request in &requests {
            view.frame.request(request.as_ref());
        }
        Some(view.frame)
    })
}
