//! What is seen of a play besides its notes. None of it affects the score.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use wirework::prelude::*;
use wirework_host::Color;
use wirework_rhythm::NoteId;
use wirework_rhythm::prelude::*;

use crate::model::Display;
use crate::theme::{ACCENT, JUDGEMENTS, RED, SIZE};

#[derive(Clone)]
pub struct Effects {
    /// The last judgement, its colour, and how much of it is left, from 1 to 0.
    pub word: Option<(&'static str, Color, f32)>,
    /// Leaps on each beat, higher on a downbeat, and falls until the next.
    pub pulse: f32,
    pub sparks: Cloud,
    pub motes: Cloud,
    /// How late the latest hits were.
    pub recent: Trail<Time, 16>,
}

/// `spot` says where a note is when it is hit.
pub fn effects<R, F>(rules: &R, spot: F) -> Wire![(PlayState<R>, Display) => Effects; use<R, F>]
where
    R: Ruleset,
    F: Fn(NoteId, Display) -> Option<Vec2> + Clone + Send + Sync + 'static,
{
    let on_beats = multicast((pulse(rules.chart().tempo()), motes(rules.chart().tempo())));
    let recent = (identity().filter_map(|verdicts: Vec<_>| lateness(&verdicts).last()) >> trail())
        .hold(Trail::default());
    wire!(|(play, display): (PlayState<R>, Display)| {
        let verdicts: Vec<_> = play.events.iter().map(|event| event.verdict).collect();
        let nozzle = |verdict: &Verdict| match verdict {
            Verdict::Hit(id, ..) | Verdict::Ok(id) | Verdict::Bonus(id) => {
                spot(*id, display).map(Nozzle::from)
            }
            _ => None,
        };
        let (pulse, motes) = step!(on_beats, play.time)?;
        Some(Effects {
            pulse,
            motes,
            sparks: step!(sparks(), verdicts.iter().filter_map(nozzle).collect())?,
            word: step!(word(), verdicts.clone())?,
            recent: step!(recent, verdicts)?,
        })
    })
}

fn lateness(verdicts: &[Verdict]) -> impl Iterator<Item = Time> {
    verdicts.iter().filter_map(|verdict| {
        if let Verdict::Hit(_, _, late) = verdict {
            Some(*late)
        } else {
            None
        }
    })
}

fn pulse(tempo: &Arc<Tempo>) -> Wire![Time => f32; use<>] {
    let tempo = tempo.clone();
    let leaps = beats(&tempo).map(move |beats| {
        let height = if beats.iter().any(|beat| beat.downbeat) {
            1.0
        } else {
            0.5
        };
        Tween::from(height)
            .to(0.0, 1.0, Ease::Out(Curve::Quad))
            .play()
            .on_beats(&tempo)
    });
    never().switch(leaps).or(constant(0.0))
}

/// Rise from the foot of the screen on each downbeat.
fn motes(tempo: &Arc<Tempo>) -> Wire![Time => Cloud; use<>] {
    let floor = || {
        (0..12).map(|place| Nozzle {
            at: vec2(SIZE.x * (place as f32 + 0.5) / 12.0, SIZE.y),
            angle: -FRAC_PI_2,
            velocity: Vec2::ZERO,
        })
    };
    let nozzles = beats(tempo)
        .when(|beats| beats.iter().any(|beat| beat.downbeat))
        .map(move |_| floor().collect())
        .or(constant(Vec::new()));
    let motes = Particles::living(1.0..2.5)
        .speed(60.0..260.0)
        .spread(1.2)
        .drag(0.8)
        .size(3.0);
    nozzles
        >> motes
            .color(Tween::from(ACCENT.with_w(0.6)).to(ACCENT.with_w(0.0), 1.0, Ease::Linear))
            .bursts(2..=3)
}

fn word() -> Wire![Vec<Verdict> => Option<(&'static str, Color, f32)>] {
    let named = |verdict: &Verdict| match verdict {
        Verdict::Hit(_, judgement, _) => Some(JUDGEMENTS[*judgement as usize]),
        Verdict::Miss(_) => Some(("MISS", RED)),
        Verdict::Ng(_) => Some(("DROPPED", RED)),
        Verdict::Mine(_) => Some(("MINE", RED)),
        _ => None,
    };
    let said = identity().filter_map(move |verdicts: Vec<Verdict>| verdicts.iter().find_map(named));
    let fading = said.map(|(word, color)| {
        Tween::from(1.0)
            .to(0.0, 0.6, Ease::Linear)
            .play()
            .map(move |left| (word, color, left))
    });
    never().switch(fading).optional()
}

fn sparks() -> Wire![Vec<Nozzle> => Cloud] {
    let sparks = Particles::living(0.2..0.5)
        .speed(80.0..320.0)
        .drag(4.0)
        .size(3.5);
    let sparks = sparks.color(Tween::from(Vec4::ONE).to(ACCENT.with_w(0.0), 1.0, Ease::Linear));
    sparks.bursts(10..=14)
}
