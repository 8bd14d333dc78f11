//! The replay file: the magic text, a 32-bit version, the body's 64-bit length, the body in
//! postcard, and a 64-bit XXH3 of all before it. Numbers are little-endian.
//!
//! The body is the rules' name, the run, and then its aids if it says them. A reader that knows
//! nothing of aids passes over them.

use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Aids, CHECK_EVERY, MAX_STEPS, Replay, ReplayError, Run};
use crate::Time;

const MAGIC: &[u8] = b"WIREWORK REPLAY\n";
const VERSION: u32 = 1;

/// The name of the rules that made a replay file, by which a game can choose the wire to play it.
///
/// ```
/// # use wirework::{prelude::*, replay::*};
/// let file = Recorder::<u8>::new("pong 1", 0, Time::from_secs(0.01)).finish().to_bytes();
/// assert_eq!(rules_of(&file), Ok("pong 1"));
/// ```
///
/// # Errors
///
/// If it is no replay, is damaged, or is of a newer version.
pub fn rules_of(file: &[u8]) -> Result<&str, ReplayError> {
    Ok(take(checked_body(file)?)?.0)
}

/// The [aids](Replay::aids) of a replay file, whichever game it is of.
///
/// ```
/// # use wirework::{prelude::*, replay::*};
/// let replay = Recorder::<u8>::new("pong 1", 0, Time::from_secs(0.01)).finish();
/// assert_eq!(aids_of(&replay.to_bytes()), Ok(None));
/// let file = replay.with_aids([Aid::Autoplay]).to_bytes();
/// assert_eq!(aids_of(&file), Ok(Some([Aid::Autoplay].into())));
/// ```
///
/// # Errors
///
/// If it is no replay, is damaged, or is of a newer version.
pub fn aids_of(file: &[u8]) -> Result<Option<Aids>, ReplayError> {
    let (_, run): (&str, _) = take(checked_body(file)?)?;
    Ok(run_and_aids(run)?.1)
}

fn run_and_aids(bytes: &[u8]) -> Result<(Run, Option<Aids>), ReplayError> {
    Ok(match take(bytes)? {
        (run, []) => (run, None),
        (run, rest) => (run, Some(take(rest)?.0)),
    })
}

fn take<'b, T: Deserialize<'b>>(bytes: &'b [u8]) -> Result<(T, &'b [u8]), ReplayError> {
    postcard::take_from_bytes(bytes).map_err(|_| ReplayError::Altered)
}

impl<I: DeserializeOwned> Replay<I> {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = super::encode(&(&self.rules, &self.run));
        body.extend(self.aids.iter().flat_map(super::encode));
        let mut bytes = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &(body.len() as u64).to_le_bytes(),
            &body,
        ]
        .concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file that was recorded with the same `rules`.
    ///
    /// # Errors
    ///
    /// If it is no replay, is damaged, is of a newer version, or has other rules.
    pub fn from_bytes(rules: &str, bytes: &[u8]) -> Result<Self, ReplayError> {
        let (found, run): (&str, _) = take(checked_body(bytes)?)?;
        if found != rules {
            return Err(ReplayError::OtherRules {
                found: found.into(),
                expected: rules.into(),
            });
        }
        let (run, aids) = run_and_aids(run)?;
        if run.steps > MAX_STEPS {
            return Err(ReplayError::TooLong);
        }
        if !run.is_consistent::<I>() {
            return Err(ReplayError::Altered);
        }
        Ok(Self {
            rules: rules.into(),
            run,
            aids,
            input: PhantomData,
        })
    }
}

fn checked_body(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    let rest = match bytes.strip_prefix(MAGIC) {
        Some(rest) => rest,
        None if !bytes.is_empty() && MAGIC.starts_with(bytes) => return Err(ReplayError::Cut),
        None => return Err(ReplayError::NotAReplay),
    };
    let (version, rest) = rest.split_first_chunk().ok_or(ReplayError::Cut)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(ReplayError::Newer(version));
    }
    let (len, rest) = rest.split_first_chunk().ok_or(ReplayError::Cut)?;
    let (body, checksum) = rest.split_last_chunk::<8>().ok_or(ReplayError::Cut)?;
    if (body.len() as u64) < u64::from_le_bytes(*len) {
        return Err(ReplayError::Cut);
    }
    if xxh3_64(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
        return Err(ReplayError::Altered);
    }
    Ok(body)
}

impl Run {
    fn is_consistent<I: DeserializeOwned>(&self) -> bool {
        self.changes.cover::<I>(self.steps)
            && self.dt > Time::ZERO
            && self.checks.len() as u64 == self.steps / CHECK_EVERY
    }
}
