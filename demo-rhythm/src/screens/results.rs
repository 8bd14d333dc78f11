use std::sync::Arc;

use wirework::prelude::*;
use wirework_host::{Key, Pad};

use super::view::{Screen, View};
use crate::keys::struck;
use crate::look;
use crate::model::{Context, Hint, Results, Style, Take, leaves};
use crate::places::IN_BROWSER;
use crate::store::Settings;

const AGAIN: Hint = Hint::new(Key::Backspace, Pad::North, "again");
const WATCH: Hint = Hint::new(Key::F3, Pad::West, "replay");
/// F5 would reload a page.
const USE_OFFSET: Hint = Hint::new(
    if IN_BROWSER { Key::F2 } else { Key::F5 },
    Pad::Select,
    "use offset",
);

pub fn results(results: Arc<Results>) -> Wire![Context => View] {
    let counted_up = Tween::from(0.0)
        .to(1.0, 0.8, Ease::Out(Curve::Cubic))
        .play()
        .hold_last();
    let shown = wire!(|context: Context| {
        let (Take { pick, style, .. }, mut view) = (&*results.take, View::new(&context));
        let present = context.settings.song_offset_ms(pick.entry.offset_names());
        let better = results
            .suggested_offset()
            .filter(|offset| *offset != present);
        for key in struck(&context.keys) {
            if key == AGAIN.key {
                view.wishes.next = Some(Screen::Play(pick.clone(), style.clone()));
            } else if key == USE_OFFSET.key {
                view.wishes.setting =
                    better.map(|offset| Settings::song_offset(&pick.entry.key, offset));
            } else if let (true, Some(recording)) = (key == WATCH.key, &results.recording) {
                view.wishes.next =
                    Some(Screen::Play(pick.clone(), Style::Replay(recording.clone())));
            } else if key == WATCH.key {
                view.wishes.remark = Some("Only a play for a score makes a replay.".into());
            }
        }
        view.wishes.ranking = pick.board(&results.take.loaded);

        let advice = match (better, look::input_name(context.display, USE_OFFSET)) {
            (None, _) => " (in use)".into(),
            (_, Some(input)) => format!(" ({input} uses it)"),
            (_, None) => String::new(),
        };
        look::results(
            &mut view.frame,
            &context,
            &results,
            step!(counted_up, ())?,
            &advice,
        );
        let mut hints = vec![Hint::enter("back"), AGAIN];
        hints.extend(results.recording.as_ref().map(|_| WATCH));
        hints.extend(better.map(|_| USE_OFFSET));
        // An upright screen has no room for the board, which would say how the sending went.
        let sending = context
            .standing
            .as_ref()
            .filter(|_| context.display.is_upright());
        let sending = sending.and_then(|standing| standing.message.as_deref().map(String::from));
        view.offer(&context, &hints, Vec::from_iter(sending));
        Some(view)
    });
    until(leaves) >> shown
}
