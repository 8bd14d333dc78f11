//! Which part of a world is on the screen.
//!
//! A [`Camera`] is a value, so wires make it like any other: `smooth` softens its path, and a tween
//! zooms it.
//!
//! ```
//! use wirework::{Rect, camera::*, prelude::*};
//!
//! let (screen, level) = (vec2(320.0, 180.0), Rect::new(Vec2::ZERO, vec2(1000.0, 180.0)));
//! let camera = follow(vec2(20.0, 0.0)) >> smooth(0.1) >> aim(Camera::new(screen), level);
//!
//! let seen = Runner::new(camera).step(Time::ZERO, vec2(990.0, 50.0)).unwrap();
//! assert_eq!(seen.view(), Rect::new(vec2(680.0, 0.0), screen));
//! assert_eq!(seen.to_world(vec2(10.0, 10.0)), vec2(690.0, 10.0));
//! ```

use serde::{Deserialize, Serialize};

use crate::glam::Vec2;
use crate::prelude::{on, wire};
use crate::{IntoTime, Random, Rect, Time, Wire};

/// A view of a world, on a screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camera {
    /// The place in the world that is in the middle of the screen.
    pub at: Vec2,
    /// The screen's units for each of the world's.
    pub zoom: f32,
    /// The size of the screen.
    pub screen: Vec2,
}

impl Camera {
    /// A camera through which the world's places are the screen's.
    pub fn new(screen: Vec2) -> Self {
        Self {
            at: screen / 2.0,
            zoom: 1.0,
            screen,
        }
    }

    /// The same camera, with this place in its middle.
    #[must_use]
    pub fn looking_at(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    /// The same camera, moved as by a [`shake`].
    #[must_use]
    pub fn shifted(self, by: Vec2) -> Self {
        self.looking_at(self.at + by)
    }

    /// The same camera, showing things `factor` times as large.
    #[must_use]
    pub fn zoomed(self, factor: f32) -> Self {
        let zoom = self.zoom * factor;
        Self { zoom, ..self }
    }

    /// The nearest camera that sees nothing outside `bounds`. If they are too small for that, they
    /// are in the middle.
    #[must_use]
    pub fn within(self, bounds: Rect) -> Self {
        let half = self.screen / self.zoom / 2.0;
        let play = (bounds.size() / 2.0 - half).max(Vec2::ZERO);
        let (least, most) = (bounds.center() - play, bounds.center() + play);
        self.looking_at(self.at.max(least).min(most))
    }

    /// The camera for a layer that moves `factor` times as fast as the world. It agrees with this
    /// one when that looks at the world's origin.
    #[must_use]
    pub fn parallax(self, factor: Vec2) -> Self {
        self.looking_at(self.at * factor)
    }

    /// The part of the world that it sees.
    pub fn view(self) -> Rect {
        Rect::around(self.at, self.screen / self.zoom)
    }

    /// Where a place on the screen, such as the pointer's, is in the world.
    pub fn to_world(self, on_screen: Vec2) -> Vec2 {
        (on_screen - self.screen / 2.0) / self.zoom + self.at
    }

    /// Where a place in the world is on the screen.
    pub fn to_screen(self, in_world: Vec2) -> Vec2 {
        (in_world - self.at) * self.zoom + self.screen / 2.0
    }
}

/// Starts at its input, and then moves only as far as it must to stay within `slack` of it.
///
/// ```
/// # use wirework::{camera::follow, prelude::*};
/// let path = follow(Vec2::splat(2.0)).map(|at| at.x).trace(1.0, [0.0, 1.0, 5.0, 2.0].map(Vec2::splat));
/// assert_eq!(path, [0.0, 0.0, 3.0, 3.0].map(Some));
/// ```
pub fn follow(slack: Vec2) -> Wire![Vec2 => Vec2] {
    wire!(|target: Vec2| {
        let at = state!(None::<Vec2>).get_or_insert(target);
        *at = at.max(target - slack).min(target + slack);
        Some(*at)
    })
}

/// Points `camera` at its input, as nearly as it can [within](Camera::within) `bounds`. The
/// [module](self) has an example.
pub fn aim(camera: Camera, bounds: Rect) -> Wire![Vec2 => Camera] {
    on(move |at: &Vec2| camera.looking_at(*at).within(bounds))
}

/// A random offset that dies away in `duration`. Each input is a jolt: how far it may then reach,
/// or zero. It changes 60 times a second, whatever the step.
///
/// ```
/// # use wirework::{camera::shake, prelude::*};
/// let reach = shake(1.0).map(|offset| offset.length().round()).trace(0.25, [0.0, 8.0, 0.0, 0.0, 0.0, 0.0]);
/// assert_eq!(reach, [0.0, 8.0, 6.0, 4.0, 2.0, 0.0].map(Some));
/// ```
pub fn shake(duration: impl IntoTime) -> Wire![f32 => Vec2] {
    const PERIOD: Time = Time::from_rate(60).unwrap();
    let duration = duration.into_time().as_secs().max(f64::MIN_POSITIVE);
    wire!(|dt, jolt: f32| {
        let random = part!(Random::default());
        let (strength, age) = state!((0.0_f32, Time::ZERO));
        let (direction, held) = state!((Vec2::ZERO, PERIOD));
        (*age, *held) = (*age + dt, *held + dt);
        let mut reach = *strength * (1.0 - age.as_secs() / duration).max(0.0) as f32;
        if jolt > reach {
            (*strength, *age, reach) = (jolt, Time::ZERO, jolt);
        }
        if *held >= PERIOD {
            (*direction, *held) = (random.direction(), Time::ZERO);
        }
        Some(*direction * reach)
    })
}
