use wirework::Time;

use super::Beatmap;
use crate::song::speeds::{main_bpm, stepped_scroll};
use crate::{Beat, Bpm, ScrollTrack, Tempo, TempoChange};

/// A section that is this near to a whole number of beats is taken to be one, as its ends are
/// rounded to milliseconds.
const ROUNDING: f64 = 0.05;

impl Beatmap {
    fn tempos(&self) -> Vec<(Time, f64)> {
        let points = self.parsed.control_points.timing_points.iter();
        points
            .map(|point| (self.time(point.time), 60_000.0 / point.beat_len))
            .collect()
    }

    /// Each timing point begins a measure, so what is left of the one before is warped over.
    pub fn tempo(&self) -> Tempo {
        let meter = self
            .parsed
            .control_points
            .timing_points
            .first()
            .map_or(4, |point| point.time_signature.numerator.get());
        let (tempos, mut changes, mut beat) = (self.tempos(), Vec::new(), 0.0);
        for (index, &(start, bpm)) in tempos.iter().enumerate() {
            let beats = tempos
                .get(index + 1)
                .map(|(next, _)| (*next - start).as_secs() * bpm / 60.0);
            let whole = beats
                .map(f64::round)
                .zip(beats)
                .filter(|(whole, beats)| *whole >= 1.0 && (whole - beats).abs() < ROUNDING);
            let bpm = whole.map_or(bpm, |(whole, beats)| bpm * whole / beats);
            changes.push((
                Beat::new(beat),
                TempoChange::To(Bpm::new(bpm).unwrap_or_default()),
            ));
            if let Some(beats) = whole.map(|(whole, _)| whole).or(beats) {
                let end = Beat::new(beat + beats);
                beat += (beats / f64::from(meter)).ceil() * f64::from(meter);
                changes.extend(
                    (end < Beat::new(beat))
                        .then(|| (end, TempoChange::Warp(Beat::new(beat) - end))),
                );
            }
        }
        let initial = match (!changes.is_empty()).then(|| changes.remove(0)) {
            Some((_, TempoChange::To(bpm))) => bpm,
            _ => Bpm::default(),
        };
        let offset = tempos.first().map_or(Time::ZERO, |(start, _)| *start);
        Tempo::new(offset, initial, changes)
            .unwrap_or_default()
            .with_beats_per_measure(meter)
    }

    /// Mania's scroll, for a chart whose last note ends at `end`.
    pub fn scroll(&self, end: Time) -> ScrollTrack {
        let (points, mut tempos) = (&self.parsed.control_points, self.tempos());
        // In choosing the main tempo, osu! counts the first from time 0.
        if let Some((start, _)) = tempos.first_mut() {
            *start = Time::ZERO;
        }
        let main = main_bpm(&tempos, end);
        let mut times: Vec<_> = points
            .timing_points
            .iter()
            .map(|point| point.time)
            .chain(points.effect_points.iter().map(|point| point.time))
            .collect();
        times.sort_by(f64::total_cmp);
        stepped_scroll(times.into_iter().map(|time| {
            let bpm = points
                .timing_point_at(time)
                .map_or(main, |point| 60_000.0 / point.beat_len);
            (
                self.time(time),
                points
                    .effect_point_at(time)
                    .map_or(1.0, |point| point.scroll_speed)
                    * bpm
                    / main,
            )
        }))
    }
}
