//! The rhythm game's list, filling from a large folder while the player scrolls.

use std::time::{Duration, Instant};
use std::{fs, thread};

use demo_rhythm::{Places, SIZE, game};
use futures::executor::ThreadPool;
use wirework::prelude::*;
use wirework::task::Tasks;
use wirework_host::{Picture, STEP, Shape};

const SONGS: usize = 2000;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let rows = vec!["1000\n0100\n0010\n0001\n0100\n1000\n0001\n0010"; 75].join("\n,\n");
    let charts = format!("#NOTES:dance-single::Hard:9::\n{rows};\n").repeat(5);
    for number in 0..SONGS {
        let home = folder
            .path()
            .join(format!("songs/pack {}/song {number}", number / 50));
        fs::create_dir_all(&home).unwrap();
        fs::write(
            home.join("song.sm"),
            format!("#TITLE:Song {number};#BPMS:0=150;{charts}"),
        )
        .unwrap();
    }
    let [songs, settings, scores] =
        ["songs", "settings.json", "scores.json"].map(|name| folder.path().join(name));

    let (start, mut tasks) = (
        Instant::now(),
        Tasks::new(ThreadPool::builder().pool_size(4).create().unwrap()),
    );
    let (mut game, mut keys) = (
        Runner::new(game(Places {
            songs,
            settings,
            scores,
        })),
        Input::default(),
    );
    let (mut seen, mut steps) = ([None; 3], Vec::new());
    while seen[2].is_none() {
        keys = keys.then_holding(["Down"]);
        let began = Instant::now();
        let frame = game
            .step(STEP, keys.clone().with_replies(tasks.finished()))
            .unwrap();
        tasks.want(frame.requests());
        steps.push(began.elapsed());
        let count = frame.shapes().iter().find_map(|shape| match shape {
            Shape::Text { text, .. } => text
                .strip_suffix(" songs")?
                .rsplit(' ')
                .next()?
                .parse::<usize>()
                .ok(),
            _ => None,
        });
        for (seen, least) in seen.iter_mut().zip([1, 4, SONGS + 3]) {
            *seen = seen.or((count >= Some(least)).then(|| start.elapsed().as_secs_f64()));
        }
        if seen[2].is_some() {
            let mut picture = Picture::of(&frame, SIZE, 1.0);
            let [drawing] = crate::race::race([&mut || picture.redraw(&frame)]);
            let [built_in, first, all] = seen.map(Option::unwrap);
            let slowest = steps.iter().max().unwrap().as_secs_f64() * 1000.0;
            println!(
                "| Built-in songs listed | The first of 2,000 | All | Slowest step | Drawing the list |\n|---|---|---|---|---|"
            );
            println!(
                "| {built_in:.2} s | {first:.2} s | {all:.1} s | {slowest:.1} ms | {:.1} ms |",
                drawing / 1e6
            );
        }
        thread::sleep(Duration::from_secs_f64(STEP.as_secs()).saturating_sub(began.elapsed()));
    }
}
