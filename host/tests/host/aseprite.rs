//! Files are made here from the format's description.

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::{Animation, Aseprite, AssetError, Assets};

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(body: Vec<u8>) -> Vec<u8> {
    [(body.len() as u32 + 4).to_le_bytes().into(), body].concat()
}

fn layer(visible: bool, is_group: bool, level: u16) -> Vec<u8> {
    sized(words(&[
        0x2004,
        visible.into(),
        is_group.into(),
        level,
        0,
        0,
        0,
        255,
        0,
        0,
    ]))
}

fn cel(layer: u16, opacity: u8, pixel: [u8; 4]) -> Vec<u8> {
    sized(
        [
            words(&[0x2005, layer, 0, 0]),
            vec![opacity],
            vec![0; 9],
            words(&[1, 1]),
            pixel.into(),
        ]
        .concat(),
    )
}

/// Three frames of one pixel, with a red of 10, 20 and 30, lasting 0.1, 0.2 and 0.3 s. Over them is
/// a half-faded blue, and a green in a hidden group.
fn file() -> Vec<u8> {
    let tag = |(name, direction, repeats): (u8, u8, u16)| {
        [
            words(&[0, 2]),
            vec![direction],
            words(&[repeats]),
            vec![0; 10],
            words(&[1]),
            vec![name],
        ]
        .concat()
    };
    let tags = [(b'f', 0, 0), (b'r', 1, 1), (b'p', 2, 0), (b'q', 3, 2)]
        .map(tag)
        .concat();
    let frame = |number: u8| {
        let mut chunks = Vec::new();
        if number == 1 {
            chunks.extend([
                layer(true, false, 0),
                layer(false, true, 0),
                layer(true, false, 1),
                layer(true, false, 0),
            ]);
            chunks.push(sized(
                [words(&[0x2018, 4, 0, 0, 0, 0]), tags.clone()].concat(),
            ));
        }
        chunks.extend([
            cel(0, 255, [20 * number, 0, 0, 255]),
            cel(2, 255, [0, 255, 0, 255]),
            cel(3, 128, [0, 0, 200, 255]),
        ]);
        sized(
            [
                words(&[
                    0xf1fa,
                    chunks.len() as u16,
                    100 * u16::from(number),
                    0,
                    0,
                    0,
                ]),
                chunks.concat(),
            ]
            .concat(),
        )
    };
    let mut header = words(&[0xa5e0, 3, 1, 1, 32, 1]);
    header.resize(124, 0);
    sized([header, frame(1), frame(2), frame(3)].concat())
}

fn read(bytes: &[u8]) -> Result<Aseprite, AssetError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ase"), bytes).unwrap();
    Assets::folder(folder.path()).get("a.ase")
}

/// A digit for the frame in each tenth of a second.
fn shown(animation: Animation) -> String {
    let digit = |sprite| {
        let picture = Picture::of(
            &Frame::drawn(BLACK, |frame| frame.sprite(&sprite, Vec2::splat(0.5))),
            Vec2::ONE,
            1.0,
        );
        let [red, green, blue] = picture.pixel(0, 0).unwrap();
        assert!(green == 0 && blue.abs_diff(100) <= 1);
        char::from(b'0' + (red + 1) / 10)
    };
    animation
        .play()
        .trace(0.1, [(); 12])
        .into_iter()
        .flatten()
        .map(digit)
        .collect()
}

#[test]
fn tags_play_in_their_directions_with_the_visible_layers() {
    let file = read(&file()).unwrap();
    let expected = ["122333122333", "333221", "122333221223", "33322122333"];
    assert_eq!(
        ["f", "r", "p", "q"].map(|tag| shown(file.tag(tag).unwrap())),
        expected
    );
    assert_eq!(
        file.tag("run").unwrap_err().to_string(),
        r#"a.ase: it has no tag "run", only ["f", "r", "p", "q"]"#
    );
}

#[test]
fn no_damaged_byte_makes_it_panic() {
    let file = file();
    assert!(
        (0..file.len())
            .step_by(7)
            .all(|length| read(&file[..length]).is_err())
    );
    let damaged = (0..file.len())
        .flat_map(|at| [0, 2, 255].map(|byte| [&file[..at], &[byte], &file[at + 1..]].concat()));
    assert!(damaged.filter(|bytes| read(bytes).is_err()).count() > 100);
}
