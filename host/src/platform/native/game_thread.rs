//! The thread that steps the game and draws it.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use wirework::input::Raw;

#[cfg(feature = "inspect")]
use super::dev::Order;
use super::events::Message;
use super::live::Live;
use super::screen::Screen;
use super::signals::Signals;
use crate::fit::Room;
use crate::game::{Game, closing_times};
use crate::window::Options;
use crate::{DeviceReport, Devices, Frame, WindowError};

/// How long a closing game waits for its jobs after each of its last steps, and after them all.
const STEP_WAIT: Duration = Duration::from_millis(250);
const LAST_WAIT: Duration = Duration::from_secs(2);

/// Plays until the game ends, the window is closed, or a signal comes.
#[cfg_attr(not(feature = "inspect"), expect(unused_mut, unused_labels))]
pub fn play(
    options: Options,
    mut game: Box<dyn Game>,
    mut screen: Screen,
    messages: Receiver<Message>,
) -> Result<(), WindowError> {
    let mut live = Live::new(options.sounds, options.sound_buffer);
    let (mut hidden, mut period) = (false, frame_period(None));
    let mut devices = Devices::new(options.dead_zone);
    let mut room = Room::new(options.size);
    let signals = Signals::catch();
    let mut news = None::<String>;
    let outcome = 'playing: loop {
        // Read before the messages, so that every event up to now is among them.
        let (began, mut is_closed) = (Instant::now(), signals.has_caught());
        loop {
            match messages.try_recv() {
                Ok(Message::Input(at, mut report)) => {
                    if let DeviceReport::Raw(Raw::Moved(to)) | DeviceReport::Touch(_, _, to) =
                        &mut report
                    {
                        *to = screen.locate(*to);
                    }
                    for event in devices.take(report) {
                        game.push(at.saturating_duration_since(live.start).into(), event);
                    }
                }
                Ok(Message::Resized(size)) => screen.resize(size),
                Ok(Message::Hidden(now_hidden)) => hidden = now_hidden,
                Ok(Message::Refresh(rate)) => period = frame_period(rate),
                #[cfg(feature = "inspect")]
                Ok(Message::Dev(Order::Show(text))) => news = text,
                #[cfg(feature = "inspect")]
                Ok(Message::Dev(Order::Leave)) => {
                    game.leave();
                    break 'playing Ok(());
                }
                Err(TryRecvError::Empty) => break,
                Ok(Message::Closed) | Err(TryRecvError::Disconnected) => {
                    is_closed = true;
                    break;
                }
            }
        }
        let now = (began - live.start).into();
        if let Some(event) = room.reshaped(screen.window()) {
            game.push(now, event);
        }
        if is_closed {
            close(&mut *game, &mut live);
            break Ok(());
        }
        if let ControlFlow::Break(outcome) = game.advance(now, &mut live) {
            break outcome;
        }
        if !hidden
            && let Some(frame) = game.frame(now, options.size)
            && let Err(error) = screen.show(&with_notice(frame, news.as_deref()))
        {
            close(&mut *game, &mut live);
            break Err(error);
        }
        // A hidden window, or a virtual display, has no vsync to set the pace.
        thread::sleep(period.saturating_sub(began.elapsed()));
    };
    live.wait_for_jobs(LAST_WAIT);
    live.wait_for_saves();
    outcome
}

fn with_notice(mut frame: Frame, text: Option<&str>) -> Frame {
    text.into_iter().for_each(|text| frame.notice(text));
    frame
}

fn close(game: &mut dyn Game, live: &mut Live) {
    live.close_device();
    for time in closing_times(live.start.elapsed().into()) {
        if game.advance(time, live).is_break() {
            break;
        }
        live.wait_for_jobs(STEP_WAIT);
    }
}

/// A little under the monitor's own, so that vsync leads where there is any.
fn frame_period(millihertz: Option<u32>) -> Duration {
    Duration::from_secs(950) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}
