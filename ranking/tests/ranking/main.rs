//! The real command, on loopback, with SQLite and with a PostgreSQL of each test's own.
#![cfg(target_os = "linux")]

mod boards;
mod fair_play;
mod faults;
mod games;
mod limits;
mod operator;
mod pages;
mod postgres;
mod rig;
mod runs;
