//! The list of songs.

use std::sync::Arc;

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;

use super::ranking::arrivals;
use super::view::{Screen, View};
use crate::keys::struck;
use crate::look;
use crate::model::{Context, Cursor, Pick, Style};
use crate::songs::{Load, Loaded};
use crate::store::{Dial, Setting};

/// A song is loaded only once the cursor has rested on it for so long.
const REST: f64 = 0.15;
const PREVIEW: f64 = 20.0;

pub fn select() -> Wire![Context => View] {
    wire!(|context: Context| {
        let cursor = step!(scan(Cursor::default(), Cursor::moved), context.clone())?;
        let (pick, mut view) = (cursor.pick(&context), View::new());
        let load = step!(rested(), pick.as_ref().map(|pick| context.load_of(pick)));
        let (loaded, failure) = match load.as_ref().and_then(|load| context.result_of(load)) {
            Some(Ok(loaded)) => (Some(loaded), None),
            other => (None, other.and_then(Result::err)),
        };
        look::backdrop(&mut view.frame, loaded.as_deref());
        if let Some((pick, loaded)) = pick.as_ref().zip(loaded.as_ref()) {
            view.wishes.ranking = pick.board(loaded);
        }
        look::song_list(&mut view.frame, &context, &cursor);
        if let Some(standing) = context.standing.as_ref().filter(|_| loaded.is_some()) {
            look::small_board(
                &mut view.frame,
                standing,
                vec2(504.0, 358.0),
                "Online   F7 watch or race",
            );
        }
        let about_song = loaded
            .iter()
            .flat_map(|loaded| loaded.notices.iter().cloned().chain(loaded.warning()))
            .chain(failure.map(|error| error.to_string()));
        look::notices(
            &mut view.frame,
            look::about_folder(&context)
                .into_iter()
                .chain(context.troubles())
                .chain(about_song),
        );

        if let Some((music, transport, fade)) = step!(preview(), loaded) {
            view.frame.play_music(
                &music,
                transport,
                fade * context.settings.share(Dial::MusicPercent),
            );
        }
        if context.nudge != Default::default() {
            view.frame.play(context.cue("move"));
        }
        view.frame.request(context.list.request.as_ref());
        view.wishes.load = load;
        view.wishes.next = context.keys.pressed(Key::F1).then_some(Screen::Settings(0));
        view.wishes.next = step!(arrivals(), context.clone()).or(view.wishes.next);
        pick.inspect(|pick| obey(&context, pick, &mut view));
        Some(view)
    })
}

fn obey(context: &Context, pick: &Pick, view: &mut View) {
    let offset = |by| {
        Some(Setting::SongOffset(
            pick.entry.key(),
            context.settings.song_offset_ms(&pick.entry.key()) + by,
        ))
    };
    let best = context
        .scores
        .best_of(&pick.chart.digests)
        .map(|best| Style::Stored(best.replay_path(&context.places.scores)));
    for key in struck(&context.keys) {
        match key {
            Key::Enter => view.wishes.next = Some(Screen::Play(pick.clone(), Style::Live)),
            Key::F2 => view.wishes.next = Some(Screen::Practice(pick.clone())),
            Key::F3 => {
                view.wishes.next = best.clone().map(|style| Screen::Play(pick.clone(), style))
            }
            Key::F4 => view.wishes.next = Some(Screen::Play(pick.clone(), Style::Auto)),
            Key::F5 => view.wishes.setting = offset(-5),
            Key::F6 => view.wishes.setting = offset(5),
            Key::F7 if context.standing.is_some() => {
                view.wishes.next = Some(Screen::Ranking(pick.clone()))
            }
            _ => {}
        }
    }
}

/// Passes a load on once it has stayed the same for a moment. Until then none is wanted, which
/// cancels the last.
fn rested() -> Wire![Option<Load> => Load] {
    never()
        .switch_on(changed(), after(REST))
        .filter_map(|load| load)
}

/// Plays a part of each song that is loaded, over and over.
fn preview() -> Wire![Option<Arc<Loaded>> => (Music, Transport, f32)] {
    let music = on(|loaded: &Option<Arc<Loaded>>| {
        let Loaded { song, music, .. } = &**loaded.as_ref()?;
        Some((music.clone()?, song.preview.unwrap_or_default()))
    });
    let fade = Tween::from(0.0)
        .to(1.0, 0.5, Ease::Linear)
        .wait(PREVIEW)
        .to(0.0, 1.5, Ease::Linear);
    let part = multicast((
        identity().filter_map(|music| music),
        random(Random::bits) >> keep(),
        fade.play(),
    ));
    music
        >> never()
            .switch_on(changed(), part.forever())
            .map(|((music, from), take, fade)| (music, Transport::new(take, from), fade))
}
