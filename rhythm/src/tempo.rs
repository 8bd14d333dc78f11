use wirework::Time;
use wirework::prelude::Ease;

use crate::ramps::{Ramps, carry};
use crate::{Beat, Bpm, Place};

/// Something that happens to the tempo on a beat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TempoChange {
    /// Another tempo, at once.
    To(Bpm),
    /// Another tempo, reached along a curve over so many beats.
    Eased(Bpm, Beat, Ease),
    /// A pause, after the notes of this beat.
    Stop(Time),
    /// A pause, before the notes of this beat.
    Delay(Time),
    /// So many beats take no time. Warps that overlap skip their union.
    Warp(Beat),
}

/// Why changes do not make a [`Tempo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TempoError {
    /// The change on this beat has a length below zero.
    #[error("the tempo change at {} has a negative length", Place::Beat(*.0))]
    Negative(Beat),
    /// A curve that overshoots takes the tempo to zero or below here.
    #[error("the easing takes the tempo to zero or below near {}", Place::Beat(*.0))]
    Overshoot(Beat),
}

/// A tempo track, which turns beats into clock time and back.
///
/// ```
/// # use {wirework::Time, wirework_rhythm::*};
/// let [slow, fast] = [60.0, 120.0].map(|bpm| Bpm::new(bpm).unwrap());
/// let tempo = Tempo::new(Time::ZERO, slow, [(Beat::new(4.0), TempoChange::To(fast))])?;
/// assert_eq!(tempo.time_at(Beat::new(6.0)), Time::from_secs(5.0));
/// assert_eq!(tempo.beat_at(Time::from_secs(5.0)), Beat::new(6.0));
/// # Ok::<(), TempoError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tempo {
    pub(crate) offset: Time,
    pub(crate) initial: Bpm,
    pub(crate) changes: Vec<(Beat, TempoChange)>,
    beats_per_measure: u32,
    ramps: Ramps,
    /// Never empty. Between two, time is in a straight line with beats.
    knots: Vec<Knot>,
}

/// When a beat is reached, when its notes are hit (after a delay) and when it is left (after a stop).
#[derive(Clone, Copy, Debug, PartialEq)]
struct Knot {
    beat: Time,
    arrive: Time,
    hit: Time,
    leave: Time,
    warping: bool,
}

impl Tempo {
    /// One tempo throughout. `offset` is the time of beat 0.
    pub fn steady(offset: Time, bpm: Bpm) -> Self {
        Self::new(offset, bpm, []).expect("only a change can be wrong")
    }

    /// A tempo with changes, in any order, and four beats to a measure.
    ///
    /// # Errors
    ///
    /// If a change cannot be followed. [`TempoError`] lists the ways.
    pub fn new(
        offset: Time,
        initial: Bpm,
        changes: impl IntoIterator<Item = (Beat, TempoChange)>,
    ) -> Result<Self, TempoError> {
        let mut changes: Vec<_> = changes.into_iter().collect();
        changes.sort_by_key(|(beat, _)| *beat);
        let (mut ramps, mut others) = (Ramps::new(initial.get()), Vec::new());
        for &(Beat(beat), change) in &changes {
            match change {
                TempoChange::Eased(_, Beat(len), _)
                | TempoChange::Warp(Beat(len))
                | TempoChange::Stop(len)
                | TempoChange::Delay(len)
                    if len < Time::ZERO =>
                {
                    return Err(TempoError::Negative(Beat(beat)));
                }
                TempoChange::To(bpm) => ramps.push(beat, bpm.get(), Time::ZERO, Ease::Linear),
                TempoChange::Eased(bpm, over, ease) => ramps.push(beat, bpm.get(), over.0, ease),
                TempoChange::Warp(len) => others.extend([beat, beat + len.0]),
                TempoChange::Stop(_) | TempoChange::Delay(_) => others.push(beat),
            }
        }
        let knots = tabulate(offset, &ramps, &ramps.places(others), &changes)?;
        Ok(Self {
            offset,
            initial,
            changes,
            beats_per_measure: 4,
            ramps,
            knots,
        })
    }

    /// The same, with so many beats to a measure (at least one).
    #[must_use]
    pub fn with_beats_per_measure(self, count: u32) -> Self {
        Self {
            beats_per_measure: count.max(1),
            ..self
        }
    }

    /// How many beats make a measure.
    pub fn beats_per_measure(&self) -> u32 {
        self.beats_per_measure
    }

    /// Its changes, in order.
    pub fn changes(&self) -> &[(Beat, TempoChange)] {
        &self.changes
    }

    /// The tempo on a beat.
    pub fn bpm_at(&self, beat: Beat) -> Bpm {
        Bpm::new(self.ramps.at(beat.0)).unwrap_or(self.initial)
    }

    /// When a note in that place is hit.
    #[inline]
    pub fn time_at(&self, place: impl Into<Place>) -> Time {
        let beat = match place.into() {
            Place::Time(time) => return time,
            Place::Beat(beat) => beat.0,
        };
        match self.around(|knot| knot.beat <= beat) {
            (Some(last), _) if last.beat == beat => last.hit,
            (Some(last), Some(next)) => carry(beat, last.beat..next.beat, last.leave..next.arrive),
            (Some(last), None) => {
                last.leave + (beat - last.beat).scaled(60.0 / self.ramps.at(last.beat))
            }
            (None, _) => {
                self.knots[0].arrive + (beat - self.knots[0].beat).scaled(60.0 / self.initial.get())
            }
        }
    }

    /// The beat at a time. It stands still through a pause, and is past a warp from its instant on.
    pub fn beat_at(&self, time: Time) -> Beat {
        Beat(match self.around(|knot| knot.arrive <= time) {
            (Some(last), _) if time <= last.leave => last.beat,
            (Some(last), Some(next)) => carry(time, last.leave..next.arrive, last.beat..next.beat),
            (Some(last), None) => {
                last.beat + (time - last.leave).scaled(self.ramps.at(last.beat) / 60.0)
            }
            (None, _) => {
                self.knots[0].beat + (time - self.knots[0].arrive).scaled(self.initial.get() / 60.0)
            }
        })
    }

    /// Whether a warp skips this beat. One that has a stop or a delay is not skipped.
    pub fn skips(&self, beat: Beat) -> bool {
        let last = self.around(|knot| knot.beat <= beat.0).0;
        last.is_some_and(|last| last.warping && (last.beat != beat.0 || last.arrive == last.leave))
    }

    /// The beats on which anything changes, with the times at which each is reached and left.
    pub(crate) fn landmarks(&self) -> impl Iterator<Item = (Beat, Time, Time)> {
        self.knots
            .iter()
            .map(|knot| (Beat(knot.beat), knot.arrive, knot.leave))
    }

    #[inline]
    fn around(&self, passed: impl Fn(&Knot) -> bool) -> (Option<&Knot>, Option<&Knot>) {
        let (before, after) = self.knots.split_at(self.knots.partition_point(passed));
        (before.last(), after.first())
    }
}

impl Default for Tempo {
    fn default() -> Self {
        Self::steady(Time::ZERO, Bpm::default())
    }
}

fn tabulate(
    offset: Time,
    ramps: &Ramps,
    beats: &[Time],
    changes: &[(Beat, TempoChange)],
) -> Result<Vec<Knot>, TempoError> {
    let (mut knots, mut changes) = (Vec::<Knot>::new(), changes.iter().peekable());
    let (mut seconds, mut warp_end, mut shift) = (0.0, -Time::MAX, Time::ZERO);
    for &beat in beats {
        if let Some(last) = knots.last().filter(|last| !last.warping) {
            let taken = ramps.integral(last.beat..beat, |bpm| {
                if bpm > 0.0 { 60.0 / bpm } else { f64::NAN }
            });
            if taken.is_nan() {
                return Err(TempoError::Overshoot(Beat(beat)));
            }
            seconds += taken;
        }
        let (mut delay, mut stop) = (0.0, 0.0);
        while let Some((_, change)) = changes.next_if(|(at, _)| at.0 <= beat) {
            match *change {
                TempoChange::Delay(pause) => delay += pause.as_secs(),
                TempoChange::Stop(pause) => stop += pause.as_secs(),
                TempoChange::Warp(len) => warp_end = warp_end.max(beat + len.0),
                TempoChange::To(_) | TempoChange::Eased(..) => {}
            }
        }
        let [arrive, hit, leave] =
            [seconds, seconds + delay, seconds + delay + stop].map(Time::from_secs);
        seconds = seconds + delay + stop;
        if beat == Time::ZERO {
            shift = offset - arrive;
        }
        knots.push(Knot {
            beat,
            arrive,
            hit,
            leave,
            warping: beat < warp_end,
        });
    }
    for time in knots
        .iter_mut()
        .flat_map(|knot| [&mut knot.arrive, &mut knot.hit, &mut knot.leave])
    {
        *time += shift;
    }
    Ok(knots)
}
