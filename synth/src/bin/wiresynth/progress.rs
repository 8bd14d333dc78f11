use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use wirework::Time;

/// A render that is done sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// A progress bar in seconds of sound, which appears only on a terminal.
pub struct Progress {
    started: Instant,
    expected: Time,
    shown: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(expected: Time) -> Self {
        Self {
            started: Instant::now(),
            expected,
            shown: 0,
            bar: None,
        }
    }

    pub fn show(&mut self, done: Time) {
        let tenths = |time: Time| (time.ticks() / (Time::TICKS_PER_SECOND / 10)) as u64;
        if tenths(done) == self.shown {
            return;
        }
        self.shown = tenths(done);
        if self.started.elapsed() > PATIENCE {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
                ProgressBar::no_length().with_style(style.expect("the template is valid"))
            });
            // A sound that outlasts the guess can go on until it is refused.
            let end = if done > self.expected {
                wirework_synth::Render::DEFAULT_LIMIT
            } else {
                self.expected
            };
            bar.update(|state| state.set_len(tenths(end)));
            bar.set_position(self.shown);
        }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
