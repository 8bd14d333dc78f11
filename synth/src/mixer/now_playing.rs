use wirework::Time;
use wirework::music::{Playhead, Transport};

use super::Music;

/// The music that was last asked for. A [`Mixer`](super::Mixer) keeps one. So does a host whose
/// mixer is out of its reach, as on the web.
///
/// A game may use the same take twice. So each start has a serial number, which stands in for the
/// take on the way to the device and back.
#[derive(Clone, Debug, Default)]
pub struct NowPlaying {
    asked: Option<(Music, Transport, f32)>,
    serial: u64,
}

/// What the device must be told, when a game asks for music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MusicChange {
    /// Go on from the same place, at another speed or gain.
    Pace,
    /// Start from the transport's place.
    Start,
}

impl NowPlaying {
    /// The music, its transport and its gain.
    pub fn get(&self) -> Option<&(Music, Transport, f32)> {
        self.asked.as_ref()
    }

    /// The number of the latest start.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Notes what a game asks for. Gives `None` if the device is doing that already.
    pub fn play(&mut self, music: &Music, transport: Transport, gain: f32) -> Option<MusicChange> {
        let same_take = |(old, was, _): &&(Music, Transport, f32)| {
            old == music && (was.take, was.from) == (transport.take, transport.from)
        };
        let change = match self.get().filter(same_take) {
            Some((_, was, level)) if (was.speed(), *level) == (transport.speed(), gain) => {
                return None;
            }
            Some(_) => MusicChange::Pace,
            None => MusicChange::Start,
        };
        self.serial += u64::from(change == MusicChange::Start);
        self.asked = Some((music.clone(), transport, gain));
        Some(change)
    }

    /// Gives whether anything was playing.
    pub fn stop(&mut self) -> bool {
        self.asked.take().is_some()
    }

    /// What to tell the game, from the device's latest reading. One from an earlier start says only
    /// whether there is a device.
    pub fn playhead(&self, latest: Option<Playhead>, now: Time) -> Option<Playhead> {
        let (music, transport, _) = self.get()?;
        let playhead = match latest {
            Some(latest) if latest.take == self.serial => {
                latest.with_now(now).with_take(transport.take)
            }
            latest => Playhead::waiting(transport, now)
                .with_audible(latest.is_none_or(|latest| latest.audible)),
        };
        Some(playhead.with_damage(music.damage()))
    }
}
