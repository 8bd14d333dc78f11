//! The page's services: it runs jobs and reads music between frames, and sends the booth orders.

use std::cell::RefCell;
use std::rc::Rc;

use futures::future::FutureObj;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use wirework::Time;
use wirework::music::{Playhead, Status, Transport};
use wirework::task::{Replies, Tasks};
use wirework_synth::mixer::{Music, Tap};

use super::link::{Order, SentCue};
use crate::game::Services;
use crate::{Cue, Frame, MusicCue};

/// The booth has this much music in hand, so a stall that is shorter is not heard.
const LEAD: Time = Time::from_ticks(2 * Time::TICKS_PER_SECOND);

pub struct Relay {
    /// Until the booth runs, there are no orders: they would all be played at once.
    pub orders: Option<Vec<Order>>,
    /// It is timed by the game's clock.
    pub reading: Option<Playhead>,
    jobs: Jobs,
    tasks: Tasks<Jobs>,
    playing: Option<Playing>,
    serial: u64,
}

struct Playing {
    music: Music,
    transport: Transport,
    gain: f32,
    /// Until the music has run out.
    tap: Option<Tap>,
    sent_up_to: Time,
}

#[derive(Clone, Default)]
struct Jobs(Rc<RefCell<FuturesUnordered<FutureObj<'static, ()>>>>);

impl futures::task::Spawn for Jobs {
    fn spawn_obj(&self, job: FutureObj<'static, ()>) -> Result<(), futures::task::SpawnError> {
        self.0.borrow().spawn_obj(job)
    }
}

impl Relay {
    pub fn new() -> Self {
        let jobs = Jobs::default();
        Self {
            orders: None,
            reading: None,
            tasks: Tasks::new(jobs.clone()),
            jobs,
            playing: None,
            serial: 0,
        }
    }

    /// Reads a piece of music if any is needed, or else takes each job to its next `await`. Gives
    /// false if there was nothing to do.
    pub fn work(&mut self) -> bool {
        self.read_music().is_some() || self.run_jobs()
    }

    /// Gives false if there were none.
    pub fn run_jobs(&mut self) -> bool {
        !matches!(self.jobs.0.borrow_mut().next().now_or_never(), Some(None))
    }

    fn read_music(&mut self) -> Option<()> {
        let reached = self.playhead()?.music.end;
        let (playing, orders) = (self.playing.as_mut()?, self.orders.as_mut()?);
        let tap = playing
            .tap
            .as_mut()
            .filter(|_| playing.sent_up_to < reached.max(Time::ZERO) + LEAD)?;
        let mut frames = Vec::new();
        let status = tap.read(&mut frames);
        playing.tap.take_if(|_| status != Status::Playing);
        playing.sent_up_to += Time::from_secs(frames.len() as f64 / f64::from(playing.music.hz()));
        orders.push(Order::Frames(
            frames
                .iter()
                .map(|frame| [frame.left, frame.right])
                .collect(),
            status,
        ));
        Some(())
    }

    fn play_music(&mut self, wanted: Option<&MusicCue>) {
        let Some(orders) = &mut self.orders else {
            return;
        };
        let Some(MusicCue {
            music,
            transport,
            gain,
        }) = wanted.cloned()
        else {
            return orders.extend(self.playing.take().map(|_| Order::Music(None)));
        };
        let (hz, take) = (music.hz(), |transport: Transport| {
            (transport.take, transport.from)
        });
        match self
            .playing
            .as_mut()
            .filter(|old| old.music == music && take(old.transport) == take(transport))
        {
            Some(old) if (old.transport, old.gain) == (transport, gain) => return,
            Some(old) => (old.transport, old.gain) = (transport, gain),
            None => {
                self.serial += 1;
                let (tap, sent_up_to) = (
                    Some(Tap::new(&music, transport.from)),
                    transport.from.max(Time::ZERO),
                );
                self.playing = Some(Playing {
                    music,
                    transport,
                    gain,
                    tap,
                    sent_up_to,
                });
            }
        }
        orders.push(Order::Music(Some((
            hz,
            transport.with_take(self.serial),
            gain,
        ))));
    }
}

impl Services for Relay {
    fn playhead(&mut self) -> Option<Playhead> {
        let Playing {
            music, transport, ..
        } = self.playing.as_ref()?;
        let playhead = match self.reading.clone() {
            Some(reading) if reading.take == self.serial => reading.with_take(transport.take),
            old => Playhead::waiting(transport, Time::ZERO)
                .with_audible(old.is_none_or(|old| old.audible)),
        };
        Some(playhead.with_damage(music.damage()))
    }

    fn replies(&mut self) -> Replies {
        self.tasks.finished()
    }

    fn perform(&mut self, step: u64, time: Time, frame: &Frame) {
        self.tasks.want(frame.requests());
        self.play_music(frame.music());
        let sent = |&Cue {
                        sound,
                        id,
                        held,
                        levels,
                    }: &Cue| SentCue {
            sound: sound.into(),
            id,
            held,
            levels: (levels.gain, levels.pan, levels.knobs),
        };
        if let Some(orders) = &mut self.orders {
            orders.push(Order::Cues {
                step,
                time,
                cues: frame.cues().iter().map(sent).collect(),
            });
        }
    }

    #[cfg(feature = "inspect")]
    fn hold(&mut self) {
        if let Some(Playing {
            music,
            transport,
            gain,
            ..
        }) = &self.playing
        {
            self.play_music(Some(&MusicCue {
                music: music.clone(),
                transport: transport.with_paused(true),
                gain: *gain,
            }));
        }
    }
}
