use std::path::PathBuf;

use serde::Serialize;
use wirework::Wire;
use wirework::glam::Vec2;
use wirework::input::Input;
use wirework::menu::Nav;

#[cfg(feature = "rollback")]
use {
    crate::game::Online,
    wirework::Node,
    wirework::rollback::{Held, Match, NetInput},
};

use crate::game::Solo;
use crate::{Button, Devices, Frame, Key, Pad, Replays, Session, Sounds, WindowError, platform};

/// A window that plays a game whose actions are `A`. Built for the web, it is a page.
///
/// The picture keeps its shape at any size, and F11 fills the screen. `examples/first_game.rs`
/// shows a whole game.
#[derive(Clone, Debug)]
#[must_use]
pub struct Window<A> {
    options: Options,
    bindings: Vec<(Button, A)>,
    seed: Option<u64>,
}

/// What a platform is told of a window.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub title: String,
    pub size: Vec2,
    pub sounds: Sounds,
    pub sound_buffer: Option<u32>,
    pub inbox: Option<PathBuf>,
    pub bound: Vec<Button>,
    pub dead_zone: f32,
    /// For pixel art, the scale that the window opens at.
    pub whole_pixels: Option<u32>,
}

impl<A: Copy + PartialEq + Send + 'static> Window<A> {
    /// A window for a game that is `size` units large. At first, a unit is a logical pixel.
    pub fn new(title: impl Into<String>, size: Vec2) -> Self {
        Self {
            options: Options {
                title: title.into(),
                size: size.max(Vec2::ONE),
                dead_zone: Devices::DEAD_ZONE,
                ..Options::default()
            },
            bindings: Vec::new(),
            seed: None,
        }
    }

    /// Makes keys, mouse buttons or a pad's buttons stand for actions. A window, unlike a page, needs
    /// the `gamepad` feature for pads.
    pub fn bind(mut self, bindings: impl IntoIterator<Item = (impl Into<Button>, A)>) -> Self {
        for (button, action) in bindings {
            let button = button.into();
            self.bindings.push((button, action));
            self.options.bound.push(button);
        }
        self
    }

    /// Binds the usual buttons for [menus](wirework::menu): the arrows, Enter and Escape, and a
    /// pad's cross, left stick, South and East.
    pub fn bind_menus(self, action: impl Fn(Nav) -> A) -> Self {
        let ways = [
            Nav::Up,
            Nav::Down,
            Nav::Left,
            Nav::Right,
            Nav::Accept,
            Nav::Back,
        ]
        .map(action);
        let keys = [
            Key::ArrowUp,
            Key::ArrowDown,
            Key::ArrowLeft,
            Key::ArrowRight,
            Key::Enter,
            Key::Escape,
        ];
        let pad = [
            Pad::Up,
            Pad::Down,
            Pad::Left,
            Pad::Right,
            Pad::South,
            Pad::East,
        ];
        let stick = [
            Pad::LeftStickUp,
            Pad::LeftStickDown,
            Pad::LeftStickLeft,
            Pad::LeftStickRight,
        ];
        self.bind(keys.into_iter().zip(ways))
            .bind(pad.into_iter().zip(ways))
            .bind(stick.into_iter().zip(ways))
    }

    /// Sets the share of a stick's travel that counts for nothing. It is 0.2 unless set.
    pub fn dead_zone(mut self, share: f32) -> Self {
        self.options.dead_zone = share;
        self
    }

    /// For pixel art: a unit is always a whole number of the screen's pixels, with a border around
    /// the picture if need be. The window opens at `scale` logical pixels a unit.
    pub fn whole_pixels(mut self, scale: u32) -> Self {
        self.options.whole_pixels = Some(scale.max(1));
        self
    }

    /// Gives it the sounds that the game's cues name. Without any, or music, it opens no
    /// sound device.
    pub fn sounds(mut self, sounds: Sounds) -> Self {
        self.options.sounds = sounds;
        self
    }

    /// Fixes the game's seed. With `None`, the default, each run has another.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self {
            seed: seed.into(),
            ..self
        }
    }

    /// Sets the sound device's buffer, in frames. More is later, but safer on a busy machine.
    /// A browser chooses its own.
    pub fn sound_buffer(mut self, frames: impl Into<Option<u32>>) -> Self {
        self.options.sound_buffer = frames.into();
        self
    }

    /// Lets the player drop files and folders on the window or the page. They are copied to a
    /// numbered folder under this one, and the game's input [says so](Input::files_changed).
    pub fn inbox(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.inbox = Some(folder.into());
        self
    }

    /// Plays the game until it inhibits or the window is closed. Call it once, on the main thread,
    /// and last: in a browser it returns at once, and the game goes on.
    ///
    /// Ctrl-C and SIGTERM close the window too. A closing game takes eight more steps, unseen, and
    /// its tasks get time to finish after each, so that a save which was just due is not lost.
    ///
    /// # Errors
    ///
    /// If there is no display or graphics driver, or either fails.
    pub fn run(self, game: Wire![Input<A> => Frame]) -> Result<(), WindowError> {
        let seed = self.seed.unwrap_or_else(platform::fresh_seed);
        let solo = Solo::new(Session::new(game, seed, self.bindings), self.options.size);
        platform::run(self.options, Box::new(solo))
    }

    /// As [`run`](Self::run), but records the game, shows a recording or goes on from one, as `replays`
    /// says. Under `cargo wirework dev`, it comes back to the same moment after each rebuild. A page
    /// does none of that, and just plays.
    ///
    /// # Errors
    ///
    /// As for `run`, and if a file cannot be read or written, or is no recording of this game.
    pub fn run_recorded(
        self,
        game: Wire![Input<A> => Frame],
        mut replays: Replays,
    ) -> Result<(), WindowError>
    where
        A: Serialize,
    {
        replays.name.get_or_insert(self.options.title.clone());
        #[cfg(target_family = "wasm")]
        return self.run(game);
        #[cfg(not(target_family = "wasm"))]
        {
            let seed = self.seed.unwrap_or_else(platform::fresh_seed);
            let game =
                crate::game::Recorded::new(game, seed, self.bindings, self.options.size, replays)?;
            platform::run(self.options, Box::new(game))
        }
    }

    /// Plays a match, showing each of its outputs as `present` says, until it is over or the
    /// window is closed. If it fails, the window shows why for three seconds.
    ///
    /// # Errors
    ///
    /// If no window can be opened, or the match fails.
    #[cfg(feature = "rollback")]
    pub fn run_match<N, const PLAYERS: usize>(
        self,
        game: Match<N, Held<A>>,
        present: impl Fn(&N::Out) -> Frame + Send + 'static,
    ) -> Result<(), WindowError>
    where
        N: Node<In = [Held<A>; PLAYERS], Out: Serialize> + Clone + Send + Sync + 'static,
        Held<A>: NetInput,
    {
        let online = Online::new(game, present, self.bindings, self.options.size);
        platform::run(self.options, Box::new(online))
    }
}
