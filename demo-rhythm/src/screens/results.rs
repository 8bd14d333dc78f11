use std::sync::Arc;

use wirework::prelude::*;
use wirework_rhythm::{Recording, Tally};

use super::{Context, Screen, Style, Take, View, leaves};
use crate::effects::Offsets;
use crate::keys::{Layout, struck};
use crate::look;
use crate::store::Setting;

/// Fewer hits than this say little about the offset.
const ENOUGH: u32 = 10;

/// How a play went.
pub struct Results {
    pub take: Arc<Take>,
    pub tally: Tally,
    pub offsets: Offsets,
    /// Its replay, if it was for a score; and the best result before it.
    pub recording: Option<Arc<Recording>>,
    pub beaten: Option<Tally>,
}

impl Results {
    /// The song's offset that would have centred the hits, in milliseconds.
    pub fn suggested_offset(&self) -> Option<i32> {
        let (take, counts) = (&self.take, self.tally.counts);
        let is_timed = take.pick.chart.layout != Layout::Catch
            && !take.is_watched()
            && counts.perfect + counts.great + counts.good >= ENOUGH;
        is_timed.then(|| {
            take.settings.song_offset_ms(&take.pick.entry.key())
                + (self.tally.mean_offset().as_secs() * 1000.0).round() as i32
        })
    }
}

pub fn results(results: Arc<Results>) -> Wire![Context => View] {
    let counted_up = Tween::from(0.0)
        .to(1.0, 0.8, Ease::Out(Curve::Cubic))
        .play()
        .hold_last();
    let shown = multicast((identity(), counted_up)).map(move |(context, share): (Context, f64)| {
        let (Take { pick, style, .. }, mut view) = (&*results.take, View::new());
        for key in struck(&context.keys) {
            match key {
                "Backspace" => view.wishes.next = Some(Screen::Play(pick.clone(), style.clone())),
                "F3" => {
                    view.wishes.next = results
                        .recording
                        .clone()
                        .map(|recording| Screen::Play(pick.clone(), Style::Replay(recording)))
                }
                "F5" => {
                    view.wishes.setting = results
                        .suggested_offset()
                        .map(|offset| Setting::SongOffset(pick.entry.key(), offset))
                }
                _ => {}
            }
        }
        look::results(
            &mut view.frame,
            &results,
            share,
            context.settings.song_offset_ms(&pick.entry.key()),
        );
        look::notices(&mut view.frame, context.troubles());
        view
    });
    until(leaves) >> shown
}
