use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::MetadataOptions;

use super::SampleError;

pub const MOST_SAMPLES: usize = 32_000_000;

/// A file's sound, with its channels interleaved.
#[derive(Default)]
pub struct Decoded {
    pub hz: u32,
    pub channels: usize,
    pub samples: Vec<f32>,
}

fn damaged(cause: impl ToString) -> SampleError {
    SampleError::Undecodable(cause.to_string())
}

pub fn decode(source: impl MediaSource + 'static) -> Result<Decoded, SampleError> {
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let probed = symphonia::default::get_probe().probe(
        &Hint::new(),
        stream,
        FormatOptions::default(),
        MetadataOptions::default(),
    );
    let mut file = probed.map_err(damaged)?;
    let track = file
        .default_track(TrackType::Audio)
        .ok_or_else(|| damaged("no sound track"))?;
    let codec = track
        .codec_params
        .as_ref()
        .and_then(|codec| codec.audio())
        .ok_or_else(|| damaged("no codec"))?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec, &AudioDecoderOptions::default())
        .map_err(damaged)?;

    let (track, mut decoded, mut part) = (track.id, Decoded::default(), Vec::new());
    while let Some(packet) = file.next_packet().map_err(damaged)? {
        if packet.track_id != track {
            continue;
        }
        let sound = decoder.decode(&packet).map_err(damaged)?;
        (decoded.hz, decoded.channels) = (sound.spec().rate(), sound.spec().channels().count());
        sound.copy_to_vec_interleaved::<f32>(&mut part);
        decoded.samples.append(&mut part);
        if decoded.samples.len() > MOST_SAMPLES {
            return Err(SampleError::TooLong);
        }
    }
    if decoded.samples.is_empty() || !(1000..=768_000).contains(&decoded.hz) {
        return Err(damaged("no sound, or an absurd sample rate"));
    }
    Ok(decoded)
}
