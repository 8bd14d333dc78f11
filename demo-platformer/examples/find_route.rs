//! Searches for a way through a built-in level, and prints it as a route. After changing a level or
//! the rules: `cargo run --release -p demo-platformer --example find_route 1 > demo-platformer/routes/1.txt`
//!
//! A game is a value, so each way on is tried on a copy of it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::error::Error;

use demo_platformer::route::{BEAT, actions};
use demo_platformer::rules::{Keys, Kind, Level, World, world};
use demo_platformer::{assets, read_level};
use wirework::prelude::*;
use wirework_host::STEP;

const MOST_TRIES: usize = 400_000;

type Cell = [i32; 2];

fn main() -> Result<(), Box<dyn Error>> {
    let number = std::env::args().nth(1).ok_or("name a level")?.parse()?;
    let route = search(read_level(&assets(), number)?).ok_or("no route was found")?;
    for line in route.as_bytes().chunks(80) {
        println!("{}", str::from_utf8(line)?);
    }
    Ok(())
}

fn search(level: std::sync::Arc<Level>) -> Option<String> {
    let distances = distances(&level);
    let start = (
        Runner::new(world(level.clone(), level.start)),
        Keys::default(),
        String::new(),
    );
    let (mut states, mut best) = (vec![Some(start)], BinaryHeap::from([(Reverse(0), 0)]));
    let (mut seen, mut visits) = (HashSet::new(), HashMap::new());
    while let Some((_, index)) = best.pop().filter(|_| states.len() < MOST_TRIES) {
        let state = states[index].take()?;
        for letter in "rR.^lLv".chars() {
            let (mut game, mut keys, mut route) = state.clone();
            route.push(letter);
            let worlds = (0..BEAT).map_while(|_| {
                keys = keys.then_holding(actions(letter).iter().copied());
                game.step(STEP, keys.clone())
            });
            let world = worlds.last()?;
            if world.finished {
                return Some(route);
            }
            let Some(hero) = world.hero else { continue };
            let rough = [hero.body.at() / 5.0, hero.body.velocity / 90.0]
                .map(|part| part.round().as_i64vec2());
            if seen.insert((
                rough,
                route.len() / 3,
                world.boss_lives,
                letter.is_lowercase(),
            )) {
                // A place that has been tried often comes later, so dead ends are left behind.
                let visits = visits
                    .entry((cell(world.focus), world.boss_lives))
                    .or_insert(0);
                *visits += 1;
                let changes = route.as_bytes().chunk_by(|a, b| a == b).count();
                let cost = 30 * remaining(&world, &distances)
                    + 4 * *visits
                    + 12 * route.len()
                    + 8 * changes;
                best.push((
                    Reverse(cost.saturating_add_signed(100_000 - 45 * world.coins() as isize)),
                    states.len(),
                ));
                states.push(Some((game, keys, route)));
            }
        }
    }
    None
}

/// Roughly how many tiles are left to go. The boss counts as a long way.
fn remaining(world: &World, distances: &HashMap<Cell, usize>) -> usize {
    let to_goal = distances.get(&cell(world.focus)).copied().unwrap_or(999);
    let dazed = world.foes.iter().find(|foe| foe.kind == Kind::BossDazed);
    let to_boss = dazed.map_or(40, |boss| {
        (boss.area.point(vec2(0.5, 0.0)).distance(world.focus) / 8.0) as usize
    });
    match usize::from(world.boss_lives) {
        0 => to_goal,
        lives => to_goal.max(8) + 80 * lives + to_boss,
    }
}

/// How far each open cell is from a goal, for something that flies.
fn distances(level: &Level) -> HashMap<Cell, usize> {
    let middle = |[x, y]: Cell| vec2(x as f32, y as f32) * 16.0 + vec2(8.0, 7.0);
    let mut next: VecDeque<_> = level
        .goals
        .iter()
        .map(|goal| (cell(goal.center()), 0))
        .collect();
    let mut distances = HashMap::new();
    while let Some((from @ [x, y], distance)) = next.pop_front() {
        if level.map.bounds.contains(middle(from)) && !distances.contains_key(&from) {
            distances.insert(from, distance);
            let is_open = |to: &Cell| level.ground().ray(middle(from), middle(*to)).is_none();
            next.extend(
                [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
                    .into_iter()
                    .filter(is_open)
                    .map(|to| (to, distance + 1)),
            );
        }
    }
    distances
}

fn cell(at: Vec2) -> Cell {
    (at / 16.0).floor().to_array().map(|part| part as i32)
}
