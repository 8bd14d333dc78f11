use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, mem};

use rtrb::{Consumer, Producer};
use wirework::{MAX_BLOCK, Time};

use super::master::Master;
use super::music_link::MusicPlayer;
use super::voice::Voice;
use super::{CAPACITY, Gauges, VoiceCommand};
use crate::{SampleRate, Stereo};

/// Makes a [`Mixer`](super::Mixer)'s samples. They do not depend on how many are asked for at a
/// time, so a live run and an offline one agree.
pub struct Engine {
    incoming: Consumer<(Time, VoiceCommand)>,
    outgoing: Producer<Voice>,
    gauges: Arc<Gauges>,
    /// In order of time. Neither this nor `voices` ever grows past its first capacity.
    waiting: VecDeque<(Time, VoiceCommand)>,
    /// Up to `limit` that are sounding, and as many again that are fading out.
    voices: Vec<Voice>,
    limit: usize,
    music_player: MusicPlayer,
    /// What `now` was at the last reading.
    published: Time,
    master: Master,
    dt: Time,
    now: Time,
}

impl Engine {
    pub(super) fn new(
        rate: SampleRate,
        limit: usize,
        incoming: Consumer<(Time, VoiceCommand)>,
        outgoing: Producer<Voice>,
        gauges: Arc<Gauges>,
        music_player: MusicPlayer,
    ) -> Self {
        let (waiting, voices) = (
            VecDeque::with_capacity(CAPACITY),
            Vec::with_capacity(2 * limit),
        );
        let (master, dt, now) = (Master::default(), Time::ZERO, Time::ZERO);
        let mut engine = Self {
            incoming,
            outgoing,
            gauges,
            waiting,
            voices,
            limit,
            music_player,
            published: now,
            master,
            dt,
            now,
        };
        engine.set_rate(rate);
        engine
    }

    /// Changes the sample rate. Sounds keep their pitch and their place.
    pub fn set_rate(&mut self, rate: SampleRate) {
        self.dt = rate.step();
        self.gauges.step.store(self.dt.ticks(), Relaxed);
    }

    /// Replaces `frames` with the next of the sound, which stays within ±1.
    pub fn fill(&mut self, mut frames: &mut [Stereo]) {
        while self.waiting.len() < CAPACITY
            && let Ok((at, order)) = self.incoming.pop()
        {
            let place = self.waiting.partition_point(|(earlier, _)| *earlier <= at);
            self.waiting.insert(place, (at, order));
        }
        self.music_player.obey(self.now);
        while !frames.is_empty() {
            let len = self
                .obey_due_orders()
                .min(MAX_BLOCK as u64)
                .min(frames.len() as u64);
            let part;
            (part, frames) = mem::take(&mut frames).split_at_mut(len as usize);
            part.fill(Stereo::default());
            for voice in &mut self.voices {
                voice.add_to(self.dt, part);
            }
            for voice in self.voices.extract_if(.., |voice| voice.ended) {
                give_back(&mut self.outgoing, voice);
            }
            self.music_player.add_to(self.dt, part);
            self.master.process(self.dt, part);
            self.now += self.dt * len as i64;
        }
        self.gauges.now.store(self.now.ticks(), Relaxed);
    }

    /// Says when the frames that were made since the last call begin to be heard, on any steady
    /// clock, and whether there is a device to hear them on. That becomes the mixer's
    /// [`playhead`](super::Mixer::playhead).
    pub fn publish(&mut self, heard_at: Time, audible: bool) {
        let len = self.now - mem::replace(&mut self.published, self.now);
        self.music_player.publish(self.now, heard_at + len, audible);
    }

    /// Gives the number of frames until the next order.
    fn obey_due_orders(&mut self) -> u64 {
        while let Some((at, order)) = self.waiting.pop_front() {
            if at > self.now {
                self.waiting.push_front((at, order));
                return (at - self.now).steps_of(self.dt);
            }
            self.obey(order);
        }
        u64::MAX
    }

    fn obey(&mut self, order: VoiceCommand) {
        match order {
            VoiceCommand::Play(voice) => self.start(voice),
            VoiceCommand::Set(id, levels) => {
                if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
                    voice.touched = self.now;
                    voice.set(levels);
                }
            }
            VoiceCommand::Stop(id) => {
                self.voices
                    .iter_mut()
                    .filter(|voice| voice.id == id)
                    .for_each(Voice::stop);
                let unstarted = |(_, order): &(_, VoiceCommand)| matches!(order, VoiceCommand::Play(voice) if voice.id == id);
                let place = self.waiting.iter().position(unstarted);
                if let Some((_, VoiceCommand::Play(voice))) =
                    place.and_then(|place| self.waiting.remove(place))
                {
                    give_back(&mut self.outgoing, voice);
                }
            }
        }
    }

    fn start(&mut self, mut voice: Voice) {
        if self.voices.len() == 2 * self.limit {
            self.gauges.dropped.fetch_add(1, Relaxed);
            return give_back(&mut self.outgoing, voice);
        }
        let sounding = self.voices.iter().filter(|voice| !voice.stopping).count();
        let stalest = self
            .voices
            .iter_mut()
            .filter(|voice| !voice.stopping)
            .min_by_key(|voice| voice.touched);
        if let Some(stalest) = stalest.filter(|_| sounding >= self.limit) {
            stalest.stop();
            self.gauges.stolen.fetch_add(1, Relaxed);
        }
        voice.touched = self.now;
        self.voices.push(voice);
    }
}

/// There is always room, since the mixer lends no more voices than the queue holds.
fn give_back(outgoing: &mut Producer<Voice>, voice: Voice) {
    outgoing.push(voice).ok();
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Engine({} voices at {:?})", self.voices.len(), self.now)
    }
}
