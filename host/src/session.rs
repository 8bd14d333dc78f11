#[cfg(feature = "inspect")]
mod debugging;

use std::fmt;

use wirework::input::{Event, Input, InputQueue, Raw};
use wirework::music::Playhead;
use wirework::recording::Step;
use wirework::task::Replies;
use wirework::tuning::{Number, Tuning};
use wirework::{Node, Runner, Setup, Time, Wire};

#[cfg(feature = "inspect")]
use crate::overlay::{Overlay, OverlayOrder};

/// The length of a game's step: 1/120 s.
pub const STEP: Time = Time::from_rate(120).unwrap();

/// After a stall, no more than this is caught up. The rest of the time is skipped.
pub const CATCH_UP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 4);

/// A press in the skipped time still gets so many steps to itself, so that a screen which it opens
/// is there for the next.
const AFTER_PRESS: u64 = 8;
/// Presses that are older than this are taken together, so that a slow game cannot fall ever further behind.
const OLDEST_PRESS: Time = Time::from_ticks(10 * Time::TICKS_PER_SECOND);

/// The time that so many steps take, as in `2:05.3`.
#[cfg(any(
    feature = "inspect",
    all(feature = "window", not(target_family = "wasm"))
))]
pub fn clock_time(steps: u64) -> String {
    let tenths = steps / 12;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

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
    pub(crate) runner: Runner<N>,
    /// Kept so that previews reuse its memory.
    previewer: Runner<N>,
    queue: InputQueue<B, A>,
    playhead: Option<Playhead>,
    /// The time on the clock that the game has been stepped up to.
    reached: Time,
    pub(crate) steps: u64,
    /// How many more steps the last press needs before time may be skipped.
    unskipped: u64,
    /// How many of this stall's steps have been spent on presses.
    spent: i64,
    pub(crate) tuning: Tuning,
    /// The last step, if it came from a recording or the past, and not from the player.
    pub(crate) replayed: Option<Step<A>>,
    /// Whether the player has had a break from outside the game since their last step.
    was_stopped: bool,
    #[cfg(feature = "inspect")]
    pub(crate) overlay: Overlay<N, A>,
    /// So that [`debug`](Self::debug) needs none of the bounds that this does.
    #[cfg(feature = "inspect")]
    obey: fn(&mut Self, OverlayOrder) -> bool,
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
            unskipped: 0,
            spent: 0,
            tuning: Tuning::default(),
            replayed: None,
            was_stopped: false,
            #[cfg(feature = "inspect")]
            overlay: Overlay::default(),
            #[cfg(feature = "inspect")]
            obey: Self::obey,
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
    /// Each press that was made in the stall still gets a few steps to itself.
    pub fn is_due(&mut self, now: Time) -> bool {
        #[cfg(feature = "inspect")]
        if self.overlay.controls.is_paused {
            self.was_stopped = true;
            self.reached = now - STEP * self.overlay.owed.into();
            return self.overlay.owed > 0;
        }
        self.skip_stall(now);
        self.reached + STEP <= now
    }

    /// Takes a step.
    pub fn step(&mut self, replies: Replies) -> Option<N::Out> {
        #[cfg(feature = "inspect")]
        if let Some(output) = self.step_in_history() {
            return output;
        }
        let step = self.live_step(replies);
        self.take(step)
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Gives a [tunable](wirework::tuning) constant another value, from the next step on. If the
    /// overlay has a stretch selected, it is from the start of that.
    pub fn tune(&mut self, number: &Number, value: f64) {
        self.tuning = self.tuning.with(number.key(), value);
        #[cfg(feature = "inspect")]
        self.tune_history(number, value);
    }

    /// What the game looks like at `now`, between two steps. A snapshot takes the part of a step
    /// that has passed, so motion is smooth at any refresh rate, and the game is not affected.
    pub fn preview(&mut self, now: Time) -> Option<N::Out> {
        self.previewer.clone_from(&self.runner);
        let dt = (now - self.reached).min(STEP);
        let step = match &self.replayed {
            Some(Step { input, tuning, .. }) => {
                let later = |playhead: &Playhead| playhead.clone().with_now(playhead.now + dt);
                Step::new(
                    input.then_idle().with_playhead(input.playhead().map(later)),
                    tuning,
                )
            }
            None => Step::new(
                self.queue.idle().with_playhead(self.playhead_after(dt)),
                &self.tuning,
            ),
        };
        step.run(&mut self.previewer, dt)
    }

    /// Lets a step's time pass, and gives what the player did in it.
    pub(crate) fn live_step(&mut self, replies: Replies) -> Step<A> {
        if let Some(last) = self.replayed.take() {
            self.queue.take_over_from(&last.input);
            self.was_stopped = true;
        }
        let playhead = self.playhead_after(STEP);
        let mut input = self.pass_step();
        if std::mem::take(&mut self.was_stopped) {
            input = input.with_event(Event::Resumed);
        }
        let input = input.with_replies(replies).with_playhead(playhead);
        Step::new(input, &self.tuning)
    }

    /// Lets a step's time pass.
    pub(crate) fn pass_step(&mut self) -> Input<A> {
        #[cfg(feature = "inspect")]
        {
            self.overlay.owed = self.overlay.owed.saturating_sub(1);
        }
        self.reached += STEP;
        self.unskipped = match self.queue.next_press() {
            Some(at) if at < self.reached => AFTER_PRESS,
            _ => self.unskipped.saturating_sub(1),
        };
        self.queue.take(self.reached - STEP..self.reached)
    }

    /// Has the game take a step that it has not taken before.
    pub(crate) fn take(&mut self, step: Step<A>) -> Option<N::Out> {
        self.steps += 1;
        #[cfg(feature = "inspect")]
        if let Some(history) = &mut self.overlay.history {
            history.push(&self.runner, &step);
            return self.overlay.run(&mut self.runner, step);
        }
        step.run(&mut self.runner, STEP)
    }

    fn skip_stall(&mut self, now: Time) {
        let recent = now - CATCH_UP;
        if self.reached < recent && self.unskipped == 0 {
            let rest = (recent + STEP * self.spent).min(now);
            let press = self.queue.next_press().unwrap_or(rest);
            self.reached = self.reached.max(press.min(rest));
        }
        self.reached = self.reached.max(now - OLDEST_PRESS);
        self.spent = if self.reached < recent {
            self.spent + 1
        } else {
            0
        };
    }

    fn playhead_after(&self, dt: Time) -> Option<Playhead> {
        let now = self.reached + dt;
        self.playhead.clone().map(|playhead| playhead.with_now(now))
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
