//! Patches, compiled and parsed, beside FunDSP and Faust.

mod faust;
mod fundsp;
mod likeness;

use std::hint::black_box;
use std::process::Command;

use wirework::MAX_BLOCK;
use wirework::prelude::*;
use wirework_synth::prelude::*;
use wirework_synth::{AudioFrame, Preset};

use self::faust::Faust;
use crate::patches::{self, Sound, play, started, time_to_play};
use crate::race::{race_self_timed, timed};
use crate::table::head;

/// About half a second at 48 kHz.
const FRAMES: usize = 96 * MAX_BLOCK;

pub fn run() {
    head(
        "Patch | Compiled | Parsed | FunDSP | Ratio | Faust | Ratio | FunDSP's spectrum | Faust's",
    );
    for sound in patches::standard() {
        compare(sound, Patch::mono);
    }
    compare(patches::looped(), Patch::mono);
    compare(patches::stereo(), Patch::stereo);
    compare(patches::notes(), Patch::mono);
}

fn compare<F: AudioFrame>(
    Sound {
        name,
        compiled,
        text,
    }: Sound<F>,
    wire_of: fn(&Patch) -> BoxWire<(), F>,
) {
    let parsed = text.map(|text| wire_of(&Patch::parse(&text).unwrap()));
    let ours = samples(&compiled);
    assert!(
        parsed.iter().all(|parsed| samples(parsed) == ours),
        "{name}: the patch differs from the Rust"
    );
    let fundsp_off = likeness::difference(name, &ours, &fundsp::samples(name, likeness::FRAMES));
    // Faust has no sequencer.
    let mut faust = (name != "notes").then(|| Faust::build(name, FRAMES));
    let in_phase = (name == "poly").then(|| Faust::build("poly_in_phase", FRAMES));
    let faust_off = (in_phase.as_ref().or(faust.as_ref()))
        .map(|faust| likeness::difference(name, &ours, &faust.samples(likeness::FRAMES)));

    let times = race_self_timed([
        &mut || time_to_play(&compiled, FRAMES),
        &mut || {
            parsed
                .as_ref()
                .map_or(f64::INFINITY, |parsed| time_to_play(parsed, FRAMES))
        },
        &mut || fundsp::time_to_play(name, FRAMES),
        &mut || faust.as_mut().map_or(f64::INFINITY, Faust::time_to_play),
    ]);
    let [compiled, parsed, fundsp, faust] = times.map(|time| time / FRAMES as f64);
    // The ratios are of our slower form.
    let ours = if parsed.is_finite() {
        compiled.max(parsed)
    } else {
        compiled
    };
    let figures = [compiled, parsed, fundsp, fundsp / ours, faust, faust / ours];
    let figures = figures.map(|figure| {
        if figure.is_finite() {
            format!("{figure:.1}")
        } else {
            String::new()
        }
    });
    let faust_off = faust_off.map_or(String::new(), |off| format!("{off:.1} dB"));
    println!(
        "| {name} | {} | {fundsp_off:.1} dB | {faust_off} |",
        figures.join(" | ")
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
        std::fs::write(folder.path().join("sound.wire"), sound.text.unwrap()).unwrap();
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
    let room = (noise() >> reverb(10.0, 1.0, 0.3)).boxed();
    let piece = Preset::named("night_drive").unwrap().patch();
    let [ours, theirs, piece] = race_self_timed([
        &mut || time_to_play(&room, FRAMES),
        &mut || fundsp::time_to_play("reverb", FRAMES),
        &mut || timed(|| _ = black_box(Render::new().measure(piece.stereo()))),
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
}
