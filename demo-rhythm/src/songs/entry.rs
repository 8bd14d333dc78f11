use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use wirework::replay::Digest;
use wirework_rhythm::prelude::*;

use super::Source;
use crate::keys::Layout;

/// What the list knows of a song. Its notes are not kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// With any subtitle.
    pub title: String,
    pub artist: String,
    /// What a search looks in.
    pub words: String,
    /// Never empty. The easiest is first, and catch is last.
    pub charts: Vec<Offer>,
    /// Its artist and title. Version 1 of the settings first stored offsets under this.
    pub name: String,
    /// The same with its place, which no other song has.
    pub key: String,
    /// Its folder under the player's, and its audio. Files that share these are one song, as osu! has
    /// a file for each chart.
    pub(super) home: (Option<PathBuf>, Option<String>),
}

/// What it knows of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub source: Source,
    /// Its place in that file.
    pub index: usize,
    pub name: String,
    pub level: u32,
    pub layout: Layout,
    /// Its own audio, if it has any.
    pub audio: Option<String>,
    /// Its scores are under these: its digest, and any that it had before a correction.
    pub digests: Vec<Digest>,
}

impl Entry {
    pub fn new(source: &Source, song: Song, library: &Path) -> Self {
        let title = song.full_title();
        let offer = |(index, chart): (usize, wirework_rhythm::Difficulty)| {
            let layout = match &chart.mode {
                Mode::Lanes(lanes) => Layout::Lanes(lanes.count()),
                _ => Layout::Catch,
            };
            let earlier = song
                .superseded
                .iter()
                .filter(|old| old.successor == Some(index));
            let modes = earlier.map(|old| &old.mode).chain([&chart.mode]);
            Offer {
                digests: modes.map(Mode::digest).collect(),
                source: source.clone(),
                index,
                name: if chart.name.is_empty() {
                    format!("Chart {index}")
                } else {
                    chart.name
                },
                level: chart.level,
                layout,
                audio: chart.audio,
            }
        };
        let folder = if let Source::File(path) = source {
            path.strip_prefix(library)
                .unwrap_or(path)
                .parent()
                .map(Path::to_owned)
        } else {
            None
        };
        let place = folder.as_ref().map_or("built in".into(), |folder| {
            let audio = folder.join(song.audio.as_deref().unwrap_or_default());
            audio.to_string_lossy().replace('\\', "/")
        });
        let mut entry = Self {
            name: format!("{} - {}", song.artist, song.title),
            key: format!("{} - {title} ({place})", song.artist),
            words: searchable(&format!("{title} {}", song.artist)),
            title,
            artist: song.artist,
            charts: Vec::new(),
            home: (folder, song.audio),
        };
        entry.offer(song.charts.into_iter().enumerate().map(offer));
        entry
    }

    pub(super) fn offer(&mut self, charts: impl IntoIterator<Item = Offer>) {
        self.charts.extend(charts);
        self.charts
            .sort_by_key(|chart| (chart.layout == Layout::Catch, chart.level));
    }

    /// What its offset may be stored under, in the order to try.
    pub fn offset_names(&self) -> [&str; 2] {
        [&self.key, &self.name]
    }

    pub fn is_own(&self) -> bool {
        self.home.0.is_some()
    }

    /// The number of the drop that it came in, if it came in one.
    pub(super) fn drop_number(&self) -> Option<u32> {
        let folder = self.home.0.as_ref()?.iter().next()?.to_str()?;
        folder.strip_prefix("added-")?.parse().ok()
    }

    /// Whether it is the same song as another that was dropped, with no chart that the other lacks.
    pub(super) fn is_within(&self, other: &Self) -> bool {
        let has = |chart: &Offer| other.charts.iter().any(|own| own.digests == chart.digests);
        self.words == other.words && self.charts.iter().all(has)
    }
}

/// Text as a search compares it: in lower case, and with no accents.
pub fn searchable(text: &str) -> String {
    let bare = text.nfd().filter(|letter| !is_combining_mark(*letter));
    // Unicode does not count a stroke as an accent.
    let unstruck = bare
        .flat_map(char::to_lowercase)
        .map(|letter| match letter {
            'ø' => 'o',
            'ł' => 'l',
            'đ' => 'd',
            other => other,
        });
    unstruck.collect::<String>().replace('ß', "ss")
}
