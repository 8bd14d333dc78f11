//! What a game hands on to its next build, under `cargo wirework dev`.

use serde::{Deserialize, Serialize};
use wirework::Node;
use wirework::input::Input;
use wirework::tuning::{Number, Tuning, numbers};

use crate::overlay::Controls;
use crate::platform::dev;
use crate::{Button, Replays, Session};

const MOMENT: &str = "moment.json";

/// What the player was looking at.
#[derive(Serialize, Deserialize)]
pub struct Moment {
    steps: u64,
    controls: Controls,
    tuning: Tuning,
}

/// Has the game recorded in any case, and resumed if an earlier build has played.
pub fn carry_on(mut replays: Replays) -> (Replays, Option<Moment>) {
    let Some(folder) = dev::folder() else {
        return (replays, None);
    };
    let record = replays
        .record
        .get_or_insert_with(|| folder.join("run.replay"))
        .clone();
    let handed_on = dev::kept(MOMENT);
    if handed_on.is_some() {
        (replays.resume, replays.replay) = (Some(record), None);
    }
    (replays, handed_on.flatten())
}

/// Notes that the recording has begun. If the game now panics, the next build goes on from its end.
pub fn note_playing(steps: u64) {
    if dev::kept::<Option<Moment>>(MOMENT).is_some() {
        dev::report(format_args!("back at step {steps}"));
    }
    dev::keep(MOMENT, &None::<Moment>);
}

/// The values that are not in the source, and so will not be in the next build.
fn unsaved(tuning: &Tuning) -> Tuning {
    let in_source = |number: &Number| {
        let source = std::fs::read_to_string(number.file()?).ok()?;
        number.parse(&source[number.find(&source)?.span])
    };
    let values = numbers().into_iter().filter_map(|number| {
        let value = tuning.get(number.key())?;
        (in_source(number) != Some(value)).then(|| (number.key().into(), value))
    });
    values.collect()
}

impl Moment {
    pub fn of<N, A>(session: &Session<N, Button, A>) -> Self {
        Self {
            steps: session.steps,
            controls: session.overlay.controls.clone(),
            tuning: unsaved(&session.tuning),
        }
    }

    pub fn keep(&self) {
        dev::keep(MOMENT, self);
        dev::report(format_args!("left at step {}", self.steps));
    }

    /// The first step that must be in the history.
    pub fn earliest(&self) -> u64 {
        let stretch = self.controls.stretch.as_ref();
        stretch.map_or(self.steps, |stretch| stretch.start)
    }

    pub fn restore<N, A>(self, session: &mut Session<N, Button, A>)
    where
        N: Node<In = Input<A>> + Clone,
        A: Copy + PartialEq,
    {
        (session.overlay.controls, session.tuning) = (self.controls, self.tuning);
        if session.overlay.controls.is_open {
            session.go_to(self.steps);
        }
    }
}
