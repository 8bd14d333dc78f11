//! The `wiresynth` command.

mod build;
mod choice;
mod import;
mod interrupt;
mod list;
mod play;
mod plot;
mod progress;
mod render;
mod reports;
mod sound;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use wirework_synth::SoundKind;

use crate::sound::Sound;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const EXAMPLES: &str = "\
Examples:
  wiresynth render explosion -o boom.wav
  wiresynth render laser.wire -o laser.wav --rate 44100 --format s24
  wiresynth render -e 'saw(110) >> lowpass(800, 2) >> decay(1)' -o bass.wav
  wiresynth render -e 'noise() * 0.2' --seconds 30 --seed 7 -o hiss.wav
  wiresynth render sounds/*.wire -o out --variants 4 --normalize
  wiresynth render theme.wire -o theme.ogg --loop 60 --lufs -16 --stems
  wiresynth render coin jump -o out --type flac --ready --json
  wiresynth build sounds.toml
  wiresynth import song.mid > song.wire
  wiresynth generate coin --seed 3 > coin.wire
  wiresynth play coin.wire --watch
  wiresynth plot coin.wire --set base=900 -o coin.png
  wiresynth graph ufo | dot -Tsvg > ufo.svg
  wiresynth list";

/// Makes sounds from short expressions.
#[derive(Parser)]
#[command(name = "wiresynth", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write presets, patch files or an expression to WAV, Ogg or FLAC files
    #[command(after_help = EXAMPLES)]
    Render(render::Options),
    /// Make the sounds of a manifest that have changed
    Build(build::Options),
    /// Print a patch that plays a MIDI file, or a sound from jsfxr or sfxr
    Import(import::Options),
    /// Show the presets, and the wires that a patch can use
    List(list::Options),
    /// Play a sound on the sound device
    Play(play::Options),
    /// Draw a sound's waveform and spectrogram
    Plot(plot::Options),
    /// Print a sound's wires as a Graphviz graph
    Graph(Sound),
    /// Print a new patch for a kind of game sound
    Generate {
        #[arg(value_parser = choice::one_of(SoundKind::ALL), ignore_case = true)]
        kind: SoundKind,
        /// Each seed gives another
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Print a near variation of a patch, with its layout and comments
    Mutate {
        #[command(flatten)]
        sound: Sound,
        /// Each seed gives another
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// The most by which a number changes, from 1 to 100
        #[arg(long, value_name = "PERCENT", default_value_t = 15, value_parser = clap::value_parser!(u8).range(1..=100))]
        amount: u8,
    },
    /// Print a script that completes wiresynth's commands in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Render(options) => render::run(&options),
        Command::Build(options) => build::run(&options),
        Command::Import(options) => import::run(&options),
        Command::List(options) => list::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Plot(options) => plot::run(&options),
        Command::Graph(sound) => sound
            .load()
            .and_then(|patch| print(patch.describe().to_dot())),
        Command::Generate { kind, seed } => print(kind.generate(seed)),
        Command::Mutate {
            sound,
            seed,
            amount,
        } => mutate(&sound, seed, amount),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wiresynth", &mut script);
            print(script)
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn mutate(sound: &Sound, seed: u64, percent: u8) -> Result<()> {
    let mutated = sound.load()?.mutated(seed, f64::from(percent) / 100.0);
    let mutated = mutated.ok_or("this patch has no number that can vary")?;
    print(mutated.text())?;
    if mutated.text().ends_with(['\n', '\r']) {
        Ok(())
    } else {
        print("\n")
    }
}

/// Prints a message. Unlike `eprintln!`, it does not panic when nobody is listening.
fn say(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Prints a result. A reader that has seen enough, such as `head`, is no failure.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    copy_out(&mut text.as_ref())
}

fn copy_out(result: &mut impl io::Read) -> Result<()> {
    match io::copy(result, &mut io::stdout()).and_then(|_| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
