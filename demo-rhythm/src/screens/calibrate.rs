//! Finding an offset from taps.

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_rhythm::prelude::*;
use wirework_synth::prelude::*;

use super::settings;
use super::view::View;
use crate::keys::can_bind;
use crate::look;
use crate::model::{Context, Sense};
use crate::store::{Dial, Setting};

/// Slow enough to tell early from late up to 300 ms.
const BPM: Bpm = Bpm::new(100.0).unwrap();

pub fn calibrate(sense: Sense) -> Wire![Context => View] {
    let click = (sine(1500.0) >> half_life(0.008)) * 0.7;
    let clicks = Music::new(Sound::new((click >> lasting(60.0 / BPM.get())).forever()));
    // Each key is the same button, and so no ruleset's rules come into it.
    let taps = on(|context: &Context| {
        Controls::<Lanes>::new(&context.keys, |key| can_bind(key).then_some(0))
    });
    let begun = once()
        .map(|controls: Controls<_>| controls.with(Order::Calibrate(BPM)))
        .then(identity());

    (taps >> begun >> stage())
        .with_input()
        .map(move |(context, stage): (Context, _)| {
            let (found, mut view) = (stage.calibration.unwrap_or_default(), View::new());
            look::calibration(
                &mut view.frame,
                sense,
                stage.heard.time.as_secs() * BPM.get() / 60.0,
                &found,
            );
            look::notices(&mut view.frame, context.troubles());
            if let (Sense::Hearing, Some(transport)) = (sense, stage.transport) {
                view.frame.play_music(&clicks, transport, 1.0);
            }
            let dial = if sense == Sense::Hearing {
                Dial::AudioOffsetMs
            } else {
                Dial::PictureOffsetMs
            };
            let accepted = found.offset.filter(|_| context.keys.pressed(Key::Enter));
            view.wishes.setting = accepted
                .map(|offset| Setting::Dial(dial, (offset.as_secs() * 1000.0).round() as i32));
            view.wishes.next = (accepted.is_some() || context.keys.pressed(Key::Escape))
                .then(|| settings::at(Some(dial)));
            view
        })
}
