use std::sync::Arc;

use wirework::prelude::*;
use wirework::{IntoTime, Time};

use crate::Sprite;

/// Sprites that are shown in turn. Copies share them.
///
/// ```
/// # use {wirework::prelude::*, wirework_host::{Animation, Sprite, prelude::*}};
/// # let sheet = Image::from_pixels([48, 16], &[0; 48 * 16 * 4])?;
/// let cells = Sprite::new(&sheet).cells([16, 16]);
/// let walk = Animation::even(&cells[1..], 0.25).unwrap();
///
/// let shown = walk.play().trace(0.25, [(); 3]);
/// assert_eq!(shown, [1, 2, 1].map(|cell| Some(cells[cell].clone())));
/// assert_eq!(walk.once().play().trace(0.25, [(); 3])[2], None);
/// # Ok::<(), wirework_host::ImageError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Each sprite, and when it ends. There is at least one.
    frames: Arc<[(Sprite, Time)]>,
    /// How often it is gone through, if not for ever.
    plays: Option<u32>,
}

impl Animation {
    /// Each sprite for its duration, over and over. There is none without any sprites.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, impl IntoTime)>) -> Option<Self> {
        let ends = frames
            .into_iter()
            .scan(Time::ZERO, |end, (sprite, duration)| {
                *end += duration.into_time().max(Time::ZERO);
                Some((sprite, *end))
            });
        let frames: Arc<[_]> = ends.collect();
        (!frames.is_empty()).then_some(Self {
            frames,
            plays: None,
        })
    }

    /// As [`new`](Self::new), with one duration for each sprite.
    pub fn even(sprites: &[Sprite], each: impl IntoTime) -> Option<Self> {
        let each = each.into_time();
        Self::new(sprites.iter().map(|sprite| (sprite.clone(), each)))
    }

    /// The same animation, gone through only once.
    #[must_use]
    pub fn once(self) -> Self {
        self.times(1)
    }

    /// The same animation, gone through so many times.
    #[must_use]
    pub fn times(self, plays: u32) -> Self {
        let plays = Some(plays);
        Self { plays, ..self }
    }

    /// The sprite at a time from its start. One that has ended keeps its last.
    pub fn at(&self, time: impl IntoTime) -> &Sprite {
        &self.frames[self.number_at(time.into_time())].0
    }

    /// Gives the sprite that is due at the start of each step, and inhibits once it has ended.
    pub fn play<A: 'static>(&self) -> Wire![A => Sprite; use<A>] {
        let animation = self.clone();
        wire!(|dt, _: A| {
            let age = state!(Time::ZERO);
            let now = std::mem::replace(age, *age + dt);
            (!animation.has_ended(now)).then(|| animation.at(now).clone())
        })
    }

    /// Its sprites, in order.
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.frames.iter().map(|(sprite, _)| sprite)
    }

    fn number_at(&self, time: Time) -> usize {
        let last = self.frames.len() - 1;
        match time.ticks().checked_rem_euclid(self.frames[last].1.ticks()) {
            Some(within) if !self.has_ended(time) => self
                .frames
                .partition_point(|(_, end)| end.ticks() <= within),
            Some(_) => last,
            None => 0,
        }
    }

    fn has_ended(&self, time: Time) -> bool {
        let round = self.frames[self.frames.len() - 1].1;
        self.plays
            .is_some_and(|plays| time.ticks() >= round.ticks().saturating_mul(plays.into()))
    }
}

/// Plays the animation that is its input, from the start whenever that changes. One that has ended
/// keeps its last sprite.
///
/// ```
/// # use {wirework::prelude::*, wirework_host::{Animation, Sprite, animated, prelude::*}};
/// # let cells = Sprite::new(&Image::from_pixels([4, 1], &[0; 16]).unwrap()).cells([1, 1]);
/// let [idle, run] = [&cells[..2], &cells[2..]].map(|cells| Animation::even(cells, 1.0).unwrap());
/// let hero = on(move |speed: &f32| if *speed == 0.0 { idle.clone() } else { run.clone() }) >> animated();
/// assert_eq!(hero.trace(1.0, [0.0, 9.0, 9.0, 0.0]), [0, 2, 3, 0].map(|cell| Some(cells[cell].clone())));
/// ```
pub fn animated() -> Wire![Animation => Sprite] {
    wire!(|dt, wanted: Animation| {
        let playing = state!(None::<(Animation, Time)>);
        playing.take_if(|(animation, _)| *animation != wanted);
        let (animation, age) = playing.get_or_insert((wanted, Time::ZERO));
        let now = std::mem::replace(age, *age + dt);
        Some(animation.at(now).clone())
    })
}
