//! The list of songs, which fills a batch at a time.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework::disk;
use wirework::prelude::*;
use wirework::task::{Job, Request, TaskError, checkpoint};
use wirework_rhythm::library::chart_files;

use super::{Entry, Source, built_in, problem};
use crate::keys::KeyInput;

/// How many files one job reads.
const BATCH: usize = 16;

/// The songs so far. They keep their places as more come.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    pub entries: Arc<Vec<Arc<Entry>>>,
    /// The places of those that a later drop of the same song stands in for.
    pub replaced: Arc<BTreeSet<usize>>,
    /// The places of those that came while the game ran, in order.
    pub added: Arc<Vec<usize>>,
    /// Why each file that is not among them could not be read.
    pub problems: Arc<Vec<String>>,
    /// The chart files in the player's folder, once they are known, and how many have been read.
    pub files: Option<Arc<[Source]>>,
    pub read: usize,
    /// How many of them were there at the start.
    at_start: Option<usize>,
    /// How often files have been added, and how often that was when the folder was last looked in.
    pub changes: u32,
    looked: Option<u32>,
    /// The next piece of work. The list fills only while a screen asks for this.
    pub request: Option<Request>,
}

impl Listed {
    /// Those that are known keep their places.
    fn add_files(&mut self, found: &[Source]) {
        self.at_start.get_or_insert(found.len());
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
        for (file, entry) in (self.read..).zip(read) {
            match entry {
                Ok(entry) => {
                    let place = self.place(entry);
                    self.replace_copies(place);
                    if self.at_start.is_some_and(|count| file >= count) {
                        Arc::make_mut(&mut self.added).push(place);
                    }
                }
                Err(problem) if self.problems.contains(&problem) => {}
                Err(problem) => Arc::make_mut(&mut self.problems).push(problem),
            }
        }
    }

    /// Adds a file's charts to their song, which may be new, and gives its place.
    fn place(&mut self, entry: Entry) -> usize {
        let entries = Arc::make_mut(&mut self.entries);
        let neighbours = entries
            .iter()
            .rev()
            .take_while(|other| other.home.0 == entry.home.0);
        match neighbours
            .take(BATCH)
            .position(|other| other.key == entry.key)
        {
            Some(from_end) => {
                let place = entries.len() - 1 - from_end;
                Arc::make_mut(&mut entries[place]).offer(entry.charts);
                place
            }
            None => {
                entries.push(Arc::new(entry));
                entries.len() - 1
            }
        }
    }

    /// Of a song that was dropped twice, the later copy is listed, since it may have what the first lacked.
    fn replace_copies(&mut self, place: usize) {
        let entry = &self.entries[place];
        let Some(number) = entry.drop_number() else {
            return;
        };
        let replaced = Arc::make_mut(&mut self.replaced);
        replaced.remove(&place);
        for (other_place, other) in self.entries.iter().enumerate() {
            if other.is_within(entry) && other.drop_number().is_some_and(|other| other < number) {
                replaced.insert(other_place);
            } else if entry.is_within(other) && other.drop_number() > Some(number) {
                replaced.insert(place);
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
            let entry = source.read().map(|song| Entry::new(source, song, &folder));
            entries.push(entry.map_err(|error| problem(&error, &folder)));
            checkpoint().await;
        }
        Ok((entries, None))
    }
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
