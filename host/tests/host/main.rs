//! The parts of the host that need no device. Asteroids' tests open the real window.

mod cues;
mod pictures;
mod sessions;
