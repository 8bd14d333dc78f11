//! The rhythm layer, tried from outside the crate. One program, so that it is linked once.
#![allow(
    clippy::disallowed_methods,
    reason = "the platform's maths is the reference"
)]

mod archives;
mod beats;
mod catch;
mod clock;
mod device;
mod editing;
mod files;
mod first_judges;
mod lanes;
mod library;
mod osu;
mod song_file;
mod stage;
mod stepmania;
mod stepmania_loaders;
mod timing;
mod tools;
