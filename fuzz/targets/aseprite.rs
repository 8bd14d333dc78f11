#![no_main]

mod scratch;

use wirework_host::{Aseprite, Assets};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let assets = Assets::folder(scratch::write("a.aseprite", file));
    drop(assets.get::<Aseprite>("a.aseprite"));
});
