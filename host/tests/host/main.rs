//! The parts of the host that need no device. Asteroids' tests open the real window.

#[cfg(feature = "aseprite")]
mod aseprite;
mod assets;
mod cues;
mod devices;
#[cfg(all(feature = "system-fonts", target_os = "linux"))]
mod letters;
#[cfg(feature = "tiled")]
mod maps;
mod pictures;
mod sessions;
mod sprites;
