//! Gives each pad a player, and turns its readings into presses.

use wirework::glam::Vec2;
use wirework::input::Raw;

use crate::{Button, Pad};

/// A stick or a trigger goes down at the first share of its travel, and up again at the second.
const PRESS: f32 = 0.4;
const RELEASE: f32 = 0.3;
const TRIGGERS: [Pad; 2] = [Pad::LeftTrigger, Pad::RightTrigger];
const COUNT: usize = Pad::ALL.len();

/// How a pad stands. Right and down are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PadReading {
    /// From 0 to 1, in the order of [`Pad`].
    pub buttons: [f32; 16],
    /// The left stick.
    pub left_stick: Vec2,
    /// The right stick.
    pub right_stick: Vec2,
    /// The cross, on a pad that reports it as two axes.
    pub cross: Vec2,
}

/// For each of [`Pad::ALL`], how far it is in, and whether that counts as down.
type Levels = [(f32, bool); COUNT];

#[derive(Clone, Debug)]
pub struct Pads {
    dead_zone: f32,
    has_focus: bool,
    players: [Option<Player>; 8],
}

#[derive(Clone, Copy, Debug)]
struct Player {
    id: usize,
    levels: Levels,
    /// What each trigger reads when it is let go, once it has read anything.
    rests: [Option<f32>; 2],
}

impl Pads {
    pub fn new(dead_zone: f32) -> Self {
        Self {
            dead_zone: dead_zone.clamp(0.0, 0.9),
            has_focus: true,
            players: [None; 8],
        }
    }

    /// Losing it has released everything already.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        for player in self.players.iter_mut().flatten().filter(|_| !has_focus) {
            player.levels = Levels::default();
        }
    }

    pub fn read(&mut self, id: usize, reading: Option<PadReading>, events: &mut Vec<Raw<Button>>) {
        let place_of = |wanted| {
            self.players
                .iter()
                .position(|player| player.map(|player| player.id) == wanted)
        };
        let Some(number) = place_of(Some(id)).or(place_of(None).filter(|_| reading.is_some()))
        else {
            return;
        };
        let any_before = self.any();
        let player = self.players[number].get_or_insert_with(|| {
            events.push(Raw::Plugged(number as u8));
            Player {
                id,
                levels: Levels::default(),
                rests: [None; 2],
            }
        });
        let before = player.levels;
        player.levels = match reading.filter(|_| self.has_focus) {
            Some(reading) => player.levels_for(reading, self.dead_zone),
            None => Levels::default(),
        };
        report(before, player.levels, |pad| pad.of(number as u8), events);
        report(any_before, self.any(), Button::from, events);
        if reading.is_none() {
            self.players[number] = None;
            events.push(Raw::Unplugged(number as u8));
        }
    }

    /// All the pads as one.
    fn any(&self) -> Levels {
        std::array::from_fn(|index| {
            let levels = self
                .players
                .iter()
                .flatten()
                .map(|player| player.levels[index]);
            levels.fold((0.0_f32, false), |any, one| {
                (any.0.max(one.0), any.1 || one.1)
            })
        })
    }
}

impl Player {
    fn levels_for(&mut self, reading: PadReading, dead_zone: f32) -> Levels {
        let beyond = |rest: f32, level: f32| ((level - rest) / (1.0 - rest)).clamp(0.0, 1.0);
        let mut amounts = [0.0; COUNT];
        amounts[..reading.buttons.len()].copy_from_slice(&reading.buttons);
        for (trigger, rest) in TRIGGERS.into_iter().zip(&mut self.rests) {
            let level = amounts[trigger as usize];
            // Some drivers give nothing at first, and then a half for a trigger that is let go.
            if level > 0.0 || rest.is_some() {
                *rest = Some(
                    rest.unwrap_or(if (0.4..0.6).contains(&level) {
                        level
                    } else {
                        0.0
                    })
                    .min(level),
                );
            }
            amounts[trigger as usize] = beyond(dead_zone / 2.0, beyond(rest.unwrap_or(0.0), level));
        }
        // The dead zone is round, so a stick keeps its direction.
        let live = |stick: Vec2| stick.normalize_or_zero() * beyond(dead_zone, stick.length());
        let sticks = [
            (Pad::Up, reading.cross.round()),
            (Pad::LeftStickUp, live(reading.left_stick)),
            (Pad::RightStickUp, live(reading.right_stick)),
        ];
        for (up, Vec2 { x, y }) in sticks {
            for (amount, way) in amounts[up as usize..].iter_mut().zip([-y, y, -x, x]) {
                *amount = amount.max(way);
            }
        }
        std::array::from_fn(|index| {
            // Steps of a 64th keep a trembling hand from filling a replay. NaN becomes zero.
            let amount = f32::from((amounts[index] * 64.0).round() as u8).min(64.0) / 64.0;
            (
                amount,
                amount > if self.levels[index].1 { RELEASE } else { PRESS },
            )
        })
    }
}

fn report(
    before: Levels,
    after: Levels,
    button: impl Fn(Pad) -> Button,
    events: &mut Vec<Raw<Button>>,
) {
    for (pad, (before, after)) in Pad::ALL.into_iter().zip(before.into_iter().zip(after)) {
        events.extend((before.0 != after.0).then_some(Raw::Pushed(button(pad), after.0)));
        events.extend(
            (before.1 != after.1).then_some(if after.1 { Raw::Down } else { Raw::Up }(button(pad))),
        );
    }
}
