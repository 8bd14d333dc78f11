//! The thread that waits for gamepads.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use gilrs::{Axis, Button, Gamepad, GilrsBuilder};
use wirework::glam::vec2;

use super::events::Message;
use super::warn;
use crate::{DeviceReport, PadReading};

/// In the order of `Pad`. gilrs calls a bumper the first trigger.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

/// Reports each pad whenever it changes, until nobody listens.
pub fn watch(messages: Sender<Message>) {
    thread::spawn(move || {
        // Its filters would add a dead zone of their own.
        let mut gilrs = match GilrsBuilder::new().with_default_filters(false).build() {
            Ok(gilrs) => gilrs,
            Err(error) => return warn(format_args!("playing without gamepads: {error}")),
        };
        let tell = |pad: Gamepad| {
            let report =
                DeviceReport::Pad(pad.id().into(), pad.is_connected().then(|| reading(&pad)));
            messages
                .send(Message::Input(Instant::now(), report))
                .is_ok()
        };
        // Those that are there from the start have no event, and the focus may have come back.
        while gilrs.gamepads().all(|(_, pad)| tell(pad)) {
            while let Some(event) = gilrs.next_event_blocking(Some(Duration::from_millis(250))) {
                tell(gilrs.gamepad(event.id));
            }
        }
    });
}

fn reading(pad: &Gamepad) -> PadReading {
    let stick = |right, up| vec2(pad.value(right), -pad.value(up));
    PadReading {
        buttons: BUTTONS.map(|button| pad.button_data(button).map_or(0.0, |data| data.value())),
        left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
        right_stick: stick(Axis::RightStickX, Axis::RightStickY),
        cross: stick(Axis::DPadX, Axis::DPadY),
    }
}
