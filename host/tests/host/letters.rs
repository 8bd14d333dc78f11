//! Letters from the system's fonts. `scripts/test` installs one that has these.

use wirework::prelude::*;
use wirework_host::prelude::*;

/// The width and height of the ink, at size 40.
fn extent(text: &'static str) -> [u32; 2] {
    let frame = Frame::drawn(BLACK, |frame| {
        frame.text(text, vec2(10.0, 50.0), 40.0, Align::Left, WHITE)
    });
    let picture = Picture::of(&frame, vec2(200.0, 100.0), 1.0);
    let pixels = (0..200).flat_map(|x| (0..100).map(move |y| [x, y]));
    let inked: Vec<_> = pixels
        .filter(|&[x, y]| picture.pixel(x, y).unwrap()[0] > 100)
        .collect();
    [0, 1].map(|axis| {
        let places = || inked.iter().map(|pixel| pixel[axis]);
        places().max().unwrap() - places().min().unwrap() + 1
    })
}

#[test]
fn japanese_korean_and_chinese_have_their_own_shapes_and_twice_the_room() {
    // Each of these is one flat stroke, where a missing letter would be a tall box.
    for stroke in ["ー", "ㅡ", "一"] {
        let [width, height] = extent(stroke);
        assert!(width > 20 && height < 10, "{stroke}: {width} by {height}");
    }
    assert_eq!(extent("|一|")[0], extent("|ab|")[0]);
}
