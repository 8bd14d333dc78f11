//! The thread that steps the game, draws it, and gives out its cues and jobs.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use futures::executor::ThreadPool;
use wirework::input::{Input, Raw};
use wirework::task::Tasks;
use wirework::{Node, Time};
use wirework_synth::SampleRate;
use wirework_synth::mixer::{Mixer, Sound, Speaker};

use super::events::{Link, Message};
use super::{Button, WindowError, reload, warn};
use crate::conductor::VOICES;
use crate::{Conductor, Cue, Frame, STEP, Session, Sounds};

/// How long a closing game waits for its jobs, such as a save.
const LAST_JOBS: Duration = Duration::from_secs(2);

pub fn play<N, A>(
    mut session: Session<N, Button, A>,
    sounds: Sounds,
    buffer: Option<u32>,
    link: Link,
) -> Result<(), WindowError>
where
    N: Node<In = Input<A>, Out = Frame> + Clone,
    A: Copy + PartialEq,
{
    let Link {
        mut screen,
        messages,
    } = link;
    let mut band = Band::new(sounds, buffer);
    let mut tasks = Tasks::new(
        ThreadPool::builder()
            .pool_size(4)
            .create()
            .expect("threads can be started"),
    );
    let (mut hidden, mut period) = (false, frame_period(None));
    let start = Instant::now();
    'game: loop {
        // Read before the messages, so that every event up to now is among them.
        let began = Instant::now();
        loop {
            match messages.try_recv() {
                Ok(Message::Input(at, event)) => {
                    let event = if let Raw::Moved(to) = event {
                        Raw::Moved(screen.locate(to))
                    } else {
                        event
                    };
                    session.push(at.saturating_duration_since(start).into(), event);
                }
                Ok(Message::Resized(size)) => screen.resize(size),
                Ok(Message::Hidden(now_hidden)) => hidden = now_hidden,
                Ok(Message::Refresh(rate)) => period = frame_period(rate),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => break 'game,
            }
        }
        let now = (began - start).into();
        while session.is_due(now) {
            let Some(frame) = session.step(tasks.finished()) else {
                break 'game;
            };
            tasks.want(frame.requests());
            band.play(session.steps(), frame.cues());
        }
        if !hidden && let Some(frame) = session.preview(now) {
            screen.show(&frame)?;
        }
        // A hidden window, or a virtual display, has no vsync to set the pace.
        thread::sleep(period.saturating_sub(began.elapsed()));
    }

    let closed = Instant::now();
    while !tasks.is_idle() && closed.elapsed() < LAST_JOBS {
        tasks.finished();
        thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}

/// A little under the monitor's own, so that vsync leads where there is any.
fn frame_period(millihertz: Option<u32>) -> Duration {
    Duration::from_secs(950) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}

/// Live sound. Steps come in bunches, so each is played a little ahead, at its own exact time.
struct Band {
    conductor: Conductor,
    changes: Receiver<(&'static str, Sound)>,
    mixer: Mixer,
    /// The mixer's time less the game's.
    offset: Time,
    /// The mixer's clock moves a buffer at a time, so the game can be this far ahead of it.
    most_ahead: Time,
    /// Orders never go back in time, or a stop could come before its start.
    latest: Time,
    _speaker: Option<Speaker>,
}

impl Band {
    const SPARE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 200);
    const MOST_AHEAD: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 8);

    fn new(sounds: Sounds, buffer: Option<u32>) -> Self {
        let (mixer, engine) = Mixer::new(SampleRate::default(), VOICES);
        let warning = |reason: &str| warn(format_args!("playing without sound for now: {reason}"));
        let speaker = (!sounds.is_empty()).then(|| Speaker::new(engine, buffer, warning));
        Self {
            changes: reload::changes(&sounds),
            conductor: Conductor::new(sounds),
            mixer,
            offset: Time::ZERO,
            most_ahead: Self::MOST_AHEAD
                + Time::from_secs(f64::from(buffer.unwrap_or(0)) / 44_100.0),
            latest: Time::ZERO,
            _speaker: speaker,
        }
    }

    fn play(&mut self, step: u64, cues: &[Cue]) {
        for (name, sound) in self.changes.try_iter() {
            self.conductor.replace(&mut self.mixer, name, sound);
        }
        let (game_time, heard) = (STEP * step as i64, self.mixer.now());
        // The lead shrinks by a millisecond a second, so it stays the least that keeps cues on time.
        self.offset -= STEP.scaled(0.001);
        if !(heard..heard + self.most_ahead).contains(&(game_time + self.offset)) {
            self.offset = heard + Self::SPARE - game_time;
        }
        self.latest = self.latest.max(game_time + self.offset);
        self.conductor
            .conduct(&mut self.mixer, step, self.latest, cues);
    }
}
