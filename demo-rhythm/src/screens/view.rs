//! What a screen gives.

use std::sync::Arc;

use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::ranking::Wish;

use crate::keys::Layout;
use crate::look;
use crate::model::{Pick, Results, Sense, Style};
use crate::songs::Load;
use crate::store::{Played, Setting};
use crate::theme::{BACK, TEXT};

/// What a screen wants done besides drawing.
#[derive(Clone, Default)]
pub struct Wishes {
    pub next: Option<Screen>,
    pub setting: Option<Setting>,
    pub score: Option<Played>,
    pub load: Option<Load>,
    pub ranking: Wish,
}

/// What every screen gives.
#[derive(Clone)]
pub struct View {
    pub frame: Frame,
    pub wishes: Wishes,
}

/// A screen to go to. One that inhibits goes back to the list.
#[derive(Clone)]
pub enum Screen {
    Play(Pick, Style),
    Practice(Pick),
    Ranking(Pick),
    Results(Arc<Results>),
    /// With the cursor on this row.
    Settings(usize),
    Bind(Layout),
    Calibrate(Sense),
}

impl View {
    pub fn new() -> Self {
        Self {
            frame: Frame::new(BACK),
            wishes: Wishes::default(),
        }
    }
}

pub fn message(text: &str, help: &'static str) -> View {
    let mut view = View::new();
    view.frame.text(
        look::wrapped(text, 62).join("\n"),
        vec2(120.0, 280.0),
        22.0,
        Align::Left,
        TEXT,
    );
    look::help(&mut view.frame, help);
    view
}
