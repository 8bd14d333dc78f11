use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Engine;
use super::device::{self, Loan, Signs};
use crate::{SampleRate, Stereo};

/// A device whose callbacks stop for this long is gone. It seldom says so itself.
const PATIENCE: Duration = Duration::from_secs(1);
const LOOKS: u32 = 10;
/// How long to wait before trying for a device again.
const RETRY: Duration = Duration::from_secs(1);

/// Plays an [`Engine`] on the default sound device, at that device's rate and format, until
/// it is dropped.
///
/// It follows the default device when that changes. While there is no device the engine runs on unheard, so that sounds keep their places, and
/// sound comes back when a device does.
#[derive(Debug)]
pub struct Speaker {
    thread: Option<(Sender<()>, JoinHandle<()>)>,
    epoch: Instant,
}

impl Speaker {
    /// Starts playing, and returns at once. `buffer` is in frames: more is later, but safer on a
    /// busy machine, and `None` is the device's own choice. `warn` is called once each time the
    /// sound is lost, with the reason.
    pub fn new(engine: Engine, buffer: Option<u32>, warn: impl Fn(&str) + Send + 'static) -> Self {
        let (alive, dropped) = mpsc::channel();
        let epoch = Instant::now();
        let thread =
            thread::spawn(move || _ = supervise(engine, buffer, &Owner { dropped, epoch }, &warn));
        Self {
            thread: Some((alive, thread)),
            epoch,
        }
    }

    /// The zero of the clock by which it times the [playhead](super::Mixer::playhead).
    pub fn epoch(&self) -> Instant {
        self.epoch
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.thread.take() {
            drop(alive);
            thread.join().ok();
        }
    }
}

struct Owner {
    dropped: Receiver<()>,
    epoch: Instant,
}

impl Owner {
    /// Gives `None` as soon as the speaker is dropped.
    fn wait(&self, duration: Duration) -> Option<()> {
        (self.dropped.recv_timeout(duration) == Err(RecvTimeoutError::Timeout)).then_some(())
    }
}

fn supervise(
    mut engine: Engine,
    mut buffer: Option<u32>,
    owner: &Owner,
    warn: &dyn Fn(&str),
) -> Option<()> {
    let mut warned = false;
    loop {
        let ((home, returned), signs) = (mpsc::channel(), Arc::<Signs>::default());
        // Looks are counted, not time, which also passes while the whole process is stopped.
        let (mut last_heard, mut looks, mut has_played) = (Instant::now(), 0, false);
        let reason = match device::open(
            Loan {
                engine: Some(engine),
                home,
                epoch: owner.epoch,
            },
            buffer,
            signs.clone(),
        ) {
            Ok(_stream) => loop {
                owner.wait(PATIENCE / LOOKS)?;
                looks += 1;
                if signs.stale.load(Relaxed) {
                    break "the sound device changed".into();
                } else if signs.called.swap(false, Relaxed) {
                    (last_heard, looks, warned, has_played) = (Instant::now(), 0, false, true);
                } else if looks == LOOKS {
                    break "the sound device stopped".into();
                }
            },
            Err(error) if device::is_refusal(&*error) && buffer.take().is_some() => {
                format!("the sound device will use its own buffer size: {error}")
            }
            Err(error) => format!("cannot open the sound device: {error}"),
        };
        // The new default device is opened at once, unless this one never played.
        let has_moved = signs.stale.load(Relaxed) && has_played;
        if !has_moved && !std::mem::replace(&mut warned, true) {
            warn(&reason);
        }
        engine = returned.recv().ok()?;
        if !has_moved {
            run_unheard(&mut engine, last_heard, owner)?;
        }
    }
}

/// Makes and discards the sound from `since` until it is time to try again.
fn run_unheard(engine: &mut Engine, mut since: Instant, owner: &Owner) -> Option<()> {
    const TICK: Duration = Duration::from_millis(10);
    engine.set_rate(SampleRate::default());
    let mut frames = vec![Stereo::default(); SampleRate::default().hz() as usize / 100];
    let retry_at = Instant::now() + RETRY;
    while since < retry_at {
        since += TICK;
        owner.wait(since.saturating_duration_since(Instant::now()))?;
        engine.fill(&mut frames);
        // A little latency lets a song clock run on while this thread oversleeps.
        engine.publish((since + 3 * TICK - owner.epoch).into(), false);
    }
    Some(())
}
