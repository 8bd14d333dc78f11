//! Ctrl-C stops a render between blocks, which lets its unfinished file be removed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Result;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn catch() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?)
}

pub fn has_come() -> bool {
    INTERRUPTED.load(Relaxed)
}
