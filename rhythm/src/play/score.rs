use std::fmt;

use serde::{Deserialize, Serialize};
use wirework::prelude::*;

use super::{Event, Judgement, Verdict};
use crate::seeded::unseeded;

/// What events are worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scoring {
    /// The points for a perfect, great and good hit: 1, 0.7 and 0.4.
    pub hit: [f64; 3],
    /// For a hold that is kept, or a small note that is caught: 1.
    pub kept: f64,
    /// The score for one point on everything: 1,000,000.
    pub top: f64,
    /// The least accuracy for S, A, B and C: 0.95, 0.9, 0.8 and 0.7.
    pub grades: [f64; 4],
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            hit: [1.0, 0.7, 0.4],
            kept: 1.0,
            top: 1e6,
            grades: [0.95, 0.9, 0.8, 0.7],
        }
    }
}

/// A grade, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names are the grades")]
pub enum Grade {
    D,
    C,
    B,
    A,
    S,
    /// All perfect.
    #[default]
    #[serde(rename = "S+")]
    SPlus,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["D", "C", "B", "A", "S", "S+"][*self as usize])
    }
}

/// How many there have been of each [`Verdict`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the verdicts explain them")]
pub struct Counts {
    pub perfect: u32,
    pub great: u32,
    pub good: u32,
    pub miss: u32,
    pub ok: u32,
    pub ng: u32,
    pub mine: u32,
    pub ghost: u32,
    pub minor_caught: u32,
    pub minor_missed: u32,
    pub bonus: u32,
    /// Hits outside perfect that came before their notes.
    pub early: u32,
    /// And those that came after.
    pub late: u32,
}

/// How a play stands. After its end, this is its summary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The share of the whole chart's points, out of 1,000,000.
    pub score: u32,
    /// The share of the points so far, from 0 to 1. A failure loses all that were left.
    pub accuracy: f64,
    /// The grade for that accuracy.
    pub grade: Grade,
    /// The hits since the last miss or ng.
    pub combo: u32,
    /// The highest that has been.
    pub max_combo: u32,
    /// Whether there has been no miss, ng or failure.
    pub full_combo: bool,
    /// Whether life ran out.
    pub failed: bool,
    /// How many there have been of each verdict.
    pub counts: Counts,
    /// How late the hits were in all.
    #[serde(skip)]
    lateness: Time,
}

impl Tally {
    /// How late the hits were on average. Adding it to the player's offset would centre them.
    pub fn mean_offset(&self) -> Time {
        let hits = self.counts.perfect + self.counts.great + self.counts.good;
        Time::from_ticks(self.lateness.ticks() / i64::from(hits.max(1)))
    }

    fn counting(mut self, event: Event) -> Self {
        let counts = &mut self.counts;
        match event.verdict {
            Verdict::Hit(_, judgement, late) => {
                match judgement {
                    Judgement::Perfect => counts.perfect += 1,
                    Judgement::Great => counts.great += 1,
                    Judgement::Good => counts.good += 1,
                }
                match judgement {
                    Judgement::Perfect => {}
                    _ if late < Time::ZERO => counts.early += 1,
                    _ => counts.late += 1,
                }
                self.lateness += late;
            }
            Verdict::Miss(_) => counts.miss += 1,
            Verdict::Ng(_) => counts.ng += 1,
            Verdict::Ok(_) => counts.ok += 1,
            Verdict::Mine(_) => counts.mine += 1,
            Verdict::Ghost(_) => counts.ghost += 1,
            Verdict::Minor(_, true) => counts.minor_caught += 1,
            Verdict::Minor(_, false) => counts.minor_missed += 1,
            Verdict::Bonus(_) => counts.bonus += 1,
            Verdict::Failed => self.failed = true,
            _ => {}
        }
        self
    }
}

/// The tally after each event, in a chart of so many `points`.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::*};
/// let great = Event::new(Time::ZERO, Verdict::Hit(NoteId(0), Judgement::Great, Time::from_secs(0.06)));
/// let tally = Runner::new(score(2, Scoring::default())).step(Time::ZERO, great).unwrap();
/// assert_eq!((tally.score, tally.grade, tally.counts.late), (350_000, Grade::C, 1));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn score(points: u32, scoring: Scoring) -> Wire![Event => Tally] {
    let counted = scan(Tally::default(), Tally::counting);
    let marked = counted.map(move |tally| mark(tally, points, &scoring));
    let combos = combo() >> high_peak().with_input();
    let tally = multicast((marked, combos, full_combo()));
    unseeded(tally.map(|(tally, (combo, max_combo), full_combo)| Tally {
        combo,
        max_combo,
        full_combo,
        ..tally
    }))
}

/// The hits, counted afresh after each break.
fn combo() -> Wire![Event => u32] {
    let hits = when(|event: &Event| matches!(event.verdict, Verdict::Hit(..))).count();
    let hits = hits.map(|hits| hits as u32);
    hits.clone().switch_on(when(breaks_combo), hits)
}

fn full_combo() -> Wire![Event => bool] {
    let unbroken = until(|event: &Event| breaks_combo(event) || event.verdict == Verdict::Failed);
    (unbroken >> constant(true)).then(constant(false))
}

fn breaks_combo(event: &Event) -> bool {
    matches!(event.verdict, Verdict::Miss(_) | Verdict::Ng(_))
}

/// Works out the score, accuracy and grade from the counts.
fn mark(tally: Tally, points: u32, scoring: &Scoring) -> Tally {
    let counts = tally.counts;
    let hits = [counts.perfect, counts.great, counts.good];
    let kept = counts.ok + counts.minor_caught;
    let lost = counts.miss + counts.ng + counts.minor_missed;

    let mut earned = f64::from(kept) * scoring.kept;
    for (count, worth) in hits.into_iter().zip(scoring.hit) {
        earned += f64::from(count) * worth;
    }
    let judged = if tally.failed {
        points
    } else {
        hits.iter().sum::<u32>() + kept + lost
    };

    // Rounded, so that all greats are 70% and not a hair under.
    let accuracy = if judged == 0 {
        1.0
    } else {
        (earned / f64::from(judged) * 1e12).round() / 1e12
    };
    let reached = scoring.grades.iter().filter(|least| accuracy >= **least);
    let grade = if counts.great + counts.good + lost == 0 && !tally.failed {
        Grade::SPlus
    } else {
        [Grade::D, Grade::C, Grade::B, Grade::A, Grade::S][reached.count()]
    };
    Tally {
        score: (scoring.top * earned / f64::from(points.max(1))).round() as u32,
        accuracy,
        grade,
        ..tally
    }
}
