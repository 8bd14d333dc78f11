//! A file's sound track, a packet at a time.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::Path;

use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_ISOMP4, FORMAT_ID_MKV, FORMAT_ID_WAVE};
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use wirework::disk::{self, Contents};

use super::codec::{Codec, Decoded, is_mpeg};
use super::error::{SampleError, damaged};
use super::source;

pub struct Decoder {
    file: Box<dyn FormatReader>,
    track: Track,
    /// Packets that have been read, and are yet to be given.
    ahead: VecDeque<Packet>,
    /// Of the first sound. A file may not change it.
    hz: Option<u32>,
}

/// A packet, with what is known of it before it is decoded.
pub struct Piece {
    packet: Packet,
    /// How many frames damage has taken from before it.
    pub lost: u64,
    /// How many frames it holds, or 0 if only decoding it can tell.
    pub len: u64,
}

struct Track {
    id: u32,
    codec: Codec,
    /// A file that was written to a pipe does not say how long it is, and just stops.
    open_ended: bool,
    /// Video containers time their packets by a clock of their own.
    counts_frames: bool,
    /// For MPEG, how many frames its header says that the encoder added at the end.
    mpeg_padding: Option<u64>,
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
        let format = file.format_info().format;
        Ok(Self {
            id: track.id,
            codec: Codec::new(codec)?,
            open_ended: track.num_frames.is_none() && format == FORMAT_ID_WAVE,
            counts_frames: format != FORMAT_ID_MKV && format != FORMAT_ID_ISOMP4,
            mpeg_padding: is_mpeg(codec).then(|| track.padding.unwrap_or(0).into()),
            next: None,
        })
    }
}

impl Decoder {
    pub fn open(path: &Path) -> Result<Self, SampleError> {
        Self::new(disk::current().open(path)?)
    }

    pub fn new(file: Box<dyn Contents>) -> Result<Self, SampleError> {
        let probed = symphonia::default::get_probe().probe(
            &Hint::new(),
            source::stream(file).map_err(damaged)?,
            FormatOptions::default(),
            MetadataOptions::default(),
        );
        let file = probed.map_err(damaged)?;
        Ok(Self {
            track: Track::of(&*file)?,
            file,
            ahead: VecDeque::new(),
            hz: None,
        })
    }

    pub fn next_piece(&mut self) -> Result<Option<Piece>, SampleError> {
        if self.ahead.is_empty() {
            self.read_ahead()?;
        }
        let (Some(packet), track) = (self.ahead.pop_front(), &mut self.track) else {
            return Ok(None);
        };
        let start = packet.pts.get();
        // Formats disagree on whether `dur` counts what is trimmed.
        let is_trimmed = packet.trim_start.get() > 0 || track.codec.is_in_delay();
        let len = if track.counts_frames && !is_trimmed {
            packet.dur.get()
        } else {
            0
        };
        let lost = track
            .next
            .map_or(0, |next| start.saturating_sub(next))
            .max(0) as u64;
        let is_whole = len > 0 && packet.trim_end.get() == 0;
        track.next = is_whole.then(|| start.saturating_add_unsigned(len));
        Ok(Some(Piece { packet, lost, len }))
    }

    /// An MPEG file is trimmed to the length in its header. That is wrong if it was only a guess,
    /// or if another file has been joined on, so an end is trimmed only if the file does end there.
    fn read_ahead(&mut self) -> Result<(), SampleError> {
        while let Some(packet) = self.read_packet()? {
            let trimmed = packet.trim_end.get();
            self.ahead.push_back(packet);
            match self.track.mpeg_padding {
                Some(padding) if (1..=padding).contains(&trimmed) => continue,
                Some(_) => self
                    .ahead
                    .iter_mut()
                    .for_each(|packet| packet.trim_end = Duration::ZERO),
                None => {}
            }
            break;
        }
        Ok(())
    }

    fn read_packet(&mut self) -> Result<Option<Packet>, SampleError> {
        loop {
            match self.file.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(packet) => return Ok(packet),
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

    /// Replaces `part` with the piece's sound.
    pub fn decode(&mut self, piece: &Piece, part: &mut Decoded) -> Result<(), SampleError> {
        self.track.codec.decode(&piece.packet, part)?;
        if *self.hz.get_or_insert(part.hz) != part.hz {
            return Err(damaged("its sample rate changes"));
        }
        Ok(())
    }

    /// The sample rate of its first sound. An MP3 that was cut from another starts with bad packets.
    pub fn hz(mut self) -> Result<u32, SampleError> {
        let (mut part, mut outcome) = (Decoded::default(), Err(damaged("no sound")));
        for _ in 0..16 {
            let Some(piece) = self.next_piece()? else {
                break;
            };
            outcome = self.decode(&piece, &mut part);
            if outcome.is_ok() {
                break;
            }
        }
        outcome.map(|()| part.hz)
    }

    /// The whole of the file, which must have no damage and at most `room` samples.
    pub fn whole(mut self, room: usize) -> Result<Decoded, SampleError> {
        let (mut whole, mut part) = (Decoded::default(), Decoded::default());
        while let Some(piece) = self.next_piece()? {
            self.decode(&piece, &mut part)?;
            if piece.lost > 0 {
                return Err(damaged("a part is missing"));
            }
            whole.widen_to(&part);
            part.widen_to(&whole);
            if whole.samples.len() + part.samples.len() > room {
                return Err(SampleError::TooLong);
            }
            whole.samples.append(&mut part.samples);
        }
        if whole.samples.is_empty() {
            return Err(damaged("no sound"));
        }
        Ok(Decoded {
            hz: part.hz,
            ..whole
        })
    }
}
