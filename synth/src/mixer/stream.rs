//! The audio thread's half of streamed music: it takes the feeder's frames at any speed.

use std::f64::consts::PI;
use std::sync::{Arc, LazyLock, OnceLock};

use rtrb::{Consumer, RingBuffer};
use wirework::Time;
use wirework::music::{Status, Transport};

use super::glide::Glide;
use super::{Feeder, Music, Tap};
use crate::Stereo;

/// The zero crossings on each side of the resampling kernel, and table entries between two.
const CROSSINGS: usize = 16;
const FINENESS: usize = 512;
/// The kernel widens to keep out aliases, up to so many of the music's frames for each one played.
const WIDEST: usize = 4;
const REACH: i64 = (CROSSINGS * WIDEST) as i64;
const WINDOW: usize = 4 * REACH as usize;

/// Half of a Blackman-windowed sinc.
static KERNEL: LazyLock<Box<[f32]>> = LazyLock::new(|| {
    let entry = |index| {
        let x = PI * index as f64 / FINENESS as f64;
        let turn = x / CROSSINGS as f64;
        let window = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        if index == 0 {
            1.0
        } else {
            (libm::sin(x) / x * window) as f32
        }
    };
    (0..=CROSSINGS * FINENESS).map(entry).collect()
});

fn frame_ticks(music: &Music) -> f64 {
    Time::TICKS_PER_SECOND as f64 / f64::from(music.hz())
}

/// The earliest frame that the kernel reaches, when playing from a place.
pub fn first_frame(music: &Music, from: Time) -> i64 {
    (from.ticks() as f64 / frame_ticks(music)) as i64 - REACH
}

#[derive(Debug)]
pub struct Stream {
    /// Tells its readings from an earlier stream's.
    pub serial: u64,
    pub position: Time,
    queue: Consumer<Stereo>,
    end: Arc<OnceLock<Status>>,
    kernel: &'static [f32],
    frame_ticks: f64,
    /// The latest frames, each at its number modulo the length; and the next one's number.
    window: [Stereo; WINDOW],
    next: i64,
    /// The number of the first frame past the music's end, once that is known.
    silent_from: Option<i64>,
    /// The last speed above zero, at which it fades into a pause.
    speed: f64,
    paused: bool,
    gain: Glide<1>,
}

impl Stream {
    pub fn new(music: &Music, serial: u64, transport: Transport, gain: f32) -> (Box<Self>, Feeder) {
        let (frame_ticks, next) = (frame_ticks(music), first_frame(music, transport.from));
        let ((producer, queue), end) = (
            RingBuffer::new(music.hz() as usize),
            Arc::<OnceLock<_>>::default(),
        );
        let tap = (!music.is_relayed()).then(|| Tap::new(music, transport.from));
        let feeder = Feeder::new(tap, producer, end.clone());
        // Starting in the middle of the sound would click.
        let fades_in = transport.from > Time::ZERO || transport.speed() == 0.0;
        let mut stream = Box::new(Self {
            serial,
            position: transport.from,
            queue,
            end,
            kernel: &KERNEL,
            frame_ticks,
            window: [Stereo::default(); WINDOW],
            next,
            silent_from: None,
            speed: 1.0,
            paused: false,
            gain: Glide::new([if fades_in { 0.0 } else { gain }]),
        });
        stream.pace(transport.speed(), gain);
        (stream, feeder)
    }

    pub fn pace(&mut self, speed: f64, gain: f32) {
        self.paused = speed == 0.0;
        if !self.paused {
            self.speed = speed;
        }
        self.gain.aim([if self.paused { 0.0 } else { gain }]);
    }

    /// Whether it is paused, and has faded out.
    pub fn is_still(&self) -> bool {
        self.paused && self.gain.is_there()
    }

    pub fn status(&self) -> Status {
        let past = self
            .silent_from
            .is_some_and(|end| self.place() >= end as f64);
        self.end.get().copied().filter(|_| past).unwrap_or_default()
    }

    /// Adds its sound to `out`. Where the feeder is late it adds none, and keeps its place.
    pub fn add_to(&mut self, dt: Time, out: &mut [Stereo]) {
        let stride = dt.scaled(self.speed);
        let width = (stride.ticks() as f64 / self.frame_ticks).clamp(1.0, WIDEST as f64);
        for out in out {
            if self.is_still() {
                return;
            }
            let place = self.place();
            if self.fetch_up_to(place as i64 + REACH).is_none() {
                // A fade-out goes on, so that a starved stream can still be stopped.
                self.gain.advance(if self.paused { dt } else { Time::ZERO });
                continue;
            }
            let [gain] = self.gain.advance(dt);
            *out = *out
                + self.at(place, width)
                    * Stereo {
                        left: gain,
                        right: gain,
                    };
            self.position += stride;
        }
    }

    fn place(&self) -> f64 {
        self.position.ticks() as f64 / self.frame_ticks
    }

    fn fetch_up_to(&mut self, last: i64) -> Option<()> {
        while self.next <= last {
            // Read first: a frame could arrive between finding the queue empty and seeing the end.
            let ended = self.end.get().is_some();
            let frame = match self.next < 0 {
                true => Stereo::default(),
                false => self.queue.pop().ok().or_else(|| {
                    ended.then(|| {
                        self.silent_from.get_or_insert(self.next);
                        Stereo::default()
                    })
                })?,
            };
            self.window[self.next as usize % WINDOW] = frame;
            self.next += 1;
        }
        Some(())
    }

    fn at(&self, place: f64, width: f64) -> Stereo {
        let frame = |number: i64| self.window[number as usize % WINDOW];
        if width == 1.0 && place.fract() == 0.0 {
            return frame(place as i64);
        }
        let (reach, scale) = (CROSSINGS as f64 * width, FINENESS as f64 / width);
        let (mut left, mut right) = (0.0, 0.0);
        for number in (place - reach).ceil() as i64..=(place + reach).floor() as i64 {
            let entry = (number as f64 - place).abs() * scale;
            if let Some(&[below, above, ..]) = self.kernel.get(entry as usize..) {
                let weight = below + (above - below) * (entry - entry as usize as f64) as f32;
                left += frame(number).left * weight;
                right += frame(number).right * weight;
            }
        }
        Stereo {
            left: left / width as f32,
            right: right / width as f32,
        }
    }
}
