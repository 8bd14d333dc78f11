//! A wire inside someone else's game loop, with no host. It is a field like any other, and is
//! stepped by whatever time the engine says has passed.

use std::time::Duration;

use wirework::prelude::*;

/// An object of the other engine's.
pub struct Door {
    /// From whether someone is near to how far it is open.
    opening: BoxRunner<bool, f32>,
}

impl Default for Door {
    fn default() -> Self {
        let wanted = (when(|near: &bool| *near) >> constant(1.0))
            .hold_for(1.0)
            .or(constant(0.0));
        Self {
            opening: Runner::new((wanted >> smooth(0.15)).boxed()),
        }
    }
}

impl Door {
    /// What the engine calls on each frame.
    pub fn update(&mut self, passed: Duration, someone_is_near: bool) -> f32 {
        self.opening
            .step(passed.into(), someone_is_near)
            .unwrap_or(0.0)
    }
}

/// The engine's loop, with uneven frames. Someone is near for the second half second.
pub fn run(mut show: impl FnMut(String)) {
    let (mut door, mut now) = (Door::default(), Duration::ZERO);
    for passed in [90, 140, 70]
        .map(Duration::from_millis)
        .into_iter()
        .cycle()
        .take(30)
    {
        now += passed;
        let open = door.update(passed, (500..1000).contains(&now.as_millis()));
        show(format!(
            "{:.2} s |{:=<20}|",
            now.as_secs_f32(),
            " ".repeat((open * 20.0).round() as usize)
        ));
    }
}
