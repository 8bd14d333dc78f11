//! The game's side of `cargo wirework dev`.
//!
//! That command names a folder in `WIREWORK_DEV`, in which each build leaves things for the next. It
//! writes orders to the game's standard input, as a line of JSON each.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::{env, fs, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::events::Message;

const PLACE: &str = "window.json";

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Shows this over the game, in place of what was shown before.
    Show(Option<String>),
    /// Ends at once, at a moment that the next build can come back to.
    Leave,
}

pub fn folder() -> Option<PathBuf> {
    env::var_os("WIREWORK_DEV").map(Into::into)
}

pub fn listen(messages: Sender<Message>) {
    if folder().is_some() {
        thread::spawn(move || {
            let lines = io::stdin().lines().map_while(Result::ok);
            for order in lines.filter_map(|line| serde_json::from_str(&line).ok()) {
                messages.send(Message::Dev(order)).ok();
            }
            // The command has gone.
            messages.send(Message::Closed).ok();
        });
    }
}

pub fn report(news: impl Display) {
    writeln!(io::stderr(), "wirework: {news}").ok();
}

/// Leaves a value for the next build. The folder is a scratch one, so a failure loses little.
pub fn keep(name: &str, value: &impl Serialize) {
    if let Some((folder, json)) = folder().zip(serde_json::to_vec(value).ok()) {
        fs::write(folder.join(name), json).ok();
    }
}

pub fn kept<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_slice(&fs::read(folder()?.join(name)).ok()?).ok()
}

#[derive(Serialize, Deserialize)]
struct Place {
    /// Wayland does not tell it.
    corner: Option<[i32; 2]>,
    size: [u32; 2],
    fills_screen: bool,
    has_focus: bool,
}

pub fn keep_place(window: &Window) {
    let place = Place {
        corner: window.outer_position().ok().map(Into::into),
        size: window.inner_size().into(),
        fills_screen: window.fullscreen().is_some(),
        has_focus: window.has_focus(),
    };
    keep(PLACE, &place);
}

/// Puts a window where the last build's was.
pub fn in_last_place(mut attributes: WindowAttributes) -> WindowAttributes {
    let Some(place) = kept::<Place>(PLACE) else {
        return attributes;
    };
    attributes.position = place
        .corner
        .map(|corner| PhysicalPosition::<i32>::from(corner).into());
    attributes
        .with_inner_size(PhysicalSize::<u32>::from(place.size))
        .with_fullscreen(place.fills_screen.then_some(Fullscreen::Borderless(None)))
        .with_active(place.has_focus)
}
