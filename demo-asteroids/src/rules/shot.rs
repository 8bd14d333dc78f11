use serde::Serialize;
use wirework::prelude::*;

use super::drift;

/// A bullet, the ship's or a UFO's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shot {
    /// Where it has just been, ending where it is.
    pub path: Trail<Vec2, 10>,
}

pub fn shot(body: Body) -> Wire![() => Shot] {
    (drift(body) >> trail() >> lasting(1.5)).map(|path| Shot { path })
}

impl Solid for Shot {
    fn outline(&self) -> Option<Circle> {
        self.path.newest().map(|at| Circle { at, radius: 2.0 })
    }
}
