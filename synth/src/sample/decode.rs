use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use wirework::disk::{self, Contents};

use super::SampleError;

pub const MOST_SAMPLES: usize = 32_000_000;

/// Sound, with its channels interleaved.
#[derive(Default)]
pub struct Decoded {
    pub hz: u32,
    pub channels: usize,
    pub samples: Vec<f32>,
}

fn damaged(cause: impl ToString) -> SampleError {
    SampleError::Undecodable(cause.to_string())
}

/// A file of the [`disk`], and its length unless it is a pipe.
pub struct Opened(Box<dyn Contents>, Option<u64>);

pub fn open(path: &Path) -> io::Result<Opened> {
    let mut file = disk::current().open(path)?;
    let len = file
        .seek(SeekFrom::End(0))
        .and_then(|len| file.rewind().map(|()| len));
    Ok(Opened(file, len.ok()))
}

impl Read for Opened {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Seek for Opened {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl MediaSource for Opened {
    fn is_seekable(&self) -> bool {
        self.1.is_some()
    }

    fn byte_len(&self) -> Option<u64> {
        self.1
    }
}

/// A file's sound track, a packet at a time.
pub struct Decoder {
    file: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
}

impl Decoder {
    pub fn new(source: impl MediaSource + 'static) -> Result<Self, SampleError> {
        let stream = MediaSourceStream::new(Box::new(source), Default::default());
        let probed = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        );
        let file = probed.map_err(damaged)?;
        let track = file
            .default_track(TrackType::Audio)
            .ok_or_else(|| damaged("no sound track"))?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|codec| codec.audio())
            .ok_or_else(|| damaged("no codec"))?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(damaged)?;
        Ok(Self {
            track: track.id,
            file,
            decoder,
        })
    }

    pub fn next_packet(&mut self) -> Result<Option<Packet>, SampleError> {
        loop {
            match self.file.next_packet().map_err(damaged)? {
                Some(packet) if packet.track_id != self.track => {}
                other => return Ok(other),
            }
        }
    }

    /// Replaces `part` with the packet's sound.
    pub fn decode(&mut self, packet: &Packet, part: &mut Decoded) -> Result<(), SampleError> {
        let sound = self.decoder.decode(packet).map_err(damaged)?;
        (part.hz, part.channels) = (sound.spec().rate(), sound.spec().channels().count());
        sound.copy_to_vec_interleaved::<f32>(&mut part.samples);
        match (1000..=768_000).contains(&part.hz) && part.channels > 0 {
            true => Ok(()),
            false => Err(damaged("an absurd sample rate, or no channels")),
        }
    }

    /// The sample rate of its first sound.
    pub fn hz(mut self) -> Result<u32, SampleError> {
        let mut part = Decoded::default();
        let packet = self.next_packet()?.ok_or_else(|| damaged("no sound"))?;
        self.decode(&packet, &mut part)?;
        Ok(part.hz)
    }
}

pub fn decode(source: impl MediaSource + 'static) -> Result<Decoded, SampleError> {
    let (mut decoder, mut part, mut samples) =
        (Decoder::new(source)?, Decoded::default(), Vec::new());
    while let Some(packet) = decoder.next_packet()? {
        decoder.decode(&packet, &mut part)?;
        samples.append(&mut part.samples);
        if samples.len() > MOST_SAMPLES {
            return Err(SampleError::TooLong);
        }
    }
    if samples.is_empty() {
        return Err(damaged("no sound"));
    }
    Ok(Decoded { samples, ..part })
}
