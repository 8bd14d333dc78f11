#![no_main]

use wirework_synth::prelude::*;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(text) = wirework_synth::import::patch(file) {
        let patch = Patch::parse(&text).expect("what is imported is a patch");
        drop(Render::new().seconds(0.02).measure(patch.stereo()));
    }
});
