//! From packets to samples.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;

use super::downmix::downmix;
use super::error::{SampleError, damaged};
#[cfg(feature = "all-formats")]
use super::opus::{self, Opus};

/// Sound in one channel, or in two that are interleaved.
#[derive(Default)]
pub struct Decoded {
    pub hz: u32,
    pub channels: usize,
    pub samples: Vec<f32>,
}

pub enum Codec {
    /// With, for MPEG, whether the last frame was mono.
    Symphonia(Box<dyn AudioDecoder>, Option<bool>),
    #[cfg(feature = "all-formats")]
    Opus(Box<Opus>),
}

impl Codec {
    pub fn new(track: &AudioCodecParameters) -> Result<Self, SampleError> {
        #[cfg(feature = "all-formats")]
        if track.codec == symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS {
            return Ok(Self::Opus(Box::new(Opus::new(track)?)));
        }
        Ok(Self::Symphonia(symphonia_decoder(track)?, None))
    }

    /// Whether the next packet will give fewer frames than it states.
    pub fn is_in_delay(&self) -> bool {
        match self {
            Self::Symphonia(..) => false,
            #[cfg(feature = "all-formats")]
            Self::Opus(opus) => opus.delay > 0,
        }
    }

    /// Replaces `part` with the packet's sound.
    pub fn decode(&mut self, packet: &Packet, part: &mut Decoded) -> Result<(), SampleError> {
        match self {
            Self::Symphonia(decoder, was_mono) => {
                // Each MPEG frame says if it is mono, but a decoder keeps to what its first said.
                if is_mpeg(decoder.codec_params()) {
                    let is_mono = packet.data.get(3).is_some_and(|modes| modes >> 6 == 3);
                    if was_mono.replace(is_mono) == Some(!is_mono) {
                        *decoder = symphonia_decoder(decoder.codec_params())?;
                    }
                }
                let sound = decoder.decode(packet).map_err(damaged)?;
                sound.copy_to_vec_interleaved::<f32>(&mut part.samples);
                part.set_layout(sound.spec().rate(), sound.spec().channels())
            }
            #[cfg(feature = "all-formats")]
            Self::Opus(opus) => {
                opus.decode(packet, &mut part.samples)?;
                part.set_layout(opus::HZ, &opus.channels)
            }
        }
    }
}

impl Decoded {
    fn set_layout(&mut self, hz: u32, channels: &Channels) -> Result<(), SampleError> {
        if !(1000..=768_000).contains(&hz) || channels.count() == 0 {
            return Err(damaged("an absurd sample rate, or no channels"));
        }
        if channels.count() > 2 {
            self.samples = downmix(channels, &self.samples);
        }
        (self.hz, self.channels) = (hz, channels.count().min(2));
        Ok(())
    }

    /// Gives mono sound two channels, if `other` has.
    pub fn widen_to(&mut self, other: &Self) {
        if self.channels < other.channels {
            self.samples = self
                .samples
                .iter()
                .flat_map(|sample| [*sample; 2])
                .collect();
            self.channels = other.channels;
        }
    }
}

pub fn is_mpeg(track: &AudioCodecParameters) -> bool {
    [CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3].contains(&track.codec)
}

fn symphonia_decoder(track: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, SampleError> {
    let options = AudioDecoderOptions::default().gapless(true);
    symphonia::default::get_codecs()
        .make_audio_decoder(track, &options)
        .map_err(damaged)
}
