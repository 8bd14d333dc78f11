use wirework::prelude::*;

use super::{Event, Verdict};

/// What each event does to life.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LifeRules {
    /// Life at the start: 50.
    pub start: f64,
    /// The most: 100.
    pub full: f64,
    /// For a perfect, great and good hit: 1.5, 1 and 0.25.
    pub hit: [f64; 3],
    /// For a miss: -6.
    pub miss: f64,
    /// For a mine: -6.
    pub mine: f64,
    /// For an extra: 0.25.
    pub bonus: f64,
}

impl Default for LifeRules {
    fn default() -> Self {
        Self {
            start: 50.0,
            full: 100.0,
            hit: [1.5, 1.0, 0.25],
            miss: -6.0,
            mine: -6.0,
            bonus: 0.25,
        }
    }
}

/// The life that is left after each event.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::*};
/// let events = [Verdict::Started, Verdict::Miss(NoteId(0))].map(|verdict| Event::new(Time::ZERO, verdict));
/// assert_eq!(life(LifeRules::default()).trace(0.0, events), [Some(50.0), Some(44.0)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn life(rules: LifeRules) -> Wire![Event => f64] {
    let change = on(move |event: &Event| match event.verdict {
        Verdict::Hit(_, judgement, _) => rules.hit[judgement as usize],
        Verdict::Miss(_) => rules.miss,
        Verdict::Mine(_) => rules.mine,
        Verdict::Bonus(_) => rules.bonus,
        _ => 0.0,
    });
    change
        >> scan(rules.start, move |life, change: f64| {
            (life + change).min(rules.full).max(0.0)
        })
}
