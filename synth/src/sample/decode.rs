use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::FORMAT_ID_WAVE;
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
    track: Track,
    /// Of the first sound. A file may not change it.
    hz: Option<u32>,
}

struct Track {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    /// A file that was written to a pipe does not say how long it is, and just stops.
    open_ended: bool,
    /// Where the next packet should start, if that is known.
    next: Option<i64>,
}

impl Track {
    fn of(file: &dyn FormatReader) -> Result<Self, SampleError> {
        let track = file
            .default_track(TrackType::Audio)
            .ok_or_else(|| damaged("no sound track"))?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|codec| codec.audio())
            .ok_or_else(|| damaged("no codec"))?;
        // The length of an MP3 with no LAME header is a guess, at which it must not be cut.
        let trims = codec.codec != CODEC_ID_MP3 || track.delay.is_some();
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default().gapless(trims))
            .map_err(damaged)?;
        Ok(Self {
            id: track.id,
            decoder,
            open_ended: track.num_frames.is_none() && file.format_info().format == FORMAT_ID_WAVE,
            next: None,
        })
    }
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
        Ok(Self {
            track: Track::of(&*file)?,
            file,
            hz: None,
        })
    }

    /// With the number of frames that damage has taken from before it.
    pub fn next_packet(&mut self) -> Result<Option<(u64, Packet)>, SampleError> {
        loop {
            match self.file.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(Some(packet)) => {
                    let (start, len) = (packet.pts.get(), packet.dur.get());
                    let lost = self.track.next.map_or(0, |next| start.saturating_sub(next));
                    let whole =
                        len > 0 && packet.trim_start.get() == 0 && packet.trim_end.get() == 0;
                    self.track.next = whole.then(|| start.saturating_add_unsigned(len));
                    return Ok(Some((lost.max(0) as u64, packet)));
                }
                Ok(None) => return Ok(None),
                // Ogg files may be joined end to end.
                Err(Error::ResetRequired) => self.track = Track::of(&*self.file)?,
                Err(Error::IoError(error))
                    if self.track.open_ended && error.kind() == ErrorKind::UnexpectedEof =>
                {
                    return Ok(None);
                }
                Err(error) => return Err(damaged(error)),
            }
        }
    }

    /// Replaces `part` with the packet's sound.
    pub fn decode(&mut self, packet: &Packet, part: &mut Decoded) -> Result<(), SampleError> {
        let sound = self.track.decoder.decode(packet).map_err(damaged)?;
        (part.hz, part.channels) = (sound.spec().rate(), sound.spec().channels().count());
        sound.copy_to_vec_interleaved::<f32>(&mut part.samples);
        if !(1000..=768_000).contains(&part.hz) || part.channels == 0 {
            Err(damaged("an absurd sample rate, or no channels"))
        } else if *self.hz.get_or_insert(part.hz) != part.hz {
            Err(damaged("its sample rate changes"))
        } else {
            Ok(())
        }
    }

    /// The sample rate of its first sound. An MP3 that was cut from another starts with bad packets.
    pub fn hz(mut self) -> Result<u32, SampleError> {
        let (mut part, mut outcome) = (Decoded::default(), Err(damaged("no sound")));
        for _ in 0..16 {
            let Some((_, packet)) = self.next_packet()? else {
                break;
            };
            outcome = self.decode(&packet, &mut part);
            if outcome.is_ok() {
                break;
            }
        }
        outcome.map(|()| part.hz)
    }
}

/// The whole of a file, which must have no damage and at most `room` samples.
pub fn decode(source: impl MediaSource + 'static, room: usize) -> Result<Decoded, SampleError> {
    let (mut decoder, mut part, mut samples) =
        (Decoder::new(source)?, Decoded::default(), Vec::new());
    while let Some((lost, packet)) = decoder.next_packet()? {
        let channels = part.channels;
        decoder.decode(&packet, &mut part)?;
        if lost > 0 {
            return Err(damaged("a part is missing"));
        } else if channels != 0 && channels != part.channels {
            return Err(damaged("its number of channels changes"));
        } else if samples.len() + part.samples.len() > room {
            return Err(SampleError::TooLong);
        }
        samples.append(&mut part.samples);
    }
    if samples.is_empty() {
        return Err(damaged("no sound"));
    }
    Ok(Decoded { samples, ..part })
}
