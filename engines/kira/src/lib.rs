//! A Wirework sound as a Kira sound.
//!
//! ```
//! use kira::{AudioManager, AudioManagerSettings, backend::mock::MockBackend};
//! use wirework_kira::WireSound;
//!
//! let mut manager = AudioManager::<MockBackend>::new(AudioManagerSettings::default()).unwrap();
//! let hum = wirework_synth::Patch::parse("sine(110) * knob(0)").unwrap().sound();
//! let remote = manager.play(WireSound::from(&hum)).unwrap();
//! remote.stop();
//! ```

use std::convert::Infallible;

use kira::Frame;
use kira::info::Info;
use kira::sound::SoundData;
use wirework_synth::SampleRate;
use wirework_synth::mixer::{Levels, Player, Remote, Sound};

/// What Kira plays. Make it of a [`Sound`], or of a [`Player`] to choose its levels and seed. Playing
/// it gives a [`Remote`], which turns its knobs and stops it.
///
/// It follows Kira's sample rate. If that is not 48 kHz, a player that is made at that rate gives
/// just the samples that a render does.
#[derive(Debug)]
pub struct WireSound {
    player: Player,
    has_ended: bool,
}

impl From<Player> for WireSound {
    fn from(player: Player) -> Self {
        Self {
            player,
            has_ended: false,
        }
    }
}

impl From<&Sound> for WireSound {
    fn from(sound: &Sound) -> Self {
        Player::new(sound, SampleRate::default(), Levels::default(), 0).into()
    }
}

impl SoundData for WireSound {
    type Error = Infallible;
    type Handle = Remote;

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, Remote), Infallible> {
        let remote = self.player.remote();
        Ok((Box::new(self), remote))
    }
}

impl kira::sound::Sound for WireSound {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let hz = dt.recip().round() as u32;
        if hz != self.player.rate().hz() {
            self.player
                .set_rate(SampleRate::new(hz).unwrap_or_else(|odd| odd.nearest()));
        }
        for out in out {
            let frame = self.player.next();
            self.has_ended = frame.is_none();
            *out = frame.map_or(Frame::ZERO, |frame| Frame::new(frame.left, frame.right));
        }
    }

    fn finished(&self) -> bool {
        self.has_ended
    }
}
