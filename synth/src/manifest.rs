//! A game's whole folder of sounds, built from one file.
//!
//! ```
//! # use wirework_synth::manifest::Manifest;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("sounds.toml");
//! std::fs::write(&path, "version = 1\n[sounds]\ncoin = { preset = 'coin', ready = true }")?;
//! let manifest = Manifest::load(&path)?;
//! let built = manifest.build(manifest.output())?;
//! assert!(built[0].was_built && built[0].files[0].0.ends_with("coin.wav"));
//! assert!(!manifest.build(manifest.output())?[0].was_built);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod record;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use wirework::disk;

use self::entry::Entry;
use self::record::Record;
use crate::delivery::{Report, in_parallel};

/// The sounds of a game, and how each is delivered. The manual's page on delivery has the format.
#[derive(Clone, Debug)]
pub struct Manifest {
    path: PathBuf,
    output: PathBuf,
    entries: Vec<Entry>,
}

/// What became of one of a manifest's sounds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Built {
    /// Its name.
    pub name: String,
    /// False if its files were already as they should be, or if it failed.
    pub was_built: bool,
    /// Its files. Those that were written have a report.
    pub files: Vec<(PathBuf, Option<Report>)>,
    /// The files that it is made from.
    pub sources: Vec<PathBuf>,
    /// Those of its patch.
    pub warnings: Vec<String>,
    /// Why it failed, if it did.
    pub error: Option<String>,
}

/// Why a manifest was not read, or its folder not built.
#[derive(Clone, thiserror::Error)]
#[error("{path:?}: {message}")]
pub struct ManifestError {
    path: PathBuf,
    message: String,
}

/// The same as `Display`, so that `?` in a build script shows it plainly.
impl std::fmt::Debug for ManifestError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

fn failure(path: &Path, cause: impl ToString) -> ManifestError {
    ManifestError {
        path: path.into(),
        message: cause.to_string(),
    }
}

impl Manifest {
    /// The largest file that is read, in bytes.
    pub const MAX_FILE_SIZE: u64 = 1 << 20;

    /// Reads a manifest. Paths in it are from its own folder.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has a mistake, or is of a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ManifestError> {
        let path = path.as_ref();
        let bytes = disk::read(path, Self::MAX_FILE_SIZE)
            .map_err(|cause| failure(path, format!("cannot read it: {cause}")))?;
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, path)
    }

    /// Reads a manifest's text, as if it were the file at `path`.
    ///
    /// # Errors
    ///
    /// If it has a mistake, or is of a newer version.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, ManifestError> {
        let path = path.as_ref();
        let (output, entries) = entry::read(text).map_err(|cause| failure(path, cause))?;
        Ok(Self {
            path: path.into(),
            output: path.parent().unwrap_or(path).join(output),
            entries,
        })
    }

    /// The folder that it names for the sounds.
    pub fn output(&self) -> &Path {
        &self.output
    }

    /// Makes, on every core, each sound whose settings, sources or files have changed since the last
    /// time. One that fails does not stop the rest.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written to.
    pub fn build(&self, folder: impl AsRef<Path>) -> Result<Vec<Built>, ManifestError> {
        self.build_until(folder.as_ref(), &|| false)
    }

    /// As [`build`](Self::build), giving up on the sounds that are left once `is_cancelled`.
    ///
    /// # Errors
    ///
    /// As for `build`.
    #[doc(hidden)]
    pub fn build_until(
        &self,
        folder: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Built>, ManifestError> {
        fs::create_dir_all(folder)
            .map_err(|cause| failure(folder, format!("cannot make this folder: {cause}")))?;
        let mut record = Record::load(folder);
        let outcomes = in_parallel(&self.entries, |entry| {
            let mut built = Built {
                name: entry.name.clone(),
                ..Built::default()
            };
            let digest = self.build_entry(entry, folder, &record, is_cancelled, &mut built);
            (built, digest)
        });
        let all = outcomes.into_iter().map(|(mut built, digest)| {
            match digest {
                Ok(digest) if built.was_built => record.note(&built, digest),
                Ok(_) => {}
                Err(error) => built.error = Some(error.to_string()),
            }
            built
        });
        let all: Vec<_> = all.collect();
        if all.iter().any(|built| built.was_built) {
            record
                .save()
                .map_err(|cause| failure(folder, format!("cannot write here: {cause}")))?;
        }
        Ok(all)
    }

    /// For `build.rs`: builds the folder, and tells Cargo what to watch and what to warn of.
    ///
    /// # Errors
    ///
    /// As for [`build`](Self::build), and if any sound fails.
    pub fn build_for_cargo(&self, folder: impl AsRef<Path>) -> Result<(), ManifestError> {
        let tell = |key: &str, text: &str| {
            text.lines()
                .for_each(|line| println!("cargo::{key}={line}"))
        };
        let watch = |path: &Path| tell("rerun-if-changed", &path.to_string_lossy());
        watch(&self.path);
        let mut errors = Vec::new();
        for Built {
            name,
            files,
            sources,
            warnings,
            error,
            ..
        } in self.build(folder)?
        {
            sources.iter().for_each(|source| watch(source));
            let reports = files.iter().filter_map(|(_, report)| report.as_ref());
            for warning in reports.flat_map(|report| &report.warnings).chain(&warnings) {
                tell("warning", &format!("{name}: {warning}"));
            }
            errors.extend(error.map(|error| format!("{name}: {error}")));
        }
        if errors.is_empty() {
            Ok(())
        } else {
            Err(failure(&self.path, errors.join("\n")))
        }
    }

    /// Gives the digest of all that the sound is made from.
    fn build_entry(
        &self,
        entry: &Entry,
        folder: &Path,
        record: &Record,
        is_cancelled: &dyn Fn() -> bool,
        built: &mut Built,
    ) -> Result<u64, Box<dyn std::error::Error + Send + Sync>> {
        let (patch, file) = entry.load(self.path.parent().unwrap_or(&self.path))?;
        built.sources = file
            .into_iter()
            .chain(patch.files().map(Into::into))
            .collect();
        let digest = record::digest(&format!("{entry:?}{}", patch.text()), patch.files())?;
        if let Some(files) = record.unchanged(&entry.name, digest) {
            built.files = files.into_iter().map(|file| (file, None)).collect();
            return Ok(digest);
        }
        built.warnings = patch.warnings().iter().map(ToString::to_string).collect();
        for (variant, name) in (0..).zip(entry.file_names()) {
            let path = folder.join(name);
            if let Ok(real) = path.canonicalize()
                && built
                    .sources
                    .iter()
                    .any(|source| source.canonicalize().is_ok_and(|source| source == real))
            {
                return Err(format!(
                    "{path:?} is one of the sound's own sources; choose another output folder"
                )
                .into());
            }
            let (delivery, patch) = entry.delivery.variant(&patch, variant);
            let watch = &mut |_| {
                if is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let saved = delivery.save_watched(&patch, &path, watch)?;
            built
                .files
                .extend(saved.into_iter().map(|(path, report)| (path, Some(report))));
        }
        built.was_built = true;
        Ok(digest)
    }
}
