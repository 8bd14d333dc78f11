#![no_main]

mod scratch;

use wirework_rhythm::library::chart_files;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // Open archives are kept by their names, so each has its own.
    let name = format!("{:x}.zip", xxhash_rust::xxh3::xxh3_64(file));
    let archive = scratch::write(&name, file).join(name);
    for chart in chart_files(&archive).flatten() {
        drop(wirework::disk::read(chart, 1 << 20));
    }
    std::fs::remove_file(archive).unwrap();
});
