#![no_main]

mod scratch;

use wirework_host::Assets;
use wirework_host::map::TileMap;

libfuzzer_sys::fuzz_target!(
    init: {
        scratch::write("tiles.png", include_bytes!("../../demo-platformer/assets/tiles.png"));
        scratch::write("tiles.tsx", include_bytes!("../../demo-platformer/assets/tiles.tsx"));
    },
    |text: &str| {
        // The game's maps are a folder below their tileset.
        let folder = scratch::write("a.tmx", text.replace("../", "").as_bytes());
        drop(Assets::folder(folder).get::<TileMap>("a.tmx"));
    }
);
