#![no_main]

use wirework_synth::prelude::*;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A patch can name any file, such as a terminal, which would wait for ever.
    if text.to_lowercase().contains("_sample") {
        return;
    }
    match Patch::parse(text) {
        Ok(patch) => {
            let measured = Render::new().seconds(0.02).measure(patch.stereo());
            drop((measured, patch.describe().to_dot(), patch.mutated(1, 0.15)));
        }
        Err(error) => drop((error.to_string(), error.line(), error.column())),
    }
});
