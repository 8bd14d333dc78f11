//! The game and its commands, tried from outside. One program, so that it is linked once.

mod commands;
