use std::fmt;

use wirework::input::{Input, InputQueue, Raw};
use wirework::music::Playhead;
use wirework::task::Replies;
use wirework::{Node, Runner, Setup, Time, Wire};

#[cfg(feature = "inspect")]
use crate::overlay::{Overlay, OverlayOrder};

/// The length of a game's step: 1/120 s.
pub const STEP: Time = Time::from_rate(120).unwrap();

/// After a stall, no more than this is caught up. The rest of the time is skipped.
pub const CATCH_UP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 4);

/// A game that is stepped at a fixed [`STEP`] to keep up with a clock. `B` names the buttons, and
/// `A` the actions. It is told the time, from zero, and touches no device.
///
/// ```
/// # use {wirework::{prelude::*, task::Replies}, wirework_host::Session};
/// let mut session = Session::new(time(), 0, [('w', "jump")]);
/// let now = Time::from_secs(0.02);
/// while session.is_due(now) {
///     session.step(Replies::default());
/// }
/// assert_eq!((session.steps(), session.preview(now)), (2, Some(0.02)));
/// ```
pub struct Session<N, B, A> {
    runner: Runner<N>,
    /// Kept so that previews reuse its memory.
    previewer: Runner<N>,
    queue: InputQueue<B, A>,
    playhead: Option<Playhead>,
    /// The time on the clock that the game has been stepped up to.
    reached: Time,
    steps: u64,
    #[cfg(feature = "inspect")]
    overlay: Option<Overlay<N>>,
}

impl<N: Node<In = Input<A>> + Clone, B: Copy + PartialEq, A: Copy + PartialEq> Session<N, B, A> {
    /// Starts a game with a seed, and bindings of buttons to actions.
    pub fn new(game: Wire<N>, seed: u64, bindings: impl IntoIterator<Item = (B, A)>) -> Self {
        let runner = Runner::with_setup(game, Setup::new(seed).with_step(STEP));
        Self {
            previewer: runner.clone(),
            runner,
            queue: InputQueue::new(bindings),
            playhead: None,
            reached: Time::ZERO,
            steps: 0,
            #[cfg(feature = "inspect")]
            overlay: None,
        }
    }

    /// Adds an event. It reaches the game in the step that covers its time.
    pub fn push(&mut self, at: Time, event: Raw<B>) {
        self.queue.push(at, event);
    }

    /// Sets the reading that the next steps get. It must be timed by the same clock.
    pub fn follow(&mut self, playhead: Option<Playhead>) {
        self.playhead = playhead;
    }

    /// Whether a whole step has passed. After a stall, all but a quarter of a second is skipped.
    pub fn is_due(&mut self, now: Time) -> bool {
        #[cfg(feature = "inspect")]
        if let Some(overlay) = self.overlay.as_ref().filter(|overlay| overlay.paused) {
            self.reached = now - STEP * overlay.owed.into();
            return overlay.owed > 0;
        }
        self.reached = self.reached.max(now - CATCH_UP);
        self.reached + STEP <= now
    }

    /// Takes a step.
    pub fn step(&mut self, replies: Replies) -> Option<N::Out> {
        let input = self
            .queue
            .take(self.reached..self.reached + STEP)
            .with_replies(replies)
            .with_playhead(self.playhead_after(STEP));
        self.reached += STEP;
        self.steps += 1;
        #[cfg(feature = "inspect")]
        if let Some(overlay) = &mut self.overlay {
            return overlay.step(&mut self.runner, input);
        }
        self.runner.step(STEP, input)
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What the game looks like at `now`, between two steps. A snapshot takes the part of a step
    /// that has passed, so motion is smooth at any refresh rate, and the game is not affected.
    pub fn preview(&mut self, now: Time) -> Option<N::Out> {
        self.previewer.clone_from(&self.runner);
        let dt = (now - self.reached).min(STEP);
        self.previewer
            .step(dt, self.queue.idle().with_playhead(self.playhead_after(dt)))
    }

    fn playhead_after(&self, dt: Time) -> Option<Playhead> {
        let now = self.reached + dt;
        self.playhead.clone().map(|playhead| playhead.with_now(now))
    }
}

#[cfg(feature = "inspect")]
impl<N: Node + Clone, B, A> Session<N, B, A> {
    /// Works the overlay. Gives false if that is shut, and so has no use for the order.
    pub fn debug(&mut self, order: OverlayOrder) -> bool {
        match (order, &mut self.overlay) {
            (OverlayOrder::Toggle, overlay) => *overlay = overlay.is_none().then(Overlay::new),
            (_, Some(overlay)) => self.steps -= u64::from(overlay.obey(order, &mut self.runner)),
            (_, None) => return false,
        }
        true
    }

    /// Whether the overlay has paused the game.
    pub fn is_paused(&self) -> bool {
        self.overlay.as_ref().is_some_and(|overlay| overlay.paused)
    }

    /// Adds the overlay to a frame of this size, if it is open. `step_time` is how long the
    /// frame's [`preview`](Self::preview) took, which is a step without the cost of inspecting it.
    pub fn draw_overlay(
        &self,
        frame: &mut crate::Frame,
        size: wirework::glam::Vec2,
        step_time: std::time::Duration,
    ) {
        self.overlay
            .iter()
            .for_each(|overlay| overlay.draw(frame, size, self.steps, step_time));
    }
}

impl<N: Node, B, A> fmt::Debug for Session<N, B, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("steps", &self.steps)
            .field("game", &self.runner)
            .finish()
    }
}
