//! Runs an example by its name.

use std::process::ExitCode;

use wirework::prelude::*;
use wirework_examples::*;
use wirework_host::prelude::{Key::*, *};

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let game: BoxWire<Keys, Frame> = match name.as_str() {
        "jump" => jump::game().boxed(),
        "breakout" => breakout::game().boxed(),
        "boss" => boss::game().boxed(),
        "guard" => guard::game().boxed(),
        "cutscene" => cutscene::game().boxed(),
        "own-loop" => {
            own_loop::run(|line| println!("{line}"));
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("Name an example: jump, breakout, boss, guard, cutscene or own-loop.");
            return ExitCode::from(2);
        }
    };
    let keys = [
        (ArrowLeft, '<'),
        (ArrowRight, '>'),
        (ArrowUp, '^'),
        (ArrowDown, 'v'),
        (Space, '!'),
    ];
    match Window::new(name, SIZE).bind(keys).run(game) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
