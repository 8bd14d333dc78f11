use std::ops::Range;

use crate::glam::Vec2;
use crate::motion::{Body, Coast};

/// So many particles are moved and then sifted while they are in the cache.
const BATCH: usize = 512;
/// So many are looked through for a death at once.
const GROUP: usize = 8;

/// Living particles, oldest first. Each field has an array of its own, so that steps vectorise.
#[derive(Default)]
pub struct Columns {
    at: Vec<Vec2>,
    velocity: Vec<Vec2>,
    age: Vec<f32>,
    life: Vec<f32>,
}

crate::clone_in_place!([] Columns { at, velocity, age, life });

impl Columns {
    pub fn len(&self) -> usize {
        self.age.len()
    }

    pub fn push(&mut self, body: Body, age: f32, life: f32) {
        self.at.push(body.at);
        self.velocity.push(body.velocity);
        self.age.push(age);
        self.life.push(life);
    }

    /// Each one's place, age and life.
    #[inline]
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (Vec2, f32, f32)> + DoubleEndedIterator + Clone {
        let times = self.age.iter().zip(&self.life);
        self.at
            .iter()
            .zip(times)
            .map(|(&at, (&age, &life))| (at, age, life))
    }

    /// Moves them all on, and drops those that die.
    pub fn advance(&mut self, coast: Coast, gravity: Vec2, seconds: f32) {
        let mut kept = 0;
        for start in (0..self.len()).step_by(BATCH) {
            let mut rest = start..self.len().min(start + BATCH);
            let bodies = self.at[rest.clone()]
                .iter_mut()
                .zip(&mut self.velocity[rest.clone()]);
            for (at, velocity) in bodies {
                let body = Body {
                    at: *at,
                    velocity: *velocity,
                };
                Body {
                    at: *at,
                    velocity: *velocity,
                } = coast.apply(body, gravity);
            }
            for age in &mut self.age[rest.clone()] {
                *age += seconds;
            }
            while !rest.is_empty() {
                let living = self.count_living(rest.clone());
                self.copy(rest.start..rest.start + living, kept);
                kept += living;
                rest.start += living + 1;
            }
        }
        self.at.truncate(kept);
        self.velocity.truncate(kept);
        self.age.truncate(kept);
        self.life.truncate(kept);
    }

    /// How many come before the first that has died.
    fn count_living(&self, range: Range<usize>) -> usize {
        let (ages, lives) = (&self.age[range.clone()], &self.life[range]);
        let groups = ages
            .as_chunks::<GROUP>()
            .0
            .iter()
            .zip(lives.as_chunks::<GROUP>().0);
        // A fold vectorises, which a search does not.
        let all_live = |(ages, lives): &(&[f32; GROUP], &[f32; GROUP])| {
            (0..GROUP).fold(true, |all, index| all & (ages[index] < lives[index]))
        };
        let whole = groups.take_while(all_live).count() * GROUP;
        let rest = ages[whole..].iter().zip(&lives[whole..]);
        whole + rest.take_while(|(age, life)| age < life).count()
    }

    fn copy(&mut self, from: Range<usize>, to: usize) {
        if from.start != to && !from.is_empty() {
            self.at.copy_within(from.clone(), to);
            self.velocity.copy_within(from.clone(), to);
            self.age.copy_within(from.clone(), to);
            self.life.copy_within(from, to);
        }
    }
}
