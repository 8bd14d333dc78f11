//! A look inside a running game, with the `inspect` feature.

use std::collections::VecDeque;
use std::time::Duration;

use wirework::glam::{Vec2, vec2};
use wirework::inspect::{Activity, Inspector, Part};
use wirework::{Node, Runner};

use crate::{Align, Color, Frame, STEP, WHITE, rgb};

/// How many steps it can go back: five seconds.
const HISTORY: usize = 600;
const LINE: f32 = 14.0;
const HELP: &str = "F12 close  F9 pause  F10 step  F8 step back  PgUp PgDn scroll";

/// What the overlay's keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverlayOrder {
    /// Opens it, or closes it and goes on (F12).
    Toggle,
    /// Pauses, or goes on (F9).
    Pause,
    /// Pauses, and takes one step (F10).
    Step,
    /// Pauses, and undoes one of the steps that were taken while it was open (F8).
    Back,
    /// Moves down the tree by so many lines.
    Scroll(isize),
}

/// It exists while it is open.
pub struct Overlay<N> {
    inspector: Inspector,
    /// The game before each of its latest steps, and what had been seen of it then.
    past: VecDeque<(Runner<N>, Inspector)>,
    pub paused: bool,
    /// The single steps that have been asked for, and not yet taken.
    pub owed: u32,
    scroll: usize,
}

impl<N: Node + Clone> Overlay<N> {
    pub fn new() -> Self {
        Self {
            inspector: Inspector::default(),
            past: VecDeque::new(),
            paused: false,
            owed: 0,
            scroll: 0,
        }
    }

    /// Gives whether it undid a step.
    pub fn obey(&mut self, order: OverlayOrder, game: &mut Runner<N>) -> bool {
        match order {
            OverlayOrder::Toggle => {}
            OverlayOrder::Pause => self.paused = !self.paused,
            OverlayOrder::Step => (self.paused, self.owed) = (true, self.owed + 1),
            OverlayOrder::Scroll(lines) => {
                self.scroll = self
                    .scroll
                    .saturating_add_signed(lines)
                    .min(self.rows().len().saturating_sub(1));
            }
            OverlayOrder::Back => {
                (self.paused, self.owed) = (true, 0);
                if let Some(past) = self.past.pop_back() {
                    (*game, self.inspector) = past;
                    return true;
                }
            }
        }
        false
    }

    pub fn step(&mut self, game: &mut Runner<N>, input: N::In) -> Option<N::Out> {
        self.owed = self.owed.saturating_sub(1);
        self.past
            .drain(..(self.past.len() + 1).saturating_sub(HISTORY));
        self.past.push_back((game.clone(), self.inspector.clone()));
        self.inspector.step(game, STEP, input)
    }

    /// The tree as it is listed, with each part's depth.
    fn rows(&self) -> Vec<(usize, &Part)> {
        let mut rows = Vec::new();
        if let Some(root) = self.inspector.root() {
            flatten(root, 0, &mut rows);
        }
        rows
    }

    pub fn draw(&self, frame: &mut Frame, size: Vec2, steps: u64, step_time: Duration) {
        let rows = self.rows();
        let pools = rows.iter().filter_map(|(_, part)| {
            Some(format!(
                "{} {}",
                part.label().or(part.place())?,
                part.members()?
            ))
        });
        let state = if self.paused { "paused" } else { "running" };
        let heading = [
            format!(
                "step {steps}, {state}; a step and snapshot take {:.0} µs; {} parts",
                step_time.as_secs_f64() * 1e6,
                rows.len()
            ),
            format!(
                "pools: {}",
                Some(pools.collect::<Vec<_>>().join(", "))
                    .filter(|pools| !pools.is_empty())
                    .unwrap_or("none".into())
            ),
            HELP.into(),
        ];
        frame.rect(Vec2::ZERO, size, Color::new(0.0, 0.0, 0.0, 0.6));
        let mut ys = (1..)
            .map(|line| LINE * line as f32 - LINE / 4.0)
            .take_while(|y| *y < size.y);
        for (text, y) in heading.into_iter().zip(&mut ys) {
            frame.text(text, vec2(6.0, y), LINE, Align::Left, WHITE);
        }
        for ((depth, part), y) in rows.into_iter().skip(self.scroll).zip(ys) {
            let (doing, color) = match part.activity() {
                Activity::Produced(value) => (
                    value
                        .as_ref()
                        .map(|value| format!("= {value}"))
                        .unwrap_or_default(),
                    rgb(0x8ff0a4),
                ),
                Activity::Inhibited => ("inhibited".into(), rgb(0xff8a8a)),
                Activity::Slept => ("asleep".into(), rgb(0x9a9a9a)),
            };
            let members = part
                .members()
                .map(|count| format!(" of {count}"))
                .unwrap_or_default();
            let restarted = if part.restarted() { " restarted" } else { "" };
            frame.text(
                format!("{:depth$}{part:#}{members} {doing}{restarted}", ""),
                vec2(6.0, y),
                LINE,
                Align::Left,
                color,
            );
            frame.text(
                part.place().unwrap_or_default().to_owned(),
                vec2(size.x - 6.0, y),
                LINE,
                Align::Right,
                rgb(0x9a9a9a),
            );
        }
    }
}

/// Runs of `>>` are listed flat, and what sleeps is folded, so that a game fits on few pages.
fn flatten<'p>(part: &'p Part, depth: usize, rows: &mut Vec<(usize, &'p Part)>) {
    let is_chain = |part: &Part| part.to_string() == ">>";
    rows.push((depth, part));
    let mut waiting: Vec<_> = part
        .children()
        .filter(|_| *part.activity() != Activity::Slept || part.members().is_some())
        .collect();
    waiting.reverse();
    while let Some(child) = waiting.pop() {
        match is_chain(part) && is_chain(child) {
            true => waiting.extend(child.children().collect::<Vec<_>>().into_iter().rev()),
            false => flatten(child, depth + 1, rows),
        }
    }
}
