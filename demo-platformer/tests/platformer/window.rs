//! The real window, on a private display.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn the_mouse_and_keys_work_it_in_whole_pixels_and_closing_finishes_a_save() {
    let (root, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    let mut play = Command::new(root.join("../scripts/with-desktop"));
    let played = play
        .arg(root.join("tests/play.sh"))
        .arg(env!("CARGO_BIN_EXE_demo-platformer"))
        .arg(folder.path())
        .output()
        .unwrap();
    assert!(
        played.status.success(),
        "{}",
        String::from_utf8_lossy(&played.stderr)
    );

    // 1000 by 700 has room for twice the size, with 116 and 134 to spare on each side.
    let shot = fs::read(folder.path().join("paused.rgb")).unwrap();
    let lit: Vec<_> = (0..)
        .zip(shot.chunks(3))
        .filter(|(_, pixel)| *pixel != [0; 3])
        .map(|(n, _)| (n % 1000, n / 1000))
        .collect();
    assert_eq!((lit[0], lit[lit.len() - 1]), ((116, 134), (883, 565)));

    let saved = fs::read_to_string(folder.path().join("wick/progress.json")).unwrap();
    assert!(saved.contains(r#""music": 0.2"#), "{saved}");
}
