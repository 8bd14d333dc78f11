//! The list of songs.

use std::sync::Arc;

use wirework::input::Device;
use wirework::menu::{Nav, Rows, repeating, scrolling};
use wirework::prelude::*;
use wirework_host::Pad;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;

use super::ranking::arrivals;
use super::replays::NONE_YET;
use super::view::{Screen, View};
use crate::keys::struck;
use crate::look;
use crate::model::{Context, Cursor, Hint, Pick, Style};
use crate::songs::{Load, Loaded};
use crate::store::{Dial, Remember};

/// A song is loaded only once the cursor has rested on it for so long.
const REST: f64 = 0.15;
const PREVIEW: f64 = 20.0;
/// The seconds for which the list tells of the player's folder. More still does afterwards.
const NEWS: f64 = 15.0;
/// How many songs the page keys move by.
const PAGE: i32 = 10;

const PLAY: Hint = Hint::enter("play");
const SETTINGS: Hint = Hint::new(Key::F1, Pad::Start, "settings");
const PRACTICE: Hint = Hint::new(Key::F2, Pad::West, "practice");
const BEST: Hint = Hint::new(Key::F3, Pad::LeftBumper, "best replay");
const AUTO: Hint = Hint::new(Key::F4, Pad::RightBumper, "autoplay");
const MORE: Hint = Hint::new(Key::F8, Pad::North, "more");

pub fn select() -> Wire![Context => View] {
    wire!(|context: Context| {
        let Browsed {
            cursor,
            songs,
            charts,
            has_moved,
        } = step!(browse(), context.clone())?;
        let (pick, mut view, display) =
            (cursor.pick(&context), View::new(&context), context.display);
        let load = step!(rested(), pick.as_ref().map(|pick| context.load_of(pick)));
        let (loaded, failure) = match load.as_ref().and_then(|load| context.result_of(load)) {
            Some(Ok(loaded)) => (Some(loaded), None),
            other => (None, other.and_then(Result::err)),
        };
        look::backdrop(&mut view.frame, display, loaded.as_deref());
        look::songs(&mut view.frame, &context, &cursor, &songs);
        if let Some(pick) = &pick {
            look::charts(&mut view.frame, &context, &pick.entry, &charts);
        }
        if let (Some(pick), Some(loaded), Some(standing)) = (&pick, &loaded, &context.standing) {
            view.wishes.ranking = pick.board(loaded);
            if !display.is_upright() {
                let title = match display.device {
                    Device::Keyboard => "Online   F7 watch or race",
                    _ => "Online   (watch or race under More)",
                };
                look::small_board(&mut view.frame, standing, vec2(504.0, 332.0), title);
            }
        }
        let is_news = step!(changed().hold_for(NEWS), context.list.problems.len()).is_some();
        let messages = loaded
            .iter()
            .flat_map(|loaded| loaded.notices.iter().cloned().chain(loaded.warning()))
            .chain(failure.map(|error| error.to_string()))
            .chain(context.settings.mistakes())
            .chain(look::about_folder(&context).filter(|_| is_news));
        let hints: &[_] = match display.is_upright() || display.device == Device::Touch {
            true => &[PLAY, MORE, SETTINGS],
            false => &[PLAY, SETTINGS, PRACTICE, BEST, AUTO, MORE],
        };
        view.offer(&context, hints, messages.collect());

        if let Some((music, transport, fade)) = step!(preview(), loaded) {
            view.frame.play_music(
                &music,
                transport,
                fade * context.settings.share(Dial::MusicPercent),
            );
        }
        if has_moved {
            view.frame.play(context.cue("move"));
        }
        view.frame.request(context.list.request.as_ref());
        view.wishes.load = load;
        view.wishes.remember = step!(restored(), context.clone());
        view.wishes.next = step!(arrivals(), context.clone());
        for key in struck(&context.keys) {
            obey(&context, key, pick.as_ref(), &mut view);
        }
        Some(view)
    })
}

struct Browsed {
    cursor: Cursor,
    songs: Rows,
    charts: Rows,
    has_moved: bool,
}

/// Up and down move through the songs, and left and right through the charts.
fn browse() -> Wire![Context => Browsed] {
    let sideways = |nav| match nav {
        Nav::Left => Some(Nav::Up),
        Nav::Right => Some(Nav::Down),
        _ => None,
    };
    wire!(|context: Context| {
        let cursor = state!(Cursor::default());
        cursor.search(&context);
        let (row, count) = (cursor.row, cursor.matches.len());
        let pages = step!(repeating(Key::PageUp, Key::PageDown), context.keys.clone())?;
        let paged = (row as i32 + PAGE * pages).rem_euclid(count.max(1) as i32) as usize;
        let listing = look::song_listing(&context, count).with_focus(paged);
        let songs = step!(scrolling(), (context.nav(), listing))?;
        cursor.row = songs.focus;

        let entry = cursor.entry(&context);
        let (column, count) =
            entry.map_or((0, 0), |entry| (cursor.column(entry), entry.charts.len()));
        let listing = look::chart_listing(&context, count).with_focus(column);
        let charts = step!(scrolling(), (context.nav().map_actions(sideways), listing))?;
        if charts.focus != column {
            cursor.column = charts.focus;
        }
        let has_moved = (songs.focus, charts.focus) != (row, column);
        Some(Browsed {
            cursor: cursor.clone(),
            songs,
            charts,
            has_moved,
        })
    })
}

fn obey(context: &Context, key: Key, pick: Option<&Pick>, View { wishes, .. }: &mut View) {
    let play = |pick: &Pick, style| Some(Screen::Play(pick.clone(), style));
    match (key, pick) {
        (Key::F1, _) => wishes.next = Some(Screen::Settings(0)),
        (Key::F8, _) => wishes.next = Some(Screen::More(pick.cloned())),
        (Key::Enter, Some(pick)) => wishes.next = play(pick, Style::Live),
        (Key::F2, Some(pick)) => wishes.next = Some(Screen::Practice(pick.clone())),
        (Key::F3, Some(pick)) => match context.scores.best_of(&pick.chart.digests) {
            Some(best) => {
                wishes.next = play(
                    pick,
                    Style::Stored(best.replay_path(&context.places.scores)),
                )
            }
            None => wishes.remark = Some(NONE_YET.into()),
        },
        (Key::F4, Some(pick)) => wishes.next = play(pick, Style::Auto),
        (Key::F5, Some(pick)) => wishes.setting = Some(context.moved_offset(pick, -1)),
        (Key::F6, Some(pick)) => wishes.setting = Some(context.moved_offset(pick, 1)),
        (Key::F7, _) if context.standing.is_none() => {
            wishes.remark = Some("No ranking server is set.".into())
        }
        (Key::F7, Some(pick)) => wishes.next = Some(Screen::Ranking(pick.clone())),
        _ => {}
    }
}

/// A song that is added comes back, even if one in its place was once removed.
fn restored() -> Wire![Context => Remember] {
    wire!(|context: Context| {
        let list = &context.list;
        let new = &list.added[std::mem::replace(state!(0), list.added.len())..];
        let keys = new.iter().map(|place| list.entries[*place].key.clone());
        let removed: Vec<_> = keys
            .filter(|key| context.memory.removed.contains(key))
            .collect();
        (!removed.is_empty()).then_some(Remember::Restored(removed))
    })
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
