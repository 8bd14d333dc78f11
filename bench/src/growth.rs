//! Whether cost grows in line with the work, and what a snapshot of much costs.

use std::hint::black_box;

use wirework::prelude::*;
use wirework_host::STEP;
use wirework_rhythm::Group;
use wirework_rhythm::lanes::LaneNote;
use wirework_rhythm::prelude::*;
use wirework_synth::prelude::{Patch, Render, SoundMethods};

use crate::charts::{note, rows};
use crate::gameplay::spark;
use crate::patches::{started, time_to_play, voices_text};
use crate::race::{race, race_self_timed, timed};
use crate::table::head;

/// A game of so many things, which all stay alive.
fn crowd(count: usize) -> Runner<impl Node<In = (), Out = usize> + Clone> {
    let mut sparks = Pool::of(|index| spark(Vec2::splat(index as f32), Vec2::X, 1e6));
    sparks.extend(0..count);
    let mut game = Runner::new(wire!(|dt, (): ()| {
        let sparks = part!(sparks);
        sparks.step(dt, ());
        Some(sparks.len())
    }));
    game.step(STEP, ());
    game
}

fn grow<W: FnMut() -> f64>(work: &str, usual: usize, prepare: impl Fn(usize) -> W) {
    let [small, large] =
        race_self_timed([&mut prepare(usual), &mut prepare(10 * usual)]).map(|time| time / 1e6);
    println!(
        "| {work} | {usual} | {small:.3} ms | {large:.3} ms | {:.1} |",
        large / small
    );
}

pub fn run() {
    head("Work | Usual size | Time | At ten times the size | Ratio");
    grow("Half a second of voices", 64, |count| {
        let wire = Patch::parse(&voices_text(count))
            .unwrap()
            .mono()
            .optimised();
        move || time_to_play(&wire, 24_576)
    });
    grow("Rendering a mix of short sounds that wait", 1000, |count| {
        let text = format!(
            "mix((0..{count}).map(|k| (0 >> lasting(k * 0.015)).then(sine(200 + k % 700) >> decay(0.05))))"
        );
        let patch = Patch::parse(&text).unwrap();
        move || timed(|| _ = black_box(Render::new().measure(patch.mono()).unwrap()))
    });
    grow("A step of a pool's members", 10_000, |count| {
        let mut game = crowd(count);
        move || timed(|| (0..10).for_each(|_| _ = black_box(game.step(STEP, ())))) / 10.0
    });
    grow(
        "Reading, optimising and starting a patch's voices",
        1000,
        |count| {
            let text = voices_text(count);
            move || {
                timed(|| _ = black_box(started(&Patch::parse(&text).unwrap().mono().optimised())))
            }
        },
    );
    grow("Loading and autoplaying a chart's notes", 1000, |count| {
        let rows = rows(count);
        move || timed(|| autoplay(Chart::new([], rows.iter().map(note)).unwrap()))
    });
    grow("The same by groups of ten notes", 200, |count| {
        let rows = rows(10 * count);
        move || {
            let notes = rows
                .iter()
                .zip(0..)
                .map(|(row, index)| note(row).with_group(index % count));
            timed(|| autoplay(Chart::new(vec![Group::default(); count], notes).unwrap()))
        }
    });
}

fn autoplay(chart: Chart<LaneNote>) {
    // Eight notes a second.
    let (steps, lanes) = (chart.len() * 15, Lanes::new(4, chart).unwrap());
    let start = Order::watch(Play::new(&lanes), autoplayer(&lanes, Skill::default()));
    let mut stage = Runner::new(stage());
    stage.step(STEP, Controls::default().with(start));
    (0..steps).for_each(|_| _ = black_box(stage.step(STEP, Controls::default())));
}

pub fn snapshot() {
    let game = crowd(10_000);
    let bytes = allocation_counter::measure(|| drop(black_box(game.clone()))).bytes_total as usize;
    let (state, mut copy, mut kept) = (vec![1_u8; bytes], vec![0; bytes], game.clone());
    let [memcpy, clone, clone_from] = race([
        &mut || black_box(&mut copy).copy_from_slice(black_box(&state)),
        &mut || drop(black_box(game.clone())),
        &mut || black_box(&mut kept).clone_from(&game),
    ])
    .map(|time| time / 1e3);
    head("Bytes | `memcpy` | `clone` | Ratio | `clone_from` | Ratio");
    println!(
        "| {bytes} | {memcpy:.0} µs | {clone:.0} µs | {:.1} | {clone_from:.0} µs | {:.1} |",
        clone / memcpy,
        clone_from / memcpy
    );
}
