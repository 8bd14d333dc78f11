//! From what devices report to the events that a game's input is made of.

mod fingers;
mod pads;

pub use pads::PadReading;
use wirework::glam::Vec2;
use wirework::input::{Device, Raw, TouchPhase};

use self::fingers::Fingers;
use self::pads::Pads;
use crate::Button;

/// What a platform says of a device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DeviceReport {
    /// Something from the keyboard or the mouse, or the loss of focus.
    Raw(Raw<Button>),
    /// The window has the focus again.
    FocusGained,
    /// The finger with this id came, moved or went.
    Touch(u64, TouchPhase, Vec2),
    /// How the pad with this id stands, or that it is gone.
    Pad(usize, Option<PadReading>),
}

/// The window's handling of pads and touch, for a loop of your own. It touches no device.
///
/// ```
/// # use {wirework::input::Raw, wirework_host::*};
/// let mut reading = PadReading::default();
/// reading.left_stick.x = 0.9;
/// let events = Devices::new(0.2).take(DeviceReport::Pad(7, Some(reading)));
/// assert!(events.contains(&Raw::Plugged(0)) && events.contains(&Raw::Down(Pad::LeftStickRight.of(0))));
/// ```
#[derive(Clone, Debug)]
pub struct Devices {
    pads: Pads,
    fingers: Fingers,
    last_used: Device,
}

impl Devices {
    /// The share of a stick's travel that counts for nothing, unless a game says otherwise.
    pub const DEAD_ZONE: f32 = 0.2;

    /// No pads and no fingers, with this dead zone.
    pub fn new(dead_zone: f32) -> Self {
        Self {
            pads: Pads::new(dead_zone),
            fingers: Fingers::default(),
            last_used: Device::Keyboard,
        }
    }

    /// The events that a report makes.
    pub fn take(&mut self, report: DeviceReport) -> Vec<Raw<Button>> {
        let mut events = Vec::new();
        let device = match report {
            DeviceReport::Raw(raw) => {
                events.push(raw);
                self.fingers.follow_mouse(raw, &mut events);
                if raw == Raw::FocusLost {
                    self.pads.set_focus(false);
                }
                Device::Keyboard
            }
            DeviceReport::FocusGained => {
                self.pads.set_focus(true);
                return events;
            }
            DeviceReport::Touch(id, phase, at) => {
                self.fingers.touch(id, phase, at, &mut events);
                Device::Touch
            }
            DeviceReport::Pad(id, reading) => {
                self.pads.read(id, reading, &mut events);
                Device::Pad
            }
        };
        if device != self.last_used && events.iter().any(|event| matches!(event, Raw::Down(_))) {
            self.last_used = device;
            events.insert(0, Raw::Using(device));
        }
        events
    }
}
