//! Finding an offset from taps.

use wirework::Rect;
use wirework::input::{Control, on_screen};
use wirework::prelude::*;
use wirework_host::Pad;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;
use wirework_synth::prelude::*;

use super::settings;
use super::view::{Screen, View};
use crate::keys::{self, can_bind};
use crate::model::{Context, Display, Hint, Sense};
use crate::store::{Dial, Setting};
use crate::{look, pad};

/// Slow enough to tell early from late up to 300 ms.
const BPM: Bpm = Bpm::new(100.0).unwrap();

/// A pad's A is for tapping.
const ACCEPT: Hint = Hint::new(Key::Enter, Pad::Start, "use this offset");
const AGAIN: Hint = Hint::new(Key::Backspace, Pad::North, "start again");

pub fn calibrate(sense: Sense) -> Wire![Context => View] {
    let click = (sine(1500.0) >> half_life(0.008)) * 0.7;
    let clicks = Music::new(Sound::new((click >> lasting(60.0 / BPM.get())).forever()));
    let dial = match sense {
        Sense::Hearing => Dial::AudioOffsetMs,
        Sense::Sight => Dial::PictureOffsetMs,
    };
    wire!(|context: Context| {
        let taps = context
            .input
            .clone()
            .map_actions(|action| is_tap(action).then_some(0));
        let taps = step!(on_screen(), ([whole_screen(context.display)], taps))?;
        let begin = step!(once() >> constant(Order::Calibrate(BPM)), ());
        // No ruleset's rules come into it.
        let stage = step!(stage(), Controls::<Lanes>::new(&taps, Some).with_all(begin))?;

        let (found, mut view) = (stage.calibration.unwrap_or_default(), View::new(&context));
        let (beat, volume) = (
            stage.heard.time.as_secs() * BPM.get() / 60.0,
            context.settings.share(Dial::MusicPercent),
        );
        look::calibration(&mut view.frame, context.display, sense, beat, &found);
        if let (Sense::Hearing, Some(transport)) = (sense, stage.transport) {
            view.frame.play_music(&clicks, transport, volume);
        }
        let is_mute = sense == Sense::Hearing && volume == 0.0;
        let mute = is_mute.then(|| "The music volume is 0%, so the click is silent.".into());
        let hints = [ACCEPT, AGAIN, Hint::BACK];
        view.offer(
            &context,
            &hints[usize::from(found.offset.is_none())..],
            Vec::from_iter(mute),
        );

        let accepted = found.offset.filter(|_| context.keys.pressed(ACCEPT.key));
        view.wishes.setting =
            accepted.map(|offset| Setting::Dial(dial, (offset.as_secs() * 1000.0).round() as i32));
        if accepted.is_some() || context.keys.pressed(Key::Escape) {
            view.wishes.next = Some(settings::at(Some(dial)));
        } else if context.keys.pressed(AGAIN.key) {
            view.wishes.next = Some(Screen::Calibrate(sense));
        } else if context.keys.pressed(ACCEPT.key) {
            view.wishes.remark = Some("There is no offset yet. Keep tapping.".into());
        }
        Some(view)
    })
}

fn is_tap(action: &str) -> bool {
    let is_free = |button| {
        ![ACCEPT, AGAIN, Hint::BACK]
            .iter()
            .any(|hint| hint.pad == button)
    };
    keys::named(action).is_some_and(can_bind) || pad::named(action).is_some_and(is_free)
}

fn whole_screen(display: Display) -> Control<u8> {
    let area = Rect::new(Vec2::ZERO, vec2(display.size.x, display.bar().min.y - 8.0));
    Control::new(area, "", 0)
}
