//! The list of songs.

use std::sync::Arc;

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;

use super::{Context, Pick, Screen, Style, View};
use crate::keys::struck;
use crate::look;
use crate::songs::{Entry, Load, Loaded};
use crate::store::{Dial, Setting};

/// A song is loaded only once the cursor has rested on it for so long.
const REST: f64 = 0.15;
const PREVIEW: f64 = 20.0;

/// Where the player is in the list.
#[derive(Clone, Default)]
pub struct Cursor {
    pub query: String,
    /// The songs that match it, by their places in the list; and how many have been tested.
    pub matches: Arc<Vec<usize>>,
    tested: usize,
    pub row: usize,
    /// The chart, which stays the same from song to song where it can.
    column: usize,
}

impl Cursor {
    fn moved(mut self, context: Context) -> Self {
        let (entries, before) = (&context.list.entries, self.query.clone());
        for letter in context.keys.text() {
            match letter {
                '\u{8}' => _ = self.query.pop(),
                _ if !letter.is_control() && self.query.chars().count() < 32 => {
                    self.query.push(letter)
                }
                _ => {}
            }
        }
        if context.keys.pressed("Escape") {
            self.query.clear();
        }
        let chosen = self.matches.get(self.row).copied();
        if self.query != before {
            (self.matches, self.tested) = Default::default();
        }
        if self.tested < entries.len() {
            let query = self.query.to_lowercase();
            let is_match = |place: &usize| {
                query
                    .split_whitespace()
                    .all(|word| entries[*place].words.contains(word))
            };
            Arc::make_mut(&mut self.matches).extend((self.tested..entries.len()).filter(is_match));
            self.tested = entries.len();
            self.row = chosen
                .and_then(|chosen| self.matches.binary_search(&chosen).ok())
                .unwrap_or(0);
        }
        self.row = (self.row as i32 + context.nudge.y).rem_euclid(self.matches.len().max(1) as i32)
            as usize;
        if let Some(entry) = self.entry(&context).filter(|_| context.nudge.x != 0) {
            self.column = (self.column(entry) as i32 + context.nudge.x)
                .rem_euclid(entry.charts.len() as i32) as usize;
        }
        self
    }

    pub fn entry<'c>(&self, context: &'c Context) -> Option<&'c Arc<Entry>> {
        context.list.entries.get(*self.matches.get(self.row)?)
    }

    pub fn column(&self, entry: &Entry) -> usize {
        self.column.min(entry.charts.len() - 1)
    }

    fn pick(&self, context: &Context) -> Option<Pick> {
        self.entry(context).map(|entry| Pick {
            entry: entry.clone(),
            chart: entry.charts[self.column(entry)].clone(),
        })
    }
}

pub fn select() -> Wire![Context => View] {
    let parts = (scan(Cursor::default(), Cursor::moved), rested(), preview());
    circuit(
        parts,
        (),
        |(cursor, rested, preview), (), dt, context: Context| {
            let cursor = cursor.step(dt, context.clone())?;
            let (pick, mut view) = (cursor.pick(&context), View::new());
            let load = rested.step(dt, pick.as_ref().map(|pick| context.load_of(pick)));
            let (loaded, failure) = match load.as_ref().and_then(|load| context.result_of(load)) {
                Some(Ok(loaded)) => (Some(loaded), None),
                other => (None, other.and_then(Result::err)),
            };
            look::backdrop(&mut view.frame, loaded.as_deref());
            look::song_list(&mut view.frame, &context, &cursor);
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

            if let Some((music, transport, fade)) = preview.step(dt, loaded) {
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
            view.wishes.next = context.keys.pressed("F1").then_some(Screen::Settings(0));
            pick.inspect(|pick| obey(&context, pick, &mut view));
            Some(view)
        },
    )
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
            "Enter" => view.wishes.next = Some(Screen::Play(pick.clone(), Style::Live)),
            "F2" => view.wishes.next = Some(Screen::Practice(pick.clone())),
            "F3" => view.wishes.next = best.clone().map(|style| Screen::Play(pick.clone(), style)),
            "F4" => view.wishes.next = Some(Screen::Play(pick.clone(), Style::Auto)),
            "F5" => view.wishes.setting = offset(-5),
            "F6" => view.wishes.setting = offset(5),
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
