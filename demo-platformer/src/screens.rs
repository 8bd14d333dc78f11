//! The screens, and the ways from one to another.

mod level;
mod menus;
mod players;
mod ranking;
mod results;

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework::input::Device;
use wirework::menu::Nav;
use wirework::prelude::*;
use wirework::recording::checkpointed;
use wirework_host::prelude::*;
use wirework_host::ranking::{Ranking, Rival, Standing, Wish};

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
    /// A level's online board.
    Ranking(usize),
    /// The replay that came last from there, to be watched or raced.
    Rival,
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
    /// The online ranking, if there is one, and the last replay that came from it.
    standing: Option<Standing>,
    rival: Option<Arc<Rival>>,
    /// The frame so far.
    frame: Frame,
}

/// What each screen gives.
#[derive(Clone)]
struct Shown {
    frame: Frame,
    /// Where it leads, once it is done.
    next: Option<Screen>,
    wish: Wish,
}

impl Shown {
    fn new(frame: Frame, next: Option<Screen>) -> Self {
        let wish = Wish::default();
        Self { frame, next, wish }
    }
}

/// The whole game, with its built-in levels or else the one in `map`.
pub fn game(map: Option<PathBuf>) -> Wire![Keys => Frame] {
    ranked_game(map, &Ranking::default())
}

/// The same, with an online ranking of the built-in levels if that has a server.
pub fn ranked_game(map: Option<PathBuf>, ranking: &Ranking) -> Wire![Keys => Frame; use<>] {
    let is_own_map = map.is_some();
    let server = when(move |_| !is_own_map) >> ranking.wire("wick");
    let content = assets().load(move |assets| Content::read(assets, map.as_deref()));
    let first = if is_own_map {
        Screen::Level(1, None)
    } else {
        Screen::Title
    };
    let screens = checkpointed(first, |screen| {
        let shown = match screen {
            Screen::Title => menus::title(),
            Screen::Options => menus::options().boxed(),
            Screen::Level(number, start) => level::level(number, start).boxed(),
            Screen::Ranking(number) => ranking::board(number).boxed(),
            Screen::Rival => level::with_rival().boxed(),
        };
        shown.map(|Shown { frame, next, wish }| ((frame, wish), next))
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
        let wished = state!(Wish::default());
        let standing = step!(server, (std::mem::take(wished), keys.replies().clone()));
        let requests = standing.iter().flat_map(|standing| &standing.requests);
        requests.for_each(|request| frame.request(Some(request)));
        let opened = standing
            .as_ref()
            .and_then(|standing| standing.opened.clone());
        let rival = step!(identity().filter_map(|rival| rival).hold_last(), opened);
        let context = Context {
            keys,
            content,
            progress,
            device,
            is_own_map,
            standing,
            rival,
            frame,
        };
        let (frame, wish) = step!(screens, context)?;
        *wished = wish;
        Some(frame)
    })
}

impl Context {
    fn settings(&self) -> Settings {
        self.progress.settings.clone().unwrap_or_default()
    }

    /// The screen for a replay that has just come.
    fn arrival(&self) -> Option<Screen> {
        let opened = self.standing.as_ref()?.opened.as_ref();
        opened.map(|_| Screen::Rival)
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
