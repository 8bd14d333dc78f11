//! The `wirework-web` command.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use html_escape::encode_safe;
use wasm_bindgen_cli_support::Bindgen;

macro_rules! assets {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../assets/", $name)))),*]
    };
}

const LOADER: &[(&str, &str)] = assets!("glyphs.js", "load.js", "page.css", "storage.js");
const GAME: &[(&str, &str)] = assets!(
    "files.js",
    "input.js",
    "page.js",
    "ranking.js",
    "sound.js",
    "text.js",
    "worklet.js"
);

const DRAFT: &str = ".wirework-draft";

const EXAMPLE: &str = "\
Example:
  cargo build --release --target wasm32-unknown-unknown
  wirework-web target/wasm32-unknown-unknown/release/my-game.wasm -o site";

/// Makes a web page of a Wirework game, for any file server.
#[derive(Parser)]
#[command(name = "wirework-web", version, after_help = EXAMPLE)]
struct Cli {
    /// The game, built for wasm32-unknown-unknown
    #[arg(value_name = "GAME.wasm")]
    program: PathBuf,
    /// The folder to write the page in
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// A line to show under the game, such as its keys
    #[arg(long, value_name = "TEXT", default_value = "")]
    caption: String,
    /// The address of the ranking that the game uses, unless the page's own has `?server=`
    #[arg(
        long,
        value_name = "URL",
        default_value = "",
        hide_default_value = true
    )]
    server: String,
    /// The address of the game's manual, to link to under it
    #[arg(long, value_name = "URL")]
    manual: Option<String>,
    /// Write only the program and its loader, for a page of your own
    #[arg(long, conflicts_with_all = ["caption", "server", "manual"])]
    bare: bool,
}

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "error: {error}").ok();
            ExitCode::FAILURE
        }
    }
}

impl Cli {
    fn run(&self) -> Result<(), Box<dyn Error>> {
        let Self {
            program, output, ..
        } = self;
        let mut bindings = Bindgen::new()
            .input_path(program)
            .out_name("program")
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            // The host is readied before `main`.
            .emit_start(false)
            .generate_output()
            .map_err(|error| format!("cannot use {program:?}: {error:#}"))?;
        if !self.bare && !bindings.js().contains("class SoundRenderer") {
            return Err(
                format!("{program:?} has no `Window`; is the host's `window` feature on?").into(),
            );
        }

        let link = |url| format!("<a href=\"{}\">Manual</a>", encode_safe(url));
        let page = include_str!("../assets/index.html")
            .replace(
                "<!--manual-->",
                &self.manual.as_ref().map(link).unwrap_or_default(),
            )
            .replace("<!--server-->", &encode_safe(&self.server))
            .replace("<!--caption-->", &encode_safe(&self.caption));
        let page = [("index.html", page.as_str())];
        let game = GAME.iter().chain(&page).filter(|_| !self.bare);
        let write = || -> Result<(), Box<dyn Error>> {
            // The files are made beside their places and then renamed, so a failure keeps the old page.
            fs::create_dir_all(output)?;
            // Its name is fixed, so that one which a killed run left behind is cleared.
            fs::remove_dir_all(output.join(DRAFT)).ok();
            let draft = tempfile::Builder::new()
                .prefix(DRAFT)
                .rand_bytes(0)
                .tempdir_in(output)?;
            bindings
                .emit(&draft)
                .map_err(|error| format!("{error:#}"))?;
            for (name, text) in LOADER.iter().chain(game) {
                fs::write(draft.path().join(name), text)?;
            }
            move_files(draft.path(), output)?;
            Ok(())
        };
        write().map_err(|error| format!("cannot write in {output:?}: {error}").into())
    }
}

fn move_files(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let place = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            fs::create_dir_all(&place)?;
            move_files(&entry.path(), &place)?;
        } else {
            fs::rename(entry.path(), place)?;
        }
    }
    Ok(())
}
