use std::path::{Path, PathBuf};

use wirework_synth::{Patch, Preset};

use crate::Result;

/// The sound that a command works on.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Sound {
    /// A preset's name, or a patch file
    #[arg(value_name = "PRESET|FILE.wire")]
    name: Option<PathBuf>,
    /// A patch, written out
    #[arg(short, long, value_name = "EXPR", allow_hyphen_values = true)]
    expression: Option<String>,
}

impl Sound {
    /// The patch file, if that is what it is.
    pub fn file(&self) -> Option<&Path> {
        self.name.as_deref().filter(|name| preset(name).is_none())
    }

    pub fn load(&self) -> Result<Patch> {
        let Some(name) = &self.name else {
            return Ok(Patch::parse_named(
                "<expression>",
                self.expression.as_deref().unwrap_or_default(),
            )?);
        };
        if let Some(preset) = preset(name) {
            return Ok(preset.patch());
        }
        let text = name.to_string_lossy();
        if name.exists() || (name.extension().is_some() && !text.ends_with(')')) {
            return Ok(Patch::load(name)?);
        }
        let help = match Preset::resembling(&text) {
            Some(preset) => format!("did you mean `{}`?", preset.name()),
            None if text.contains('(') => "put `-e` before an expression".into(),
            None => "`wiresynth list` shows the presets".into(),
        };
        Err(format!("there is no preset or file called {name:?}; {help}").into())
    }
}

fn preset(name: &Path) -> Option<Preset> {
    name.to_str().and_then(Preset::named)
}
