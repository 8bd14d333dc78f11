//! Numbers the fingers. The first one down is also the mouse, and the mouse is also a finger.

use wirework::glam::Vec2;
use wirework::input::{Raw, Touch, TouchPhase};

use crate::{Button, MouseButton};

const LEFT: Button = Button::Mouse(MouseButton::Left);

#[derive(Clone, Debug, Default)]
pub struct Fingers {
    /// The platform's id for each finger's number.
    down: [Option<u64>; 10],
    /// The finger that stands for the mouse.
    pointing: Option<u64>,
    mouse_at: Vec2,
    mouse_is_down: bool,
}

impl Fingers {
    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2, events: &mut Vec<Raw<Button>>) {
        let place_of = |wanted| self.down.iter().position(|down| *down == wanted);
        let free = place_of(None).filter(|_| phase == TouchPhase::Began);
        let Some(finger) = place_of(Some(id)).or(free) else {
            return;
        };
        if self.down.iter().all(Option::is_none) {
            self.pointing = Some(id);
        }
        let stays = matches!(phase, TouchPhase::Began | TouchPhase::Held);
        self.down[finger] = stays.then_some(id);
        if self.pointing == Some(id) {
            events.push(Raw::Moved(at));
            events.extend((phase == TouchPhase::Began).then_some(Raw::Down(LEFT)));
            events.extend(self.pointing.take_if(|_| !stays).map(|_| Raw::Up(LEFT)));
        }
        events.push(Raw::Touched(Touch {
            finger: finger as u8,
            at,
            phase,
        }));
    }

    pub fn follow_mouse(&mut self, event: Raw<Button>, events: &mut Vec<Raw<Button>>) {
        if let Raw::Moved(to) = event {
            self.mouse_at = to;
        }
        let phase = match (event, self.mouse_is_down) {
            (Raw::Down(LEFT), false) => TouchPhase::Began,
            (Raw::Moved(_), true) => TouchPhase::Held,
            (Raw::Up(LEFT), true) => TouchPhase::Ended,
            (Raw::FocusLost, _) => {
                return *self = Self {
                    mouse_at: self.mouse_at,
                    ..Self::default()
                };
            }
            _ => return,
        };
        self.mouse_is_down = phase != TouchPhase::Ended;
        events.push(Raw::Touched(Touch {
            finger: Touch::MOUSE,
            at: self.mouse_at,
            phase,
        }));
    }
}
