//! Sprites and letters, remembered at the size that they are drawn. Drawing one again is then mostly
//! copying, which is quick even in a debug build.

use std::sync::Arc;

use foldhash::HashMap;

use super::stamp::Stamp;
use crate::sprite::Cut;
use crate::{Font, Image};

/// The most pixels that are remembered: 64 MiB of them.
pub const MEMORY: usize = 16 << 20;

/// What a stamp shows. One is looked up for every sprite, so it is packed to be quick to hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subject {
    /// That of an image or a font.
    address: usize,
    details: u128,
}

impl Subject {
    /// Each side of `size` is under 2²⁴.
    #[inline]
    pub fn sprite(image: &Image, cut: Cut, [width, height]: [i32; 2]) -> Self {
        let part = bytemuck::cast::<_, u64>([cut.corner, cut.size]);
        let flags = [
            cut.is_transposed,
            cut.is_flipped[0],
            cut.is_flipped[1],
            cut.is_smooth,
        ];
        let flags = flags
            .into_iter()
            .fold(0, |bits, flag| bits << 1 | u64::from(flag));
        let shown = flags << 48 | (width as u64) << 24 | height as u64;
        Self {
            address: Arc::as_ptr(&image.0).addr(),
            details: u128::from(part) << 64 | u128::from(shown),
        }
    }

    /// `quarters` is how far into a pixel the letter starts.
    pub fn letter(font: &Font, letter: char, size: f32, [across, down]: [u8; 2]) -> Self {
        let details = bytemuck::cast([letter.into(), size.to_bits(), across.into(), down.into()]);
        Self {
            address: font.address(),
            details,
        }
    }
}

/// Held so that its address is not used again.
#[derive(Clone)]
#[expect(dead_code, reason = "it is only held")]
pub enum Source {
    Image(Image),
    Font(Font),
}

#[derive(Clone, Default)]
pub struct Stamps {
    known: HashMap<Subject, Entry>,
    pixels: usize,
    frame: u64,
}

#[derive(Clone)]
struct Entry {
    stamp: Option<Stamp>,
    _source: Source,
    last_used: u64,
}

impl Stamps {
    /// The stamp for a subject. One that is `costly` is made only when it is wanted a second time,
    /// since a size that keeps changing is not worth remembering.
    #[inline]
    pub fn get(
        &mut self,
        subject: Subject,
        source: impl FnOnce() -> Source,
        costly: bool,
        make: impl FnOnce() -> Stamp,
    ) -> Option<&Stamp> {
        if self.pixels > MEMORY {
            *self = Self::default();
        }
        let mut is_new = false;
        let entry = self.known.entry(subject).or_insert_with(|| {
            is_new = true;
            Entry {
                stamp: None,
                _source: source(),
                last_used: 0,
            }
        });
        entry.last_used = self.frame;
        if entry.stamp.is_none() && !(costly && is_new) {
            self.pixels += entry.stamp.insert(make()).area();
        }
        entry.stamp.as_ref()
    }

    /// Forgets what has not been drawn lately.
    pub fn end_frame(&mut self) {
        self.frame += 1;
        // Sooner for those that hold much, as when an image is made afresh for each frame.
        self.known.retain(|_, entry| match &entry.stamp {
            Some(stamp) if stamp.area() < MEMORY / 256 => entry.last_used + 60 > self.frame,
            _ => entry.last_used + 4 > self.frame,
        });
        let stamps = self.known.values().flat_map(|entry| &entry.stamp);
        self.pixels = stamps.map(|stamp| stamp.area()).sum();
    }
}
