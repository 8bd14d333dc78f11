//! The helpers, and the pages of the manual that are made or checked by a program.

mod gallery;
mod helpers;
mod mistakes;
