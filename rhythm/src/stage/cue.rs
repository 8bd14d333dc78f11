//! Moves each step, and its presses, from the game's time to the song's.

use wirework::music::Transport;
use wirework::prelude::*;

use crate::ramps::ratio;
use crate::units::TICK;
use crate::{Heard, Moment, Press, Presses};

/// Where the music is on a step.
#[derive(Clone, Copy)]
pub struct Timing {
    pub transport: Transport,
    pub heard: Heard,
    /// How late the player hears it.
    pub offset: Time,
    pub sought: bool,
}

/// A step, in song time with the player's offset.
#[derive(Clone, Default)]
pub struct Cue {
    before: Time,
    pub now: Time,
    pub sought: bool,
    pub is_paused: bool,
    /// False in a pause, and at a rate of zero.
    is_moving: bool,
    /// The buttons that were down as the step began, as bits.
    was_down: u32,
    presses: Presses,
}

impl Cue {
    /// A step in which nothing happens.
    pub fn still(now: Time) -> Self {
        Self {
            before: now,
            now,
            ..Self::default()
        }
    }
}

/// It takes presses that are timed from the start of the step.
pub fn cues() -> Wire![(Timing, Presses) => Cue] {
    wire!(|dt, (timing, keys): (Timing, Presses)| {
        let (reached, down) = (state!(None::<Time>), state!(0));
        let Timing {
            transport,
            heard,
            offset,
            sought,
        } = timing;
        if sought {
            *reached = None;
        }

        // The offset does not shrink in a pause, so that the notes stay where they are.
        let speed = transport.with_paused(false).speed();
        let delayed = Heard { speed, ..heard }.delayed(offset).time;
        let now = reached.map_or(delayed, |reached| reached.max(delayed));
        let before = reached.replace(now).unwrap_or(now);

        let speed = transport.speed();
        let mut cue = Cue {
            before,
            now,
            sought,
            is_paused: transport.paused,
            is_moving: speed > 0.0,
            was_down: *down,
            presses: Presses::new(),
        };
        for key in keys {
            *down = key.applied_to(*down);
            // The game's clock may be a little fast or slow. Any greater difference is a jump or a wait.
            let pace = ratio(now - before, dt.max(TICK)).clamp(0.95 * speed, 1.05 * speed);
            let earliest = cue.presses.last().map_or(before, |last| last.time);
            let time = (now - (dt - key.time).scaled(pace)).clamp(earliest, now);
            cue.presses.push(Press { time, ..key });
        }
        Some(cue)
    })
}

/// The player's presses. What the keys did in a pause counts at its end.
///
/// `told` is the buttons that the listener takes to be down at first. By default, those that are.
pub fn keyboard(told: Option<u32>) -> Wire![Cue => Moment] {
    scan_mut(told, |told, cue: Cue| {
        let told = told.get_or_insert(cue.was_down);
        let mut moment = Moment::at(cue.now);
        if cue.is_moving {
            let mut untold = cue.was_down ^ *told;
            while untold != 0 {
                let button = untold.trailing_zeros() as u8;
                untold ^= Press::bit(button);
                moment.presses.push(Press {
                    time: cue.before,
                    button,
                    down: cue.was_down & Press::bit(button) != 0,
                });
            }
            moment.presses.extend(cue.presses);
        }
        *told = moment
            .presses
            .iter()
            .fold(*told, |down, press| press.applied_to(down));
        moment
    })
}
