use std::fs;
use std::path::Path;

use wirework_synth::manifest::Manifest;

/// The sounds that were made afresh, and the errors.
fn build(folder: &Path) -> (Vec<String>, Vec<String>) {
    let manifest = Manifest::load(folder.join("sounds.toml")).unwrap();
    let built = manifest.build(manifest.output()).unwrap();
    let fresh = built
        .iter()
        .filter(|sound| sound.was_built)
        .map(|sound| sound.name.clone());
    (
        fresh.collect(),
        built
            .iter()
            .filter_map(|sound| sound.error.clone())
            .collect(),
    )
}

#[test]
fn only_what_has_changed_is_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, text) = (folder.path(), include_str!("../data/manifest-1.toml"));
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    let names = || {
        let files = fs::read_dir(folder.join("out")).unwrap();
        let mut names: Vec<_> = files
            .map(|file| file.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names.join(" ")
    };
    write("sounds.toml", text);
    write(
        "beep.wire",
        "use \"kit.wire\"; let hz = 1; let gain = 1; sine(hz) * gain >> shape",
    );
    write("kit.wire", "let shape = decay(0.1);");
    write("hum.wire", "saw(55) * 0.2");
    assert_eq!(build(folder).0, ["beep", "coin", "hum"]);
    assert_eq!(
        names(),
        ".built.toml beep.flac coin-1.wav coin-2.wav hum.ogg"
    );
    assert_eq!(build(folder), (vec![], vec![]));

    write("kit.wire", "let shape = decay(0.2);");
    assert_eq!(build(folder).0, ["beep"]);
    write("out/coin-2.wav", "damaged");
    assert_eq!(build(folder).0, ["coin"]);
    write(
        "sounds.toml",
        &format!(
            "\u{feff}{}",
            text.replace("\"ogg\"", "\"WAV\"").replace('\n', "\r\n")
        ),
    );
    assert_eq!(build(folder).0, ["hum"]);
    assert_eq!(
        names(),
        ".built.toml beep.flac coin-1.wav coin-2.wav hum.wav"
    );

    write("kit.wire", "let shape = decay(0.3);");
    write("hum.wire", "sw(55)");
    let (fresh, errors) = build(folder);
    assert!(fresh == ["beep"] && errors[0].contains("`saw`") && names().contains("hum.wav"));

    // A file passes from one sound to another.
    write(
        "sounds.toml",
        "version = 1\noutput = 'out'\ndefaults.rate = 8000\nsounds.coin.preset = 'coin'\nsounds.coin-1.preset = 'coin'",
    );
    build(folder);
    assert!(names().contains("beep.flac coin-1.wav coin.wav hum.wav"));
}

#[test]
fn a_mistake_in_a_manifest_is_named() {
    for (text, told) in [
        ("[sounds]", "version = 1"),
        (
            "version = 1\nsounds = { a = { stems = true }, a-1 = {} }",
            "a stem",
        ),
        ("version = 2\nnew = 1", "version 2"),
        ("version = 1\n[sound]", "line 2"),
        ("version = 1\nsounds.a = { luffs = -3 }", "`luffs`"),
        ("version = 1\nsounds.a = { lufs = 3 }", "-60 to 0"),
        ("version = 1\nsounds.a = { type = 'mp3' }", "`ogg`"),
        ("version = 1\nsounds.'../a' = {}", "only letters"),
        (
            "version = 1\nsounds = { a = { variants = 2 }, A-2 = {} }",
            "two sounds",
        ),
    ] {
        let error = Manifest::parse(text, "sounds.toml")
            .unwrap_err()
            .to_string();
        assert!(error.contains(told), "{error}");
    }
}
