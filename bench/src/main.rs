//! Prints the tables of `docs/performance.md`. Name some sections to run only those.
#![allow(clippy::disallowed_methods, reason = "no result here is stored")]

mod asteroids;
mod bodies;
mod charts;
mod collisions;
mod gameplay;
mod growth;
mod mixer;
mod notation;
mod particles;
mod patches;
mod pictures;
mod play;
mod race;
mod songs;
mod sound;
mod table;

const SECTIONS: &[(&str, fn())] = &[
    ("sound", sound::run),
    ("command", sound::command),
    ("music", sound::music),
    ("presets", sound::presets),
    ("mixer", mixer::run),
    ("gameplay", gameplay::run),
    ("notation", notation::run),
    ("wear", gameplay::wear),
    ("particles", particles::run),
    ("snapshot", growth::snapshot),
    ("growth", growth::run),
    ("asteroids", asteroids::run),
    ("collisions", collisions::run),
    ("pictures", pictures::run),
    ("bodies", bodies::run),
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
