//! The music's way between the two threads: orders go out, and playhead readings come back.

use rtrb::{Consumer, Producer, RingBuffer};
use wirework::Time;
use wirework::music::{Playhead, Transport};

use super::stream::Stream;
use super::{Feeder, Music, MusicChange, NowPlaying};
use crate::Stereo;

const CAPACITY: usize = 256;

#[derive(Debug)]
enum MusicCommand {
    Change(Option<Box<Stream>>),
    Pace(f64, f32),
}

/// The mixer's end.
#[derive(Debug)]
pub struct MusicSender {
    orders: Producer<MusicCommand>,
    /// Streams come back here to be freed.
    finished: Consumer<Box<Stream>>,
    /// In these, `take` is the stream's serial number.
    readings: Consumer<Playhead>,
    latest: Option<Playhead>,
    playing: NowPlaying,
}

/// The engine's end.
pub struct MusicPlayer {
    orders: Consumer<MusicCommand>,
    finished: Producer<Box<Stream>>,
    readings: Producer<Playhead>,
    stream: Option<Box<Stream>>,
    fading: Option<Box<Stream>>,
    /// Where the sound and the music stood when the present buffer began.
    began: (Time, Time),
}

pub fn music_link() -> (MusicSender, MusicPlayer) {
    let (orders, incoming) = RingBuffer::new(CAPACITY);
    // Room for every stream that can be out at once.
    let (outgoing, finished) = RingBuffer::new(2 * CAPACITY);
    let (published, readings) = RingBuffer::new(4 * CAPACITY);
    let sender = MusicSender {
        orders,
        finished,
        readings,
        latest: None,
        playing: NowPlaying::default(),
    };
    let player = MusicPlayer {
        orders: incoming,
        finished: outgoing,
        readings: published,
        stream: None,
        fading: None,
        began: Default::default(),
    };
    (sender, player)
}

impl MusicSender {
    pub fn play(&mut self, music: &Music, transport: Transport, gain: f32) -> Option<Feeder> {
        let gain = if gain.is_finite() { gain } else { 0.0 };
        // It is noted only once it is sent, so that a full queue means another try.
        let mut playing = self.playing.clone();
        let (order, feeder) = match playing.play(music, transport, gain)? {
            MusicChange::Pace => (MusicCommand::Pace(transport.speed(), gain), None),
            MusicChange::Start => {
                let (stream, feeder) = Stream::new(music, playing.serial(), transport, gain);
                (MusicCommand::Change(Some(stream)), Some(feeder))
            }
        };
        self.send(order)?;
        self.playing = playing;
        feeder
    }

    pub fn pause(&mut self) {
        if let Some((music, transport, gain)) = self.playing.get().cloned() {
            self.play(&music, transport.with_paused(true), gain);
        }
    }

    pub fn stop(&mut self) {
        if self.playing.get().is_some() && self.send(MusicCommand::Change(None)).is_some() {
            self.playing.stop();
        }
        self.collect();
    }

    pub fn playhead(&mut self, now: Time) -> Option<Playhead> {
        self.collect();
        self.playing.playhead(self.latest.clone(), now)
    }

    fn send(&mut self, order: MusicCommand) -> Option<()> {
        self.collect();
        self.orders.push(order).ok()
    }

    fn collect(&mut self) {
        while self.finished.pop().is_ok() {}
        while let Ok(reading) = self.readings.pop() {
            self.latest = Some(reading);
        }
    }
}

impl MusicPlayer {
    /// Takes its orders. `now` is how much sound has been made.
    pub fn obey(&mut self, now: Time) {
        while let Ok(order) = self.orders.pop() {
            match order {
                MusicCommand::Pace(speed, gain) => self
                    .stream
                    .iter_mut()
                    .for_each(|stream| stream.pace(speed, gain)),
                MusicCommand::Change(next) => {
                    self.began = (now, next.as_ref().map_or(Time::ZERO, |next| next.position));
                    if let Some(mut old) = std::mem::replace(&mut self.stream, next) {
                        old.pace(0.0, 0.0);
                        let older = self.fading.replace(old);
                        self.give_back(older);
                    }
                }
            }
        }
    }

    pub fn add_to(&mut self, dt: Time, out: &mut [Stereo]) {
        for stream in self.stream.iter_mut().chain(&mut self.fading) {
            stream.add_to(dt, out);
        }
        let faded = self.fading.take_if(|stream| stream.is_still());
        self.give_back(faded);
    }

    /// Reports the sound up to `now`, which will all have been heard at `heard_by`.
    pub fn publish(&mut self, now: Time, heard_by: Time, audible: bool) {
        if let Some(stream) = &self.stream {
            let (sound, music) = std::mem::replace(&mut self.began, (now, stream.position));
            let heard_at = heard_by - (now - sound);
            let reading =
                Playhead::new(stream.serial, heard_at, sound..now, music..stream.position)
                    .with_status(stream.status())
                    .with_audible(audible);
            self.readings.push(reading).ok();
        }
    }

    fn give_back(&mut self, stream: Option<Box<Stream>>) {
        if let Some(stream) = stream {
            self.finished.push(stream).ok();
        }
    }
}
