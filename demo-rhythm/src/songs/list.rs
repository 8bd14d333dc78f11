//! The list of songs, which fills a batch at a time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework::disk;
use wirework::prelude::*;
use wirework::replay::Digest;
use wirework::task::{Job, Request, TaskError, checkpoint};
use wirework_rhythm::SongError;
use wirework_rhythm::library::chart_files;
use wirework_rhythm::prelude::*;

use super::{Source, built_in};
use crate::keys::{KeyInput, Layout};

/// How many files one job reads.
const BATCH: usize = 16;

/// What the list knows of a song. Its notes are not kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// With any subtitle.
    pub title: String,
    pub artist: String,
    /// What a search looks in, in lower case.
    pub words: String,
    /// Never empty. The easiest is first, and catch is last.
    pub charts: Vec<Offer>,
    /// What its offset is stored under.
    key: String,
    /// Files that share these are one song, as osu! has a file for each chart.
    home: (Option<PathBuf>, Option<String>),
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
    pub fn new(source: &Source, song: Song) -> Self {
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
            path.parent().map(Path::to_owned)
        } else {
            None
        };
        let mut entry = Self {
            key: format!("{} - {}", song.artist, song.title),
            words: format!("{title} {}", song.artist).to_lowercase(),
            title,
            artist: song.artist,
            charts: Vec::new(),
            home: (folder, song.audio),
        };
        entry.offer(song.charts.into_iter().enumerate().map(offer));
        entry
    }

    fn offer(&mut self, charts: impl IntoIterator<Item = Offer>) {
        self.charts.extend(charts);
        self.charts
            .sort_by_key(|chart| (chart.layout == Layout::Catch, chart.level));
    }

    /// What its offset is stored under.
    pub fn key(&self) -> String {
        self.key.clone()
    }
}

/// The songs so far. They keep their places as more come.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    pub entries: Arc<Vec<Arc<Entry>>>,
    /// Why each file that is not among them could not be read.
    pub problems: Arc<Vec<String>>,
    /// The chart files in the player's folder, once they are known, and how many have been read.
    pub files: Option<Arc<[Source]>>,
    pub read: usize,
    /// How often files have been added, and how often that was when the folder was last looked in.
    pub changes: u32,
    looked: Option<u32>,
    /// The next piece of work. The list fills only while a screen asks for this.
    pub request: Option<Request>,
}

impl Listed {
    /// Those that are known keep their places.
    fn add_files(&mut self, found: &[Source]) {
        let known = self.files.take().unwrap_or_default();
        let old: HashSet<_> = known.iter().collect();
        let new = found.iter().filter(|file| !old.contains(file));
        self.files = Some(known.iter().chain(new).cloned().collect());
    }

    fn next_job(&mut self, folder: &Arc<Path>) -> Option<Scan> {
        if self.looked.replace(self.changes) != Some(self.changes) {
            return Some(Scan::Folder(folder.clone()));
        }
        let batch = self.files.as_ref()?[self.read..].chunks(BATCH).next()?;
        Some(Scan::Files(folder.clone(), batch.into()))
    }

    fn add(&mut self, read: Vec<Result<Entry, String>>) {
        let entries = Arc::make_mut(&mut self.entries);
        for entry in read {
            let entry = match entry {
                Ok(entry) => entry,
                Err(problem) => {
                    if !self.problems.contains(&problem) {
                        Arc::make_mut(&mut self.problems).push(problem);
                    }
                    continue;
                }
            };
            let neighbours = entries
                .iter_mut()
                .rev()
                .take_while(|other| other.home.0 == entry.home.0);
            match neighbours
                .take(BATCH)
                .find(|other| (&other.home, &other.words) == (&entry.home, &entry.words))
            {
                Some(same) => Arc::make_mut(same).offer(entry.charts),
                None => entries.push(Arc::new(entry)),
            }
        }
    }
}

#[derive(Clone, PartialEq)]
enum Scan {
    BuiltIn,
    Folder(Arc<Path>),
    Files(Arc<Path>, Vec<Source>),
}

/// Entries or problems, and for a folder its files.
type Found = (Vec<Result<Entry, String>>, Option<Arc<[Source]>>);

impl Job for Scan {
    type Output = Found;

    async fn run(self) -> Result<Found, TaskError> {
        let (folder, sources) = match self {
            Self::BuiltIn => (
                Path::new("").into(),
                (0..built_in().len()).map(Source::BuiltIn).collect(),
            ),
            Self::Files(folder, sources) => (folder, sources),
            Self::Folder(folder) => {
                let (mut files, mut problems) = (Vec::new(), Vec::new());
                let exists = disk::kind(&folder).is_some();
                for file in chart_files(&folder).filter(|_| exists) {
                    match file {
                        Ok(file) => files.push(Source::File(file.into())),
                        Err(error) => problems.push(Err(problem(&error, &folder))),
                    }
                    checkpoint().await;
                }
                return Ok((problems, Some(files.into())));
            }
        };
        let mut entries = Vec::new();
        for source in &sources {
            let entry = source.read().map(|song| Entry::new(source, song));
            entries.push(entry.map_err(|error| problem(&error, &folder)));
            checkpoint().await;
        }
        Ok((entries, None))
    }
}

/// An error, with its file named from the songs folder.
fn problem(error: &SongError, folder: &Path) -> String {
    let inside = error.file().strip_prefix(folder).ok();
    let file = inside
        .filter(|file| !file.as_os_str().is_empty())
        .unwrap_or(error.file());
    format!("{}: {}", file.display(), error.cause())
}

/// Lists the songs that are built in, and then those under `folder`, with any that are added.
pub fn list(folder: PathBuf) -> Wire![KeyInput => Listed] {
    let folder: Arc<Path> = folder.into();
    let first = Listed {
        request: Some(Request::new(Scan::BuiltIn)),
        ..Listed::default()
    };
    scan_mut(
        (first, Some(Scan::BuiltIn)),
        move |(listed, job), keys: KeyInput| {
            listed.changes += u32::from(keys.files_changed());
            if let Some(running) = job {
                let Some(reply) = keys.replies().to(running) else {
                    return listed.clone();
                };
                let (read, files) =
                    reply.unwrap_or_else(|error| (vec![Err(error.to_string())], None));
                listed.add(read);
                match running {
                    Scan::Folder(_) => listed.add_files(&files.unwrap_or_default()),
                    Scan::Files(_, sources) => listed.read += sources.len(),
                    Scan::BuiltIn => {}
                }
            }
            *job = listed.next_job(&folder);
            listed.request = job.clone().map(Request::new);
            listed.clone()
        },
    )
}
