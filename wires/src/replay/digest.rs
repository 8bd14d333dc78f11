use std::fmt;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A running hash of values, which is the same on every machine and in every release.
/// `Display` gives 16 hexadecimal digits.
///
/// Each value is encoded as postcard. Its bytes go through XXH3 in pieces of 1,024, with the
/// digest so far as the seed.
///
/// ```
/// # use wirework::replay::Digest;
/// let (mut a, mut b) = (Digest::default(), Digest::default());
/// a.add(&(1_usize, "ufo"));
/// b.add(&(1_u32, "ufo"));
/// assert_eq!(a, b);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    /// The digest of one value.
    pub fn of(value: &impl Serialize) -> Self {
        let mut digest = Self::default();
        digest.add(value);
        digest
    }

    /// Takes in a value.
    ///
    /// # Panics
    ///
    /// On a value that postcard cannot encode, such as a list that does not know its length.
    pub fn add(&mut self, value: &impl Serialize) {
        let hasher = Hasher {
            hash: self.0,
            piece: [0; PIECE],
            len: 0,
        };
        self.0 = postcard::serialize_with_flavor(value, hasher)
            .expect("a digested value must suit postcard");
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

const PIECE: usize = 1024;

struct Hasher {
    hash: u64,
    piece: [u8; PIECE],
    len: usize,
}

impl Flavor for Hasher {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.len >= PIECE {
            (self.hash, self.len) = (xxh3_64_with_seed(&self.piece, self.hash), 0);
        }
        self.piece[self.len] = byte;
        self.len += 1;
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(xxh3_64_with_seed(&self.piece[..self.len], self.hash))
    }
}
