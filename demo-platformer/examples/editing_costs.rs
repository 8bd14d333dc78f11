//! Measures recording and the overlay's paths, and writes two ten-minute recordings in the folder that
//! it is given. `scripts/bench-editing` runs it.

use std::fs;
use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use demo_platformer::rules::{Action, Keys};
use demo_platformer::{SCREEN, game, route};
use futures::executor::LocalPool;
use wirework::menu::Nav;
use wirework::prelude::*;
use wirework::recording::{Output, Reader, Recording, Step, Writer};
use wirework::replay::Digest;
use wirework::task::{Request, Tasks};
use wirework::tuning::{Tuning, numbers};
use wirework_host::{Frame, OverlayOrder, STEP, Session};

const MINUTE: usize = 60 * 120;

fn main() {
    let folder = std::env::args().nth(1).expect("name a folder");
    let many = record(
        level_again_and_again(),
        &Path::new(&folder).join("many-levels.replay"),
    );
    record(one_level(), &Path::new(&folder).join("one-level.replay"));
    println!("| Work | Result |\n|---|---|");
    recording_costs(&many);
    path_cost();
}

fn tap(action: Nav) -> [Vec<Action>; 2] {
    [vec![], vec![Action::Menu(action)]]
}

/// What is held on each step of a way through the first level, cut short after so many seconds.
fn first_level(seconds: usize) -> impl Iterator<Item = Vec<Action>> {
    let actions = [Action::Left, Action::Right, Action::Down, Action::Jump];
    let held = move |keys: Keys| {
        actions
            .into_iter()
            .filter(|action| keys.held(*action))
            .collect()
    };
    route::keys(1).map(held).take(120 * seconds)
}

fn level_again_and_again() -> impl Iterator<Item = Vec<Action>> {
    let again = || {
        first_level(30)
            .chain(tap(Nav::Down))
            .chain(tap(Nav::Accept))
    };
    tap(Nav::Accept)
        .into_iter()
        .chain((0..).flat_map(move |_| again()))
}

/// It turns back before the goal, so there is no checkpoint after the first.
fn one_level() -> impl Iterator<Item = Vec<Action>> {
    let to_and_fro = || first_level(8).chain(vec![vec![Action::Rewind]; 480]);
    tap(Nav::Accept)
        .into_iter()
        .chain((0..).flat_map(move |_| to_and_fro()))
}

fn record(held: impl Iterator<Item = Vec<Action>>, path: &Path) -> Recording {
    let (mut runner, mut writer) = (Runner::new(game(None)), Writer::new("Wick", 0, STEP));
    let (mut executor, mut keys, mut bytes) = (LocalPool::new(), Keys::default(), Vec::new());
    let mut tasks = Tasks::new(executor.spawner());
    for (number, held) in held.take(10 * MINUTE).enumerate() {
        keys = keys.then_holding(held).with_replies(tasks.finished());
        let step = Step::new(keys.clone(), &Tuning::default());
        let frame = writer.record(step, |step| step.run(&mut runner, STEP));
        tasks.want(frame.unwrap().requests());
        executor.run_until_stalled();
        if number % 60 == 59 {
            bytes.extend(writer.take_bytes());
        }
    }
    fs::write(path, &bytes).unwrap();
    Recording::from_bytes(&bytes).unwrap()
}

/// A frame that has been made already, so that only the recording is timed.
struct Made<'f>(&'f Frame);

impl Output for Made<'_> {
    fn requests(&self) -> &[Request] {
        self.0.requests()
    }

    fn digest(&self) -> Digest {
        self.0.digest()
    }
}

fn recording_costs(recording: &Recording) {
    let (mut runner, mut reader) = (recording.start(game(None)), Reader::new(recording));
    let (mut writer, mut file) = (Writer::new("Wick", 0, STEP), tempfile::tempfile().unwrap());
    let (mut stepping, mut writing, mut held) = (Duration::ZERO, Duration::ZERO, Vec::new());
    // Half a second at a time, as a window writes it.
    for _ in 0..recording.steps() / 60 {
        let mut steps = Vec::<(Step<Action>, Frame)>::new();
        for _ in 0..60 {
            reader.play(|step| {
                let (copy, began) = (step.clone(), Instant::now());
                let frame = step.run(&mut runner, STEP);
                stepping += began.elapsed();
                steps.extend(frame.clone().map(|frame| (copy, frame)));
                frame
            });
        }
        let bytes = allocation_counter::measure(|| {
            let began = Instant::now();
            steps
                .iter()
                .for_each(|(step, _)| drop(black_box(step.clone())));
            let (copying, began) = (began.elapsed(), Instant::now());
            for (step, frame) in &steps {
                writer.record(step.clone(), |_| Some(Made(frame)));
            }
            file.write_all(&writer.take_bytes()).unwrap();
            writing += began.elapsed().saturating_sub(copying);
        });
        held.push(bytes.bytes_current);
    }
    let each = |time: Duration| time.as_secs_f64() * 1e6 / recording.steps() as f64;
    println!("| A step, with its frame | {:.1} µs |", each(stepping));
    println!(
        "| Recording it | {:.2} µs, {:.1}% |",
        each(writing),
        100.0 * each(writing) / each(stepping)
    );
    let hour = 6.0 * file.metadata().unwrap().len() as f64 / 1e6;
    println!("| An hour's file | {hour:.2} MB |");
    let kept: i64 = held[held.len() / 2..].iter().sum();
    println!("| Memory that recording gains in its second five minutes | {kept} bytes |");
}

fn path_cost() {
    let actions = [
        Action::Left,
        Action::Right,
        Action::Down,
        Action::Jump,
        Action::Menu(Nav::Accept),
    ];
    let mut session = Session::new(game(None), 0, actions.map(|action| (action, action)));
    session.debug(OverlayOrder::Toggle);
    session.debug(OverlayOrder::SwapPanel);
    let mut executor = LocalPool::new();
    let mut tasks = Tasks::new(executor.spawner());
    for (number, held) in (0..20 * 120).zip(level_again_and_again()) {
        for action in actions {
            use wirework::input::Raw::{Down, Up};
            session.push(
                STEP * number,
                if held.contains(&action) {
                    Down(action)
                } else {
                    Up(action)
                },
            );
        }
        let frame = session.step(tasks.finished());
        tasks.want(frame.unwrap().requests());
        executor.run_until_stalled();
    }
    session.debug(OverlayOrder::Select(12 * 120, 17 * 120));
    let jump = numbers()
        .into_iter()
        .find(|number| number.name() == "JUMP")
        .unwrap();
    let mut times: Vec<_> = (0..41)
        .map(|change| {
            let began = Instant::now();
            session.tune(jump, 278.0 + f64::from(change));
            session.overlaid(Time::ZERO, SCREEN);
            began.elapsed()
        })
        .collect();
    times.sort();
    println!(
        "| A five-second path, after a number has changed | {:.1?} |",
        times[times.len() / 2]
    );
}
