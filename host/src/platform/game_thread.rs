//! The thread that steps the game, draws it, and gives out its cues and jobs.

use std::sync::mpsc::TryRecvError;
use std::thread;
use std::time::{Duration, Instant};

use futures::executor::ThreadPool;
use wirework::Node;
use wirework::input::{Input, Raw};
use wirework::task::Tasks;

use super::band::Band;
use super::events::{Link, Message};
use super::{Button, WindowError};
use crate::{Frame, Session, Sounds};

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
                #[cfg(feature = "inspect")]
                Ok(Message::Input(_, Raw::Down(button)))
                    if debugging(button).is_some_and(|order| session.debug(order)) => {}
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
            session.follow(band.playhead(start));
            let Some(frame) = session.step(tasks.finished()) else {
                break 'game;
            };
            tasks.want(frame.requests());
            band.play(session.steps(), &frame);
        }
        session.follow(band.playhead(start));
        #[cfg(feature = "inspect")]
        if session.is_paused() {
            band.hold();
        }
        #[cfg(feature = "inspect")]
        let previewed = Instant::now();
        if !hidden && let Some(frame) = session.preview(now) {
            #[cfg(feature = "inspect")]
            let frame = {
                let mut frame = frame;
                session.draw_overlay(&mut frame, screen.game_size, previewed.elapsed());
                frame
            };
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

#[cfg(feature = "inspect")]
fn debugging(button: Button) -> Option<crate::Debugging> {
    use crate::{Debugging::*, Key};
    let keys = [
        (Key::F12, Toggle),
        (Key::F9, Pause),
        (Key::F10, Step),
        (Key::F8, Back),
        (Key::PageUp, Scroll(-20)),
        (Key::PageDown, Scroll(20)),
    ];
    keys.into_iter()
        .find(|(key, _)| button == (*key).into())
        .map(|(_, order)| order)
}

/// A little under the monitor's own, so that vsync leads where there is any.
fn frame_period(millihertz: Option<u32>) -> Duration {
    Duration::from_secs(950) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}
