//! Which bytes of a file the decoding library is shown.
//!
//! It takes a tag at the end of a file for damaged sound, and holds a WAV to sizes that many
//! writers get wrong. So it sees neither.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Take};

use symphonia::core::io::{
    MediaSource, MediaSourceStream, ReadBytes, ReadOnlySource, SeekBuffered,
};
use wirework::disk::Contents;

pub fn stream(mut file: Box<dyn Contents>) -> io::Result<MediaSourceStream<'static>> {
    // A pipe has no length.
    let len = match file.seek(SeekFrom::End(0)) {
        Ok(len) => Some(before_tags(&mut file, len)?),
        Err(_) => None,
    };
    let bytes = file.take(len.unwrap_or(u64::MAX));
    let mut stream = MediaSourceStream::new(Box::new(File { bytes, len }), Default::default());
    let mut start = [0; 12];
    stream.read_exact(&mut start)?;
    if matches!(&start[..4], b"RIFF" | b"RF64") && start.ends_with(b"WAVE") {
        let wave = ReadOnlySource::new(plain_wave(stream)?);
        return Ok(MediaSourceStream::new(Box::new(wave), Default::default()));
    }
    stream.seek_buffered_rev(start.len());
    Ok(stream)
}

/// Where a file's last tags begin: an APE tag, and then an ID3v1. It leaves the file at its start.
fn before_tags(file: &mut Box<dyn Contents>, len: u64) -> io::Result<u64> {
    let mut ending = Vec::new();
    file.seek(SeekFrom::Start(len.saturating_sub(32 + 128)))?;
    file.take(32 + 128).read_to_end(&mut ending)?;
    file.rewind()?;

    let has_id3 = ending
        .last_chunk::<128>()
        .is_some_and(|tag| tag.starts_with(b"TAG"));
    let id3_len = if has_id3 { 128 } else { 0 };
    let footer = ending[..ending.len() - id3_len].last_chunk::<32>();
    let ape_len = footer
        .filter(|footer| footer.starts_with(b"APETAGEX"))
        .map_or(0, |footer| {
            let header_len = if footer[23] & 0x80 == 0 { 0 } else { 32 };
            u64::from(u32::from_le_bytes([
                footer[12], footer[13], footer[14], footer[15],
            ])) + header_len
        });
    Ok(len.saturating_sub(id3_len as u64 + ape_len))
}

/// A WAV with only its format and its data, and no size of the whole.
fn plain_wave(mut wave: MediaSourceStream<'static>) -> io::Result<impl Read + Send + Sync> {
    const UNKNOWN: u32 = u32::MAX;
    let mut format = Vec::new();
    let stated = loop {
        let (name, len) = (wave.read_quad_bytes()?, wave.read_u32()?);
        let padded = u64::from(len) + u64::from(len % 2);
        match &name {
            b"data" => break len,
            b"fmt " if len < 1024 => format = wave.read_boxed_slice_exact(padded as usize)?.into(),
            _ => wave.ignore_bytes(padded)?,
        }
    };
    // A writer that cannot go back to fill in the size leaves it as nothing, or as 2 GiB or so.
    let len = if (1..0x7fff_0000).contains(&stated) {
        stated
    } else {
        UNKNOWN
    };
    let chunk = |name: &[u8], len: u32| [name, &len.to_le_bytes()].concat();
    let header = |format: &[u8]| {
        let (whole, fmt) = (
            chunk(b"RIFF", UNKNOWN),
            chunk(b"WAVEfmt ", format.len() as u32),
        );
        [&whole, &fmt, format, &chunk(b"data", len)].concat()
    };
    let header = match format[..] {
        // MPEG frames describe themselves.
        [0x50 | 0x55, 0, ..] => Vec::new(),
        // Integers and floats need only 16 bytes, whatever follows.
        [1 | 3, 0, ..] => header(&format[..format.len().min(16)]),
        _ => header(&format),
    };
    let data = wave.take(if len == UNKNOWN { u64::MAX } else { len.into() });
    Ok(Cursor::new(header).chain(data))
}

struct File {
    bytes: Take<Box<dyn Contents>>,
    len: Option<u64>,
}

impl Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(bytes)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl MediaSource for File {
    fn is_seekable(&self) -> bool {
        self.len.is_some()
    }

    fn byte_len(&self) -> Option<u64> {
        self.len
    }
}
