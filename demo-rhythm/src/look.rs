//! How the game looks and sounds.

mod buttons;
mod calibration;
mod catch;
mod lanes;
mod list;
mod menu;
mod play;
mod ranking;
mod results;
mod skin;
mod sound;
mod widgets;

pub use buttons::{bar, button, input_name};
pub use calibration::calibration;
pub use list::{about_folder, chart_listing, charts, song_listing, songs};
pub use menu::{Item, items, menu_listing};
pub use play::{count_in, pause_listing, paused, play, play_buttons};
pub use ranking::{board_listing, race, ranking, small_board};
pub use results::results;
pub use skin::Skin;
pub use sound::{hit_sounds, sounds};
pub use widgets::{backdrop, clock, heading, message, notices};
