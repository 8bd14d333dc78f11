//! The whole game with no window, seen as a player sees it.

use std::fs;
use std::path::{Path, PathBuf};

use demo_rhythm::{Keys, Places, SIZE, bindings, game};
use futures::executor::{LocalPool, LocalSpawner};
use wirework::Setup;
use wirework::input::{Device, InputQueue, Raw, Touch, TouchPhase};
use wirework::music::Playhead;
use wirework::prelude::*;
use wirework::task::Tasks;
use wirework_host::prelude::*;
use wirework_host::{STEP, Shape};
use wirework_rhythm::Press;

pub struct Rig {
    game: BoxWire<Keys, Frame>,
    keys: InputQueue<&'static str, &'static str>,
    pool: LocalPool,
    tasks: Tasks<LocalSpawner>,
    pub now: Time,
    pub frame: Frame,
    pub cues: Vec<&'static str>,
    pub playhead: Option<Playhead>,
    /// While this is set, no job gets any further.
    pub stalled: bool,
}

pub fn places(root: &Path) -> Places {
    Places {
        songs: root.join("songs"),
        settings: root.join("config/settings.json"),
        scores: root.join("data/scores.json"),
    }
}

pub fn write(root: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), bytes).unwrap();
}

pub fn replays(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder.join("replays"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect()
}

/// A song of the player's own: a tap each half second from second 3, in lanes 0, 1, 2, 3, 0…
pub fn drill(root: &Path, notes: usize) {
    let notes: String = (0..notes)
        .map(|beat| format!("{{ beat = {beat}, lane = {} }},", beat % 4))
        .collect();
    write(
        root,
        "songs/drill.toml",
        format!(
            "title = \"Drill\"\naudio = \"drill.wire\"\nbpm = 120\noffset = 3\n[[charts]]\nlanes = 4\nnotes = [{notes}]"
        ),
    );
    write(root, "songs/drill.wire", "sine(220) * 0.1");
}

/// Presses for the first so many notes of a [`drill`], each so many seconds late.
pub fn drilled(notes: u8, late: f64) -> Vec<Press> {
    let press = |index: u8, after: f64, down| Press {
        time: Time::from_secs(3.0 + f64::from(index) / 2.0 + late + after),
        button: index % 4,
        down,
    };
    (0..notes)
        .flat_map(|index| [press(index, 0.0, true), press(index, 0.05, false)])
        .collect()
}

pub const DFJK: &[&str] = &["D", "F", "J", "K"];

impl Rig {
    pub fn new(root: &Path) -> Self {
        let (mut game, pool) = (game(places(root)).boxed(), LocalPool::new());
        game.start(&mut Setup::new(0));
        let (keys, tasks) = (
            InputQueue::new(bindings().map(|(_, name)| (name, name))),
            Tasks::new(pool.spawner()),
        );
        let mut rig = Self {
            game,
            keys,
            pool,
            tasks,
            now: Time::ZERO,
            frame: Frame::new(BLACK),
            cues: Vec::new(),
            playhead: None,
            stalled: false,
        };
        rig.wait(0.05);
        rig
    }

    pub fn step(&mut self) {
        let input = self
            .keys
            .take(self.now..self.now + STEP)
            .with_replies(self.tasks.finished());
        self.frame = self
            .game
            .step(STEP, input.with_playhead(self.playhead.clone()))
            .unwrap();
        self.now += STEP;
        self.cues.extend(self.frame.cues().iter().map(Cue::sound));
        self.tasks.want(self.frame.requests());
        if !self.stalled {
            self.pool.run_until_stalled();
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..Time::from_secs(seconds).steps_of(STEP)).for_each(|_| self.step());
    }

    pub fn send(&mut self, event: Raw<&'static str>) {
        self.keys.push(self.now, event);
        self.step();
    }

    /// Taps each of these keys, which have spaces between.
    pub fn tap(&mut self, keys: &'static str) {
        for key in keys.split(' ') {
            self.send(Raw::Down(key));
            self.send(Raw::Up(key));
            self.wait(0.025);
        }
    }

    /// Taps a key that types a character.
    pub fn type_on(&mut self, key: &'static str, typed: char) {
        self.keys.push(self.now, Raw::Down(key));
        self.send(Raw::Typed(typed));
        self.send(Raw::Up(key));
        self.wait(0.05);
    }

    /// Presses each of these buttons of a pad, which have spaces between.
    pub fn pad(&mut self, buttons: &str) {
        self.send(Raw::Using(Device::Pad));
        for button in buttons.split(' ') {
            let action = bindings().find(|(_, name)| name.strip_prefix("Pad ") == Some(button));
            let (_, action) = action.unwrap();
            self.send(Raw::Down(action));
            self.send(Raw::Up(action));
            self.wait(0.025);
        }
    }

    /// Puts a finger down on a place, and lifts it.
    pub fn touch_at(&mut self, at: Vec2) {
        self.send(Raw::Using(Device::Touch));
        for phase in [TouchPhase::Began, TouchPhase::Ended] {
            self.send(Raw::Touched(Touch {
                finger: 0,
                at,
                phase,
            }));
        }
        self.wait(0.05);
    }

    /// Where the shortest text that starts so is.
    #[track_caller]
    pub fn place_of(&self, start: &str) -> Vec2 {
        let places = self.frame.shapes().iter().filter_map(|shape| match shape {
            Shape::Text { text, at, .. } if text.replace('\n', " ").starts_with(start) => {
                Some((text.len(), *at))
            }
            _ => None,
        });
        let place = places.min_by_key(|(length, _)| *length);
        place
            .unwrap_or_else(|| panic!("{start:?} is not in {}", self.text()))
            .1
    }

    #[track_caller]
    pub fn touch(&mut self, text: &str) {
        self.touch_at(self.place_of(text));
    }

    pub fn size(&self) -> Vec2 {
        self.frame.size().unwrap_or(SIZE)
    }

    pub fn search(&mut self, text: &str) {
        text.chars()
            .for_each(|letter| self.send(Raw::Typed(letter)));
        self.wait(0.25);
    }

    /// Presses a key, and steps up to the first frame of the play that it starts.
    pub fn start(&mut self, key: &'static str) {
        let old = self.frame.music().map(|cue| cue.transport.take);
        self.send(Raw::Down(key));
        self.keys.push(self.now, Raw::Up(key));
        for _ in 0..10 {
            self.step();
            if self.shows("Esc pause")
                && self
                    .frame
                    .music()
                    .is_none_or(|cue| Some(cue.transport.take) != old)
            {
                return;
            }
        }
        panic!("no play began: {}", self.text());
    }

    /// Lines up presses. Their times are counted from now, which is at `from`.
    pub fn queue(&mut self, from: Time, keys: &[&'static str], presses: &[Press]) {
        for press in presses {
            let key = keys[usize::from(press.button)];
            self.keys.push(
                self.now + press.time - from,
                if press.down {
                    Raw::Down(key)
                } else {
                    Raw::Up(key)
                },
            );
        }
    }

    /// Every piece of text on the screen, with `|` between.
    pub fn text(&self) -> String {
        let texts = self.frame.shapes().iter().filter_map(|shape| {
            if let Shape::Text { text, .. } = shape {
                Some(&**text)
            } else {
                None
            }
        });
        texts.collect::<Vec<_>>().join("|").replace('\n', " ")
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    #[track_caller]
    pub fn sees(&self, texts: &[&str]) {
        assert!(
            texts.iter().all(|text| self.shows(text)),
            "not all of {texts:?} are in {}",
            self.text()
        );
    }

    /// Steps until the results have been counted up.
    #[track_caller]
    pub fn finish(&mut self) {
        let limit = self.now + Time::from_secs(90.0);
        while !self.shows("Best combo") {
            assert!(self.now < limit, "{}", self.text());
            self.wait(0.25);
        }
        self.wait(1.0);
    }

    /// Checks that all text is between the screen's sides and can be read, and saves the screen in
    /// the folder that `SCREENSHOTS` names, if it is set.
    #[track_caller]
    pub fn shoot(&self, name: &str) {
        for shape in self.frame.shapes() {
            if let Shape::Text {
                text,
                at,
                size,
                align,
                font,
                ..
            } = shape
            {
                let width = font.measure(text, *size).x;
                let left = at.x
                    - width
                        * [Align::Left, Align::Center, Align::Right]
                            .iter()
                            .position(|one| one == align)
                            .unwrap() as f32
                        / 2.0;
                assert!(
                    left >= 0.0 && left + width <= self.size().x && *size >= 10.0,
                    "{text:?} in {name}"
                );
            }
        }
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            Picture::of(&self.frame, self.size(), 1.0)
                .save(Path::new(&folder).join(format!("{name}.png")))
                .unwrap();
        }
    }
}
