//! The recording's file: the magic text, a 32-bit version, and chunks. A chunk is its body's 32-bit
//! length, that length inverted, the low half of the body's XXH3, and the body. The hash is seeded
//! with that of the chunk before. Numbers are little-endian.
//!
//! The first body is the header. The others hold entries, each after the steps since the one before.
//! All are in postcard.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::entry::{Entry, Header};
use super::{MAX_BYTES, Recording};
use crate::Time;
use crate::input::Input;
use crate::replay::{Aid, Aids, MAX_STEPS, ReplayError};

const MAGIC: &[u8] = b"WIREWORK RECORDING\n";
const VERSION: u32 = 1;

/// The most entries that a file may have, since each is much larger once it is read.
pub const MAX_ENTRIES: usize = 8 << 20;

/// The bytes before the first chunk.
pub fn opening() -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes()].concat()
}

/// Adds a chunk to a file. `hash` is that of its last one.
pub fn add_chunk(file: &mut Vec<u8>, hash: &mut u32, body: &[u8]) {
    let length = body.len() as u32;
    *hash = xxh3_64_with_seed(body, (*hash).into()) as u32;
    file.extend(
        [length, !length, *hash]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    file.extend_from_slice(body);
}

/// The bodies of the whole chunks. One that is cut short was being written when the game was killed.
fn bodies(mut rest: &[u8]) -> Result<Vec<&[u8]>, ReplayError> {
    let (mut bodies, mut last_hash) = (Vec::new(), 0);
    while let Some((head, after)) = rest.split_first_chunk::<12>() {
        let [length, inverse, hash] = [0, 1, 2].map(|n| u32::from_le_bytes(head.as_chunks().0[n]));
        if length != !inverse {
            return Err(ReplayError::Altered);
        }
        let Some((body, after)) = after.split_at_checked(length as usize) else {
            break;
        };
        if xxh3_64_with_seed(body, last_hash) as u32 != hash {
            return Err(ReplayError::Altered);
        }
        bodies.push(body);
        (rest, last_hash) = (after, hash.into());
    }
    Ok(bodies)
}

impl Recording {
    /// Reads a file, as far as it was written.
    ///
    /// # Errors
    ///
    /// If it is no recording, is damaged, is of a newer version, or is over the limits.
    pub fn from_bytes(file: &[u8]) -> Result<Self, ReplayError> {
        let rest = file.strip_prefix(MAGIC).ok_or(ReplayError::NotARecording)?;
        let (version, rest) = rest.split_first_chunk().ok_or(ReplayError::Cut)?;
        match u32::from_le_bytes(*version) {
            VERSION if file.len() as u64 <= MAX_BYTES => {}
            VERSION => return Err(ReplayError::TooLong),
            0 => return Err(ReplayError::Altered),
            newer => return Err(ReplayError::Newer(newer)),
        }
        // A loss of power can leave zeros in place of what was last written. No chunk ends in one.
        let written = rest
            .iter()
            .rposition(|byte| *byte != 0)
            .map_or(0, |last| last + 1);
        let bodies = bodies(&rest[..written])?;
        let (header, bodies) = bodies.split_first().ok_or(ReplayError::Cut)?;
        let header = postcard::from_bytes::<Header>(header).ok();
        let header = header.filter(|header| header.dt > Time::ZERO);

        let mut contents = Contents::default();
        for mut body in bodies.iter().copied() {
            while !body.is_empty() {
                let (gap, entry);
                ((gap, entry), body) =
                    postcard::take_from_bytes(body).map_err(|_| ReplayError::Altered)?;
                contents.add(gap, entry)?;
            }
        }
        Ok(Self {
            header: header.ok_or(ReplayError::Altered)?,
            names: contents.names.into_iter().map(Into::into).collect(),
            entries: contents.entries.into(),
            steps: contents.step,
            aids: contents.aids,
            has_unfinished_step: contents.is_unfinished,
        })
    }
}

#[derive(Default)]
struct Contents {
    names: Vec<String>,
    entries: Vec<(u64, Entry)>,
    step: u64,
    is_unfinished: bool,
    aids: Aids,
}

impl Contents {
    fn add(&mut self, gap: u64, entry: Entry) -> Result<(), ReplayError> {
        self.step = self.step.saturating_add(gap);
        if self.step > MAX_STEPS || self.entries.len() + self.names.len() > MAX_ENTRIES {
            return Err(ReplayError::TooLong);
        }
        self.is_unfinished = matches!(entry, Entry::Unfinished);
        let is_name = |name: &u32| (*name as usize) < self.names.len();
        let is_sound = match &entry {
            Entry::Back(to) => *to <= self.step,
            Entry::Input(bytes) => postcard::from_bytes::<Input<u32>>(bytes).is_ok(),
            Entry::Result(name, _) | Entry::Reply(name, ..) => is_name(name),
            Entry::Tuning(values) => values.iter().all(|(name, _)| is_name(name)),
            _ => true,
        };
        match entry {
            _ if !is_sound => return Err(ReplayError::Altered),
            Entry::Name(name) => self.names.push(name),
            Entry::Reached | Entry::Unfinished => {}
            Entry::Aid(aid) => _ = self.aids.insert(aid),
            Entry::Back(to) => {
                self.aids.insert(Aid::Rewind);
                // A checkpoint for that step was made by the one before, so it stays.
                let is_undone = |(step, entry): &mut (u64, Entry)| {
                    *step > to || *step == to && !matches!(entry, Entry::Checkpoint(_))
                };
                while self.entries.pop_if(is_undone).is_some() {}
                self.step = to;
            }
            entry => self.entries.push((self.step, entry)),
        }
        Ok(())
    }
}
