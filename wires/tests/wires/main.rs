//! The wires, tried from outside the crate. One program, so that it is linked once.

mod describing;
mod extremes;
mod laws;
mod netwire;
mod notation;
mod repetition;
mod seeding;
mod tails;
