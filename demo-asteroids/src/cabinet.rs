//! What stands between the player and the arcade: menus, and controls for fingers. They only press
//! the arcade's keys or start it afresh, so its rules know nothing of them.

use wirework::input::{Device, Event, on_screen};
use wirework::menu::{Nav, Rows, scrolling};
use wirework::prelude::*;
use wirework::replay::Recorder;

use crate::layout::Layout;
use crate::rules::Action::{Fire, Hyperspace, Pause, Start, Thrust};
use crate::rules::{Action, Keys, Scene, Screen, recorded_arcade};

/// The seconds after a game's end in which only Enter starts another, since the player may still be firing.
const GRACE: f64 = 1.0;

/// How the cabinet stands.
#[derive(Clone, Default)]
pub struct Panel {
    pub layout: Layout,
    pub device: Device,
    /// With what the controls added, and without what a menu took.
    pub keys: Keys,
    pub menu: Option<(Rows, &'static [Choice])>,
    /// Whether the player has just given up a game.
    pub has_quit: bool,
}

/// What a row of a menu says, and does.
pub type Choice = (&'static str, Order);

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Start,
    Restart,
    Quit,
}

/// The game as a window plays it, and as a recording of that is played again.
pub fn cabinet() -> Wire![Keys => Scene] {
    whole_cabinet().map(|(scene, ..)| scene)
}

/// The same scenes, with the replay of the game that is on, and the panel.
pub fn whole_cabinet() -> Wire![Keys => (Scene, Option<Recorder<Keys>>, Panel)] {
    wire!(|keys: Keys| {
        // It is first in the text, so that it gets the seeds that an arcade on its own would.
        let arcade = part!(restarting());
        let screen = state!(Screen::Title);
        let (layout, device) = step!(display(), keys.clone())?;
        // The controls sleep in a menu, so a finger that is still on the pause does not press it again.
        let keys = match *screen {
            Screen::Playing | Screen::Rewinding => step!(on_screen(), (layout.controls(), keys))?,
            _ => keys,
        };

        let (menu, order) =
            step!(menu(), (*screen, layout, as_nav(&keys, *screen, device))).unzip();
        let order = order.flatten();
        let keys = match order {
            Some(Order::Quit) => Keys::default(),
            Some(_) if keys.pressed(Start) => keys,
            Some(_) => Keys::default().with_event(Event::Pressed(Start)),
            None => keys,
        };
        let is_fresh = matches!(order, Some(Order::Restart | Order::Quit));
        let (scene, run) = step!(arcade, (keys.clone().without_pointing(), is_fresh))?;
        let menu = menu.filter(|_| *screen == scene.screen);
        *screen = scene.screen;
        Some((
            scene,
            run,
            Panel {
                layout,
                device,
                keys,
                menu,
                has_quit: is_fresh,
            },
        ))
    })
}

/// The arcade, which starts afresh when the second part of its input says so.
fn restarting() -> Wire![(Keys, bool) => (Scene, Option<Recorder<Keys>>)] {
    let arcade = || {
        until_next(|(_, is_fresh): &(Keys, bool)| *is_fresh).map(|(keys, _)| keys)
            >> recorded_arcade()
    };
    arcade().then(arcade().forever())
}

/// Until a device is used, an upright screen is taken for a phone's.
fn display() -> Wire![Keys => (Layout, Device)] {
    wire!(|keys: Keys| {
        let (layout, used) = (state!(Layout::default()), state!(None));
        *layout = keys.new_aspect().map_or(*layout, Layout::new);
        *used = keys
            .new_device()
            .or(*used)
            .or(keys.pressed(Start).then_some(Device::Keyboard));
        Some((
            *layout,
            used.unwrap_or(layout.either(Device::Keyboard, Device::Touch)),
        ))
    })
}

fn as_nav(keys: &Keys, screen: Screen, device: Device) -> Input<Nav> {
    keys.clone()
        .map_actions(|action: Action| match (action, device) {
            (Thrust, _) => Some(Nav::Up),
            (Hyperspace, _) => Some(Nav::Down),
            (Start, _) | (Fire, Device::Pad) => Some(Nav::Accept),
            (Pause, Device::Pad) if screen != Screen::Paused => Some(Nav::Accept),
            _ => None,
        })
}

/// Each screen's menu, if it has one, and what was chosen in it.
fn menu() -> Wire![(Screen, Layout, Input<Nav>) => ((Rows, &'static [Choice]), Option<Order>)] {
    let rows = wire!(|(screen, layout, keys): (Screen, Layout, Input<Nav>)| {
        let choices: &[Choice] = match screen {
            Screen::Title => &[("PLAY", Order::Start)],
            Screen::Paused => &[
                ("GO ON", Order::Start),
                ("RESTART", Order::Restart),
                ("QUIT", Order::Quit),
            ],
            Screen::GameOver => step!(
                after(GRACE) >> constant(&[("PLAY AGAIN", Order::Start)]),
                ()
            )?,
            Screen::Playing | Screen::Rewinding => return None,
        };
        let rows = step!(scrolling(), (keys, layout.menu(screen, choices.len())))?;
        let order = rows.focused()?.chosen.then_some(choices[rows.focus].1);
        Some(((rows, choices), order))
    });
    never().switch_on(
        on(|(screen, ..): &(Screen, Layout, Input<Nav>)| *screen) >> changed(),
        rows,
    )
}
