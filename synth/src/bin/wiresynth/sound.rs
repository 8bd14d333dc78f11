//! The arguments that say which sound a command works on.

use std::path::{Path, PathBuf};

use wirework::Time;
use wirework_synth::delivery::{Delivery, DeliveryError};
use wirework_synth::{Patch, PatchError, Preset, RenderError};

use crate::{Result, say};

/// One sound.
#[derive(clap::Args)]
pub struct Sound {
    /// A preset's name, or a patch file
    #[arg(
        value_name = "PRESET|FILE.wire",
        required_unless_present = "expression",
        conflicts_with = "expression"
    )]
    name: Option<PathBuf>,
    #[command(flatten)]
    pub text: Text,
}

/// What is written on the command line.
#[derive(clap::Args)]
pub struct Text {
    /// A patch, written out
    #[arg(short, long, value_name = "EXPR", allow_hyphen_values = true)]
    expression: Option<String>,
    /// Give a `let` of the patch another value
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

fn setting(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = text
        .split_once('=')
        .ok_or("expected NAME=VALUE, such as pitch=440")?;
    Ok((name.trim().into(), value.into()))
}

impl Sound {
    /// The patch file, if that is what it is.
    pub fn file(&self) -> Option<&Path> {
        self.name.as_deref().filter(|name| is_file(name))
    }

    pub fn load(&self) -> Result<Patch> {
        self.text.load(self.name.as_deref())
    }
}

impl Text {
    /// The named sound, or else the expression.
    pub fn load(&self, name: Option<&Path>) -> Result<Patch> {
        Ok(self.apply(match name {
            Some(name) => load_named(name)?,
            None => Patch::parse_named(
                "<expression>",
                self.expression.as_deref().unwrap_or_default(),
            )?,
        })?)
    }

    pub fn apply(&self, patch: Patch) -> std::result::Result<Patch, PatchError> {
        self.settings
            .iter()
            .try_fold(patch, |patch, (name, value)| patch.set(name, value))
    }
}

pub fn is_file(name: &Path) -> bool {
    name.to_str().and_then(Preset::named).is_none()
}

fn load_named(name: &Path) -> Result<Patch> {
    let text = name.to_string_lossy();
    if let Some(preset) = Preset::named(&text) {
        return Ok(preset.patch());
    }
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

/// Refuses to write over a patch.
pub fn keep_apart(patch: Option<&Path>, output: &Path) -> Result<()> {
    match (patch.map(Path::canonicalize), output.canonicalize()) {
        (Some(Ok(patch)), Ok(real)) if patch == real => {
            Err(format!("{output:?} is the patch itself; choose another file").into())
        }
        _ => Ok(()),
    }
}

/// How much of a sound to make.
#[derive(clap::Args)]
pub struct Extent {
    /// Stop after at most this long; needed for a sound of over 600 seconds, or an endless one
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<Time>,
    /// The same seed gives the same noise
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

fn seconds(text: &str) -> std::result::Result<Time, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 && seconds.is_finite() => Ok(Time::from_secs(seconds)),
        _ => Err("expected a number of seconds, 0 or more, such as 2.5"),
    }
}

impl Extent {
    pub fn delivery(&self) -> Delivery {
        let mut delivery = Delivery::default();
        (delivery.seconds, delivery.seed) = (self.seconds.map(Time::as_secs), self.seed);
        delivery
    }
}

pub fn explain(error: DeliveryError, output: &Path) -> String {
    match error {
        DeliveryError::Rate(_) => format!("--rate: {error}"),
        DeliveryError::Render(RenderError::Endless) => format!(
            "{error}; end it with `>> lasting(2)` or `>> decay(2)`, or set a length with --seconds"
        ),
        DeliveryError::Render(RenderError::TooLong { .. }) => {
            format!("--seconds is too long: {error}")
        }
        DeliveryError::Render(RenderError::Io(_)) => format!("cannot write {output:?}: {error}"),
        _ => error.to_string(),
    }
}

/// Prints a patch's warnings, and gives a line for each.
pub fn warn(patch: &Patch) -> Vec<String> {
    let warnings = patch.warnings();
    for warning in &warnings {
        say(format_args!("warning: {warning}"));
    }
    let line = |warning: &PatchError| {
        let (place, help) = (
            (warning.line(), warning.column()),
            warning.help().unwrap_or_default(),
        );
        format!(
            "{}:{}:{}: {}; {help}",
            warning.file(),
            place.0,
            place.1,
            warning.message()
        )
    };
    warnings.iter().map(line).collect()
}
