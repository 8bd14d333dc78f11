//! A score at a tempo: which sounds it needs, and when each is played.

use std::collections::BTreeMap;

use wirework::Time;

use super::Score;
use super::clock::Clock;
use super::pitch::{Bend, Pitch};
use super::score::{Link, Note};

pub struct Schedule {
    /// The wire's name.
    pub(super) name: &'static (&'static str, [&'static str; 0]),
    pub(super) bpm: f64,
    /// In the order of their first uses.
    pub tones: Vec<Tone>,
    /// In order of time.
    pub(super) onsets: Vec<Onset>,
    pub length: Time,
}

/// What an instrument is asked for.
pub struct Tone {
    pub hz: f64,
    pub seconds: f64,
    pub velocity: f64,
    bends: Vec<Bend>,
    pub uses: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Onset {
    pub at: Time,
    pub len: Time,
    pub end: Time,
    pub tone: usize,
    pub gain: f32,
}

impl Tone {
    pub fn pitch(&self) -> Pitch {
        super::pitch::pitch(self.hz, &self.bends)
    }
}

impl Schedule {
    /// For an instrument that is told of pitch and length.
    pub fn pattern(bpm: f64, steps_per_beat: f64, score: &Score) -> Self {
        Self::new(bpm, steps_per_beat, score, false)
    }

    /// For one that follows slides too, and is told of velocity.
    pub fn performance(bpm: f64, steps_per_beat: f64, score: &Score) -> Self {
        Self::new(bpm, steps_per_beat, score, true)
    }

    pub fn last_start(&self) -> Option<Time> {
        self.onsets.last().map(|onset| onset.at)
    }

    fn new(bpm: f64, steps_per_beat: f64, score: &Score, performed: bool) -> Self {
        let clock = Clock::new(bpm, steps_per_beat, &score.marks);
        let joined =
            |last: &Note, next: &Note| performed && next.link.is_some() && last.ends_at(next.step);
        let mut phrases: Vec<_> = score.notes.chunk_by(joined).collect();
        phrases.sort_by(|a, b| a[0].step.total_cmp(&b[0].step));

        let (mut tones, mut known) = (Vec::<Tone>::new(), BTreeMap::new());
        let onsets = phrases.into_iter().map(|phrase| {
            let Note {
                step, hz, velocity, ..
            } = phrase[0];
            let steps = phrase.iter().map(|note| note.steps).sum();
            let (seconds, bends) = (clock.length(step, steps), bends(phrase, &clock));
            let told = if performed { velocity } else { 1.0 };
            let bent: Vec<_> = bends
                .iter()
                .map(|bend| (bend.from, bend.to, bend.hz.to_bits()))
                .collect();
            let key = ([hz, seconds, told].map(f64::to_bits), bent);
            let tone = *known.entry(key).or_insert_with(|| {
                tones.push(Tone {
                    hz,
                    seconds,
                    velocity: told,
                    bends,
                    uses: 0,
                });
                tones.len() - 1
            });
            tones[tone].uses += 1;
            Onset {
                at: Time::from_secs(clock.seconds(step)),
                len: Time::from_secs(seconds),
                end: Time::from_secs(clock.seconds(step + steps)),
                tone,
                gain: velocity as f32,
            }
        });
        let onsets = onsets.collect();
        Self {
            name: if performed {
                &("perform", [])
            } else {
                &("pattern", [])
            },
            bpm,
            tones,
            onsets,
            length: Time::from_secs(clock.seconds(score.steps)),
        }
    }
}

/// A slide takes the last step of the note that it leaves, and so arrives on time.
fn bends(phrase: &[Note], clock: &Clock) -> Vec<Bend> {
    let start = phrase[0].step;
    let since_start = |step: f64| Time::from_secs(clock.length(start, step - start));
    let pairs = phrase.iter().zip(&phrase[1..]);
    pairs
        .map(|(last, next)| {
            let glide = if next.link == Some(Link::Slide) {
                last.steps.min(1.0)
            } else {
                0.0
            };
            Bend {
                from: since_start(next.step - glide),
                to: since_start(next.step),
                hz: next.hz,
            }
        })
        .collect()
}
