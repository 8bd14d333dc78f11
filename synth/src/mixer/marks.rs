//! Snapshots of synthesised music, from which a seek can start.

use wirework::BoxWire;

use crate::Stereo;

/// The frames between snapshots, until they are thinned: two seconds.
const CLOSEST: u64 = 96_000;
/// The most bytes that they take.
const MOST_MEMORY: usize = 48 << 20;

/// A sound that has made so many frames.
pub type Mark = (u64, BoxWire<(), Stereo>);

#[derive(Debug)]
pub struct Marks {
    /// From the last seek, so that a loop starts again at once.
    sought: Option<Mark>,
    /// One for each `spacing` of what has been made so far, after the first.
    regular: Vec<Mark>,
    spacing: u64,
    most: usize,
}

impl Marks {
    /// For a sound of about so many bytes.
    pub fn new(size: usize) -> Self {
        Self {
            sought: None,
            regular: Vec::new(),
            spacing: CLOSEST,
            most: (MOST_MEMORY / size).min(256),
        }
    }

    /// The last one at or before a frame.
    pub fn before(&self, frame: u64) -> Option<Mark> {
        let all = self.regular.iter().chain(&self.sought);
        all.filter(|(made, _)| *made <= frame)
            .max_by_key(|(made, _)| *made)
            .cloned()
    }

    /// Is shown the sound between blocks, and keeps a copy if that would help.
    pub fn offer(&mut self, made: u64, sound: &BoxWire<(), Stereo>, is_sought: bool) {
        if is_sought {
            self.sought = Some((made, sound.clone()));
        }
        let last = self.regular.last().map_or(0, |(made, _)| *made);
        if made / self.spacing <= last / self.spacing || self.most == 0 {
            return;
        }
        self.regular.push((made, sound.clone()));
        if self.regular.len() > self.most {
            self.spacing *= 2;
            let spacing = self.spacing;
            self.regular.retain(|(made, _)| *made >= spacing);
            self.regular.dedup_by_key(|(made, _)| *made / spacing);
        }
    }
}
