//! From a score's steps to seconds. Each time is worked out from the last change of tempo, so that
//! none drifts.

use super::score::Mark;

pub struct Clock {
    steps_per_beat: f64,
    /// Never empty.
    tempos: Vec<Tempo>,
    /// Each from its step on: the first step's share of each two.
    swings: Vec<(f64, f64)>,
}

struct Tempo {
    step: f64,
    seconds: f64,
    bpm: f64,
    /// How much `bpm` grows in a step.
    growth: f64,
}

impl Tempo {
    fn seconds_of(&self, steps: f64, steps_per_beat: f64) -> f64 {
        if self.growth == 0.0 {
            steps * 60.0 / (self.bpm * steps_per_beat)
        } else {
            libm::log1p(self.growth * steps / self.bpm) * 60.0 / (self.growth * steps_per_beat)
        }
    }
}

impl Clock {
    pub fn new(bpm: f64, steps_per_beat: f64, marks: &[(f64, Mark)]) -> Self {
        let mut marks = marks.to_vec();
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut tempos, mut swings) = (Vec::new(), Vec::new());
        let mut last = Tempo {
            step: 0.0,
            seconds: 0.0,
            bpm,
            growth: 0.0,
        };
        for (step, mark) in marks {
            let bpm = match mark {
                Mark::Swing(share) => {
                    swings.push((step, share));
                    continue;
                }
                Mark::TempoReached(bpm) if step > last.step => {
                    last.growth = (bpm - last.bpm) / (step - last.step);
                    bpm
                }
                Mark::Tempo(bpm) | Mark::TempoReached(bpm) => bpm,
            };
            let seconds = last.seconds + last.seconds_of(step - last.step, steps_per_beat);
            tempos.push(last);
            last = Tempo {
                step,
                seconds,
                bpm,
                growth: 0.0,
            };
        }
        tempos.push(last);
        Self {
            steps_per_beat,
            tempos,
            swings,
        }
    }

    /// When a step comes.
    pub fn seconds(&self, step: f64) -> f64 {
        let step = self.swung(step);
        let later = self.tempos.partition_point(|tempo| tempo.step <= step);
        let tempo = &self.tempos[later.saturating_sub(1)];
        tempo.seconds + tempo.seconds_of(step - tempo.step, self.steps_per_beat)
    }

    /// How long so many steps last from `step`. Equal lengths give equal bits, and so share a sound.
    pub fn length(&self, step: f64, steps: f64) -> f64 {
        match (&self.tempos[..], &self.swings[..]) {
            ([only], []) => only.seconds_of(steps, self.steps_per_beat),
            _ => ((self.seconds(step + steps) - self.seconds(step)) * 1e9).round() / 1e9,
        }
    }

    fn swung(&self, step: f64) -> f64 {
        let (before, after) = self
            .swings
            .split_at(self.swings.partition_point(|&(from, _)| from <= step));
        let Some(&(from, share)) = before.last() else {
            return step;
        };
        let from_offbeat = ((step - from) % 2.0 - 1.0).abs();
        let swung = step + (2.0 * share - 1.0) * (1.0 - from_offbeat);
        after.first().map_or(swung, |&(next, _)| swung.min(next))
    }
}
