//! Recordings of a small game that has jobs, music, chance, checkpoints and a tunable number.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};
use wirework::futures::executor::LocalPool;
use wirework::music::Playhead;
use wirework::prelude::*;
use wirework::recording::{Output, Reader, Recording, Step, Writer, checkpointed};
use wirework::replay::{Digest, Playback, Recorder, ReplayError};
use wirework::task::{Job, Request, TaskError, Tasks};
use wirework::tuning::Tuning;

const DT: Time = Time::from_rate(120).unwrap();

wirework::tunable! {
    const STRIDE: i32 = 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Action {
    Walk,
    Save,
    Door,
}

/// Stands for a file: it counts its saves.
#[derive(Clone, Default)]
struct Save(Arc<AtomicU32>, bool);

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl Job for Save {
    type Output = u32;
    const ALWAYS_FINISHES: bool = true;

    async fn run(self) -> Result<u32, TaskError> {
        Ok(self.0.fetch_add(self.1.into(), Ordering::Relaxed) + u32::from(self.1))
    }

    fn record(&self, saves: &u32) -> Option<Vec<u8>> {
        Some(saves.to_le_bytes().into())
    }

    fn recall(&self, bytes: &[u8]) -> Option<u32> {
        Some(u32::from_le_bytes(bytes.try_into().ok()?))
    }
}

/// Stands for an asset: its result is not stored.
#[derive(Clone, PartialEq)]
struct Load(u32);

impl Job for Load {
    type Output = u32;

    async fn run(self) -> Result<u32, TaskError> {
        Ok(10 * self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Shown {
    room: u32,
    place: i32,
    luck: usize,
    saves: u32,
    assets: [u32; 2],
    heard: Option<(Time, Time)>,
    #[serde(skip)]
    requests: Vec<Request>,
}

impl Output for Shown {
    fn requests(&self) -> &[Request] {
        &self.requests
    }

    fn digest(&self) -> Digest {
        Digest::of(self)
    }
}

/// `wall` is a rule: how far one can walk.
fn game(file: &Arc<AtomicU32>, wall: i32) -> BoxWire<Input<Action>, Shown> {
    let rooms = checkpointed(1, move |room: u32| {
        wire!(|keys: Input<Action>| {
            let place = state!(0);
            *place = wall.min(*place + STRIDE.get() * i32::from(keys.held(Action::Walk)));
            let luck = step!(chance(0.5).count().hold(0), ())?;
            Some((
                (room, *place, luck),
                keys.pressed(Action::Door).then_some(room + 1),
            ))
        })
    });
    let file = file.clone();
    let game = wire!(|keys: Input<Action>| {
        let (mut shown, saves) = (Shown::default(), state!(None));
        *saves = keys
            .replies()
            .all::<Save>()
            .last()
            .map(|(_, saves)| saves.unwrap())
            .or(*saves);
        let tasks = step!(
            multicast([ask(Load(1)), ask(Load(2))]),
            keys.replies().clone()
        )?;
        shown
            .requests
            .extend(tasks.iter().flat_map(|task| task.request().cloned()));
        if saves.is_none() || keys.pressed(Action::Save) {
            shown
                .requests
                .push(Request::new(Save(file.clone(), saves.is_some())));
        }
        if let (Some(saves), [Some(Ok(a)), Some(Ok(b))]) =
            (*saves, tasks.each_ref().map(|task| task.result()))
        {
            (shown.saves, shown.assets) = (saves, [*a, *b]);
            shown.heard = keys
                .playhead()
                .map(|playhead| (playhead.now, playhead.music.start));
            (shown.room, shown.place, shown.luck) = step!(rooms, keys)?;
        }
        Some(shown)
    });
    game.boxed()
}

/// 400 steps, with a door at 100 and at 200. The second comes with a save.
fn input(step: i64, last: &Input<Action>) -> Input<Action> {
    let held = [
        (Action::Walk, step % 40 < 25),
        (Action::Save, [50, 200, 300].contains(&step)),
        (Action::Door, [100, 200].contains(&step)),
    ];
    let buffer = DT * (step / 3 * 3);
    let playhead =
        Playhead::new(0, buffer, buffer..buffer + DT, buffer..buffer + DT).with_now(DT * step);
    last.then_holding(held.into_iter().filter(|held| held.1).map(|held| held.0))
        .with_playhead((step > 20 && step < 380).then_some(playhead))
}

/// The file as it was after each write, and each step's output.
fn played(tuning: impl Fn(i64) -> Tuning) -> (Vec<Vec<u8>>, Vec<Shown>) {
    let (mut executor, mut keys) = (LocalPool::new(), Input::default());
    let mut tasks = Tasks::new(executor.spawner());
    let mut runner = Runner::seeded(game(&Arc::default(), 1000), 5);
    let (mut writer, mut files, mut outputs) =
        (Writer::new("Rooms", 5, DT), vec![Vec::new()], Vec::new());
    for step in 0..400 {
        keys = input(step, &keys).with_replies(tasks.finished());
        let output = writer.record(Step::new(keys.clone(), &tuning(step)), |step| {
            step.run(&mut runner, DT)
        });
        tasks.want(output.as_ref().unwrap().requests());
        outputs.extend(output);
        if step % 7 == 6 {
            executor.run_until_stalled();
        }
        if step % 100 == 99 {
            files.push([files.last().unwrap().clone(), writer.take_bytes()].concat());
        }
    }
    (files, outputs)
}

fn whole() -> (Recording, Vec<Shown>) {
    let (files, outputs) = played(|_| Tuning::default());
    (Recording::from_bytes(&files[4]).unwrap(), outputs)
}

fn replayed(recording: &Recording, wall: i32) -> Result<Vec<Shown>, ReplayError> {
    recording
        .play(game(&Arc::default(), wall))?
        .map(|output| Ok(output?.unwrap()))
        .collect()
}

#[test]
fn replies_and_playheads_come_on_the_same_steps_and_nothing_is_saved_again() {
    let ((recording, outputs), file) = (whole(), Arc::default());
    assert_eq!(
        (outputs[399].saves, outputs[399].assets, outputs[399].room),
        (3, [10, 20], 3)
    );
    let again: Vec<_> = recording
        .play(game(&file, 1000))
        .unwrap()
        .map(|output| output.unwrap().unwrap())
        .collect();
    assert_eq!(again, outputs);
    assert_eq!(file.load(Ordering::Relaxed), 0);
}

#[test]
fn a_file_that_is_cut_anywhere_holds_all_that_was_written_before_and_damage_is_refused() {
    let (files, _) = played(|_| Tuning::default());
    let file = &files[4];
    for length in files[1].len()..=file.len() {
        let writes = files
            .iter()
            .rposition(|written| written.len() <= length)
            .unwrap();
        assert_eq!(
            Recording::from_bytes(&file[..length]).unwrap().steps(),
            100 * writes as u64
        );
    }
    assert_eq!(
        Recording::from_bytes(&[&file[..], &[0; 50]].concat())
            .unwrap()
            .steps(),
        400
    );
    let torn = [&file[..file.len() - 3], &[0; 200]].concat();
    assert_eq!(Recording::from_bytes(&torn).unwrap().steps(), 300);
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 4;
        let error = Recording::from_bytes(&damaged).unwrap_err();
        assert!(at < 23 || error == ReplayError::Altered, "{at}: {error}");
    }
    let mut newer = file.clone();
    newer[19] = 2;
    assert_eq!(
        Recording::from_bytes(&newer).unwrap_err(),
        ReplayError::Newer(2)
    );
}

#[test]
fn a_run_is_its_last_checkpoint_and_the_steps_since_even_with_a_save_under_way() {
    let (recording, outputs) = whole();
    for (latest, checkpoint) in [(100, 0), (101, 101), (200, 101), (400, 201)] {
        let (mut runner, mut reader) = (
            recording.start(game(&Arc::default(), 1000)),
            Reader::new(&recording),
        );
        reader.skip_to_checkpoint(&mut runner, latest).unwrap();
        assert_eq!(reader.position(), checkpoint);
        let mut writer = reader.writer();
        let mut take = |step| writer.record(step, |step| step.run(&mut runner, DT));
        let since: Vec<_> = std::iter::from_fn(|| reader.play(&mut take))
            .flatten()
            .collect();
        assert_eq!(since, outputs[checkpoint as usize..]);
        // What is recorded while resuming is the whole run.
        assert_eq!(
            replayed(&Recording::from_bytes(&writer.take_bytes()).unwrap(), 1000).unwrap(),
            outputs
        );
    }
    assert_eq!(
        replayed(&recording.since_checkpoint(), 1000).unwrap(),
        outputs[201..]
    );
}

#[test]
fn a_checkpoint_of_another_type_is_passed_over_or_else_refused() {
    let (recording, _) = whole();
    let changed = || {
        checkpointed(String::new(), |_| {
            constant((Shown::default(), None::<String>))
        })
    };
    let mut reader = Reader::<Action>::new(&recording);
    reader
        .skip_to_checkpoint(&mut recording.start(changed()), 400)
        .unwrap();
    assert_eq!(reader.position(), 0);
    assert_eq!(
        recording
            .since_checkpoint()
            .play::<Action, _>(changed())
            .err(),
        Some(ReplayError::Checkpoint)
    );
}

#[test]
fn changed_rules_get_every_input_and_are_found_out_within_sixty_steps() {
    let (recording, outputs) = whole();
    // Only every sixtieth output is checked, so what a wall changes in the first room can be over
    // before a check sees it.
    let checked = (60..=outputs.len()).step_by(60);
    for wall in [30, 40] {
        let seen = checked.clone().find(|step| outputs[step - 1].place > wall);
        let seen = seen.unwrap() as u64;
        assert_eq!(
            replayed(&recording, wall).err(),
            Some(ReplayError::Mismatch(seen - 59..=seen))
        );
    }

    let (mut runner, mut reader) = (
        recording.start(game(&Arc::default(), 40)),
        Reader::new(&recording),
    );
    let last = std::iter::from_fn(|| reader.play(|step| step.run(&mut runner, DT)))
        .flatten()
        .last()
        .unwrap();
    assert_eq!((last.room, last.place, last.saves), (3, 40, 3));

    // What is written from there is of the new rules, and has lost nothing of the old.
    let again = Recording::from_bytes(&reader.writer().take_bytes()).unwrap();
    assert_eq!(replayed(&again, 40).unwrap().len(), 400);
    let (mut runner, mut reader) = (
        again.start(game(&Arc::default(), 1000)),
        Reader::new(&again),
    );
    let old = std::iter::from_fn(|| reader.play(|step| step.run(&mut runner, DT)));
    assert!(old.flatten().eq(outputs));
}

#[test]
fn actions_are_known_by_name_so_their_enum_can_be_edited() {
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    enum Edited {
        Dash,
        Door,
        Walk,
    }
    let (mut reader, mut pressed) = (Reader::<Edited>::new(&whole().0), [0; 3]);
    let mut count = |step: Step<Edited>| {
        for action in [Edited::Dash, Edited::Door, Edited::Walk] {
            pressed[action as usize] += u32::from(step.input.pressed(action));
        }
        None::<Shown>
    };
    while reader.play(&mut count).is_some() {}
    assert_eq!(pressed, [0, 2, 10]);
}

#[test]
#[cfg(debug_assertions)]
fn a_tuned_run_replays() {
    let longer = Tuning::default().with(STRIDE.number().unwrap().key(), 3.0);
    let (files, outputs) = played(|step| {
        if step < 240 {
            Tuning::default()
        } else {
            longer.clone()
        }
    });
    // In the last room: 24 steps of 1, and four times 25 of 3.
    assert_eq!(outputs[399].place, 24 + 300);
    assert_eq!(
        replayed(&Recording::from_bytes(&files[4]).unwrap(), 1000).unwrap(),
        outputs
    );
}

#[test]
fn going_back_drops_the_steps_after_and_a_panic_keeps_its_own() {
    let walker = || {
        scan(0, |place, keys: Input<char>| {
            assert!(!keys.held('!'));
            place + i32::from(keys.held('w'))
        })
        .map(|place| Shown {
            place,
            ..Shown::default()
        })
    };
    let mut writer = Writer::new("Walker", 0, DT);
    let hold = |writer: &mut Writer<char>, runner: &mut Runner<_>, key, steps| {
        for _ in 0..steps {
            let step = Step::new(Input::default().then_holding([key]), &Tuning::default());
            writer.record(step, |step| step.run(runner, DT));
        }
    };
    let mut runner = Runner::new(walker());
    hold(&mut writer, &mut runner, 'w', 40);
    let mut earlier = runner.clone();
    hold(&mut writer, &mut runner, 'w', 100);
    let before = writer.take_bytes();
    writer.go_back(40);
    hold(&mut writer, &mut earlier, '.', 50);
    panic::catch_unwind(AssertUnwindSafe(|| hold(&mut writer, &mut earlier, '!', 1))).unwrap_err();

    let recording = Recording::from_bytes(&[before, writer.take_bytes()].concat()).unwrap();
    let places: Vec<_> = recording
        .play(walker())
        .unwrap()
        .map(|shown| shown.unwrap().unwrap().place)
        .collect();
    assert!(places.into_iter().eq((1..=90).map(|step| step.min(40))));
    let (mut reader, mut last) = (Reader::<char>::new(&recording), Input::default());
    while reader
        .play(|step| {
            last = step.input;
            None::<Shown>
        })
        .is_some()
    {}
    assert!(reader.position() == 91 && last.held('!'));
}

#[test]
fn a_replay_runs_on_under_changed_rules_and_can_be_made_a_recording() {
    let walker = |stride: i32| {
        scan(0, move |place, keys: Input<char>| {
            place + stride * i32::from(keys.held('w'))
        })
    };
    let (mut runner, mut recorder) = (Runner::new(walker(1)), Recorder::new("walker 1", 0, DT));
    for step in 0..500 {
        let keys = Input::default().then_holding((step >= 200).then_some('w'));
        recorder.record(&keys, runner.step(DT, keys.clone()).as_ref());
    }
    let replay = recorder.finish();
    let mut playback = Playback::new(&replay, walker(2)).unchecked();
    playback.seek(499).unwrap();
    assert_eq!(
        (playback.next(), playback.difference()),
        (Some(Ok(Some(600))), Some(121..=240))
    );

    let shown = walker(3).map(|place| Shown {
        place,
        ..Shown::default()
    });
    let last = Recording::from_replay("Walker", &replay)
        .play(shown)
        .unwrap()
        .last();
    assert_eq!(last.unwrap().unwrap().unwrap().place, 900);
}
