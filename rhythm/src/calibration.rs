use smallvec::SmallVec;
use wirework::prelude::*;

use crate::units::millis;
use crate::{Beat, Bpm, Moment, Tempo};

/// How many of the latest taps count.
const REMEMBERED: usize = 32;
/// Taps this near the middle one are never strays.
const NEAR: Time = millis(25);
/// Those that are further from it than this always are.
const FAR: Time = millis(100);

/// What a player's taps have shown so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// How late each of the latest 32 taps was, oldest first.
    pub taps: SmallVec<[Time; REMEMBERED]>,
    /// How many of them were made in this step.
    pub new_taps: usize,
    /// How many of them agree. The rest are strays.
    pub agreeing: usize,
    /// Their mean, once there are [`ENOUGH`](Self::ENOUGH), unless the taps are [uneven](Self::is_uneven).
    pub offset: Option<Time>,
}

impl Calibration {
    /// How many taps must agree.
    pub const ENOUGH: usize = 8;

    /// Whether there have been enough taps, but over a third of them are strays.
    pub fn is_uneven(&self) -> bool {
        self.taps.len() >= Self::ENOUGH && 3 * self.agreeing < 2 * self.taps.len()
    }
}

/// Finds how late a player taps along a click that is on each beat from time zero. A tap is a
/// stray if it is over three times as far from the median as the median tap is, or over 100 ms.
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::prelude::*};
/// let taps = [0.53, 1.03, 1.2, 1.53, 2.03, 2.53, 3.03, 3.53, 4.03].map(Time::from_secs);
/// let presses: Vec<_> = taps.map(|time| Press { time, button: 0, down: true }).into();
/// let found = replayed(presses) >> calibration(Bpm::default()).map(|found| found.offset);
/// assert_eq!(found.trace(1.0, [Time::from_secs(5.0)]), [Some(Some(Time::from_secs(0.03)))]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn calibration(bpm: Bpm) -> Wire![Moment => Calibration] {
    let click = Tempo::steady(Time::ZERO, bpm);
    scan(Calibration::default(), move |mut found, moment: Moment| {
        found.new_taps = 0;
        for press in moment.presses.iter().filter(|press| press.down) {
            let nearest = Beat::new(click.beat_at(press.time).get().round());
            if found.taps.len() == REMEMBERED {
                found.taps.remove(0);
            }
            found.taps.push(press.time - click.time_at(nearest));
            found.new_taps = (found.new_taps + 1).min(REMEMBERED);

            let middle = median(found.taps.iter().copied());
            let distance = |tap: Time| (tap - middle).max(middle - tap);
            let limit = (median(found.taps.iter().copied().map(distance)) * 3).clamp(NEAR, FAR);
            let agreeing = || found.taps.iter().filter(|tap| distance(**tap) <= limit);
            let (count, sum) = (
                agreeing().count(),
                agreeing().map(|tap| tap.ticks()).sum::<i64>(),
            );
            found.agreeing = count;
            let is_settled = count >= Calibration::ENOUGH && !found.is_uneven();
            found.offset = is_settled.then(|| Time::from_ticks(sum / count as i64));
        }
        found
    })
}

fn median(times: impl Iterator<Item = Time>) -> Time {
    let mut times: SmallVec<[Time; REMEMBERED]> = times.collect();
    times.sort_unstable();
    times[times.len() / 2]
}
