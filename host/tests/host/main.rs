//! The parts of the host that need no device. Asteroids' tests open the real window.

mod cues;
#[cfg(all(feature = "system-fonts", target_os = "linux"))]
mod letters;
mod pictures;
mod sessions;
