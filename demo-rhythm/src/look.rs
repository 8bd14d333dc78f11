//! How the game looks and sounds.

mod calibration;
mod catch;
mod lanes;
mod list;
mod play;
mod ranking;
mod results;
mod skin;
mod sound;
mod widgets;

pub use calibration::calibration;
pub use list::{about_folder, song_list};
pub use play::play;
pub use ranking::{race, ranking, small_board};
pub use results::results;
pub use skin::Skin;
pub use sound::{hit_sounds, sounds};
pub use widgets::{backdrop, clipped, clock, heading, help, notices, wrapped};
