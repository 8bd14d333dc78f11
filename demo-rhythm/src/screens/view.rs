//! What a screen gives.

use std::sync::Arc;

use wirework_host::prelude::*;
use wirework_host::ranking::Wish;

use crate::keys::Layout;
use crate::look;
use crate::model::{Button, Context, Hint, Pick, Results, Sense, Style};
use crate::songs::Load;
use crate::store::{Played, Remember, Setting};
use crate::theme::{BACK, FONT};

/// What a screen wants done besides drawing.
#[derive(Clone, Default)]
pub struct Wishes {
    pub next: Option<Screen>,
    pub setting: Option<Setting>,
    pub score: Option<Played>,
    pub remember: Option<Remember>,
    pub load: Option<Load>,
    /// An answer to what the player did, which is shown for a while.
    pub remark: Option<String>,
    /// Those that are on the screen.
    pub buttons: Vec<Button>,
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
    More(Option<Pick>),
    LeftOut,
    Replays(Pick),
    Results(Arc<Results>),
    /// With the cursor on this row.
    Settings(usize),
    Bind(Layout),
    Calibrate(Sense),
}

impl View {
    pub fn new(context: &Context) -> Self {
        Self {
            frame: Frame::new(BACK)
                .with_size(context.display.size)
                .with_font(&FONT),
            wishes: Wishes::default(),
        }
    }

    /// Shows buttons, so that a tap or a pad can press their keys.
    pub fn show(&mut self, context: &Context, buttons: Vec<Button>) {
        for button in &buttons {
            look::button(&mut self.frame, context.display, *button);
        }
        self.wishes.buttons = buttons;
    }

    /// Shows buttons along the foot, and above them these messages and whatever else is wrong.
    pub fn offer(&mut self, context: &Context, hints: &[Hint], messages: Vec<String>) {
        look::notices(
            &mut self.frame,
            context.display,
            context.troubles().chain(messages),
        );
        self.show(context, look::bar(context.display, hints));
    }
}

pub fn message(context: &Context, text: &str, leave: Hint) -> View {
    let mut view = View::new(context);
    look::message(&mut view.frame, context.display, text);
    view.offer(context, &[leave], Vec::new());
    view
}
