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
mod places;
mod screens;
mod songs;
pub mod store;
mod theme;
mod verify;

use std::sync::Arc;

pub use board::board_of;
use keys::KeyInput;
pub use keys::{KEY_NAMES, Keys};
pub use look::sounds;
use model::Context;
pub use places::Places;
use screens::{Wishes, screens};
pub use songs::{BuiltIn, built_in};
use store::{Scores, Settings, kept};
pub use theme::SIZE;
pub use verify::verify;
use wirework::prelude::*;
use wirework_host::Frame;
use wirework_host::ranking::Ranking;

/// The bytes of pictures, charts and music that stay loaded after the player has moved on.
const CACHE: usize = 96 << 20;

/// The whole game. What a screen wishes for in one step is granted from the next.
pub fn game(places: Places) -> Wire![Keys => Frame] {
    ranked_game(places, &Ranking::default())
}

/// The same, with an online ranking if that has a server.
pub fn ranked_game(places: Places, ranking: &Ranking) -> Wire![Keys => Frame; use<>] {
    let (places, server) = (Arc::new(places), ranking.wire("wirework-rhythm"));
    let game = wire!(|keys: KeyInput| {
        // They are first in the text, so that they get the first seeds.
        let screens = part!(screens());
        let wishes = state!(Wishes::default());
        let wished = std::mem::take(wishes);
        let nudge = step!(keys::nudges(), keys.clone())?;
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
        let loading = loaded
            .as_ref()
            .and_then(|(_, task)| task.request().cloned());
        let standing = step!(server, (wished.ranking, replies()));
        let mut requests = vec![settings.request, scores.request, loading];
        requests.extend(
            standing
                .iter()
                .flat_map(|standing| standing.requests.iter().cloned().map(Some)),
        );

        let context = Context {
            keys,
            nudge,
            list,
            notices: [settings.notice, scores.notice],
            settings: settings.value,
            scores: scores.value,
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
    });
    identity().map(|keys: Keys| keys.map_actions(keys::named)) >> game
}
