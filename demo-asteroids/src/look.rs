//! How a scene looks and sounds.

mod field;
mod hud;
mod ranking;
mod sound;

pub use sound::sounds;
use wirework_host::prelude::*;

use crate::online::Online;
use crate::rules::Scene;
use crate::scores::Board;

const SPACE: Color = rgb(0x060812);
const SHIP: Color = rgb(0x5ff0ff);
const GOLD: Color = rgb(0xffd35c);
const DIM: Color = rgb(0x8f9bbd);

/// The frame for a scene.
pub fn present(scene: &Scene, board: &Board) -> Frame {
    present_online(scene, board, None)
}

/// The same, with the ranking if there is one.
pub fn present_online(scene: &Scene, board: &Board, online: Option<&Online>) -> Frame {
    let watched = online.and_then(ranking::watched);
    let (shown, mut frame) = (watched.unwrap_or(scene), Frame::new(SPACE));
    frame.shifted(shown.effects.shake, |frame| field::draw(frame, shown));
    if watched.is_none() {
        hud::draw(&mut frame, scene, board, online.is_some());
    }
    if let Some(online) = online {
        ranking::draw(&mut frame, scene.screen, online);
        let requests = online.standing.requests.iter();
        requests.for_each(|request| frame.request(Some(request)));
    }
    sound::play(&mut frame, shown);
    frame.set_state(scene.world.clone());
    frame.request(board.request.as_ref());
    frame
}
