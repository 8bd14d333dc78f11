#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(wirework_synth::manifest::Manifest::parse(
        text,
        "sounds.toml",
    ));
});
