//! A duel of two ships, over UDP.

use std::error::Error;
use std::net::{SocketAddr, UdpSocket};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use wirework::Setup;
use wirework::prelude::*;
use wirework::rollback::{Held, Match, Player, inputs};
use wirework_examples::SIZE;
use wirework_examples::duel::{duel, pilot, present, sounds};
use wirework_host::prelude::{Key::*, *};

/// A duel of two ships, over UDP. The arrows steer, and Space fires.
#[derive(Parser)]
struct Cli {
    /// Which player this is
    #[arg(value_parser = clap::value_parser!(u8).range(1..=2))]
    player: u8,
    /// This player's address, such as 127.0.0.1:7001
    here: SocketAddr,
    /// The other player's address
    there: SocketAddr,
    /// How long it lasts; both must give the same
    #[arg(long, default_value_t = 60)]
    seconds: u16,
    /// Let the computer play, with no window, and print the digest
    #[arg(long)]
    pilot: bool,
}

fn main() -> ExitCode {
    match play(&Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn play(cli: &Cli) -> Result<(), Box<dyn Error>> {
    let socket = UdpSocket::bind(cli.here)
        .map_err(|error| format!("cannot listen at {}: {error}", cli.here))?;
    let players = [1, 2].map(|player| {
        if player == cli.player {
            Player::Local
        } else {
            Player::Remote(cli.there)
        }
    });
    let game = inputs() >> duel(cli.seconds.into());
    let mut game = Match::new(game, Setup::new(0).with_step(STEP), socket, players)?;
    if !cli.pilot {
        let keys = [
            (ArrowLeft, '<'),
            (ArrowRight, '>'),
            (ArrowUp, '^'),
            (Space, '!'),
        ];
        let window = Window::new(format!("Duel: player {}", cli.player), SIZE);
        return Ok(window
            .bind(keys)
            .sounds(sounds())
            .run_match(game, present)?);
    }

    let mut pilot = Runner::seeded(pilot(), cli.player.into());
    let (mut due, mut redone) = (Instant::now(), 0);
    while !game.is_over() {
        let held = Held::from_iter(pilot.step(STEP, ()).unwrap_or_default());
        redone += game.step(held)?.redone.len();
        due += Duration::from_secs_f64(STEP.as_secs());
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    println!("digest {}, with {redone} steps taken again", game.digest());
    Ok(())
}
