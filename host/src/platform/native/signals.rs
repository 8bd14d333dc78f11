use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// While this lives, a first Ctrl-C or SIGTERM only asks the game to close. A second ends it.
pub struct Signals(Arc<AtomicBool>);

impl Signals {
    pub fn catch() -> Self {
        let caught = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // In this order, so that the first signal finds the flag down.
            flag::register_conditional_default(signal, caught.clone()).ok();
            flag::register(signal, caught.clone()).ok();
        }
        Self(caught)
    }

    pub fn has_caught(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
