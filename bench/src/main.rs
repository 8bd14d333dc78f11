//! Prints the tables of `docs/performance.md`. Name some sections to run only those.

mod asteroids;
mod charts;
mod collisions;
mod play;
mod race;
mod shooting;
mod songs;
mod sound;

const SECTIONS: &[(&str, fn())] = &[
    ("sound", sound::run),
    ("piece", sound::piece),
    ("shooting", shooting::run),
    ("asteroids", asteroids::run),
    ("collisions", collisions::run),
    ("charts", charts::run),
    ("play", play::run),
    ("songs", songs::run),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("## {name}\n");
            run();
            println!();
        }
    }
}
