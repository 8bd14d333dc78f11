//! A patch's text and that of the files that it uses, end to end, so that one number names a place
//! in any of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework::disk;

use super::error::{Fault, PatchError, Result};
use super::finder::{Finder, real};
use super::lexer::{Lexer, Token};
use super::limits::{MAX_FILE_SIZE, MAX_USES};
use super::syntax::Span;

/// The texts that have been read, by their real paths.
pub type Texts = BTreeMap<PathBuf, Arc<str>>;

pub struct Files {
    pub text: String,
    /// In the order of the text. The first is the patch itself.
    pub all: Vec<File>,
    /// The used files, each after those that it uses.
    pub order: Vec<usize>,
    /// The file that each `use` names, by the place of its quotes.
    pub uses: BTreeMap<usize, usize>,
}

pub struct File {
    /// As errors show it.
    name: String,
    real: Option<PathBuf>,
    /// As seen from the patch's own.
    folder: PathBuf,
    pub span: Span,
}

impl Files {
    /// Reads the files that `known` does not have yet, and adds them to it.
    pub fn gather(
        name: &str,
        text: &str,
        finder: &Finder,
        known: &mut Texts,
    ) -> std::result::Result<Self, PatchError> {
        let own = File {
            name: name.into(),
            real: None,
            folder: PathBuf::new(),
            span: 0..text.len(),
        };
        let mut files = Self {
            text: text.into(),
            all: vec![own],
            order: Vec::new(),
            uses: BTreeMap::new(),
        };
        match files.follow_uses(0, finder, known) {
            Ok(()) => Ok(files),
            Err(fault) => Err(files.error(fault)),
        }
    }

    fn follow_uses(&mut self, user: usize, finder: &Finder, known: &mut Texts) -> Result<()> {
        for (name, span) in used_names(&self.text, &self.all[user].span) {
            // It is counted before it is followed.
            self.uses.insert(span.start, user);
            if self.uses.len() > MAX_USES {
                return Err(Fault::new(
                    &span,
                    format!("a patch may have up to {MAX_USES} `use` lines"),
                ));
            }
            let name = self.relative(&name.replace('\\', "/"), &span);
            let path = finder
                .used(&name)
                .map_err(|reason| Fault::new(&span, reason))?;
            if self.all[0].real.is_none() {
                self.all[0].real = real(self.all[0].name.as_ref()).ok();
            }
            let used = match self
                .all
                .iter()
                .position(|file| file.real.as_ref() == Some(&path))
            {
                Some(used) if self.order.contains(&used) => used,
                Some(_) => {
                    return Err(Fault::new(
                        &span,
                        format!("this makes a cycle: {name:?} leads back to this file"),
                    )
                    .help("move what they share into a third file"));
                }
                None => {
                    let used = self.all.len();
                    self.add(&name, path, known)
                        .map_err(|reason| Fault::new(&span, reason))?;
                    self.follow_uses(used, finder, known)?;
                    self.order.push(used);
                    used
                }
            };
            self.uses.insert(span.start, used);
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &Path,
        path: PathBuf,
        known: &mut Texts,
    ) -> std::result::Result<(), String> {
        if !known.contains_key(&path) {
            known.insert(
                path.clone(),
                read(&path).map_err(|cause| format!("cannot read {name:?}: {cause}"))?,
            );
        }
        // The end of one file is then not the start of the next.
        self.text.push('\n');
        let start = self.text.len();
        self.text.push_str(&known[&path]);
        if self.text.len() as u64 > MAX_FILE_SIZE {
            return Err(format!(
                "a patch and the files that it uses may be up to {} MiB in all",
                MAX_FILE_SIZE >> 20
            ));
        }
        self.all.push(File {
            name: Path::new(&self.all[0].name)
                .with_file_name(name)
                .to_string_lossy()
                .into(),
            real: Some(path),
            folder: name.parent().unwrap_or(name).into(),
            span: start..self.text.len(),
        });
        Ok(())
    }

    fn holding(&self, span: &Span) -> &File {
        &self.all[self
            .all
            .partition_point(|file| file.span.start <= span.start)
            - 1]
    }

    /// A file's name that is written at a place, as seen from the patch's own folder.
    pub fn relative(&self, name: &str, span: &Span) -> PathBuf {
        self.holding(span).folder.join(name)
    }

    pub fn error(&self, mut fault: Fault) -> PatchError {
        let File { name, span, .. } = self.holding(&fault.span);
        fault.span = fault.span.start - span.start..fault.span.end - span.start;
        PatchError::new(name, &self.text[span.clone()], fault)
    }
}

/// A file's text, in UTF-8 or, with a byte-order mark, UTF-16.
pub fn read(path: &Path) -> std::io::Result<Arc<str>> {
    let bytes = disk::read(path, MAX_FILE_SIZE)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

/// What follows each `use`. Before anything but text, that word is an ordinary name.
fn used_names(text: &str, part: &Span) -> Vec<(String, Span)> {
    let mut after_use = false;
    let names = Lexer::new(text, part).tokens().filter_map(|(token, span)| {
        let is_use = matches!(token, Token::Word(word) if word.eq_ignore_ascii_case("use"));
        match (std::mem::replace(&mut after_use, is_use), token) {
            (true, Token::Text(name)) => Some((name.into(), span)),
            _ => None,
        }
    });
    names.take(MAX_USES + 1).collect()
}
