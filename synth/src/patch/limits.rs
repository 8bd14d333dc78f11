//! The values of the limits that `Patch` states.

pub const MAX_FILE_SIZE: u64 = 4 << 20;
pub const MAX_DEPTH: usize = 128;
pub const MAX_NODES: usize = 250_000;
pub const MAX_USES: usize = 256;
pub const MAX_DELAY: f64 = 300.0;
