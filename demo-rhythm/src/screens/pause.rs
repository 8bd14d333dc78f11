//! A play's pause, and its menu.

use wirework::input::Device;
use wirework::menu::{Rows, scrolling};
use wirework::prelude::*;
use wirework_host::{Key, Pad};

use super::view::View;
use crate::look;
use crate::model::{Context, Hint, Pause, PauseWish, Take, pause, sound_lost};

const CHOICES: [&str; 3] = ["Go on", "Start again", "Leave"];
const SOUND_LOST: &str = "The sound device stopped, so the song is paused. No note is lost.";

const PAUSE: Hint = Hint::new(Key::Escape, Pad::Start, "pause");
const RETRY: Hint = Hint::new(Key::Backspace, Pad::Select, "retry");
const SEEKS: [Hint; 2] = [
    Hint::new(Key::ArrowLeft, Pad::LeftBumper, "back 5 s"),
    Hint::new(Key::ArrowRight, Pad::RightBumper, "on 5 s"),
];

/// How the pause stands, and what the player asks for.
pub struct Interruption {
    pub pause: Pause,
    pub retries: bool,
    pub leaves: bool,
    rows: Rows,
    why: Option<&'static str>,
}

/// Escape, turning to another window, or losing the sound device pauses.
pub fn interruption() -> Wire![Context => Interruption] {
    wire!(|context: Context| {
        let (keys, was_paused, why) = (&context.keys, state!(false), state!(None));
        let listing = look::pause_listing(context.display, CHOICES.len());
        let menu = match *was_paused {
            true => (context.nav(), listing),
            false => (Input::default(), listing.with_focus(0)),
        };
        let rows = step!(scrolling(), menu)?;
        let chosen = rows.focused()?.chosen.then_some(rows.focus);

        let is_lost = step!(sound_lost(), keys.playhead().cloned()).is_some();
        let wish = PauseWish {
            stop: keys.pressed(PAUSE.key) || keys.lost_focus() || is_lost,
            go_on: keys.pressed(PAUSE.key) || chosen == Some(0),
        };
        let pause = step!(pause(), wish)?;
        *was_paused = pause == Pause::Paused;
        *why = why
            .or(is_lost.then_some(SOUND_LOST))
            .filter(|_| *was_paused);
        Some(Interruption {
            pause,
            retries: keys.pressed(RETRY.key) || chosen == Some(1),
            leaves: (*was_paused && keys.pressed(Key::KeyQ)) || chosen == Some(2),
            rows,
            why: *why,
        })
    })
}

impl Interruption {
    /// Draws the play's buttons, and over the play any pause.
    pub fn show(&self, view: &mut View, context: &Context, take: &Take) {
        let display = context.display;
        if self.pause == Pause::Paused {
            look::paused(&mut view.frame, display, &self.rows, &CHOICES, self.why);
            let go_on = Hint {
                label: "go on",
                ..PAUSE
            };
            // A finger needs only the rows.
            let hints: &[_] = match display.device {
                Device::Touch => &[],
                _ => &[Hint::enter("choose"), go_on],
            };
            return view.offer(context, hints, Vec::new());
        }
        let hints: &[_] = match take.is_watched() {
            true => &[PAUSE, SEEKS[0], SEEKS[1]],
            false => &[PAUSE, RETRY],
        };
        view.show(context, look::play_buttons(display, take, hints));
        if let Pause::Counting(count) = self.pause {
            look::count_in(&mut view.frame, display, count);
        }
    }
}
