//! The thread that steps the game and draws it.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use wirework::input::Raw;

#[cfg(feature = "inspect")]
use super::dev::Order;
use super::driver::Driver;
use super::events::Message;
use super::live::Live;
use super::screen::Screen;
use super::signals::Signals;
use crate::game::Game;
use crate::window::Options;
use crate::{DeviceReport, Frame, WindowError};

/// Plays until the game ends, the window is closed, or a signal comes.
pub fn play(
    options: Options,
    game: Box<dyn Game>,
    mut screen: Screen,
    messages: Receiver<Message>,
) -> Result<(), WindowError> {
    // It is made first, so that it still catches a signal while the driver finishes its saves.
    let signals = Signals::catch();
    let live = Live::new(options.sounds, options.sound_buffer);
    let mut driver = Driver::of(game, options.size, live, options.dead_zone);
    let (mut hidden, mut period) = (false, frame_period(None));
    #[cfg_attr(not(feature = "inspect"), expect(unused_mut))]
    let mut news = None::<String>;
    loop {
        // Read before the messages, so that every event up to now is among them.
        let (began, is_signalled) = (Instant::now(), signals.has_caught());
        loop {
            match messages.try_recv() {
                Ok(Message::Input(at, mut report)) => {
                    if let DeviceReport::Raw(Raw::Moved(to)) | DeviceReport::Touch(_, _, to) =
                        &mut report
                    {
                        *to = screen.locate(*to);
                    }
                    driver.report_at(at, report);
                }
                Ok(Message::Resized(size)) => screen.resize(size),
                Ok(Message::Hidden(now_hidden)) => hidden = now_hidden,
                Ok(Message::Refresh(rate)) => period = frame_period(rate),
                #[cfg(feature = "inspect")]
                Ok(Message::Dev(Order::Show(text))) => news = text,
                #[cfg(feature = "inspect")]
                Ok(Message::Dev(Order::Leave)) => {
                    driver.leave();
                    return Ok(());
                }
                Err(TryRecvError::Empty) => break,
                Ok(Message::Closed) | Err(TryRecvError::Disconnected) => return Ok(()),
            }
        }
        if is_signalled {
            return Ok(());
        }
        if let ControlFlow::Break(outcome) = driver.advance(began, screen.window()) {
            return outcome;
        }
        if !hidden && let Some(frame) = driver.preview(began) {
            screen.show(&with_notice(frame, news.as_deref()))?;
        }
        // A hidden window, or a virtual display, has no vsync to set the pace.
        thread::sleep(period.saturating_sub(began.elapsed()));
    }
}

fn with_notice(mut frame: Frame, text: Option<&str>) -> Frame {
    text.into_iter().for_each(|text| frame.notice(text));
    frame
}

/// A little under the monitor's own, so that vsync leads where there is any.
fn frame_period(millihertz: Option<u32>) -> Duration {
    Duration::from_secs(950) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}
