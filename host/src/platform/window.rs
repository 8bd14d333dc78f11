use std::hash::{BuildHasher, RandomState};

pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode as Key;
use wirework::Wire;
use wirework::glam::Vec2;
use wirework::input::Input;

use super::{events, game_thread};
use crate::{Frame, Session, Sounds};

/// A key, by its place on the keyboard, or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

/// Why a game could not be shown.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display, or it refused a window.
    #[error("cannot open a window; is there a display? ({0})")]
    Display(String),
    /// There is no graphics driver, or it failed.
    #[error(
        "cannot draw in the window; is a Vulkan, Metal, Direct3D or OpenGL driver installed? ({0})"
    )]
    Graphics(String),
}

/// A window that plays a game whose actions are `A`.
///
/// The picture keeps its shape at any size, and F11 fills the screen. `examples/first_game.rs`
/// shows a whole game.
#[derive(Clone, Debug)]
#[must_use]
pub struct Window<A> {
    title: String,
    size: Vec2,
    bindings: Vec<(Button, A)>,
    sounds: Sounds,
    seed: Option<u64>,
    sound_buffer: Option<u32>,
}

impl<A: Copy + PartialEq + Send + 'static> Window<A> {
    /// A window for a game that is `size` units large. At first, a unit is a logical pixel.
    pub fn new(title: impl Into<String>, size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        Self {
            title: title.into(),
            size,
            bindings: Vec::new(),
            sounds: Sounds::new(),
            seed: None,
            sound_buffer: None,
        }
    }

    /// Makes keys or mouse buttons stand for actions.
    pub fn bind(mut self, bindings: impl IntoIterator<Item = (impl Into<Button>, A)>) -> Self {
        self.bindings.extend(
            bindings
                .into_iter()
                .map(|(button, action)| (button.into(), action)),
        );
        self
    }

    /// Gives it the sounds that the game's cues name. Without any, or music, it opens no
    /// sound device.
    pub fn sounds(self, sounds: Sounds) -> Self {
        Self { sounds, ..self }
    }

    /// Fixes the game's seed. With `None`, the default, each run has another.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self {
            seed: seed.into(),
            ..self
        }
    }

    /// Sets the sound device's buffer, in frames. More is later, but safer on a busy machine.
    pub fn sound_buffer(self, frames: impl Into<Option<u32>>) -> Self {
        Self {
            sound_buffer: frames.into(),
            ..self
        }
    }

    /// Plays the game until it inhibits or the window is closed. Call it once, on the main thread.
    pub fn run(self, game: Wire![Input<A> => Frame]) -> Result<(), WindowError> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let session = Session::new(game, seed, self.bindings);
        let play = move |link| game_thread::play(session, self.sounds, self.sound_buffer, link);
        events::run(&self.title, self.size, Box::new(play))
    }
}
