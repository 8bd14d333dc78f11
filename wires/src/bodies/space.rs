use std::sync::Arc;

use super::fixed::{Area, FURTHEST, fixed, float};
use super::index::Index;
use super::ray::first_hit;
use super::sweep::{Blocks, Obstacles};
use super::{Block, Hit, Mover, Platform, Terrain};
use crate::Time;
use crate::glam::{DVec2, I64Vec2, Vec2};

/// A slanting move is made as up to this many stairs, each sideways and then up or down.
const MOST_STAIRS: i64 = 256;

/// All that is solid on one step. Copies share it.
#[derive(Clone, Debug, Default)]
pub struct Space {
    terrain: Terrain,
    platforms: Arc<(Vec<Platform>, Index)>,
}

impl Space {
    /// A space with only a terrain in it.
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            terrain: terrain.clone(),
            platforms: Arc::default(),
        }
    }

    /// The same space, with these platforms too.
    #[must_use]
    pub fn with(self, platforms: impl IntoIterator<Item = Platform>) -> Self {
        let all: Vec<_> = self.platforms.0.iter().copied().chain(platforms).collect();
        let index = Index::new(all.iter().map(|one| one.area.union(one.before())).collect());
        Self {
            platforms: Arc::new((all, index)),
            ..self
        }
    }

    /// Lets the platforms carry and push a body, and then moves it at its velocity for `dt`. It
    /// slides along what it meets, at any speed. On a slope it keeps its sideways speed.
    pub fn slide(&self, body: &mut Mover, dt: Time) {
        self.ride(body);
        self.advance(body, dt, &|_, _| ());
    }

    /// [Slides](Self::slide) each body in turn, and they are solid to each other.
    ///
    /// ```
    /// # use wirework::{Rect, bodies::*, prelude::*};
    /// let at = |x| Mover::new(Rect::new(vec2(x, 0.0), Vec2::ONE));
    /// let mut pair = [at(0.0).moving(vec2(100.0, 0.0)), at(5.0)];
    /// Space::default().slide_all(&mut pair, Time::from_secs(1.0));
    /// assert_eq!(pair[0].area().max.x, 5.0);
    /// ```
    pub fn slide_all(&self, bodies: &mut [Mover], dt: Time) {
        bodies.iter_mut().for_each(|body| self.ride(body));
        let reach = |body: &Mover| {
            let by = displacement(body, dt);
            let reach = body.area.swept(by);
            reach.grown(I64Vec2::new(0, self.terrain.steepest_rise(by.x)))
        };
        let index = Index::new(bodies.iter().map(reach).collect());
        for number in 0..bodies.len() {
            let mut body = bodies[number];
            self.advance(&mut body, dt, &|area, blocks| {
                let others = index
                    .near(area)
                    .into_iter()
                    .filter(|other| *other != number);
                blocks.extend(others.map(|other| Block::of(bodies[other].area)));
            });
            bodies[number] = body;
        }
    }

    /// The first thing on the straight way between two places. A one-way block counts only from above.
    ///
    /// ```
    /// # use wirework::{bodies::*, prelude::*};
    /// let space = Space::new(&Terrain::from_text(10.0, "..#"));
    /// let hit = space.ray(vec2(0.0, 5.0), vec2(100.0, 5.0)).unwrap();
    /// assert_eq!((hit.at, hit.normal), (vec2(20.0, 5.0), Vec2::NEG_X));
    /// assert_eq!(space.ray(vec2(0.0, 5.0), vec2(19.0, 5.0)), None);
    /// ```
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        let [from, to] = [from, to].map(|at| fixed(at.as_dvec2()));
        let (way, start) = (
            to - from,
            Area {
                min: from,
                max: from,
            },
        );
        let hit = |block: Block| {
            first_hit(&block, I64Vec2::ZERO, from, way)
                .filter(|(_, normal)| !block.one_way || normal.y < 0.0)
        };
        let nearer = |a: Option<(f64, DVec2)>, b: Option<(f64, DVec2)>| {
            a.into_iter().chain(b).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let platforms = self.platforms_near(start.swept(way));
        let mut first = platforms
            .map(|(_, one)| hit(one.block()))
            .fold(None, nearer);

        // The terrain is tried a few cells at a time, from where the ray comes into it.
        let (bounds, cell) = (
            self.terrain.bounds().grown(I64Vec2::ONE),
            self.terrain.cell(),
        );
        let stride = 4.0 / (way.abs().as_dvec2() / cell.as_dvec2()).max_element();
        let at = |share: f64| from + (way.as_dvec2() * share.min(1.0)).as_i64vec2();
        let mut share =
            first_hit(&Block::of(bounds), I64Vec2::ZERO, from, way).map_or(1.0, |hit| hit.0);
        while share < first.map_or(1.0, |hit| hit.0) {
            let [a, b] = [share, share + stride].map(at);
            let piece = Area {
                min: a.min(b),
                max: a.max(b),
            }
            .grown(I64Vec2::ONE);
            if !piece.meets(bounds) {
                break;
            }
            self.terrain
                .near(piece, |block| first = nearer(first, hit(block)));
            share += stride;
        }
        first.map(|(share, normal)| Hit {
            at: float(from.as_dvec2() + way.as_dvec2() * share),
            normal: normal.as_vec2(),
        })
    }

    /// Moves a body as the platforms make it.
    fn ride(&self, body: &mut Mover) {
        (body.before, body.crushed) = (body.area, false);
        let (mut is_carried, mut was_pushed) = (false, false);
        for (number, platform) in self.platforms_near(body.area) {
            let (before, moved) = (platform.before(), platform.moved);
            if moved == I64Vec2::ZERO || platform.one_way && body.dropping {
                continue;
            }
            let others = |area, blocks: &mut Blocks| {
                let others = self
                    .platforms_near(area)
                    .filter(|(other, _)| *other != number);
                blocks.extend(others.map(|(_, other)| other.block()));
            };
            let obstacles = self.obstacles(body, &others);
            let area = &mut body.area;
            let is_on_top = area.max.y == before.min.y && area.overlaps_along(before, 0);
            if is_on_top && !std::mem::replace(&mut is_carried, true) {
                obstacles.walk(area, moved.x, false);
                obstacles.fall(area, moved.y.max(0));
            }
            // The platform goes sideways first, and then up or down.
            if !is_on_top && !platform.one_way && area.overlaps_along(before, 1) {
                body.crushed |= obstacles.walk(area, push(before, moved, *area, 0), false);
            }
            let may_push = moved.y < 0 || !is_on_top && !platform.one_way;
            if may_push && area.overlaps_along(platform.area, 0) {
                let is_stopped = obstacles.fall(area, push(before, moved, *area, 1));
                body.crushed |= is_stopped && !platform.one_way;
            }
            was_pushed = true;
        }
        // A push may also have led it into the way of another platform.
        let is_in = |(_, one): (_, &Platform)| {
            !one.one_way
                && one.block().overlaps(body.area)
                && !Block::of(one.before()).overlaps(body.before)
        };
        body.crushed |= was_pushed && self.platforms_near(body.area).any(is_in);
    }

    /// Moves a body by itself. `bodies` adds the others that meet an area.
    fn advance(&self, body: &mut Mover, dt: Time, bodies: &dyn Fn(Area, &mut Blocks)) {
        let loose = |area, blocks: &mut Blocks| {
            blocks.extend(self.platforms_near(area).map(|(_, one)| one.block()));
            bodies(area, blocks);
        };
        let (obstacles, by) = (self.obstacles(body, &loose), displacement(body, dt));
        let stairs = ((2 * by.abs() / body.area.size().max(I64Vec2::ONE)).min_element() + 1)
            .min(MOST_STAIRS);
        let (mut hit_wall, mut hit_level) = (false, false);
        for stair in 0..stairs {
            let part = by * (stair + 1) / stairs - by * stair / stairs;
            hit_wall = obstacles.walk(&mut body.area, part.x, by.y >= 0);
            hit_level = obstacles.fall(&mut body.area, part.y);
        }
        body.is_on_floor = by.y >= 0 && (hit_level || obstacles.has_floor(body.area));
        body.hit_ceiling = by.y < 0 && hit_level;
        body.wall = if hit_wall { by.x.signum() as i8 } else { 0 };
        if hit_wall {
            body.velocity.x = 0.0;
        }
        if hit_level {
            body.velocity.y = 0.0;
        }
    }

    fn obstacles<'a>(
        &'a self,
        body: &Mover,
        loose: &'a dyn Fn(Area, &mut Blocks),
    ) -> Obstacles<'a> {
        Obstacles {
            terrain: &self.terrain,
            loose,
            skips_one_way: body.dropping,
        }
    }

    fn platforms_near(&self, area: Area) -> impl Iterator<Item = (usize, &Platform)> {
        let (platforms, index) = &*self.platforms;
        index
            .near(area)
            .into_iter()
            .map(|number| (number, &platforms[number]))
    }
}

/// How far a body would go, short of leaving the places that there are.
fn displacement(body: &Mover, dt: Time) -> I64Vec2 {
    let by = fixed(body.velocity.as_dvec2() * dt.as_secs());
    by.min(FURTHEST - body.area.max)
        .max(-FURTHEST - body.area.min)
}

/// How far along an axis a platform, moving from `before`, pushes a box that is ahead of it.
fn push(before: Area, moved: I64Vec2, area: Area, axis: usize) -> i64 {
    let (ahead, behind) = (
        area.min[axis] - before.max[axis],
        before.min[axis] - area.max[axis],
    );
    let gap = if moved[axis] > 0 { ahead } else { behind };
    match gap >= 0 {
        true => (moved[axis].abs() - gap).max(0) * moved[axis].signum(),
        false => 0,
    }
}
