//! The line from the device's sound to the time at which it is heard.
//!
//! A callback is only ever late, so the line is the one under all recent readings that is nearest
//! to them: the edge of their lower hull that spans their middle.

use std::collections::VecDeque;

use smallvec::SmallVec;
use wirework::Time;

const READINGS: usize = 256;
/// The seconds of readings that it takes to judge the slope.
const SPAN: f64 = 0.25;
/// So many readings in a row, each so many seconds late, show that the latency has grown.
const SHIFTED: (usize, f64) = (8, 0.005);

/// In seconds.
#[derive(Clone, Copy, Default)]
struct Reading {
    sound: f64,
    heard_at: f64,
}

impl Reading {
    fn slope_to(self, later: Self) -> f64 {
        (later.heard_at - self.heard_at) / (later.sound - self.sound)
    }
}

pub struct Fit {
    points: VecDeque<Reading>,
    through: Reading,
    slope: f64,
    late_in_a_row: usize,
}

wirework::clone_in_place!([] Fit { points, through, slope, late_in_a_row });

impl Default for Fit {
    fn default() -> Self {
        Self {
            points: VecDeque::new(),
            through: Reading::default(),
            slope: 1.0,
            late_in_a_row: 0,
        }
    }
}

impl Fit {
    /// A reading that is further off the line than `tolerance` starts it afresh.
    pub fn add(&mut self, sound: Time, heard_at: Time, tolerance: Time) {
        let point = Reading {
            sound: sound.as_secs(),
            heard_at: heard_at.as_secs(),
        };
        let late = self.lateness(point);
        self.late_in_a_row = if late > SHIFTED.1 {
            self.late_in_a_row + 1
        } else {
            0
        };
        let kept = if late.abs() > tolerance.as_secs() {
            0
        } else if self.late_in_a_row == SHIFTED.0 {
            // The older readings would hold the line down for seconds yet.
            SHIFTED.0 - 1
        } else {
            READINGS - 1
        };
        self.points.drain(..self.points.len().saturating_sub(kept));
        self.points.push_back(point);

        if point.sound - self.points[0].sound >= SPAN {
            self.slope = self.hull_slope().clamp(0.95, 1.05);
        }
        let earliest = self
            .points
            .iter()
            .min_by(|a, b| self.lateness(**a).total_cmp(&self.lateness(**b)));
        self.through = *earliest.unwrap_or(&point);
    }

    /// The sound that is being heard at a time.
    pub fn sound_at(&self, now: Time) -> Time {
        Time::from_secs(self.through.sound + (now.as_secs() - self.through.heard_at) / self.slope)
    }

    /// The seconds of sound in each second of the readings' clock.
    pub fn pace(&self) -> f64 {
        1.0 / self.slope
    }

    fn lateness(&self, point: Reading) -> f64 {
        point.heard_at - self.through.heard_at - (point.sound - self.through.sound) * self.slope
    }

    fn hull_slope(&self) -> f64 {
        let mut hull = SmallVec::<[Reading; 32]>::new();
        for &point in &self.points {
            while matches!(hull[..], [.., a, b] if a.slope_to(point) <= a.slope_to(b)) {
                hull.pop();
            }
            hull.push(point);
        }
        let middle = (hull[0].sound + hull[hull.len() - 1].sound) / 2.0;
        let edge = hull.windows(2).find(|edge| edge[1].sound >= middle);
        edge.map(|edge| edge[0].slope_to(edge[1]))
            .filter(|slope| slope.is_finite())
            .unwrap_or(self.slope)
    }
}
