//! The timing keys, which a song, a chart and a group all have. Each inherits what it leaves out.

use std::sync::Arc;

use toml::Spanned;
use wirework::Time;

use super::names::read_ease;
use super::{ScrollRow, TempoRow};
use crate::ramps::PIECES;
use crate::song::{Budget, Fault};
use crate::{Beat, Bpm, Group, Place, ScrollChange, ScrollTrack, Tempo, TempoChange};

#[derive(Clone, Copy)]
pub struct Timing<'f> {
    pub bpm: &'f Option<Spanned<f64>>,
    pub offset: &'f Option<Spanned<f64>>,
    pub beats_per_measure: &'f Option<Spanned<u32>>,
    pub tempo: &'f Option<Vec<Spanned<TempoRow>>>,
    pub scroll: &'f Option<Vec<Spanned<ScrollRow>>>,
}

macro_rules! timing_of {
    ($table:expr) => {
        Timing {
            bpm: &$table.bpm,
            offset: &$table.offset,
            beats_per_measure: &$table.beats_per_measure,
            tempo: &$table.tempo,
            scroll: &$table.scroll,
        }
    };
}
pub(super) use timing_of;

/// Reads a value, and puts any fault on its line.
pub fn on_its_line<T, U>(
    text: &str,
    value: &Spanned<T>,
    read: impl FnOnce(&T) -> Result<U, Fault>,
) -> Result<U, Fault> {
    read(value.get_ref()).map_err(|fault| fault.at(text, value.span().start))
}

pub fn finite(key: &str, value: f64) -> Result<f64, Fault> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Fault::new(format!(
            "`{key}` must be a finite number, not {value}"
        )))
    }
}

pub fn length(key: &str, value: f64) -> Result<f64, Fault> {
    if finite(key, value)? >= 0.0 {
        Ok(value)
    } else {
        Err(Fault::new(format!(
            "`{key}` cannot be negative, and is {value}"
        )))
    }
}

pub fn seconds(text: &str, key: &str, value: &Option<Spanned<f64>>) -> Result<Option<Time>, Fault> {
    value
        .as_ref()
        .map(|value| {
            on_its_line(text, value, |value| {
                finite(key, *value).map(Time::from_secs)
            })
        })
        .transpose()
}

pub fn place(beat: Option<f64>, time: Option<f64>) -> Result<Place, Fault> {
    match (beat, time) {
        (Some(beat), None) => Ok(Beat::new(finite("beat", beat)?).into()),
        (None, Some(time)) => Ok(Time::from_secs(finite("time", time)?).into()),
        _ => Err(Fault::new("give either `beat` or `time`")),
    }
}

fn bpm(value: f64, place: &str) -> Result<Bpm, Fault> {
    Bpm::new(value).ok_or_else(|| {
        Fault::new(format!(
            "the tempo (`bpm`){place} must be a finite number above zero, not {value}"
        ))
    })
}

fn weight(eased: bool) -> usize {
    if eased { PIECES as usize } else { 1 }
}

impl<'f> Timing<'f> {
    /// Inherits the parent's scroll as rows, so that one on a beat stays on it at another tempo.
    pub fn under(self, parent: Self) -> Self {
        Self {
            scroll: if self.scroll.is_some() {
                self.scroll
            } else {
                parent.scroll
            },
            ..self
        }
    }

    pub fn group(&self, parent: &Group, text: &str, budget: &mut Budget) -> Result<Group, Fault> {
        let mut group = Group {
            tempo: parent.tempo.clone(),
            scroll: parent.scroll.clone(),
            ..Group::default()
        };
        if self.bpm.is_some()
            || self.offset.is_some()
            || self.beats_per_measure.is_some()
            || self.tempo.is_some()
        {
            group.tempo = Arc::new(self.tempo(&parent.tempo, text, budget)?);
        }
        if let Some(rows) = self.scroll {
            let changes = rows
                .iter()
                .map(|row| on_its_line(text, row, |row| row.change(&group.tempo)));
            let changes = changes.collect::<Result<Vec<_>, _>>()?;
            budget.changes(
                changes
                    .iter()
                    .map(|change| weight(change.over > Time::ZERO))
                    .sum(),
            )?;
            group.scroll = Arc::new(ScrollTrack::new(changes));
        }
        Ok(group)
    }

    fn tempo(&self, parent: &Tempo, text: &str, budget: &mut Budget) -> Result<Tempo, Fault> {
        let initial = self.bpm.as_ref().map_or(Ok(parent.initial), |value| {
            on_its_line(text, value, |value| bpm(*value, ""))
        })?;
        let at_least_one = |&count: &u32| {
            if count > 0 {
                Ok(count)
            } else {
                Err(Fault::new("`beats_per_measure` must be 1 or more"))
            }
        };
        let meter = self
            .beats_per_measure
            .as_ref()
            .map_or(Ok(parent.beats_per_measure()), |count| {
                on_its_line(text, count, at_least_one)
            })?;
        let mut changes = if self.tempo.is_some() {
            Vec::new()
        } else {
            parent.changes.clone()
        };
        for row in self.tempo.iter().flatten() {
            on_its_line(text, row, |row| row.add_to(&mut changes))?;
        }
        budget.changes(
            changes
                .iter()
                .map(|(_, change)| weight(matches!(change, TempoChange::Eased(..))))
                .sum(),
        )?;
        let offset = seconds(text, "offset", self.offset)?.unwrap_or(parent.offset);
        Ok(Tempo::new(offset, initial, changes)
            .map_err(Fault::new)?
            .with_beats_per_measure(meter))
    }
}

impl TempoRow {
    fn add_to(&self, changes: &mut Vec<(Beat, TempoChange)>) -> Result<(), Fault> {
        let (beat, before) = (Beat::new(finite("beat", self.beat)?), changes.len());
        let to = self
            .bpm
            .map(|value| bpm(value, &format!(" at {}", Place::Beat(beat))))
            .transpose()?;
        changes.extend(match (to, self.over, &self.ease) {
            (to, None, None) => to.map(|to| (beat, TempoChange::To(to))),
            (Some(to), Some(over), ease) => Some((
                beat,
                TempoChange::Eased(
                    to,
                    Beat::new(length("over", over)?),
                    read_ease(ease.as_deref())?,
                ),
            )),
            _ => {
                return Err(Fault::new(
                    "an eased change needs `bpm`, and `over` for its length in beats",
                ));
            }
        });
        let given = |key, value: Option<f64>| value.map(|value| length(key, value)).transpose();
        let others = [
            given("stop", self.stop)?.map(|secs| TempoChange::Stop(Time::from_secs(secs))),
            given("delay", self.delay)?.map(|secs| TempoChange::Delay(Time::from_secs(secs))),
            given("warp", self.warp)?.map(|beats| TempoChange::Warp(Beat::new(beats))),
        ];
        changes.extend(others.into_iter().flatten().map(|change| (beat, change)));
        if changes.len() == before {
            Err(Fault::new(
                "a tempo change needs `bpm`, `stop`, `delay` or `warp`",
            ))
        } else {
            Ok(())
        }
    }
}

impl ScrollRow {
    fn change(&self, tempo: &Tempo) -> Result<ScrollChange, Fault> {
        if self.ease.is_some() && self.over.is_none() {
            return Err(Fault::new("an eased change needs `over` for its length"));
        }
        let (start, over) = (
            place(self.beat, self.time)?,
            length("over", self.over.unwrap_or(0.0))?,
        );
        let at = tempo.time_at(start);
        let over = match start {
            Place::Beat(beat) => tempo.time_at(beat + Beat::new(over)) - at,
            Place::Time(_) => Time::from_secs(over),
        };
        Ok(ScrollChange {
            at,
            speed: finite("speed", self.speed)?,
            over,
            ease: read_ease(self.ease.as_deref())?,
        })
    }
}
