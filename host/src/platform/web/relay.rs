//! The page's services: it runs jobs and reads music between frames, and sends the renderer orders.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures::StreamExt;
use futures::future::FutureObj;
use futures::stream::FuturesUnordered;
use wirework::Time;
use wirework::music::{Playhead, Status};
use wirework::task::{Replies, Tasks};
use wirework_synth::mixer::{MusicChange, NowPlaying, Tap};

use super::link::{SentCue, SoundCommand};
use crate::game::Services;
use crate::{Cue, Frame, MusicCue};

/// The renderer has this much music in hand, so a stall that is shorter is not heard.
const LEAD: Time = Time::from_ticks(2 * Time::TICKS_PER_SECOND);

pub struct Relay {
    /// Until the renderer runs, there are no orders: they would all be played at once.
    pub orders: Option<Vec<SoundCommand>>,
    /// It is timed by the game's clock.
    pub reading: Option<Playhead>,
    jobs: Jobs,
    tasks: Tasks<Jobs>,
    playing: NowPlaying,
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

/// Notes that a job has more to do at once.
#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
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
            playing: NowPlaying::default(),
            tap: None,
            sent_up_to: Time::ZERO,
        }
    }

    /// Reads a piece of music if any is needed, or else takes each job to its next `await`. Gives
    /// false if there was nothing to do.
    pub fn work(&mut self) -> bool {
        self.read_music().is_some() || self.run_jobs()
    }

    /// Gives false if there were none, or all are waiting, as for the network.
    pub fn run_jobs(&mut self) -> bool {
        let woken = Arc::new(Woken::default());
        let (waker, mut jobs) = (Waker::from(woken.clone()), self.jobs.0.borrow_mut());
        match jobs.poll_next_unpin(&mut Context::from_waker(&waker)) {
            Poll::Ready(finished) => finished.is_some(),
            Poll::Pending => woken.0.load(Ordering::Relaxed),
        }
    }

    /// A job that waits on the browser cannot be hurried, so it gets only so many turns.
    pub fn finish_saves(&mut self) {
        (0..4096).all(|_| self.tasks.must_go_on() && self.run_jobs());
    }

    fn read_music(&mut self) -> Option<()> {
        let reached = self.playhead()?.music.end;
        let ((music, ..), orders) = (self.playing.get()?, self.orders.as_mut()?);
        let is_short = self.sent_up_to < reached.max(Time::ZERO) + LEAD;
        let mut frames = Vec::new();
        let status = self.tap.as_mut().filter(|_| is_short)?.read(&mut frames);
        self.tap.take_if(|_| status != Status::Playing);
        self.sent_up_to += Time::from_secs(frames.len() as f64 / f64::from(music.hz()));
        orders.push(SoundCommand::Frames(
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
            self.tap = None;
            return orders.extend(self.playing.stop().then_some(SoundCommand::Music(None)));
        };
        let Some(change) = self.playing.play(&music, transport, gain) else {
            return;
        };
        if change == MusicChange::Start {
            self.tap = Some(Tap::new(&music, transport.from));
            self.sent_up_to = transport.from.max(Time::ZERO);
        }
        let transport = transport.with_take(self.playing.serial());
        orders.push(SoundCommand::Music(Some((music.hz(), transport, gain))));
    }
}

impl Services for Relay {
    fn playhead(&mut self) -> Option<Playhead> {
        let now = self
            .reading
            .as_ref()
            .map_or(Time::ZERO, |reading| reading.now);
        self.playing.playhead(self.reading.clone(), now)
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
            orders.push(SoundCommand::Cues {
                step,
                time,
                cues: frame.cues().iter().map(sent).collect(),
            });
        }
    }

    #[cfg(feature = "inspect")]
    fn hold(&mut self) {
        if let Some((music, transport, gain)) = self.playing.get().cloned() {
            self.play_music(Some(&MusicCue {
                music,
                transport: transport.with_paused(true),
                gain,
            }));
        }
    }
}
