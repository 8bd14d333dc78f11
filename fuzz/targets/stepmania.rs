#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| wirework_fuzz::chart("fuzz.ssc", file));
