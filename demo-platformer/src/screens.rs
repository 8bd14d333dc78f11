//! The screens, and the ways from one to another.

mod level;
mod menus;

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::input::Device;
use wirework::menu::Nav;
use wirework::prelude::*;
use wirework::recording::checkpointed;
use wirework_host::prelude::*;

use crate::look::NIGHT;
use crate::progress::{PROGRESS, Progress, Settings};
use crate::rules::{Action, Keys};
use crate::{Content, assets};

/// Each is a checkpoint, from which a recording can be resumed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Screen {
    Title,
    Options,
    /// A level's number, and where to start if not at its start.
    Level(usize, Option<Vec2>),
}

/// What each screen is told.
#[derive(Clone)]
struct Context {
    keys: Keys,
    content: Arc<Content>,
    progress: Arc<Progress>,
    device: Device,
    /// Whether the one level is the player's own, for which no record is kept.
    is_own_map: bool,
    /// The frame so far.
    frame: Frame,
}

/// A screen's frame, and where it leads once it is done.
type Shown = (Frame, Option<Screen>);

/// The whole game, with its built-in levels or else the one in `map`.
pub fn game(map: Option<PathBuf>) -> Wire![Keys => Frame] {
    let is_own_map = map.is_some();
    let content = assets().load(move |assets| Content::read(assets, map.as_deref()));
    let first = if is_own_map {
        Screen::Level(1, None)
    } else {
        Screen::Title
    };
    let screens = checkpointed(first, |screen| match screen {
        Screen::Title => menus::title().boxed(),
        Screen::Options => menus::options().boxed(),
        Screen::Level(number, start) => level::level(number, start).boxed(),
    });
    wire!(|keys: Keys| {
        let mut frame = Frame::new(NIGHT);
        // Outside a level, a recording has nothing to check.
        frame.set_state(state!(Arc::new(())).clone());
        let content = frame.loaded(step!(content, keys.replies().clone())?);
        let progress = frame.loaded(step!(PROGRESS.load(), keys.replies().clone())?);
        let device = step!(
            identity().filter_map(|new| new).hold(Device::Keyboard),
            keys.new_device()
        )?;
        let Some((content, progress)) = content.zip(progress) else {
            return Some(frame);
        };
        let context = Context {
            keys,
            content,
            progress,
            device,
            is_own_map,
            frame,
        };
        step!(screens, context)
    })
}

impl Context {
    fn settings(&self) -> Settings {
        self.progress.settings.clone().unwrap_or_default()
    }

    fn menu_keys(&self) -> Input<Nav> {
        self.keys.clone().map_actions(|action| match action {
            Action::Menu(nav) => Some(nav),
            _ => None,
        })
    }

    /// The frame, with what `draw` adds in the game's font.
    fn drawn(&self, draw: impl FnOnce(&mut Frame)) -> Frame {
        let mut frame = self.frame.clone();
        frame.in_font(&self.content.art.font, draw);
        frame
    }
}
