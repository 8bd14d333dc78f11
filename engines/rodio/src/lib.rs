//! A Wirework sound as a rodio [`Source`].
//!
//! ```
//! use wirework_rodio::WireSource;
//! use wirework_synth::prelude::*;
//!
//! let source = WireSource::from(&wirework_synth::mixer::Sound::new(sine(440.0) >> decay(0.5)));
//! assert_eq!(source.count(), 2 * 24_000);
//! ```

use std::iter::FlatMap;
use std::time::Duration;

use rodio::{ChannelCount, Sample, SampleRate, Source};
use wirework_synth::mixer::{Levels, Player, Remote, Sound};
use wirework_synth::{AudioFrame, Stereo};

/// A stereo source. Make it of a [`Sound`], or of a [`Player`] to choose its rate, levels and seed.
#[derive(Debug)]
pub struct WireSource {
    remote: Remote,
    rate: SampleRate,
    samples: Interleaved,
}

type Interleaved = FlatMap<Player, [Sample; 2], fn(Stereo) -> [Sample; 2]>;

impl WireSource {
    /// A way to turn its knobs, or to stop it, as it plays.
    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }
}

impl From<Player> for WireSource {
    fn from(player: Player) -> Self {
        Self {
            remote: player.remote(),
            rate: SampleRate::new(player.rate().hz()).expect("a rate is never zero"),
            samples: player.flat_map(Stereo::samples),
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
        self.samples.next()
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
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
