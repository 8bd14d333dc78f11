//! The `wiresynth` program, as a user runs it.

use std::fs;
use std::process::{Command, Output};

use hound::WavReader;
use tempfile::TempDir;
use wirework_synth::{Preset, Render, Signature};

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wiresynth"));
        command.current_dir(&self.0).args(arguments);
        command
    }

    /// Runs `render` into `out.wav`, expecting a status, and gives its messages.
    #[track_caller]
    pub fn render(&self, arguments: &[&str], status: i32) -> String {
        let Output {
            status: found,
            stdout,
            stderr,
        } = self
            .command(&["render", "-o", "out.wav"])
            .args(arguments)
            .output()
            .unwrap();
        let messages = String::from_utf8(stderr).unwrap();
        assert_eq!(
            (found.code(), stdout.len()),
            (Some(status), 0),
            "{arguments:?}: {messages}"
        );
        messages
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn a_preset_a_file_and_an_expression_give_what_the_library_does() {
    let (folder, explosion) = (Folder::new(), Preset::named("explosion").unwrap());
    folder.write("boom.wire", explosion.text());
    let expected = Render::new()
        .seed(5)
        .samples(explosion.patch().mono())
        .unwrap();
    for sound in [
        &["Explosion"][..],
        &["boom.wire"],
        &["-e", explosion.text()],
    ] {
        let report = folder.render(&[sound, &["--format", "f32", "--seed", "5"]].concat(), 0);
        assert!(
            report.contains("2.000 s") && report.contains("peak 0.") && !report.contains("warning"),
            "{report}"
        );
        let bytes = folder.read("out.wav");
        let samples = WavReader::new(&bytes[..]).unwrap().into_samples::<f32>();
        assert!(samples.map(Result::unwrap).eq(expected.iter().copied()));
    }
}

#[test]
fn the_default_is_mono_16_bit_at_48_khz_with_seed_0() {
    let folder = Folder::new();
    folder.render(&["death"], 0);
    let default = folder.read("out.wav");
    assert_eq!(default.len(), 44 + 5 * 48_000 * 2);
    folder.render(
        &[
            "death",
            "--rate",
            "48000",
            "--format",
            "s16",
            "--seed",
            "0",
            "--seconds",
            "9",
        ],
        0,
    );
    assert_eq!(folder.read("out.wav"), default);
}

#[test]
fn clipping_and_emptiness_are_warned_of() {
    let folder = Folder::new();
    let warning = folder.render(&["-e", "-sine(440) * 3", "--seconds", "1"], 0);
    assert!(
        warning.contains("clipping") && warning.contains("by 0.333 or less"),
        "{warning}"
    );
    assert!(
        !folder
            .render(&["-e", "sine(12000)", "--seconds", "1"], 0)
            .contains("warning")
    );
    assert!(
        folder
            .render(&["-e", "after(1) >> sine(440)"], 0)
            .contains("empty")
    );
}

#[test]
fn a_failure_names_its_cause_and_touches_nothing() {
    let cases: [(&[&str], i32, &str); 15] = [
        (&["typo.wire"], 1, "typo.wire:2:4"),
        (&["-e", "sine(440)"], 1, "--seconds"),
        (
            &["-e", "(after(1) >> 1).or(0)", "--rate", "100"],
            1,
            "--seconds",
        ),
        (
            &["-e", "1 / (time() - 0.5)", "--seconds", "1"],
            1,
            "infinity at 0.499979 s",
        ),
        (&["-e", "sine(0 / 0)"], 1, "NaN"),
        (
            &["pew", "--rate", "44000"],
            1,
            "nearest that works is 44100",
        ),
        (&["pew", "--rate", "0"], 1, "nearest that works is 1"),
        (&["pew", "--seconds", "1e6"], 1, "4 GiB"),
        (&["explosoin"], 1, "`explosion`"),
        (&["sine(440.0)"], 1, "`-e`"),
        (&["missing.wire"], 1, "cannot read \"missing.wire\""),
        (&["pew", "--seconds", "-1"], 2, "0 or more"),
        (&["pew", "--format", "mp3"], 2, "s16"),
        (&["pew", "-e", "noise()"], 2, "cannot be used with"),
        (&[], 2, "required"),
    ];
    let folder = Folder::new();
    folder.write("out.wav", "old");
    folder.write("typo.wire", "noise()\n>> lowpas(800, 1)");
    for (arguments, status, cause) in cases {
        let message = folder.render(arguments, status);
        assert!(message.contains(cause), "{arguments:?}: {message}");
        assert_eq!(
            (folder.read("out.wav"), folder.files()),
            (b"old".to_vec(), 2)
        );
    }
}

#[test]
fn a_patch_is_not_overwritten_by_its_own_sound() {
    let folder = Folder::new();
    folder.write("out.wav", "noise() >> decay(1)");
    assert!(
        folder
            .render(&["./out.wav"], 1)
            .contains("the patch itself")
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_render_leaves_no_file() {
    let folder = Folder::new();
    let slow = vec!["saw(9000)"; 100].join(" + ");
    let mut command =
        folder.command(&["render", "-e", &slow, "--seconds", "3000", "-o", "out.wav"]);
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    while folder.files() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!((child.wait().unwrap().code(), folder.files()), (Some(1), 0));
}

pub fn output_of(arguments: &[&str]) -> String {
    String::from_utf8(Folder::new().command(arguments).output().unwrap().stdout).unwrap()
}

#[test]
fn list_shows_every_preset_and_wire() {
    let list = output_of(&["list"]);
    assert!(
        Preset::ALL
            .iter()
            .all(|preset| list.contains(preset.summary()))
    );
    assert!(Signature::all().all(|wire| list.contains(&wire.to_string())));
    assert!(list.contains("[hz in Hz, db in dB]"));
}

#[test]
fn the_generated_pages_are_current() {
    for (page, flag) in [
        ("patch-reference", "--markdown"),
        ("cookbook", "--cookbook"),
    ] {
        let text = fs::read_to_string(format!("{}/../docs/{page}.md", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
        assert!(
            text == output_of(&["list", flag]),
            "run: wiresynth list {flag} > docs/{page}.md"
        );
    }
}
