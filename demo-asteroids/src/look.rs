//! How a scene looks and sounds.

mod field;
mod hud;
mod ranking;
mod sound;

pub use sound::sounds;
use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::cabinet::Panel;
use crate::online::Online;
use crate::rules::Scene;
use crate::scores::Board;

const SPACE: Color = rgb(0x060812);
const SHIP: Color = rgb(0x5ff0ff);
const GOLD: Color = rgb(0xffd35c);
const DIM: Color = rgb(0x8f9bbd);

/// The frame for a scene.
pub fn present(scene: &Scene, board: &Board) -> Frame {
    present_all(scene, board, &Panel::default(), None)
}

/// The same, with the cabinet's menus and controls, and the ranking if there is one.
pub fn present_all(scene: &Scene, board: &Board, panel: &Panel, online: Option<&Online>) -> Frame {
    let (watched, layout) = (online.and_then(ranking::watched), panel.layout);
    let (shown, mut frame) = (
        watched.unwrap_or(scene),
        Frame::new(SPACE).with_size(layout.size),
    );
    let draw_field = |frame: &mut Frame| {
        frame.shifted(layout.field().min + shown.effects.shake, |frame| {
            field::draw(frame, shown)
        });
    };
    if layout.is_upright() {
        frame.clipped(layout.field(), draw_field);
        for edge in [layout.field().min.y - 2.0, layout.field().max.y] {
            frame.rect(vec2(0.0, edge), vec2(layout.size.x, 2.0), DIM.with_w(0.3));
        }
    } else {
        draw_field(&mut frame);
    }
    if watched.is_none() {
        hud::draw(&mut frame, scene, board, panel, online.is_some());
    }
    hud::menu(&mut frame, panel);
    if let Some(online) = online {
        ranking::draw(&mut frame, scene.screen, panel, online);
        let requests = online.standing.requests.iter();
        requests.for_each(|request| frame.request(Some(request)));
    }
    sound::play(&mut frame, shown);
    frame.set_state(scene.world.clone());
    frame.request(board.request.as_ref());
    frame
}
