use std::sync::Arc;

use serde::Serialize;
use wirework::bodies::Platform;
use wirework::prelude::*;

use super::foes::{self, Foe, Kind, Senses};
use super::hero::{Hero, hero};
use super::level::{Level, feet, moving_platform};
use super::{Keys, boss};

/// The seconds from a death to the next life.
const RESPAWN: f64 = 0.7;

/// Everything in a level, on one step.
#[derive(Clone, Debug, Default, Serialize)]
pub struct World {
    /// The hero, unless it has just died.
    pub hero: Option<Hero>,
    /// Where the hero is, or last was.
    pub focus: Vec2,
    /// The foes and their seeds.
    pub foes: Vec<Foe>,
    /// The lifts and the crushers.
    pub platforms: Vec<Platform>,
    /// For each of the level's coins, whether it has been taken.
    pub taken: Vec<bool>,
    /// The number of the checkpoint that is lit.
    pub checkpoint: Option<usize>,
    /// How many more times the boss must be hit. The goal is there once this is 0.
    pub boss_lives: u8,
    /// Whether the goal has been reached.
    pub finished: bool,
    /// The seconds that the level has run for.
    pub clock: f64,
    /// What happened in this step, and where.
    pub events: Vec<(Event, Vec2)>,
}

/// Something that has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub enum Event {
    Jump,
    Land,
    Coin,
    Stomp,
    Death,
    Checkpoint,
    Spit,
    Slam,
    Goal,
}

/// One level. Each step moves the platforms, the foes and the hero, and then settles what touched.
pub fn world(level: Arc<Level>, start: Vec2) -> Wire![Keys => Arc<World>] {
    let of_class = |classes: &[&str]| {
        let objects = level
            .map
            .objects()
            .filter(|object| classes.contains(&&*object.class.to_ascii_lowercase()));
        objects.cloned().collect::<Vec<_>>()
    };
    let (mut platforms, mut foes) = (
        Pool::of(moving_platform),
        Pool::of(|foe: BoxWire<Senses, Foe>| foe),
    );
    platforms.extend(of_class(&["lift", "crusher"]));
    foes.extend(
        level
            .map
            .objects()
            .filter_map(|object| foes::placed(&object.class, object.area)),
    );
    let first = World {
        focus: start,
        taken: vec![false; level.coins.len()],
        boss_lives: if of_class(&["boss"]).is_empty() {
            0
        } else {
            boss::LIVES
        },
        ..World::default()
    };
    let is_dead = |world: &Arc<World>| world.hero.is_none();
    let life_due = once().or((when(is_dead) >> after(RESPAWN)).rearm());

    wire!(|dt, keys: Keys| {
        let (platforms, foes, heroes) = (part!(platforms), part!(foes), part!(Pool::of(hero)));
        let last = state!(Arc::new(first));
        let mut world = World {
            clock: step!(time(), ())?,
            events: Vec::new(),
            ..World::clone(last)
        };

        platforms.step(dt, ());
        let space = level.ground.clone().with(platforms.values().copied());
        foes.step(
            dt,
            Senses {
                space: space.clone(),
                hero: last.focus,
                boss_lives: last.boss_lives,
            },
        );
        for foe in foes.to_vec().into_iter().filter(|foe| foe.fires) {
            let (event, at, ways) = match foe.is_boss() {
                true => (
                    Event::Slam,
                    feet(foe.area) - vec2(0.0, 3.0),
                    &[-1.0, 1.0][..],
                ),
                false => (
                    Event::Spit,
                    foe.area.center() - vec2(0.0, 2.0),
                    &[foe.facing][..],
                ),
            };
            foes.extend(ways.iter().map(|way| foes::seed(at, *way)));
            world.events.push((event, at));
        }

        let home = world
            .checkpoint
            .map_or(start, |lit| feet(level.checkpoints[lit]));
        heroes.extend(step!(life_due, last.clone()).map(|_| home));
        let keys = if world.finished {
            Keys::default()
        } else {
            keys
        };
        heroes.step(dt, (keys, space, last.has(Event::Stomp)));
        let moved = heroes.values().next().copied();
        if let Some(hero) = moved.filter(|_| !world.finished) {
            let (area, is_rising) = (hero.body.area(), hero.body.velocity.y < 0.0);
            let soles = last.hero.unwrap_or(hero).body.area().max.y;
            let mut is_hurt = level.is_deadly_to(&hero.body);
            foes.retain(|_, foe| {
                let is_above = soles <= foe.area.center().y;
                match area.overlaps(foe.area) && !(is_above && is_rising) {
                    true if is_above && foe.is_soft() => return world.stomp(foe),
                    touches => is_hurt |= touches && foe.kind != Kind::BossDazed,
                }
                true
            });
            world.follow(&hero, &level, is_hurt);
            heroes.retain(|_, _| !world.has(Event::Death));
        }

        (world.hero, world.foes, world.platforms) = (
            heroes.values().next().copied(),
            foes.to_vec(),
            platforms.to_vec(),
        );
        *last = Arc::new(world);
        Some(last.clone())
    })
}

impl World {
    /// Whether this happened in this step.
    pub fn has(&self, wanted: Event) -> bool {
        self.events.iter().any(|(event, _)| *event == wanted)
    }

    /// How many coins have been taken.
    pub fn coins(&self) -> usize {
        self.taken.iter().filter(|taken| **taken).count()
    }

    /// Gives whether the foe lives on.
    fn stomp(&mut self, foe: &Foe) -> bool {
        self.events.push((Event::Stomp, foe.area.center()));
        self.boss_lives = self.boss_lives.saturating_sub(foe.is_boss().into());
        foe.is_boss() && self.boss_lives > 0
    }

    /// Takes in what the hero did, and what it reached.
    fn follow(&mut self, hero: &Hero, level: &Level, is_hurt: bool) {
        let (body, soles) = (hero.body, feet(hero.body.area()));
        self.focus = body.at();
        for (coin, taken) in level.coins.iter().zip(&mut self.taken) {
            if !*taken && body.crossed(coin.grown(-2.0)) {
                *taken = true;
                self.events.push((Event::Coin, coin.center()));
            }
        }
        let reached = level
            .checkpoints
            .iter()
            .position(|lamp| body.area().overlaps(lamp.grown(24.0)));
        if let Some(lamp) = reached.filter(|_| reached != self.checkpoint) {
            self.checkpoint = reached;
            self.events.push((
                Event::Checkpoint,
                level.checkpoints[lamp].min + vec2(8.0, -4.0),
            ));
        }
        self.finished = self.boss_lives == 0 && level.goals.iter().any(|goal| body.crossed(*goal));
        let events = [
            (hero.jumped, Event::Jump, soles),
            (hero.landed, Event::Land, soles),
            (is_hurt && !self.finished, Event::Death, self.focus),
            (self.finished, Event::Goal, self.focus),
        ];
        self.events.extend(
            events
                .into_iter()
                .filter(|event| event.0)
                .map(|(_, event, at)| (event, at)),
        );
    }
}
