use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A random generator that gives the same values on every machine and in every release.
///
/// A node gets its own from [`Setup::random`](crate::Setup::random), and a
/// [`wire!`](crate::wire) from `part!(Random::default())`. Values are made from the
/// generator's raw bits, since rand's distributions may change between its versions.
///
/// ```
/// # use wirework::Random;
/// let mut random = Random::new(7);
/// assert!((20.0..40.0).contains(&random.range(20.0..40.0)));
/// assert!(random.below(6) < 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// `true` with the given probability. Zero, less and NaN are never; one and more are always.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number spread evenly over `range`.
    #[inline]
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * unit
    }

    /// A vector of length 1, in any direction.
    #[inline]
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0..TAU))
    }

    /// A point in the rectangle from the origin to `corner`.
    #[inline]
    pub fn point(&mut self, corner: Vec2) -> Vec2 {
        Vec2::new(self.range(0.0..corner.x), self.range(0.0..corner.y))
    }

    /// A whole number less than `limit`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}
