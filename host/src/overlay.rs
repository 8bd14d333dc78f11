//! A look inside a running game and its past, with the `inspect` feature.

mod history;
mod layout;
mod paths;
mod pointer;
mod sliders;
mod timeline;
mod tree;

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wirework::glam::{Vec2, vec2};
use wirework::input::Input;
use wirework::inspect::Inspector;
use wirework::recording::Step;
use wirework::tuning::{self, Number, Tuning};
use wirework::{Node, Runner};

pub use self::history::History;
use self::layout::{LINE, Layout, MARGIN, write};
pub use self::paths::Paths;
use self::pointer::Pointer;
pub use self::pointer::Wish;
use crate::{BLACK, Frame, Key, STEP, WHITE};

const HELP: &str = "F12 close  F9 pause  F10 step  F8 back  F7 tree or numbers  PgUp PgDn scroll";

/// What the overlay can be told to do. A moment is the number of steps before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverlayOrder {
    /// Opens it, or closes it and plays on from the moment that it shows (F12).
    Toggle,
    /// Pauses, or goes on (F9). In the past, going on shows what happened next.
    Pause,
    /// Pauses, and takes one step (F10).
    Step,
    /// Pauses, and goes one step back (F8).
    Back,
    /// Moves down the tree or the numbers by so many lines.
    Scroll(isize),
    /// Pauses, and goes to a moment.
    Seek(u64),
    /// Selects the stretch between two moments, or nothing if they are the same. Going on then loops it.
    Select(u64, u64),
    /// In the past, drops what happened next and hands over the keys (Enter).
    TakeOver,
    /// Shows the numbers in place of the tree, or the other way round (F7).
    SwapPanel,
}

impl OverlayOrder {
    pub(crate) fn of(key: Key) -> Option<Self> {
        Some(match key {
            Key::F12 => Self::Toggle,
            Key::F9 => Self::Pause,
            Key::F10 => Self::Step,
            Key::F8 => Self::Back,
            Key::F7 => Self::SwapPanel,
            Key::Enter => Self::TakeOver,
            Key::PageUp => Self::Scroll(-20),
            Key::PageDown => Self::Scroll(20),
            _ => return None,
        })
    }
}

/// How the player has set the overlay. It is kept through a rebuild.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Controls {
    pub is_open: bool,
    pub is_paused: bool,
    pub shows_numbers: bool,
    pub stretch: Option<Range<u64>>,
    pub scroll: usize,
}

pub struct Overlay<N, A> {
    pub controls: Controls,
    /// The single steps that have been asked for, and not yet taken.
    pub owed: u32,
    pub history: Option<History<N, A>>,
    pub inspector: Inspector,
    pub paths: Paths<N>,
    /// Whether a number has been changed for steps that the game has already taken.
    pub is_stale: bool,
    /// Whether the game has gone to another moment, since this was last cleared.
    pub has_jumped: bool,
    /// The length of the recording that is being shown, of which the history may hold only a part.
    pub replay_end: Option<u64>,
    /// A moment of that recording that is beyond the history, and has been asked for.
    pub sought: Option<u64>,
    /// The moment from which the game has played out otherwise than it was recorded.
    pub difference: Option<u64>,
    /// The numbers that are to be written to their source files.
    pub to_save: Vec<&'static Number>,
    pointer: Pointer,
    /// The first moment on the near bar of the timeline.
    near_start: u64,
}

impl<N, A> Default for Overlay<N, A> {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            owed: 0,
            history: None,
            inspector: Inspector::default(),
            paths: Paths::default(),
            is_stale: false,
            has_jumped: false,
            replay_end: None,
            sought: None,
            difference: None,
            to_save: Vec::new(),
            pointer: Pointer::default(),
            near_start: 0,
        }
    }
}

impl<N: Node<In = Input<A>>, A> Overlay<N, A> {
    /// Has the game take a step, through the inspector if its tree is on show.
    pub fn run(&mut self, game: &mut Runner<N>, step: Step<A>) -> Option<N::Out> {
        match self.shows_tree() {
            true => step
                .tuning
                .during(|| self.inspector.step(game, STEP, step.input)),
            false => step.run(game, STEP),
        }
    }
}

impl<N, A> Overlay<N, A> {
    pub fn shows_tree(&self) -> bool {
        self.controls.is_open && !self.controls.shows_numbers
    }

    /// The moments that can be gone to, as the first and the last.
    pub fn span(&self) -> [u64; 2] {
        let [first, last] = self.history.as_ref().map_or([0; 2], History::span);
        [first, last.max(self.replay_end.unwrap_or(0))]
    }

    pub fn scroll(&mut self, lines: isize) {
        let rows = match self.shows_tree() {
            true => tree::rows(&self.inspector).len(),
            false => tuning::numbers().len(),
        };
        let scroll = self.controls.scroll.saturating_add_signed(lines);
        self.controls.scroll = scroll.min(rows.saturating_sub(1));
    }

    /// `size` is the game's, and `steps` the moment that is shown.
    pub fn draw(
        &self,
        frame: &mut Frame,
        size: Vec2,
        steps: u64,
        tuning: &Tuning,
        step_time: Duration,
    ) {
        let (layout, controls) = (Layout::new(size), &self.controls);
        let heading = format!(
            "step {steps}, {}; a step and snapshot take {:.0} µs\n{HELP}",
            if controls.is_paused {
                "paused"
            } else {
                "running"
            },
            step_time.as_secs_f64() * 1e6,
        );
        frame.layer(i32::MAX, |frame| {
            self.paths.draw(frame, steps, layout.scale);
            frame.through(layout.camera(), |frame| {
                let shaded = if self.shows_tree() {
                    layout.body_bottom()
                } else {
                    2.5 * LINE
                };
                frame.rect(Vec2::ZERO, layout.size.with_y(shaded), BLACK.with_w(0.7));
                write(frame, heading, vec2(MARGIN, 0.75 * LINE), WHITE);
                match self.shows_tree() {
                    true => tree::draw(
                        frame,
                        layout,
                        &self.inspector,
                        controls.scroll,
                        self.pointer.at,
                    ),
                    false => sliders::draw(frame, layout, controls.scroll, tuning),
                }
                timeline::draw(frame, layout, self, steps);
            });
        });
    }
}
