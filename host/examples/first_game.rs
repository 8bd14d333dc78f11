//! Steer a ball with the left and right arrows. Space beeps.

use wirework::prelude::*;
use wirework_host::prelude::{Key::*, *};
use wirework_synth::prelude::*;

fn game() -> Wire![Input<char> => Frame] {
    let speed = on(|keys: &Input<char>| keys.axis('<', '>') * 300.0) >> smooth(0.1);
    let ball = speed >> integral(320.0) >> wrap(0.0, 640.0);
    multicast((ball, identity())).map(|(x, keys)| {
        let mut frame = Frame::new(BLACK);
        frame.circle(vec2(x, 240.0), 20.0, rgb(0xffcc33));
        if keys.pressed('!') {
            frame.play(Cue::once("beep"));
        }
        frame
    })
}

fn main() -> Result<(), WindowError> {
    Window::new("First game", vec2(640.0, 480.0))
        .bind([(ArrowLeft, '<'), (ArrowRight, '>'), (Space, '!')])
        .sounds(Sounds::new().with("beep", Sound::new(sine(880.0) >> decay(0.2))))
        .run(game())
}
