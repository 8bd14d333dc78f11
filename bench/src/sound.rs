//! Patches, compiled and parsed, beside FunDSP and Faust.

mod faust;
mod fundsp;
mod likeness;

use std::hint::black_box;
use std::process::Command;

use wirework::MAX_BLOCK;
use wirework::music::Status;
use wirework::prelude::*;
use wirework_synth::mixer::{Music, Tap};
use wirework_synth::prelude::*;
use wirework_synth::{AudioFrame, Preset};

use self::faust::Faust;
use crate::patches::{self, Sound, play, started, time_to_play};
use crate::race::{race, race_self_timed, timed};
use crate::table::head;

/// About half a second at 48 kHz.
const FRAMES: usize = 96 * MAX_BLOCK;

pub fn run() {
    head(
        "Patch | As written | Compiled | Parsed | FunDSP | Ratio | Faust | Ratio | FunDSP's spectrum | Faust's",
    );
    for sound in patches::standard() {
        compare(sound, Patch::mono);
    }
    compare(patches::looped(), Patch::mono);
    compare(patches::stereo(), Patch::stereo);
    for sound in [
        patches::notes(),
        patches::operators(),
        patches::strings(),
        patches::drums(),
    ] {
        compare(sound, Patch::mono);
    }
}

fn compare<F: AudioFrame>(
    Sound {
        name,
        compiled,
        text,
    }: Sound<F>,
    wire_of: fn(&Patch) -> BoxWire<(), F>,
) {
    let (written, parsed) = (
        compiled.clone(),
        wire_of(&Patch::parse(&text).unwrap()).optimised(),
    );
    let (compiled, ours) = (compiled.optimised(), samples(&written));
    assert!(
        samples(&compiled) == ours && samples(&parsed) == ours,
        "{name}: its forms differ"
    );
    let fundsp_off = (fundsp::NAMES.contains(&name))
        .then(|| likeness::difference(name, &ours, &fundsp::samples(name, likeness::FRAMES)));
    // Faust has no sequencer.
    let mut faust = (name != "notes").then(|| Faust::build(name, FRAMES));
    let in_phase = (name == "poly").then(|| Faust::build("poly_in_phase", FRAMES));
    let faust_off = (in_phase.as_ref().or(faust.as_ref()))
        .map(|faust| likeness::difference(name, &ours, &faust.samples(likeness::FRAMES)));

    let times = race_self_timed([
        &mut || time_to_play(&written, FRAMES),
        &mut || time_to_play(&compiled, FRAMES),
        &mut || time_to_play(&parsed, FRAMES),
        &mut || fundsp_off.map_or(f64::INFINITY, |_| fundsp::time_to_play(name, FRAMES)),
        &mut || faust.as_mut().map_or(f64::INFINITY, Faust::time_to_play),
    ]);
    let [written, compiled, parsed, fundsp, faust] = times.map(|time| time / FRAMES as f64);
    // The ratios are of our slower form.
    let ours = compiled.max(parsed);
    let figures = [
        written,
        compiled,
        parsed,
        fundsp,
        fundsp / ours,
        faust,
        faust / ours,
    ];
    let figures = figures.map(|figure| {
        if figure.is_finite() {
            format!("{figure:.1}")
        } else {
            String::new()
        }
    });
    let offs =
        [fundsp_off, faust_off].map(|off| off.map_or(String::new(), |off| format!("{off:.1} dB")));
    println!(
        "| {name} | {} | {} |",
        figures.join(" | "),
        offs.join(" | ")
    );
}

/// The first channel.
fn samples<F: AudioFrame>(wire: &BoxWire<(), F>) -> Vec<f32> {
    let mut all = Vec::new();
    play(&mut started(wire), likeness::FRAMES, |frames| {
        all.extend(frames.iter().map(|frame| frame.to_stereo().left))
    });
    all
}

/// `wiresynth render`, which `scripts/bench` builds beside this program.
pub fn command() {
    const ROUNDS: usize = 5;
    let folder = tempfile::tempdir().unwrap();
    let program = std::env::current_exe().unwrap().with_file_name("wiresynth");
    head("Patch | Seconds of sound | `wiresynth render` | FunDSP's synthesis | Ratio");
    for (sound, seconds) in patches::standard().into_iter().zip([600, 60, 100, 120, 20]) {
        std::fs::write(folder.path().join("sound.wire"), sound.text).unwrap();
        let script = format!(
            "TIMEFORMAT=%3U; time \"$0\" render sound.wire -o sound.wav --format f32 --seconds {seconds} 2>/dev/null"
        );
        // The system only samples user time, so its mean is sound and its best is not.
        let (mut ours, mut theirs) = (0.0, 0.0);
        for _ in 0..ROUNDS {
            let run = Command::new("bash")
                .args(["-c", &script])
                .arg(&program)
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(run.status.success(), "{program:?} failed");
            ours += String::from_utf8_lossy(&run.stderr)
                .trim()
                .parse::<f64>()
                .unwrap()
                * 1e3
                / ROUNDS as f64;
            theirs += fundsp::time_to_play(sound.name, seconds * 48_000) / 1e6 / ROUNDS as f64;
        }
        println!(
            "| {} | {seconds} | {ours:.0} ms | {theirs:.0} ms | {:.1} |",
            sound.name,
            theirs / ours
        );
    }
}

/// The reverb beside FunDSP's, and the minute of music beside the clock.
pub fn music() {
    let room = (noise() >> reverb(10.0, 1.0, 0.3)).optimised();
    let piece = Preset::named("night_drive").unwrap().patch();
    let fresh = || Music::new(piece.sound());
    let played = fresh();
    seek(&played, 59.9);
    let [ours, theirs, piece, first_seek, later_seek] = race_self_timed([
        &mut || time_to_play(&room, FRAMES),
        &mut || fundsp::time_to_play("reverb", FRAMES),
        &mut || timed(|| _ = black_box(Render::new().measure(piece.stereo()))),
        &mut || seek(&fresh(), 59.0),
        // Different places, since the last one is kept.
        &mut || {
            (0..8)
                .rev()
                .map(|place| seek(&played, 51.0 + 1.1 * f64::from(place)))
                .sum::<f64>()
                / 8.0
        },
    ]);
    let [ours, theirs] = [ours, theirs].map(|time| time / FRAMES as f64);
    head("Work | Wirework | Against | Ratio");
    println!(
        "| A frame of noise in a reverb | {ours:.0} ns | `reverb_stereo`, {theirs:.0} ns | {:.1} |",
        theirs / ours
    );
    println!(
        "| `night_drive` | {:.0} ms | Its length, 60 s | {:.0} |",
        piece / 1e6,
        60e9 / piece
    );
    for (seek, time) in [
        ("A first seek to its last second", first_seek),
        ("Later seeks to its last nine", later_seek),
    ] {
        println!(
            "| {seek} | {:.1} ms | Rendering it, {:.0} ms | {:.1} |",
            time / 1e6,
            piece / 1e6,
            piece / time
        );
    }
}

/// The nanoseconds until music gives its first frames from a place.
fn seek(music: &Music, seconds: f64) -> f64 {
    let (mut tap, mut frames) = (Tap::new(music, Time::from_secs(seconds)), Vec::new());
    timed(|| {
        while frames.is_empty() {
            assert_eq!(tap.read(&mut frames), Status::Playing);
        }
    })
}

/// What the optimiser gains on each preset, with its own time counted.
pub fn presets() {
    head("Preset | As written | Optimised | Ratio");
    for preset in Preset::ALL {
        let patch = preset.patch();
        let (name, frames) = (
            preset.name(),
            Render::new().measure(patch.stereo()).unwrap().frames(),
        );
        let [written, optimised] = if patch.is_stereo() {
            both_ways(&patch.stereo(), frames as usize)
        } else {
            both_ways(&patch.mono(), frames as usize)
        };
        println!(
            "| `{name}` | {:.0} µs | {:.0} µs | {:.2} |",
            written / 1e3,
            optimised / 1e3,
            written / optimised
        );
    }
}

fn both_ways<F: AudioFrame>(wire: &BoxWire<(), F>, frames: usize) -> [f64; 2] {
    let run =
        |wire: &BoxWire<(), F>| play(&mut started(wire), frames, |frames| _ = black_box(frames));
    race([&mut || run(wire), &mut || run(&wire.clone().optimised())])
}
