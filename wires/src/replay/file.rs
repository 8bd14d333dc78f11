//! The replay file: the magic text, a 32-bit version, the body's 64-bit length, the body in
//! postcard, and a 64-bit XXH3 of all before it. Numbers are little-endian.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{CHECK_EVERY, MAX_STEPS, Replay, ReplayError, Run};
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
    postcard::from_bytes(checked_body(file)?).map_err(|_| ReplayError::Altered)
}

impl<I: DeserializeOwned> Replay<I> {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = super::encode(&(&self.rules, &self.run));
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
        let (found, run): (&str, _) =
            postcard::take_from_bytes(checked_body(bytes)?).map_err(|_| ReplayError::Altered)?;
        if found != rules {
            return Err(ReplayError::OtherRules {
                found: found.into(),
                expected: rules.into(),
            });
        }
        let run: Run = postcard::from_bytes(run).map_err(|_| ReplayError::Altered)?;
        if run.steps > MAX_STEPS {
            return Err(ReplayError::TooLong);
        }
        if !run.is_consistent::<I>() {
            return Err(ReplayError::Altered);
        }
        Ok(Self {
            rules: rules.into(),
            run,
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
