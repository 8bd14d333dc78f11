use std::sync::Arc;

use wirework::prelude::*;
use wirework_host::Key;

use super::view::{Screen, View};
use crate::keys::struck;
use crate::look;
use crate::model::{Context, Results, Style, Take, leaves};
use crate::store::Setting;

pub fn results(results: Arc<Results>) -> Wire![Context => View] {
    let counted_up = Tween::from(0.0)
        .to(1.0, 0.8, Ease::Out(Curve::Cubic))
        .play()
        .hold_last();
    let shown = counted_up
        .with_input()
        .map(move |(context, share): (Context, f64)| {
            let (Take { pick, style, .. }, mut view) = (&*results.take, View::new());
            for key in struck(&context.keys) {
                match key {
                    Key::Backspace => {
                        view.wishes.next = Some(Screen::Play(pick.clone(), style.clone()))
                    }
                    Key::F3 => {
                        view.wishes.next = results
                            .recording
                            .clone()
                            .map(|recording| Screen::Play(pick.clone(), Style::Replay(recording)))
                    }
                    Key::F5 => {
                        view.wishes.setting = results
                            .suggested_offset()
                            .map(|offset| Setting::SongOffset(pick.entry.key(), offset))
                    }
                    _ => {}
                }
            }
            view.wishes.ranking = pick.board(&results.take.loaded);
            look::results(
                &mut view.frame,
                &results,
                context.standing.as_ref(),
                share,
                context.settings.song_offset_ms(&pick.entry.key()),
            );
            look::notices(&mut view.frame, context.troubles());
            view
        });
    until(leaves) >> shown
}
