//! The half of a game that steps and draws. Its times are seconds on the script's clock.

use std::cell::Cell;
use std::path::{Component, Path, PathBuf};

use wasm_bindgen::prelude::*;
use wirework::Time;
use wirework::glam::{Vec2, vec2};
use wirework::input::{Raw, TouchPhase};
use wirework::music::Playhead;

use super::link::{decode, encode};
use super::relay::Relay;
use super::renderer::SoundRenderer;
use super::store::key;
use crate::fit::Fit;
use crate::game::{Game, closing_times};
use crate::room::Room;
use crate::window::Options;
use crate::{
    Button, DeviceReport, Devices, Key, MouseButton, PadReading, Picture, WindowError, inbox,
};

/// Beyond this many pixels, the picture is drawn smaller and the browser stretches it.
const MOST_PIXELS: f32 = 1440.0 * 1080.0;

thread_local! {
    static LEFT_BY_MAIN: Cell<Option<(Options, Box<dyn Game>)>> = const { Cell::new(None) };
}

/// Leaves the game for the script to take.
pub fn run(options: Options, game: Box<dyn Game>) -> Result<(), WindowError> {
    LEFT_BY_MAIN.set(Some((options, game)));
    Ok(())
}

pub fn take_game() -> Option<(Options, Box<dyn Game>)> {
    LEFT_BY_MAIN.take()
}

#[wasm_bindgen]
pub struct Page {
    options: Options,
    game: Box<dyn Game>,
    relay: Relay,
    devices: Devices,
    room: Room,
    /// That of the last frame, in the game's units.
    size: Vec2,
    /// With its size and scale.
    picture: Option<((Vec2, f32), Picture)>,
}

#[wasm_bindgen]
impl Page {
    /// The game that `main` has just left, if it did.
    pub fn take() -> Option<Page> {
        let (options, game) = take_game()?;
        Some(Self {
            devices: Devices::new(options.dead_zone),
            room: Room::new(options.size),
            size: options.size,
            options,
            game,
            relay: Relay::new(),
            picture: None,
        })
    }

    pub fn title(&self) -> String {
        self.options.title.clone()
    }

    pub fn size(&self) -> Vec<f32> {
        self.size.to_array().into()
    }

    /// Whether the key is bound, and so is not the browser's.
    pub fn uses(&self, code: &str) -> bool {
        Key::named(code).is_some_and(|key| self.options.bound.contains(&key.into()))
    }

    pub fn key(&mut self, at: f64, code: &str, down: bool) {
        self.button(at, Key::named(code).map(Button::Key), down);
    }

    pub fn mouse(&mut self, at: f64, number: usize, down: bool) {
        use MouseButton::*;
        self.button(
            at,
            [Left, Middle, Right, Back, Forward]
                .get(number)
                .copied()
                .map(Button::Mouse),
            down,
        );
    }

    pub fn typed(&mut self, at: f64, character: char) {
        self.push(at, Raw::Typed(character));
    }

    pub fn moved(&mut self, at: f64, x: f32, y: f32) {
        self.push(at, Raw::Moved(vec2(x, y)));
    }

    pub fn scrolled(&mut self, at: f64, right: f32, up: f32) {
        self.push(at, Raw::Scrolled(vec2(right, up)));
    }

    #[wasm_bindgen(js_name = focusLost)]
    pub fn focus_lost(&mut self, at: f64) {
        self.push(at, Raw::FocusLost);
    }

    #[wasm_bindgen(js_name = focusGained)]
    pub fn focus_gained(&mut self, at: f64) {
        self.report(at, DeviceReport::FocusGained);
    }

    /// `phase` counts from a finger's coming, through its moving and going, to its being lost.
    pub fn touched(&mut self, at: f64, id: u32, phase: usize, x: f32, y: f32) {
        let phase = [
            TouchPhase::Began,
            TouchPhase::Held,
            TouchPhase::Ended,
            TouchPhase::Cancelled,
        ][phase];
        self.report(at, DeviceReport::Touch(id.into(), phase, vec2(x, y)));
    }

    /// `axes` are those of the left stick, the right stick and the cross.
    pub fn pad(&mut self, at: f64, id: usize, buttons: &[f32], axes: &[f32]) {
        let value = |values: &[f32], index: usize| values.get(index).copied().unwrap_or(0.0);
        let [left_stick, right_stick, cross] =
            [0, 2, 4].map(|x| vec2(value(axes, x), value(axes, x + 1)));
        let buttons = std::array::from_fn(|index| value(buttons, index));
        self.report(
            at,
            DeviceReport::Pad(
                id,
                Some(PadReading {
                    buttons,
                    left_stick,
                    right_stick,
                    cross,
                }),
            ),
        );
    }

    pub fn unplugged(&mut self, at: f64, id: usize) {
        self.report(at, DeviceReport::Pad(id, None));
    }

    #[wasm_bindgen(js_name = isPixelArt)]
    pub fn is_pixel_art(&self) -> bool {
        self.options.whole_pixels.is_some()
    }

    /// The folder that takes the player's files, if the game has one.
    pub fn inbox(&self) -> Option<String> {
        self.options.inbox.as_deref().map(key)
    }

    /// The paths in the inbox for files that are added together.
    #[wasm_bindgen(js_name = placesFor)]
    pub fn places_for(&self, names: Vec<String>) -> Vec<String> {
        let plain = |name: &String| -> PathBuf {
            let parts = Path::new(name).components();
            parts
                .filter(|part| matches!(part, Component::Normal(_)))
                .collect()
        };
        let names: Vec<_> = names.iter().map(plain).collect();
        let inbox = self.options.inbox.clone().unwrap_or_default();
        let folder = inbox::folder_for(&inbox, names.iter().map(PathBuf::as_path));
        names.iter().map(|name| key(&folder.join(name))).collect()
    }

    #[wasm_bindgen(js_name = filesChanged)]
    pub fn files_changed(&mut self, at: f64) {
        self.push(at, Raw::FilesChanged);
    }

    /// Takes the steps that are due. Gives false once the game has ended.
    pub fn advance(&mut self, now: f64) -> bool {
        let goes_on = self
            .game
            .advance(Time::from_secs(now), &mut self.relay)
            .is_continue();
        if !goes_on {
            self.relay.finish_saves();
        }
        goes_on
    }

    /// Lets the game save what it was about to, as a hidden page may never run again. Gives the
    /// time that the game has reached.
    pub fn settle(&mut self, now: f64) -> f64 {
        /// The most turns that jobs get after each step.
        const TURNS: usize = 32;
        let mut reached = Time::from_secs(now);
        for time in closing_times(reached) {
            reached = time;
            if self.game.advance(time, &mut self.relay).is_break() {
                break;
            }
            (0..TURNS).all(|_| self.relay.run_jobs());
        }
        self.relay.finish_saves();
        reached.as_secs()
    }

    /// Draws the game for a room of so many pixels. Gives its pixels' place in the module's memory,
    /// their width and their height, and the screen's pixels for each unit.
    pub fn draw(&mut self, now: f64, width: f32, height: f32) -> Option<Vec<f64>> {
        let room = vec2(width, height);
        if let Some(event) = self.room.reshaped(room) {
            self.push(now, event);
        }
        let frame = self.game.frame(Time::from_secs(now), self.options.size)?;
        self.size = frame.size().unwrap_or(self.options.size);
        let Fit { shown, drawn } = Fit::new(self.size, room, self.is_pixel_art(), MOST_PIXELS);
        let picture = match &mut self.picture {
            Some((made_for, picture)) if *made_for == (self.size, drawn) => {
                picture.redraw(&frame);
                picture
            }
            other => {
                let picture = Picture::of(&frame, self.size, drawn);
                &other.insert(((self.size, drawn), picture)).1
            }
        };
        let [width, height] = picture.size().map(f64::from);
        let address = picture.bytes().as_ptr().addr() as f64;
        Some(vec![address, width, height, shown.into()])
    }

    /// Does a little of the slow work. Gives false if there was none.
    pub fn work(&mut self) -> bool {
        self.relay.work()
    }

    /// A renderer for where there is no worklet.
    pub fn renderer(&self) -> SoundRenderer {
        SoundRenderer::of(self.options.sounds.clone())
    }

    /// What to send the renderer. Call it only while that is running.
    pub fn orders(&mut self) -> Option<Vec<u8>> {
        let orders = self.relay.orders.replace(Vec::new())?;
        (!orders.is_empty()).then(|| encode(&orders))
    }

    /// Takes the renderer's reading. `shift` turns its clock into the time at which a sound is heard.
    pub fn hear(&mut self, reading: &[u8], shift: f64) {
        let mut reading: Playhead = decode(reading);
        reading.heard_at += Time::from_secs(shift);
        self.relay.reading = Some(reading);
    }

    fn button(&mut self, at: f64, button: Option<Button>, down: bool) {
        if let Some(button) = button {
            self.push(
                at,
                if down {
                    Raw::Down(button)
                } else {
                    Raw::Up(button)
                },
            );
        }
    }

    fn push(&mut self, at: f64, event: Raw<Button>) {
        self.report(at, DeviceReport::Raw(event));
    }

    fn report(&mut self, at: f64, report: DeviceReport) {
        for event in self.devices.take(report) {
            self.game.push(Time::from_secs(at), event);
        }
    }
}
