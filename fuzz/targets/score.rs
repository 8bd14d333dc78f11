#![no_main]

use wirework::prelude::*;
use wirework_synth::prelude::*;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Score>() {
        Ok(score) if score.steps() < 10_000 => {
            let played = perform(6000.0, 4.0, &score, |hz, length, _| {
                sine(hz) >> lasting(length)
            });
            drop(Render::new().seconds(0.05).measure(played));
        }
        Ok(_) => {}
        Err(error) => assert!(text.get(error.span()).is_some()),
    }
});
