use std::sync::Arc;

use super::build::{self, Built, Findings, Materials, Recordings, Request};
use super::error::{Fault, PatchError};
use super::files::{Files, Texts};
use super::finder::Finder;
use super::syntax::Tree;
use super::{parser, table};

/// All that a patch is made from. It keeps what it has read, so a changed patch reads no file again.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    /// As it was written, whatever its line ends.
    pub text: Arc<str>,
    finder: Finder,
    pub used: Texts,
    pub recordings: Recordings,
}

impl Source {
    pub fn new(name: &str, text: Arc<str>, finder: Finder) -> Self {
        Self {
            name: name.into(),
            text,
            finder,
            used: Texts::new(),
            recordings: Recordings::new(),
        }
    }

    /// An error in the patch as a whole.
    pub fn error(&self, fault: Fault) -> PatchError {
        PatchError::new(&self.name, &self.text, fault)
    }

    pub fn files(&mut self) -> Result<Files, PatchError> {
        Files::gather(&self.name, &self.text, &self.finder, &mut self.used)
    }

    pub fn parse(&mut self) -> Result<(Files, Tree), PatchError> {
        let files = self.files()?;
        let tree = parser::parse(&files).map_err(|fault| files.error(fault))?;
        Ok((files, tree))
    }

    pub fn build(&mut self, request: Request) -> Result<(Built<()>, Findings), PatchError> {
        let (files, tree) = self.parse()?;
        let materials = Materials {
            table: &table::TABLE,
            files: &files,
            finder: &self.finder,
            recordings: &mut self.recordings,
        };
        build::sound(&tree, materials, request).map_err(|fault| files.error(fault))
    }
}
