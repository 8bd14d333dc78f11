use std::sync::Arc;

use serde::Serialize;
use wirework::prelude::*;

use super::rock::{Rock, rock};
use super::ship::{Ship, ship};
use super::shot::{Shot, shot};
use super::ufo::{self, Ufo, ufo};
use super::{FIELD, Keys, way};

const LIVES: u32 = 3;
const EXTRA_LIFE_EVERY: u32 = 5000;

/// Everything on the field, on one step.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct World {
    pub ship: Option<Ship>,
    pub ufo: Option<Ufo>,
    pub rocks: Vec<Rock>,
    pub shots: Vec<Shot>,
    pub ufo_shots: Vec<Shot>,
    pub over: bool,
    pub tally: Tally,
    pub events: Vec<Event>,
}

/// What carries over from ship to ship, and from wave to wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Tally {
    pub score: u32,
    pub wave: u32,
    pub deaths: u32,
}

impl Tally {
    /// The ships that are left, the one in play included.
    pub fn lives(&self) -> u32 {
        (LIVES + self.score / EXTRA_LIFE_EVERY).saturating_sub(self.deaths)
    }
}

/// Something that has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Event {
    /// A rock of this size broke here. A UFO counts as the largest.
    Blast(Vec2, usize),
    /// The ship was lost here.
    Death(Vec2),
}

/// The world as it was on the step before.
type Last = Arc<World>;

/// A wave at once, and another two seconds after the last rock of each.
fn wave_due() -> Wire![Last => Last] {
    once().or((when(|last: &Last| last.rocks.is_empty()) >> after(2.0)).rearm())
}

/// A ship at once, and another after each is lost, as soon as the middle is clear.
fn ship_due() -> Wire![Last => Last] {
    let lost = when(|last: &Last| last.ship.is_none() && last.tally.lives() > 0);
    let far = |rock: &Rock| way(rock.body.at, FIELD / 2.0).length() > 90.0;
    let safe = (lost >> after(1.5)).when(move |last| last.rocks.iter().all(far));
    once().or(safe.rearm())
}

/// After half a minute without a UFO, one soon comes to either side.
fn ufo_due() -> Wire![Last => Vec2] {
    let side = random(|random| vec2(random.below(2) as f32, random.range(0.25..0.75)) * FIELD);
    (when(|last: &Last| last.ufo.is_none()) >> after(30.0) >> chance(0.001) >> side).rearm()
}

/// A moment after the last ship is lost.
fn over() -> Wire![Last => Last] {
    when(|last: &Last| last.tally.lives() == 0) >> after(2.5)
}

/// One game. Each step settles what touched on the last, lets in what is due, and moves it all.
pub fn world() -> Wire![Keys => Arc<World>] {
    wire!(|dt, keys: Keys| {
        // Parts are seeded in the order of the text, so moving one would change every replay.
        let ships = part!(Pool::of(ship));
        let ufos = part!(Pool::of(ufo));
        let rocks = part!(Pool::of(rock));
        let shots = part!(Pool::of(shot));
        let ufo_shots = part!(Pool::of(shot));
        let last = state!(Last::default());
        let new_wave = step!(wave_due(), last.clone());
        let new_ship = step!(ship_due(), last.clone());
        let new_ufo = step!(ufo_due(), last.clone());
        let over = step!(over(), last.clone()).is_some();
        let random = part!(Random::default());

        let collider = state!(Collider::wrapping(FIELD));
        let (mut tally, mut events) = (last.tally, Vec::new());
        let player = last.ship.map_or(FIELD / 2.0, |ship| ship.body.at);

        let shot = collider.crashes(shots, rocks).into_iter().map(|hit| hit.1);
        let rammed = collider.crashes(ships, rocks).into_iter().map(|hit| hit.1);
        for rock in shot.chain(rammed) {
            tally.score += rock.worth();
            events.push(Event::Blast(rock.body.at, rock.size));
            rocks.extend(rock.pieces(random));
        }
        let downed = collider.crashes(shots, ufos).len() + collider.crashes(ships, ufos).len();
        if let Some(ufo) = last.ufo.filter(|_| downed > 0) {
            tally.score += ufo::WORTH;
            events.push(Event::Blast(ufo.at, 0));
        }
        collider.crashes(ships, ufo_shots);
        if last.ship.is_some() && ships.is_empty() {
            tally.deaths += 1;
            events.push(Event::Death(player));
        }

        if new_wave.is_some() {
            tally.wave += 1;
            for _ in 0..(tally.wave + 3).min(12) {
                let away = player + random.direction() * random.range(200.0..300.0);
                rocks.spawn(Rock::new(away, 0, random));
            }
        }
        ships.extend(new_ship.map(drop));
        ufos.extend(new_ufo);

        ships.step(dt, keys);
        ufos.step(dt, player);
        rocks.step(dt, ());
        shots.extend(ships.values().filter_map(|ship| ship.firing));
        shots.step(dt, ());
        ufo_shots.extend(ufos.values().filter_map(|ufo| ufo.firing));
        ufo_shots.step(dt, ());

        *last = Arc::new(World {
            ship: ships.values().next().copied(),
            ufo: ufos.values().next().copied(),
            rocks: rocks.to_vec(),
            shots: shots.to_vec(),
            ufo_shots: ufo_shots.to_vec(),
            over,
            tally,
            events,
        });
        Some(last.clone())
    })
}
