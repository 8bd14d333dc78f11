use std::fs;
use std::path::Path;

use wirework_rhythm::library::{locate, scan, spare_audio};

fn write(root: &Path, name: &str, text: &str) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), text).unwrap();
}

#[test]
fn a_bad_file_is_reported_among_the_rest_and_an_ssc_stands_for_its_sm() {
    let folder = tempfile::tempdir().unwrap();
    let step =
        |title: &str| format!("#TITLE:{title};#BPMS:0=60;#NOTES:dance-single::Hard:1::1000;");
    write(folder.path(), "pack/a/broken.osu", "what");
    write(folder.path(), "pack/b/Song.sm", &step("old"));
    write(folder.path(), "pack/b/song.SSC", &step("new"));
    write(folder.path(), "pack/b/._song.ssc", "\0\0");
    write(folder.path(), "pack/b/song.ogg", "");
    write(folder.path(), "pack/c/song.sm", &step("only"));
    write(folder.path(), "z.toml", "bpm = 60\n[[charts]]\nlanes = 1");
    let found: Vec<_> = scan(folder.path())
        .map(|song| {
            song.map_or_else(
                |error| error.file().file_name().unwrap().display().to_string(),
                |(_, song)| song.title,
            )
        })
        .collect();
    assert_eq!(found, ["broken.osu", "new", "only", "z"]);
    assert!(
        matches!(&scan(folder.path().join("none")).collect::<Vec<_>>()[..], [Err(error)] if error.to_string().contains("none: cannot read it"))
    );
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_one_error() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a/z.toml", "bpm = 60\n[[charts]]\nlanes = 1");
    std::os::unix::fs::symlink(folder.path(), folder.path().join("a/up")).unwrap();
    assert!(
        scan(folder.path())
            .map(|song| song.is_ok())
            .eq([false, true])
    );
}

#[test]
fn names_match_in_any_case_and_stay_in_the_pack() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for name in [
        "secret.png",
        "songs/top.png",
        "songs/pack/Shared.PNG",
        "songs/pack/song/Art/Été.ogg",
    ] {
        write(&root, name, "");
    }
    let library = root.join("songs");
    let find = |chart: &str, name: &str| {
        locate(&library, &library.join(chart), name).map_err(|error| error.cause().to_string())
    };
    assert_eq!(
        find("pack/song/a.sm", "art\\éTÉ.OGG"),
        Ok(library.join("pack/song/Art/Été.ogg"))
    );
    assert_eq!(
        find("pack/song/a.sm", "../shared.png"),
        Ok(library.join("pack/Shared.PNG"))
    );
    assert_eq!(find("a.sm", "./TOP.png"), Ok(library.join("top.png")));
    assert_eq!(
        find("pack/song/a.sm", "gone.ogg"),
        Err("\"gone.ogg\" is missing".into())
    );

    let secret = root.join("secret.png");
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut escapes = vec![
        ("pack/song/a.sm", "../../top.png"),
        ("a.sm", "..\\secret.png"),
        ("a.sm", secret.to_str().unwrap()),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, library.join("pack/song/link.png")).unwrap();
        escapes.push(("pack/song/a.sm", "link.png"));
    }
    for (chart, name) in escapes {
        assert!(
            find(chart, name)
                .unwrap_err()
                .contains("outside the song's pack"),
            "{name}"
        );
    }
}

#[test]
fn a_stepmania_chart_falls_back_on_the_audio_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let spare = |chart: &str, named| spare_audio(&folder.path().join(chart), named);
    write(folder.path(), "cover.png", "");
    assert_eq!(spare("song.sm", None), None);
    for (added, named) in [
        ("Intro.ogg", None),
        ("tune.MP3", None),
        ("song.wav", Some("gone.ogg")),
        ("y.flac", Some("Y.mp3")),
    ] {
        write(folder.path(), added, "");
        assert_eq!(spare("song.ssc", named).as_deref(), Some(added));
    }
    // Beside an osu! chart there are hit sounds, too.
    assert_eq!(spare("song.osu", None), None);
}
