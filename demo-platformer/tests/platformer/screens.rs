//! The whole game with its jobs, but no window. It saves in the user's folder, so each test runs
//! again in a process that has a folder of its own.
#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use demo_platformer::progress::{PROGRESS, Progress};
use demo_platformer::rules::Action::{self, Menu, Pause, Right};
use demo_platformer::rules::Keys;
use demo_platformer::{game, route, sounds};
use futures::executor::{LocalPool, LocalSpawner};
use wirework::menu::Nav::{Accept, Back, Down, Left, Up};
use wirework::prelude::*;
use wirework::task::Tasks;
use wirework_host::files;
use wirework_host::prelude::*;

pub fn in_own_folder(name: &str, test: fn(&Path)) {
    if let Some(folder) = env::var_os("OWN_FOLDER") {
        return test(folder.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let variables =
        ["OWN_FOLDER", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, folder.path()));
    let output = Command::new(env::current_exe().unwrap())
        .arg(name)
        .envs(variables)
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("ok. 1 passed"), "{printed}");
}

struct Rig {
    game: BoxRunner<Keys, Frame>,
    executor: LocalPool,
    tasks: Tasks<LocalSpawner>,
    frame: Frame,
}

impl Rig {
    fn new(map: Option<PathBuf>) -> Self {
        let executor = LocalPool::new();
        let (game, tasks) = (
            Runner::new(game(map).boxed()),
            Tasks::new(executor.spawner()),
        );
        let mut rig = Self {
            game,
            executor,
            tasks,
            frame: Frame::new(BLACK),
        };
        rig.wait(0.1);
        rig
    }

    fn step(&mut self, keys: Keys) {
        self.executor.run_until_stalled();
        self.frame = self
            .game
            .step(STEP, keys.with_replies(self.tasks.finished()))
            .unwrap();
        self.tasks.want(self.frame.requests());
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds * 120.0) as usize).for_each(|_| self.step(Keys::default()));
    }

    fn press(&mut self, actions: &[Action]) {
        for action in actions {
            self.step(Keys::default().then_holding([*action]));
            self.step(Keys::default());
        }
    }

    /// From the title, with the first level chosen.
    fn finish_first_level(&mut self) {
        self.step(Keys::default().then_holding([Menu(Accept)]));
        route::keys(1)
            .take(50 * 120)
            .for_each(|keys| self.step(keys));
    }

    fn text(&self) -> String {
        let texts = self.frame.shapes().iter().filter_map(|shape| match shape {
            Shape::Text { text, .. } => Some(format!("{text}|")),
            _ => None,
        });
        texts.collect()
    }

    fn sprites(&self) -> usize {
        self.frame
            .shapes()
            .iter()
            .filter(|shape| matches!(shape, Shape::Sprite { .. }))
            .count()
    }
}

fn saved(folder: &Path) -> Progress {
    files::peek(folder.join("wick/progress.json"), 1).unwrap()
}

#[test]
fn a_finished_level_is_saved_and_its_ghost_runs_in_the_next_game() {
    in_own_folder("a_finished_level_is_saved", |folder| {
        let mut first = Rig::new(None);
        first.press(&[Menu(Accept)]);
        let without_ghost = first.sprites();
        first.press(&[Pause, Menu(Up), Menu(Accept)]);
        first.finish_first_level();
        assert!(first.text().contains("A new record!"), "{}", first.text());
        first.press(&[Menu(Accept)]);
        assert!(first.text().contains("Glimmer caves"));

        // The route has a letter for each tenth of a second.
        let letters = include_str!("../../routes/1.txt").replace('\n', "").len();
        let best = &saved(folder).best[&1];
        assert!((best.seconds - letters as f64 / 10.0).abs() <= 0.1);
        assert!(
            best.ghost_at(0.0).unwrap().0.distance(vec2(56.0, 288.0)) < 1.0
                && best.ghost_at(best.seconds - 0.1).unwrap().0.x > 2600.0
        );

        let mut second = Rig::new(None);
        assert!(second.text().contains("Glimmer caves"));
        second.press(&[Menu(Down), Menu(Left), Menu(Up), Menu(Accept)]);
        assert_eq!(second.sprites(), without_ghost + 1);
    });
}

#[test]
fn two_games_keep_each_others_saves_even_from_a_screen_that_is_left_at_once() {
    in_own_folder("two_games_keep", |folder| {
        let (mut first, mut second) = (Rig::new(None), Rig::new(None));
        first.finish_first_level();
        second.press(&[Menu(Up), Menu(Accept)]);
        second.step(Keys::default().then_holding([Menu(Left), Menu(Back)]));
        second.tasks.want([]);
        second.executor.run_until_stalled();
        let progress = saved(folder);
        assert_eq!(
            (progress.settings.unwrap().music, progress.best.len()),
            (0.5, 1)
        );
    });
}

#[test]
fn a_file_in_the_shared_folder_is_found_and_a_damaged_or_newer_one_is_kept() {
    in_own_folder("a_file_in_the_shared_folder", |folder| {
        let (old, own) = (
            folder.join("wirework/progress.json"),
            folder.join("wick/progress.json"),
        );
        fs::create_dir(folder.join("wirework")).unwrap();
        fs::write(&old, include_str!("../data/progress-1.json")).unwrap();
        let mut rig = Rig::new(None);
        rig.press(&[Menu(Down), Menu(Left)]);
        assert!(
            rig.text().contains("Best 1:01.25 by ZOË")
                && fs::read(&old).unwrap() == fs::read(&own).unwrap()
        );

        fs::write(&own, "{oops").unwrap();
        assert!(Rig::new(None).frame.notices()[0].contains("progress.json.damaged-1"));
        fs::write(&own, r#"{"version": 2}"#).unwrap();
        let mut rig = Rig::new(None);
        rig.press(&[Menu(Up), Menu(Accept), Menu(Left)]);
        assert!(rig.frame.notices()[0].contains("newer version") && rig.text().contains("Options"));
        assert_eq!(fs::read_to_string(&own).unwrap(), r#"{"version": 2}"#);
    });
}

#[test]
fn a_later_version_opens_an_earlier_file_and_saves_its_own_number() {
    in_own_folder("a_later_version_opens", |folder| {
        let file = folder.join("wick/progress.json");
        fs::create_dir(folder.join("wick")).unwrap();
        files::write(&file, include_bytes!("../data/progress-1.json")).unwrap();
        let mut progress = saved(folder);
        progress.settings.as_mut().unwrap().name = "ADA".into();
        let mut frame = Frame::new(BLACK);
        frame.save(&PROGRESS.with_version(2), progress.clone());

        let mut executor = LocalPool::new();
        let mut tasks = Tasks::new(executor.spawner());
        tasks.want(frame.requests());
        executor.run();
        assert_eq!(files::peek::<Progress>(&file, 2).unwrap(), progress);
        assert!(files::peek::<Progress>(&file, 1).is_err());
    });
}

#[test]
fn a_map_of_ones_own_pauses_and_reloads_with_the_hero_in_place() {
    in_own_folder("a_map_of_ones_own", |folder| {
        let path = folder.join("mine.tmx");
        let write = |row| fs::write(&path, crate::rules::map_text(&[row, "#########"])).unwrap();
        write("s    #");
        let mut rig = Rig::new(Some(path.clone()));
        (0..120).for_each(|_| rig.step(Keys::default().then_holding([Right])));
        rig.press(&[Pause]);
        let paused = rig.text();
        rig.wait(1.0);
        assert!(paused.contains("Paused") && paused == rig.text());
        rig.press(&[Pause]);

        fs::write(&path, "<map").unwrap();
        rig.wait(0.5);
        assert!(rig.frame.notices()[0].contains("mine.tmx") && rig.text().contains("0/0"));
        write("s   c#  c");
        rig.wait(0.5);
        assert!(
            rig.frame.notices().is_empty() && rig.text().contains("1/2"),
            "{}",
            rig.text()
        );
    });
}

#[test]
fn every_sound_is_heard_and_none_clips() {
    let folder = tempfile::tempdir().unwrap();
    let names =
        "jump land coin stomp death checkpoint spit slam goal select rewind meadow caves keep";
    for name in names.split(' ') {
        let mut track = Soundtrack::new(sounds().unwrap());
        (0..120).for_each(|_| track.add(&Frame::drawn(BLACK, |frame| frame.play(Cue::held(name)))));
        let peak = track.save(folder.path().join("a.wav")).unwrap().peak();
        assert!((0.03..0.8).contains(&peak), "{name}: {peak}");
    }
}
