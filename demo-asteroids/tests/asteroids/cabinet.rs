//! Menus, fingers and a pad, on the whole game.

use std::fs;
use std::path::Path;

use demo_asteroids::rules::Action::{self, *};
use demo_asteroids::rules::{FIELD, Keys, Screen, arcade};
use demo_asteroids::{cabinet, flight, game};
use futures::executor::{LocalPool, LocalSpawner};
use wirework::Setup;
use wirework::input::{Device, Event, Touch, TouchPhase};
use wirework::prelude::*;
use wirework::replay::Digest;
use wirework::task::Tasks;
use wirework_host::prelude::*;
use wirework_host::{STEP, Shape};

struct Rig {
    game: BoxWire<Keys, Frame>,
    keys: Keys,
    frame: Frame,
    pool: LocalPool,
    tasks: Tasks<LocalSpawner>,
}

impl Rig {
    fn new(scores: &Path) -> Self {
        let (mut game, pool) = (game(Some(scores.into())).boxed(), LocalPool::new());
        game.start(&mut Setup::new(1));
        let tasks = Tasks::new(pool.spawner());
        let mut rig = Self {
            game,
            keys: Keys::default(),
            frame: Frame::new(BLACK),
            pool,
            tasks,
        };
        rig.wait(0.1);
        rig
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event<Action>>) {
        self.keys = events
            .into_iter()
            .fold(self.keys.then_idle(), Keys::with_event);
        let keys = self.keys.clone().with_replies(self.tasks.finished());
        self.frame = self.game.step(STEP, keys).unwrap();
        self.tasks.want(self.frame.requests());
        self.pool.run_until_stalled();
    }

    fn wait(&mut self, seconds: f64) {
        (0..Time::from_secs(seconds).steps_of(STEP)).for_each(|_| self.send([]));
    }

    fn press(&mut self, actions: &[Action]) {
        for action in actions {
            self.send([Event::Pressed(*action)]);
            self.send([Event::Released(*action)]);
            self.wait(0.05);
        }
    }

    fn place_of(&self, part: &str) -> Option<Vec2> {
        self.frame.shapes().iter().find_map(|shape| match shape {
            Shape::Text { text, at, .. } if text.contains(part) => Some(*at),
            _ => None,
        })
    }

    fn shows(&self, part: &str) -> bool {
        self.place_of(part).is_some()
    }

    /// Holds a finger on a text for so long.
    fn touch(&mut self, text: &str, seconds: f64) {
        let at = self.place_of(text).expect(text);
        let finger = |phase| {
            Event::Touched(Touch {
                finger: 0,
                at,
                phase,
            })
        };
        self.send([Event::Using(Device::Touch), finger(TouchPhase::Began)]);
        self.wait(seconds);
        self.send([finger(TouchPhase::Ended)]);
        self.wait(0.05);
    }

    /// Checks that all text is between the sides, and saves the screen if `SCREENSHOTS` names a folder.
    fn shoot(&self, name: &str) {
        for shape in self.frame.shapes() {
            if let Shape::Text {
                text,
                at,
                size,
                align: Align::Center,
                font,
                ..
            } = shape
            {
                let half = font.measure(text, *size).x / 2.0;
                assert!(half <= at.x && at.x + half <= FIELD.x, "{text:?} in {name}");
            }
        }
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            let size = self.frame.size().unwrap();
            let picture = Picture::of(&self.frame, size, 700.0 / size.y);
            picture
                .save(Path::new(&folder).join(format!("asteroids-{name}.png")))
                .unwrap();
        }
    }
}

#[test]
fn with_keys_alone_it_plays_just_as_the_arcade_does() {
    let (mut bare, mut housed) = (Runner::seeded(arcade(), 3), Runner::seeded(cabinet(), 3));
    for (keys, _) in flight(3).take(6000) {
        let scenes = [bare.step(STEP, keys.clone()), housed.step(STEP, keys)];
        assert_eq!(Digest::of(&scenes[0]), Digest::of(&scenes[1]));
    }
}

#[test]
fn the_pause_offers_to_restart_and_to_quit() {
    let mut game = Runner::new(cabinet());
    let mut after = |actions: &[Action], steps| {
        let press = |action: &Action| [Keys::default().then_holding([*action]), Keys::default()];
        let inputs = actions
            .iter()
            .flat_map(press)
            .chain(vec![Keys::default(); steps]);
        let scene = inputs
            .filter_map(|keys| game.step(STEP, keys))
            .last()
            .unwrap();
        (scene.screen, scene.effects.clock.round())
    };
    assert_eq!(after(&[Start], 240), (Screen::Playing, 2.0));
    assert_eq!(after(&[Pause, Start], 120), (Screen::Playing, 3.0));
    assert_eq!(
        after(&[Pause, Hyperspace, Start], 0),
        (Screen::Playing, 0.0)
    );
    assert_eq!(after(&[Pause, Thrust, Start], 0).0, Screen::Title);
    assert_eq!(after(&[Start], 0).0, Screen::Playing);
}

#[test]
fn a_pads_fire_button_works_the_menus_and_a_game_that_is_quit_keeps_its_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(&folder.path().join("scores.json"));
    rig.shoot("title");
    rig.send([Event::Using(Device::Pad)]);
    rig.press(&[Fire]);
    rig.send([Event::Pressed(Left)]);
    rig.press(&[Fire; 60]);
    rig.send([Event::Released(Left)]);
    rig.press(&[Pause]);
    assert!(rig.shows("RESTART"));
    rig.press(&[Thrust, Fire]);
    assert!(rig.shows("A S T E R O I D S") && rig.shows("1. "));
}

#[test]
fn fingers_play_a_game_whose_score_stays_until_it_can_be_saved() {
    for (name, shape) in [("upright", 390.0 / 690.0), ("wide", 1.8)] {
        let folder = tempfile::tempdir().unwrap();
        let (blocked, file) = (
            folder.path().join("data"),
            folder.path().join("data/scores.json"),
        );
        fs::write(&blocked, "a file, where the folder should be").unwrap();
        let mut rig = Rig::new(&file);
        rig.send([Event::Reshaped(shape)]);
        rig.shoot(&format!("{name}-title"));
        rig.touch("PLAY", 0.1);
        rig.touch("||", 0.3);
        rig.shoot(&format!("{name}-paused"));
        rig.touch("GO ON", 0.1);
        rig.touch("thrust", 0.5);
        rig.shoot(&format!("{name}-playing"));
        for turn in 0.. {
            assert!(turn < 3000, "the game should end");
            match rig.shows("GAME OVER") {
                false => rig.touch(["fire", "◀", "thrust"][turn % 3], 0.2),
                true => break,
            }
        }
        rig.wait(1.5);
        rig.shoot(&format!("{name}-over"));
        assert!(rig.shows("PLAY AGAIN") && rig.shows("1. ") && rig.shows("cannot be kept"));

        fs::remove_file(&blocked).unwrap();
        rig.wait(5.5);
        assert!(rig.shows("1. ") && !rig.shows("2. ") && !rig.shows("cannot be kept"));
        assert!(Rig::new(&file).shows("1. "));
    }
}
