use std::fs;

use wirework::music::{Playhead, Status};
use wirework::prelude::*;
use wirework_host::Shape;
use wirework_host::prelude::*;
use wirework_synth::prelude::*;

use crate::rig::*;

fn step_file(title: &str, tags: &str) -> String {
    format!("#TITLE:{title};{tags}#BPMS:0=60;#OFFSET:-3;#NOTES:dance-single::Hard:7::1000;")
}

fn osu_file(version: &str, objects: usize) -> String {
    format!(
        "osu file format v14\n[General]\nAudioFilename:a.wav\nMode:3\n[Metadata]\nTitle:Pair\nVersion:{version}\n[HitObjects]\n{}",
        (0..objects)
            .map(|at| format!("0,0,{at}00,1,0\n"))
            .collect::<String>()
    )
}

fn has_picture(rig: &Rig) -> bool {
    matches!(rig.frame.shapes().first(), Some(Shape::Image { .. }))
}

#[test]
fn a_song_finds_its_files_in_any_case_previews_and_is_not_loaded_twice() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "songs/Pack/One/one.SM",
        step_file(
            "Mine",
            "#MUSIC:song.wav;#BACKGROUND:..\\\\sky.PNG;#SAMPLESTART:1.5;",
        ),
    );
    Render::new()
        .save(
            sine(440.0) >> decay(2.0),
            folder.path().join("songs/Pack/One/SONG.WAV"),
        )
        .unwrap();
    let sky = Frame::drawn(rgb(0x3060c0), |frame| {
        frame.circle(vec2(1000.0, 500.0), 450.0, WHITE)
    });
    Picture::of(&sky, vec2(2000.0, 1000.0), 1.0)
        .save(folder.path().join("songs/Pack/Sky.png"))
        .unwrap();
    let mut rig = Rig::new(folder.path());
    rig.search("MIN");
    rig.shoot("own");
    assert!(
        has_picture(&rig) && rig.frame.music().unwrap().transport.from == Time::from_secs(1.5),
        "{}",
        rig.text()
    );

    rig.tap("Escape Up");
    rig.wait(0.3);
    rig.stalled = true;
    rig.search("mine");
    assert!(has_picture(&rig) && rig.frame.requests().is_empty());
}

#[test]
fn no_frame_waits_for_a_load_and_leaving_a_song_cancels_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    rig.stalled = true;
    rig.wait(0.3);
    let [first] = rig.frame.requests().to_vec().try_into().unwrap();
    rig.tap("Down");
    assert!(rig.frame.requests().is_empty());
    rig.wait(0.3);
    assert!(matches!(rig.frame.requests(), [second] if *second != first));

    rig.tap("Enter");
    rig.sees(&["Loading"]);
    rig.tap("Escape");
    rig.stalled = false;
    rig.wait(1.0);
    rig.sees(&["Type to search"]);
}

#[test]
fn a_sets_files_are_one_song_and_a_bad_file_hides_nothing() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "songs/set/a.osu", osu_file("Insane", 9));
    write(folder.path(), "songs/set/b.osu", "no chart");
    write(folder.path(), "songs/set/c.osu", osu_file("Gentle", 2));
    let mut rig = Rig::new(folder.path());
    rig.search("pair");
    rig.sees(&[
        "1 of 4 songs",
        "Gentle|5 lanes| 9|Insane",
        "Left out set/b.osu: line 1",
    ]);
    rig.search("x");
    rig.tap("Enter Down Right F2");
    rig.sees(&["No song matches"]);
}

#[test]
fn two_thousand_songs_come_a_few_at_a_time_and_the_cursor_keeps_its_place() {
    let folder = tempfile::tempdir().unwrap();
    (0..2000).for_each(|number| {
        write(
            folder.path(),
            &format!("songs/{number:04}.sm"),
            step_file(&format!("Song {number}"), ""),
        )
    });
    let mut rig = Rig::new(folder.path());
    rig.tap("PageDown Down");
    rig.sees(&["of 2000 files", "|Song 8| 7|Hard"]);
    rig.shoot("filling");
    rig.wait(1.1);
    rig.sees(&["|2003 of 2003 songs", "|Song 8| 7|Hard"]);
    rig.search("1999 song");
    rig.sees(&["1 of 2003 songs", "|Song 1999| 7|Hard"]);
}

#[test]
fn missing_damaged_or_forbidden_files_give_a_message_and_the_song_still_plays() {
    let cases = [
        ("#MUSIC:gone.ogg;", "No music: \"gone.ogg\" is missing"),
        ("#MUSIC:junk.mp3;", "No music: \"junk.mp3\": it is damaged"),
        ("#MUSIC:../secret.wav;", "leads outside the song's pack"),
        ("#MUSIC:sly.wire;", "leads outside the song's pack"),
        ("#BACKGROUND:junk.mp3;", "No picture: \"junk.mp3\""),
        ("", "names no audio file"),
    ];
    for (tags, message) in cases {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "songs/a.sm", step_file("Mine", tags));
        write(folder.path(), "songs/junk.mp3", [7; 5000]);
        write(
            folder.path(),
            "songs/sly.wire",
            "play_sample(\"../secret.wav\", 1)",
        );
        Render::new()
            .save(sine(440.0) >> decay(0.1), folder.path().join("secret.wav"))
            .unwrap();
        let mut rig = Rig::new(folder.path());
        rig.search("mine");
        rig.sees(&[message]);
        rig.start("Enter");
        rig.sees(&[message]);
        rig.queue(Time::ZERO, DFJK, &drilled(1, 0.0));
        rig.finish();
        rig.sees(&["1000000"]);
    }
}

#[test]
fn a_chart_or_a_replay_that_has_gone_gives_a_message() {
    let folder = tempfile::tempdir().unwrap();
    drill(folder.path(), 1);
    let mut rig = Rig::new(folder.path());
    rig.search("drill");
    rig.start("Enter");
    rig.finish();
    fs::write(&replays(&folder.path().join("data"))[0], "{").unwrap();
    rig.tap("Enter F3");
    rig.sees(&["The replay cannot be read"]);

    let mut rig = Rig::new(folder.path());
    fs::remove_file(folder.path().join("songs/drill.toml")).unwrap();
    rig.tap("Up Enter");
    rig.shoot("gone");
    rig.sees(&["drill.toml", "cannot read it"]);
    rig.tap("Enter");
    rig.sees(&["Type to search"]);
}

#[test]
fn an_empty_folder_no_sound_device_and_audio_that_breaks_off_each_give_a_message() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(folder.path());
    let (zero, status) = (Time::ZERO, Status::Damaged);
    rig.playhead = Some(
        Playhead::new(0, zero, zero..zero, zero..zero)
            .with_status(status)
            .with_damage(Some("at 0:07, a part is missing".into()))
            .with_audible(false),
    );
    rig.step();
    rig.sees(&[
        "no songs of your own in",
        "no sound device",
        "The rest of the audio is damaged",
        "damaged: at 0:07, a part is missing",
    ]);
}

#[test]
fn a_chart_plays_its_own_music_or_the_songs_or_any_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let chart = |tags: &str| format!("#NOTEDATA:;{tags}#NOTES:1000;");
    let charts = [
        chart(""),
        chart("#MUSIC:own.wav;"),
        chart("#MUSIC:gone.wav;"),
    ]
    .concat();
    write(
        folder.path(),
        "songs/a/a.ssc",
        format!("#TITLE:First;#MUSIC:whole.wav;#BPMS:0=60;{charts}"),
    );
    write(
        folder.path(),
        "songs/b/b.sm",
        step_file("Other", "#MUSIC:gone.mp3;"),
    );
    // Each file is known by its sample rate.
    for (name, hz) in [
        ("a/whole.wav", 8000),
        ("a/own.wav", 16_000),
        ("b/any.wav", 24_000),
    ] {
        let render = Render::new().rate(SampleRate::new(hz).unwrap());
        render
            .save(
                sine(440.0) >> decay(0.1),
                folder.path().join("songs").join(name),
            )
            .unwrap();
    }
    let mut rig = Rig::new(folder.path());
    rig.search("first");
    for hz in [8000, 16_000, 8000] {
        rig.start("Enter");
        assert_eq!(rig.frame.music().unwrap().music.hz(), hz);
        rig.tap("Escape Q Right");
    }
    rig.tap("Escape");
    rig.search("other");
    assert_eq!(rig.frame.music().unwrap().music.hz(), 24_000);
    rig.sees(&["Playing \"any.wav\", as \"gone.mp3\" is missing"]);
}

#[test]
fn the_list_shows_a_charts_warnings_and_any_letters() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        "songs/a.sm",
        [step_file("Garbled", "").as_bytes(), b"#GENRE:\x96\xe9;"].concat(),
    );
    write(
        folder.path(),
        "songs/b.sm",
        step_file(&"夜に駆ける 밤하늘 星空 ".repeat(3), "#ARTIST:Wide 歌手;"),
    );
    let mut rig = Rig::new(folder.path());
    rig.search("garbled");
    rig.sees(&["Warning: it is not UTF-8"]);
    rig.tap("Escape");
    rig.search("wide");
    rig.shoot("letters");
    rig.sees(&["夜に駆ける 밤하늘 星空 ".repeat(3).trim()]);
}
