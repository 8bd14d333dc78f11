//! Notices edits, and tells those of tunable numbers from those of code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};
use wirework::replay::Digest;
use wirework::tuning::literals;

/// An editor may have emptied a file or moved it aside, and gets this long to write it.
const SAVING: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Numbers,
    Code,
}

pub struct Sources {
    folders: BTreeSet<PathBuf>,
    files: BTreeMap<PathBuf, File>,
}

#[derive(Clone, Copy, PartialEq)]
struct File {
    time_and_length: (SystemTime, u64),
    /// Of its text without its tunable numbers.
    code: Digest,
}

impl Sources {
    pub fn new(folders: BTreeSet<PathBuf>) -> Self {
        let mut sources = Self {
            folders,
            files: BTreeMap::new(),
        };
        sources.change();
        sources
    }

    /// What has changed since the last call.
    pub fn change(&mut self) -> Change {
        if self.look() == self.files {
            return Change::None;
        }
        thread::sleep(SAVING);
        let files = self.look();
        let code = |files: &BTreeMap<_, File>| -> Vec<_> {
            files.values().map(|file| file.code).collect()
        };
        let is_same_code = files.keys().eq(self.files.keys()) && code(&files) == code(&self.files);
        self.files = files;
        if is_same_code {
            Change::Numbers
        } else {
            Change::Code
        }
    }

    fn look(&self) -> BTreeMap<PathBuf, File> {
        let entries = self
            .folders
            .iter()
            .flat_map(|folder| WalkDir::new(folder).into_iter().filter_entry(is_source));
        let paths = entries.flatten().map(DirEntry::into_path);
        paths
            .filter(|path| {
                path.extension().is_some_and(|kind| kind == "rs") || path.ends_with("Cargo.toml")
            })
            .filter_map(|path| self.file(&path).map(|file| (path, file)))
            .collect()
    }

    fn file(&self, path: &Path) -> Option<File> {
        let metadata = fs::metadata(path).ok()?;
        let time_and_length = (metadata.modified().ok()?, metadata.len());
        let known = self
            .files
            .get(path)
            .filter(|file| file.time_and_length == time_and_length);
        known.copied().or_else(|| {
            let code = Digest::of(&without_numbers(&fs::read_to_string(path).ok()?));
            Some(File {
                time_and_length,
                code,
            })
        })
    }
}

/// Not what is hidden, nor a folder that Cargo builds in.
fn is_source(entry: &DirEntry) -> bool {
    let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_build = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    !is_hidden && !is_build
}

fn without_numbers(source: &str) -> String {
    let mut code = source.to_owned();
    for literal in literals(source).into_iter().rev() {
        // Anything else is left for the compiler to judge.
        if source[literal.span.clone()]
            .replace('_', "")
            .parse()
            .is_ok_and(f64::is_finite)
        {
            code.replace_range(literal.span, "");
        }
    }
    code
}

#[test]
fn only_an_edit_of_code_needs_a_build() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let source = |tunable: &str, plain: &str| {
        format!("tunable! {{ const A: f32 = {tunable}; }}\nconst B: f32 = {plain};")
    };
    write("src/main.rs", &source("1.0", "1.0"));
    write("target/CACHEDIR.TAG", "");
    let mut sources = Sources::new([folder.path().into()].into());
    for (name, text, change) in [
        ("src/main.rs", source("-1_000.5", "1.0"), Change::Numbers),
        ("src/main.rs", source("-1_000.5", "2.25"), Change::Code),
        ("src/main.rs", source("2.0 * B", "2.25"), Change::Code),
        ("src/new.rs", String::new(), Change::Code),
        ("Cargo.toml", String::new(), Change::Code),
        ("src/.#main.rs", String::new(), Change::None),
        ("target/out.rs", String::new(), Change::None),
        ("assets/1.tmx", String::new(), Change::None),
    ] {
        write(name, &text);
        assert_eq!(sources.change(), change, "{name}: {text}");
    }
}
