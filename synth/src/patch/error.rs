use std::path::PathBuf;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::limits::{MAX_DEPTH, MAX_FILE_SIZE};
use super::syntax::Span;

/// Something wrong at a place in a patch's text.
#[derive(Clone, Debug)]
pub struct Fault {
    message: String,
    help: Option<String>,
    pub span: Span,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
            span: span.clone(),
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    pub fn too_deep(span: &Span) -> Self {
        Self::new(span, format!("this is nested more than {} deep", MAX_DEPTH))
    }
}

/// A mistake in a patch, or a [warning](crate::Patch::warnings). `Display` shows its file, line and column, with the text underlined.
#[derive(Clone)]
pub struct PatchError {
    name: Box<str>,
    text: Box<str>,
    fault: Fault,
}

impl PatchError {
    pub(super) fn new(name: &str, text: &str, mut fault: Fault) -> Self {
        // Shown with one kind of line end, whatever the file had.
        let plain = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
        fault.span = plain(&text[..fault.span.start]).len()..plain(&text[..fault.span.end]).len();
        Self {
            name: name.replace(char::is_control, "?").into(),
            text: plain(text).into(),
            fault,
        }
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.fault.message
    }

    /// How it might be mended.
    pub fn help(&self) -> Option<&str> {
        self.fault.help.as_deref()
    }

    /// The name of the file that it is in, which may be one that the patch uses.
    pub fn file(&self) -> &str {
        &self.name
    }

    /// The text that is underlined.
    pub fn excerpt(&self) -> &str {
        &self.text[self.fault.span.clone()]
    }

    /// The line where it is, counted from 1.
    pub fn line(&self) -> usize {
        self.text[..self.fault.span.start].matches('\n').count() + 1
    }

    /// The column where it is, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.text[..self.fault.span.start]
            .chars()
            .rev()
            .take_while(|&c| c != '\n')
            .count()
            + 1
    }
}

impl fmt::Display for PatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault {
            message,
            help,
            span,
        } = &self.fault;
        let underlined = AnnotationKind::Primary.span(span.clone());
        let snippet = Snippet::source(&*self.text)
            .path(&*self.name)
            .annotation(underlined);
        let report = Group::with_title(Level::ERROR.no_name().primary_title(message))
            .element(snippet)
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show the place too.
impl fmt::Debug for PatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for PatchError {}

/// Why a patch file was not loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PatchFileError {
    /// The file could not be read.
    #[error("cannot read {path:?}: {cause}")]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is over [`Patch::MAX_FILE_SIZE`](crate::Patch::MAX_FILE_SIZE).
    #[error("{path:?} is too large: a patch may be up to {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge {
        /// The file.
        path: PathBuf,
    },
    /// The file has a mistake in it.
    #[error(transparent)]
    Patch(#[from] PatchError),
}
