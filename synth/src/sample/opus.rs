//! Symphonia finds Opus packets but does not decode them. ropus does, in integers, and so to the
//! same bits on every machine.

use ropus::OpusMSDecoder;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

use super::error::{SampleError, damaged};

pub const HZ: u32 = 48_000;
/// A packet holds up to 120 ms.
const MOST_FRAMES: usize = 5760;

pub struct Opus {
    decoder: OpusMSDecoder,
    pub channels: Channels,
    gain: f32,
    /// How many frames of the encoder's delay are yet to be dropped.
    pub delay: usize,
    buffer: Vec<i16>,
}

impl Opus {
    /// Reads the header of RFC 7845, section 5.1.
    pub fn new(track: &AudioCodecParameters) -> Result<Self, SampleError> {
        let unreadable = || damaged("its Opus header cannot be read");
        let head = track
            .extra_data
            .as_deref()
            .filter(|head| head.len() >= 19)
            .ok_or_else(unreadable)?;
        // Version 0 is MP4's, whose numbers are big-endian.
        let number = |at: usize| match head[8] {
            0 => u16::from_be_bytes([head[at], head[at + 1]]),
            _ => u16::from_le_bytes([head[at], head[at + 1]]),
        };
        let count = head[9];
        let (streams, pairs, order) = match head[18..] {
            [0, ..] if (1..=2).contains(&count) => (1, count - 1, &[0, 1][..count.into()]),
            [1, streams, pairs, ref order @ ..] => (streams, pairs, order),
            _ => return Err(unreadable()),
        };
        let (channels, places) = layout(count).ok_or_else(unreadable)?;
        let order: Option<Vec<u8>> = places
            .iter()
            .map(|place| order.get(*place).copied())
            .collect();
        let decoder = OpusMSDecoder::new(
            HZ as i32,
            count.into(),
            streams.into(),
            pairs.into(),
            &order.ok_or_else(unreadable)?,
        );
        let decibels = f32::from(number(16) as i16) / 256.0;
        Ok(Self {
            decoder: decoder.map_err(|_| unreadable())?,
            channels,
            gain: libm::powf(10.0, decibels / 20.0) / 32_768.0,
            delay: number(10).into(),
            buffer: vec![0; MOST_FRAMES * usize::from(count)],
        })
    }

    /// Replaces `samples` with the packet's, interleaved.
    pub fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Result<(), SampleError> {
        let (data, buffer) = (&packet.data, &mut self.buffer);
        let frames = self.decoder.decode(
            Some(data),
            data.len() as i32,
            buffer,
            MOST_FRAMES as i32,
            false,
        );
        let frames = frames.map_err(|_| damaged("an Opus packet cannot be read"))? as usize;
        let start = self.delay.min(frames);
        self.delay -= start;
        let end = frames
            .saturating_sub(packet.trim_end.get() as usize)
            .max(start);
        let kept = &buffer[start * self.channels.count()..end * self.channels.count()];
        samples.clear();
        samples.extend(kept.iter().map(|sample| f32::from(*sample) * self.gain));
        Ok(())
    }
}

/// The speakers for so many channels, and for each in turn its place in Vorbis's order.
fn layout(count: u8) -> Option<(Channels, &'static [usize])> {
    use symphonia::core::audio::layouts::*;
    Some(match count {
        1 => (CHANNEL_LAYOUT_MONO, &[0]),
        2 => (CHANNEL_LAYOUT_STEREO, &[0, 1]),
        3 => (CHANNEL_LAYOUT_3P0, &[0, 2, 1]),
        4 => (CHANNEL_LAYOUT_4P0_QUAD, &[0, 1, 2, 3]),
        5 => (CHANNEL_LAYOUT_5P0, &[0, 2, 1, 3, 4]),
        6 => (CHANNEL_LAYOUT_5P1, &[0, 2, 1, 5, 3, 4]),
        7 => (CHANNEL_LAYOUT_6P1, &[0, 2, 1, 6, 5, 3, 4]),
        8 => (CHANNEL_LAYOUT_7P1, &[0, 2, 1, 7, 5, 6, 3, 4]),
        _ => return None,
    })
}
