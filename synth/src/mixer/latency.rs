//! A steady figure for the output latency.
//!
//! A sound server's own is an estimate, which wanders by milliseconds over seconds, while its
//! callbacks keep exact time. So a buffer is timed by its callback and the median of a minute.

use wirework::Time;

const KEPT: usize = 256;
/// Until there are so many, the device is believed.
const FEWEST: usize = 8;
const EVERY: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 4);
/// A difference as large as this is real, as when the sound moves to another output.
const REAL: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 25);

pub struct Latency {
    samples: [Time; KEPT],
    count: usize,
    due: Time,
    median: Time,
}

impl Latency {
    pub fn new() -> Self {
        Self {
            samples: [Time::ZERO; KEPT],
            count: 0,
            due: Time::ZERO,
            median: Time::ZERO,
        }
    }

    /// The latency to go by, given what the device says `now` of a buffer that is `len` long.
    pub fn steadied(&mut self, now: Time, reported: Time, len: Time) -> Time {
        // Where buffers vary in size, it is the wait for their ends that stays the same.
        let to_end = reported + len;
        if now >= self.due {
            self.samples[self.count % KEPT] = to_end;
            (self.count, self.due) = (self.count + 1, now + EVERY);
            let (mut samples, count) = (self.samples, self.count.min(KEPT));
            self.median = *samples[..count].select_nth_unstable(count / 2).1;
        }
        let is_usual =
            self.count >= FEWEST && (to_end - self.median).max(self.median - to_end) < REAL;
        if is_usual {
            self.median - len
        } else {
            reported
        }
    }
}

#[test]
fn wander_is_ignored_and_a_real_change_is_followed_at_once() {
    let (mut latency, ms) = (Latency::new(), |count: i64| {
        Time::from_rate(1000).unwrap() * count
    });
    for step in 0..10_000 {
        let (len, wander) = (8 + step % 5, [0, 0, 4, 0, -3][step as usize / 300 % 5]);
        let steadied = latency.steadied(ms(10 * step), ms(50 - len + wander), ms(len));
        assert_eq!(steadied, ms(50 - len));
    }
    assert_eq!(latency.steadied(ms(100_000), ms(200), ms(10)), ms(200));
}
