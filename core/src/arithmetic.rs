//! Arithmetic on wires' outputs.

mod binary;
mod convert;
mod operator;
mod total;
mod unary;

pub use convert::{Common, Convert};
pub use total::{mix, sum};
