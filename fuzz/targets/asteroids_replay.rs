#![no_main]

use demo_asteroids::Report;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    drop(Report::verify(file));
    // With a true checksum, which the search would never find.
    if let Some((rest, _)) = file.split_last_chunk::<8>() {
        drop(Report::verify(
            &[rest, &xxhash_rust::xxh3::xxh3_64(rest).to_le_bytes()].concat(),
        ));
    }
});
