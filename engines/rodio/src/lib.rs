//! A Wirework sound as a rodio [`Source`].
//!
//! ```
//! use wirework_rodio::WireSource;
//! use wirework_synth::prelude::*;
//!
//! let source = WireSource::from(&wirework_synth::mixer::Sound::new(sine(440.0) >> decay(0.5)));
//! assert_eq!(source.count(), 2 * 24_000);
//! ```

use std::time::Duration;

use rodio::{ChannelCount, Sample, SampleRate, Source};
use wirework_synth::mixer::{Levels, Player, Remote, Sound};

/// A stereo source. Make it of a [`Sound`], or of a [`Player`] to choose its rate, levels and seed.
#[derive(Debug)]
pub struct WireSource {
    player: Player,
    right: Option<f32>,
}

impl WireSource {
    /// A way to turn its knobs, or to stop it, as it plays.
    pub fn remote(&self) -> Remote {
        self.player.remote()
    }
}

impl From<Player> for WireSource {
    fn from(player: Player) -> Self {
        Self {
            player,
            right: None,
        }
    }
}

impl From<&Sound> for WireSource {
    fn from(sound: &Sound) -> Self {
        Player::new(sound, Default::default(), Levels::default(), 0).into()
    }
}

impl Iterator for WireSource {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.right.take().or_else(|| {
            let frame = self.player.next()?;
            self.right = Some(frame.right);
            Some(frame.left)
        })
    }
}

impl Source for WireSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        SampleRate::new(self.player.rate().hz()).expect("a rate is never zero")
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
