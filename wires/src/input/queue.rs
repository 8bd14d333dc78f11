use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::{Device, Event, Input, Touch, TouchPhase};
use crate::Time;
use crate::glam::Vec2;

/// What a device reports, where `B` names its keys and buttons.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Raw<B> {
    /// A key or button went down. Repeats are ignored.
    Down(B),
    /// A key or button came up.
    Up(B),
    /// A character was typed.
    Typed(char),
    /// The pointer moved to this position.
    Moved(Vec2),
    /// The wheel turned by so many lines.
    Scrolled(Vec2),
    /// The window lost the keyboard.
    FocusLost,
    /// Files were added.
    FilesChanged,
    /// A stick or a trigger has a button this far in, from 0 to 1. Whether that counts as down is
    /// reported apart.
    Pushed(B, f32),
    /// A finger came, moved or went.
    Touched(Touch),
    /// This player's pad was plugged in.
    Plugged(u8),
    /// This player's pad was unplugged.
    Unplugged(u8),
    /// Another kind of device was used.
    Using(Device),
    /// The room for the picture got this width over its height.
    Reshaped(f32),
}

/// Turns timestamped device events into one [`Input`] for each step.
///
/// Several buttons may be bound to one action, which is on while any of them is down.
///
/// ```
/// # use wirework::{input::*, Time};
/// let ms = |count| Time::from_rate(1000).unwrap() * count;
/// let mut queue = InputQueue::new([('w', "jump")]);
/// queue.push(ms(12), Raw::Down('w'));
/// queue.push(ms(13), Raw::Up('w'));
///
/// assert!(!queue.take(ms(0)..ms(10)).held("jump"));
/// let tap = queue.take(ms(10)..ms(20));
/// assert!(tap.held("jump") && tap.events()[0] == (ms(2), Event::Pressed("jump")));
/// ```
#[derive(Clone, Debug)]
pub struct InputQueue<B, A> {
    bindings: Vec<(B, A)>,
    waiting: VecDeque<(Time, Raw<B>)>,
    down: Vec<B>,
    pushed: Vec<(B, f32)>,
    idle: Input<A>,
    is_taking_over: bool,
}

impl<B: Copy + PartialEq, A: Copy + PartialEq> InputQueue<B, A> {
    /// A queue with these bindings of buttons to actions.
    pub fn new(bindings: impl IntoIterator<Item = (B, A)>) -> Self {
        Self {
            bindings: bindings.into_iter().collect(),
            waiting: VecDeque::new(),
            down: Vec::new(),
            pushed: Vec::new(),
            idle: Input::default(),
            is_taking_over: false,
        }
    }

    /// Adds an event that happened at a time.
    pub fn push(&mut self, at: Time, event: Raw<B>) {
        self.waiting.push_back((at, event));
    }

    /// The input for the step that covers a span of time. Events from before it count as
    /// happening at its start, and later ones wait.
    pub fn take(&mut self, step: Range<Time>) -> Input<A> {
        let mut input = mem::take(&mut self.idle);
        if mem::take(&mut self.is_taking_over) {
            cancel_touches(&mut input, Time::ZERO);
            self.apply_buttons(&mut input, Time::ZERO);
        }
        while let Some(&(at, event)) = self.waiting.front().filter(|(at, _)| *at < step.end) {
            self.waiting.pop_front();
            self.apply(&mut input, (at - step.start).max(Time::ZERO), event);
        }
        self.idle = input.then_idle();
        input
    }

    /// The time of the first press that is waiting: a bound button going down, or a finger coming
    /// or going. A loop that skips time should not skip past it.
    #[doc(hidden)]
    pub fn next_press(&self) -> Option<Time> {
        let is_press = |event: &Raw<B>| match event {
            Raw::Down(button) => self.bindings.iter().any(|(bound, _)| bound == button),
            Raw::Touched(touch) => touch.phase != TouchPhase::Held,
            _ => false,
        };
        let first = self.waiting.iter().find(|(_, event)| is_press(event));
        first.map(|(at, _)| *at)
    }

    /// The input for a step in which nothing happens.
    pub fn idle(&self) -> Input<A> {
        self.idle.clone()
    }

    /// Goes on from an input that came from elsewhere, such as a recording. The next one releases
    /// what that held and the player does not, and presses what only the player holds.
    #[doc(hidden)]
    pub fn take_over_from(&mut self, last: &Input<A>) {
        (self.idle, self.is_taking_over) = (last.then_idle(), true);
    }

    fn apply(&mut self, input: &mut Input<A>, at: Time, event: Raw<B>) {
        let passed_on = match event {
            Raw::Down(button) | Raw::Up(button) => {
                self.down.retain(|down| *down != button);
                self.down
                    .extend((event == Raw::Down(button)).then_some(button));
                None
            }
            Raw::Pushed(button, amount) => {
                self.pushed.retain(|(pushed, _)| *pushed != button);
                self.pushed
                    .extend((amount > 0.0).then_some((button, amount.min(1.0))));
                None
            }
            Raw::Typed(typed) => Some(Event::Typed(typed)),
            Raw::FilesChanged => Some(Event::FilesChanged),
            Raw::Scrolled(lines) => Some(Event::Scrolled(lines)),
            Raw::Moved(to) => Some(Event::Moved(to)),
            Raw::Touched(touch) => Some(Event::Touched(touch)),
            Raw::Plugged(player) => Some(Event::Plugged(player)),
            Raw::Unplugged(player) => Some(Event::Unplugged(player)),
            Raw::Using(device) => Some(Event::Using(device)),
            Raw::Reshaped(shape) => Some(Event::Reshaped(shape)),
            Raw::FocusLost => {
                self.down.clear();
                self.pushed.clear();
                cancel_touches(input, at);
                Some(Event::FocusLost)
            }
        };
        self.apply_buttons(input, at);
        passed_on.into_iter().for_each(|event| input.add(at, event));
    }

    fn apply_buttons(&self, input: &mut Input<A>, at: Time) {
        for &(_, action) in &self.bindings {
            let buttons = self.bindings.iter().filter(|(_, bound)| *bound == action);
            let down = buttons
                .clone()
                .any(|(button, _)| self.down.contains(button));
            let amounts = buttons.map(|(button, _)| self.amount(*button));
            let amount = amounts.fold(0.0, f32::max);
            input.set(at, action, down);
            input.forget_amount(action);
            if amount != f32::from(down) {
                input.add(at, Event::Pushed(action, amount));
            }
        }
    }

    fn amount(&self, button: B) -> f32 {
        let pushed = self.pushed.iter().find(|(pushed, _)| *pushed == button);
        pushed.map_or(self.down.contains(&button).into(), |(_, amount)| *amount)
    }
}

fn cancel_touches<A: Copy + PartialEq>(input: &mut Input<A>, at: Time) {
    for touch in input.then_idle().touches() {
        let phase = TouchPhase::Cancelled;
        input.add(at, Event::Touched(Touch { phase, ..touch }));
    }
}
