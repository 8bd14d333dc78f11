use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use wirework::Node;
use wirework::glam::Vec2;
use wirework::input::Input;

use super::live::Live;
use crate::game::{Game, Solo, closing_times};
use crate::room::Room;
use crate::{Button, DeviceReport, Devices, Frame, Session, Sounds, WindowError};

/// How long a closing game waits for its jobs after each of its last steps, and after them all.
const STEP_WAIT: Duration = Duration::from_millis(250);
const LAST_WAIT: Duration = Duration::from_secs(2);

/// All of a window but its pixels and its events: it steps a game on the clock, plays its sounds and
/// runs its tasks. Tell it what the devices do, and draw the frames that it gives. Dropping it lets
/// the game finish its saves.
///
/// ```
/// # use {wirework::{input::Raw, prelude::*}, wirework_host::{prelude::*, *}};
/// let game = until(|keys: &Input<char>| keys.pressed('q')) >> constant(Frame::new(WHITE));
/// let (session, size) = (Session::new(game, 0, [(Key::Escape.into(), 'q')]), vec2(320.0, 240.0));
/// let mut driver = Driver::new(session, size, Sounds::new());
///
/// driver.report(DeviceReport::Raw(Raw::Down(Key::Escape.into())));
/// while let Some(frame) = driver.frame(size) {
///     assert!([WHITE, BLACK].contains(&frame.background()));
/// }
/// ```
pub struct Driver {
    game: Box<dyn Game>,
    live: Live,
    devices: Devices,
    room: Room,
    size: Vec2,
    has_ended: bool,
    /// What [`frame`](Self::frame) last gave.
    last: Option<Frame>,
}

impl Driver {
    /// Starts the clock, for a game that is `size` units large.
    pub fn new<N, A>(session: Session<N, Button, A>, size: Vec2, sounds: Sounds) -> Self
    where
        N: Node<In = Input<A>, Out = Frame> + Clone + Send + 'static,
        A: Copy + PartialEq + Send + 'static,
    {
        let game = Box::new(Solo::new(session, size));
        Self::of(game, size, Live::new(sounds, None), Devices::DEAD_ZONE)
    }

    pub(super) fn of(game: Box<dyn Game>, size: Vec2, live: Live, dead_zone: f32) -> Self {
        Self {
            game,
            live,
            devices: Devices::new(dead_zone),
            room: Room::new(size),
            size,
            has_ended: false,
            last: None,
        }
    }

    /// Passes on what a device has just done. A place is in the game's units.
    pub fn report(&mut self, report: DeviceReport) {
        self.report_at(Instant::now(), report);
    }

    /// The same, for a report that is known to be from an earlier moment.
    pub fn report_at(&mut self, at: Instant, report: DeviceReport) {
        let at = at.saturating_duration_since(self.live.start).into();
        for event in self.devices.take(report) {
            self.game.push(at, event);
        }
    }

    /// Takes the steps that are due, and gives what to draw in a window of this many pixels. Once the
    /// game has ended, it gives `None`.
    pub fn frame(&mut self, window: Vec2) -> Option<&Frame> {
        let now = Instant::now();
        if self.has_ended || self.advance(now, window).is_break() {
            return None;
        }
        // The game may be about to end, and then has no frame between its steps.
        let frame = self.preview(now).or(self.last.take());
        Some(
            self.last
                .insert(frame.unwrap_or_else(|| Frame::new(crate::BLACK))),
        )
    }

    pub(super) fn advance(
        &mut self,
        now: Instant,
        window: Vec2,
    ) -> ControlFlow<Result<(), WindowError>> {
        let now = now.saturating_duration_since(self.live.start).into();
        if let Some(event) = self.room.reshaped(window) {
            self.game.push(now, event);
        }
        let flow = self.game.advance(now, &mut self.live);
        self.has_ended = flow.is_break();
        flow
    }

    pub(super) fn preview(&mut self, now: Instant) -> Option<Frame> {
        self.game.frame(
            now.saturating_duration_since(self.live.start).into(),
            self.size,
        )
    }

    /// Has the game leave what its next build needs, and take no more steps.
    #[cfg(all(feature = "window", feature = "inspect"))]
    pub(super) fn leave(&mut self) {
        self.game.leave();
        self.has_ended = true;
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.live.close_device();
        // A game that has panicked would only panic again.
        if !self.has_ended && !std::thread::panicking() {
            for time in closing_times(self.live.start.elapsed().into()) {
                if self.game.advance(time, &mut self.live).is_break() {
                    break;
                }
                self.live.wait_for_jobs(STEP_WAIT);
            }
        }
        self.live.wait_for_jobs(LAST_WAIT);
        self.live.wait_for_saves();
    }
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").finish_non_exhaustive()
    }
}
