//! How a scene looks and sounds.

mod field;
mod hud;
mod sound;

pub use sound::sounds;
use wirework_host::prelude::*;

use crate::rules::Scene;
use crate::scores::Board;

const SPACE: Color = rgb(0x060812);
const SHIP: Color = rgb(0x5ff0ff);
const GOLD: Color = rgb(0xffd35c);
const DIM: Color = rgb(0x8f9bbd);

/// The frame for a scene.
pub fn present(scene: &Scene, board: &Board) -> Frame {
    let mut frame = Frame::new(SPACE);
    frame.shifted(scene.effects.shake, |frame| field::draw(frame, scene));
    hud::draw(&mut frame, scene, board);
    sound::play(&mut frame, scene);
    frame.set_state(scene.world.clone());
    frame.request(board.request.as_ref());
    frame
}
