//! A cutscene, written in the order in which it happens. Space moves the talk on, and Down skips
//! to the end.

use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::{Keys, SIZE};

/// What is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where the knight stands.
    pub knight: f32,
    /// What is being said.
    pub words: &'static str,
    /// From 0 for black to 1.
    pub light: f32,
}

const AT_THE_GATE: Shot = Shot {
    knight: 380.0,
    words: "",
    light: 1.0,
};

/// Types a line out, and waits for Space or for four seconds.
fn say(line: &'static str) -> Wire![Keys => Shot] {
    let typed = time().map(move |seconds| Shot {
        words: &line[..line.len().min((seconds * 30.0) as usize)],
        ..AT_THE_GATE
    });
    // The press that ended the line before must not end this one too.
    until_next(|keys: &Keys| keys.pressed('!')) >> lasting(4.0) >> typed
}

/// The scene. It inhibits at its end.
pub fn cutscene() -> Wire![Keys => Shot] {
    let walk = |from, to| {
        Tween::from(from)
            .to(to, 2.0, Ease::InOut(Curve::Sine))
            .play()
            .map(|knight| Shot {
                knight,
                ..AT_THE_GATE
            })
    };
    let fade = |from, to, knight| {
        Tween::from(from)
            .to(to, 1.0, Ease::Linear)
            .play()
            .map(move |light| Shot {
                knight,
                light,
                ..AT_THE_GATE
            })
    };
    let story = fade(0.0, 1.0, 60.0)
        .then(walk(60.0, 380.0))
        .then(say("Who goes there?"))
        .then(say("Only the post."))
        .then(walk(380.0, 700.0));
    (until(|keys: &Keys| keys.pressed('v')) >> story).then(fade(1.0, 0.0, 700.0))
}

/// The scene, over and over.
pub fn game() -> Wire![Keys => Frame] {
    cutscene().forever().map(|shot| {
        Frame::drawn(rgb(0x30508c), |frame| {
            frame.rect(vec2(0.0, 340.0), vec2(640.0, 140.0), rgb(0x244028));
            frame.rect(vec2(shot.knight - 12.0, 296.0), vec2(24.0, 44.0), WHITE);
            frame.rect(vec2(460.0, 140.0), vec2(180.0, 200.0), rgb(0x707078));
            frame.text(shot.words, vec2(40.0, 410.0), 28.0, Align::Left, WHITE);
            frame.rect(Vec2::ZERO, SIZE, BLACK.with_w(1.0 - shot.light));
        })
    })
}
