//! Asks Cargo where the source is, and has it build the game.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::Result;

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

#[derive(Deserialize)]
pub struct Workspace {
    pub target_directory: PathBuf,
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    path: Option<PathBuf>,
}

pub fn workspace() -> Result<Workspace> {
    let mut command = cargo();
    command.args(["metadata", "--no-deps", "--format-version", "1"]);
    let output = command.stderr(Stdio::inherit()).output()?;
    match output.status.success() {
        true => Ok(serde_json::from_slice(&output.stdout)?),
        false => Err("run this in a game's folder".into()),
    }
}

impl Workspace {
    /// Its own, and those of the packages outside it that it names by path.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let dependencies = self
            .packages
            .iter()
            .flat_map(|package| &package.dependencies);
        let paths = dependencies.filter_map(|dependency| dependency.path.clone());
        let outside = paths.filter(|path| !path.starts_with(&self.workspace_root));
        outside.chain([self.workspace_root.clone()]).collect()
    }
}

#[derive(clap::Args)]
pub struct Target {
    /// The game's package, in a workspace
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The game's program, in a package that has several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// An example that is the game
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Features to turn on, besides the overlay
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Option<String>,
}

pub enum Build {
    Done {
        program: PathBuf,
        is_new: bool,
    },
    /// With the compiler's errors.
    Failed(String),
}

/// A line of what Cargo prints.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
    fresh: Option<bool>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl Target {
    pub fn build(&self) -> Result<Build> {
        let mut command = cargo();
        command.args([
            "build",
            "--message-format=json",
            "--features=wirework-host/inspect",
        ]);
        let options = [
            ("package", &self.package),
            ("bin", &self.bin),
            ("example", &self.example),
            ("features", &self.features),
        ];
        for (flag, value) in options {
            command.args(value.as_ref().map(|value| format!("--{flag}={value}")));
        }
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();

        let (mut programs, mut errors) = (Vec::new(), String::new());
        // A macro may print lines of its own.
        for message in lines
            .map_while(io::Result::ok)
            .flat_map(|line| serde_json::from_str::<Message>(&line))
        {
            let is_new = message.fresh == Some(false);
            programs.extend(
                message
                    .executable
                    .map(|program| Build::Done { program, is_new }),
            );
            if let Some(Diagnostic { level, rendered }) = message.message {
                write!(io::stderr(), "{rendered}").ok();
                errors.extend((level == "error").then_some(rendered));
            }
        }
        match (child.wait()?.success(), programs.len()) {
            (true, 1) => Ok(programs.remove(0)),
            (true, count) => Err(format!(
                "that builds {count} programs; name the game with --package, --bin or --example"
            )
            .into()),
            (false, _) if errors.is_empty() => Ok(Build::Failed(
                "The build failed. The terminal says why.".into(),
            )),
            (false, _) => Ok(Build::Failed(errors)),
        }
    }
}
