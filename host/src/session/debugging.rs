//! What the overlay does to a session.

use std::time::Duration;

use web_time::Instant;
use wirework::glam::Vec2;
use wirework::input::{Input, Raw};
use wirework::inspect::Inspector;
use wirework::recording::Step;
use wirework::tuning::{Number, Tuning};
use wirework::{Node, Time};

use super::Session;
use crate::overlay::{Controls, History, OverlayOrder, Paths, Wish};
use crate::{Button, Frame};

/// After a jump, the inspector is shown so many of the steps that led up to it.
const INSPECTED: u64 = 8;
/// The most steps in a stretch, all of which are run again for each change: a minute.
const LONGEST_STRETCH: u64 = 60 * 120;

impl<N: Node + Clone, B, A> Session<N, B, A> {
    /// Works the overlay. Gives false if that has no use for the order, as when it is shut.
    pub fn debug(&mut self, order: OverlayOrder) -> bool {
        (self.obey)(self, order)
    }

    /// Whether the overlay has paused the game.
    pub fn is_paused(&self) -> bool {
        self.overlay.controls.is_paused
    }

    /// That of the next step.
    pub(crate) fn tuning_now(&self) -> &Tuning {
        let past = self
            .overlay
            .history
            .as_ref()
            .and_then(|history| history.tuning(self.steps));
        let replayed = self
            .overlay
            .replay_end
            .and(self.replayed.as_ref())
            .map(|step| &step.tuning);
        past.or(replayed).unwrap_or(&self.tuning)
    }

    /// Adds the overlay to a frame of this size, if it is open. `step_time` is how long the
    /// frame's [`preview`](Self::preview) took, which is a step without the cost of inspecting it.
    pub fn draw_overlay(&self, frame: &mut Frame, size: Vec2, step_time: Duration) {
        if self.overlay.controls.is_open {
            (self.overlay).draw(frame, size, self.steps, self.tuning_now(), step_time);
        }
    }
}

impl<N: Node<In = Input<A>, Out = Frame> + Clone, B: Copy + PartialEq, A: Copy + PartialEq>
    Session<N, B, A>
{
    /// Works the overlay's keys, timeline and sliders, in a game of this size. Gives false if the
    /// event is the game's.
    pub fn control(&mut self, event: Raw<Button>, size: Vec2) -> bool {
        if matches!(event, Raw::Down(_)) {
            self.grant_wish();
        }
        match event {
            Raw::Down(Button::Key(key)) => {
                OverlayOrder::of(key).is_some_and(|order| self.debug(order))
            }
            other => self.overlay.point(other, size),
        }
    }

    /// The [preview](Self::preview), under the overlay and the paths of its [tracked](Frame::track) points.
    pub fn overlaid(&mut self, now: Time, size: Vec2) -> Option<Frame> {
        self.grant_wish();
        let overlay = &mut self.overlay;
        if let (Some(history), Some(stretch)) =
            (&mut overlay.history, overlay.controls.stretch.clone())
            && !overlay.paths.are_current
            && let Some(game) = overlay.paths.trace(history, stretch, self.steps)
            && !overlay.shows_tree()
        {
            (self.runner, overlay.is_stale) = (game, false);
            self.replayed = Some(self.step_before(self.steps));
        }
        self.freshen();
        self.overlay.keep_near(self.steps);

        let began = Instant::now();
        let mut frame = self.preview(now)?;
        self.overlay.paths.follow(&frame);
        self.draw_overlay(&mut frame, size, began.elapsed());
        Some(frame)
    }

    /// Has a recording hold the history as it now is, after the past has been changed or dropped.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub(crate) fn record_changes(&mut self, writer: &mut wirework::recording::Writer<A>)
    where
        A: serde::Serialize,
    {
        if let Some(history) = &mut self.overlay.history
            && let Some(from) = history.rewritten.take()
        {
            writer.go_back(from);
            let mut game = history.game_at(from);
            for step in (from..).map_while(|moment| history.step(moment)) {
                writer.record(step, |step| step.run(&mut game, super::STEP));
            }
        }
    }

    /// Opens the overlay at the moment from which the game has played out differently, if there is one.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub(crate) fn go_to_difference(&mut self) -> bool {
        let Some(moment) = self.overlay.difference else {
            return false;
        };
        self.overlay.controls.is_open = true;
        self.debug(OverlayOrder::Seek(moment))
    }

    fn grant_wish(&mut self) {
        match self.overlay.take_wish() {
            Some(Wish::Order(order)) => _ = self.debug(order),
            Some(Wish::Tune(number, value)) => self.tune(number, value),
            None => {}
        }
    }
}

impl<N: Node<In = Input<A>> + Clone, B: Copy + PartialEq, A: Copy + PartialEq> Session<N, B, A> {
    /// Starts the history here. Otherwise it starts when the overlay is first opened.
    pub(crate) fn keep_history(&mut self) {
        (self.overlay.history).get_or_insert_with(|| History::new(self.steps, &self.runner));
    }

    pub(super) fn obey(&mut self, order: OverlayOrder) -> bool {
        let is_in_past = self.steps < self.overlay.span()[1];
        let controls = &mut self.overlay.controls;
        match order {
            OverlayOrder::Toggle if controls.is_open => {
                if self.overlay.replay_end.is_none() {
                    self.take_over();
                }
                self.select(0, 0);
                self.overlay.controls = Controls::default();
            }
            OverlayOrder::Toggle => {
                (controls.is_open, self.overlay.inspector) = (true, Inspector::default());
                self.keep_history();
            }
            _ if !controls.is_open => return false,
            OverlayOrder::Pause => controls.is_paused = !controls.is_paused,
            OverlayOrder::Step => {
                (controls.is_paused, self.overlay.owed) = (true, self.overlay.owed + 1)
            }
            OverlayOrder::Back => self.pause_at(self.steps.saturating_sub(1)),
            OverlayOrder::Seek(moment) => self.pause_at(moment),
            OverlayOrder::Select(from, to) => self.select(from.min(to), from.max(to)),
            OverlayOrder::TakeOver if is_in_past => self.take_over(),
            OverlayOrder::TakeOver => return false,
            OverlayOrder::Scroll(lines) => self.overlay.scroll(lines),
            OverlayOrder::SwapPanel => {
                (controls.shows_numbers, controls.scroll) = (!controls.shows_numbers, 0);
                self.go_to(self.steps);
            }
        }
        true
    }

    /// In the past, takes the step that came next, and gives what that did.
    pub(crate) fn step_in_history(&mut self) -> Option<Option<N::Out>> {
        if let Some(stretch) = self
            .overlay
            .controls
            .stretch
            .clone()
            .filter(|stretch| self.steps >= stretch.end)
        {
            self.go_to(stretch.start);
        }
        self.freshen();
        let step = self.overlay.history.as_ref()?.step(self.steps)?;
        self.pass_step();
        (self.steps, self.replayed) = (self.steps + 1, Some(step.clone()));
        Some(self.overlay.run(&mut self.runner, step))
    }

    pub(super) fn tune_history(&mut self, number: &Number, value: f64) {
        let stretch = self.overlay.controls.stretch.as_ref();
        let from = stretch.map_or(self.steps, |stretch| stretch.start);
        if let Some(history) = self
            .overlay
            .history
            .as_mut()
            .filter(|history| from < history.span()[1])
        {
            history.tune(from, number.key(), value);
            (self.overlay.is_stale, self.overlay.paths.are_current) = (true, false);
        }
    }

    /// Goes to the nearest moment that the history has.
    pub(crate) fn go_to(&mut self, moment: u64) {
        let inspected = if self.overlay.shows_tree() {
            INSPECTED
        } else {
            0
        };
        let Some(history) = &mut self.overlay.history else {
            return;
        };
        let [first, last] = history.span();
        let moment = moment.clamp(first, last);
        let from = moment.saturating_sub(inspected).max(first);
        self.runner = history.game_at(from);
        self.overlay.inspector = Inspector::default();
        let steps: Vec<_> = (from..moment).filter_map(|at| history.step(at)).collect();
        for step in steps {
            self.overlay.run(&mut self.runner, step);
        }
        self.overlay.has_jumped |= moment != self.steps;
        (self.steps, self.replayed) = (moment, Some(self.step_before(moment)));
    }

    fn step_before(&self, moment: u64) -> Step<A> {
        let history = self.overlay.history.as_ref();
        let step = history.and_then(|history| history.step(moment.checked_sub(1)?));
        step.unwrap_or_else(|| Step::new(Input::default(), &self.tuning))
    }

    fn freshen(&mut self) {
        if std::mem::take(&mut self.overlay.is_stale) {
            self.go_to(self.steps);
        }
    }

    fn pause_at(&mut self, moment: u64) {
        (self.overlay.controls.is_paused, self.overlay.owed) = (true, 0);
        self.go_to(moment);
        self.overlay.sought = (moment > self.steps).then_some(moment);
        let stretch = self.overlay.controls.stretch.as_ref();
        if stretch.is_some_and(|stretch| !(stretch.start..=stretch.end).contains(&self.steps)) {
            self.select(0, 0);
        }
    }

    fn select(&mut self, from: u64, to: u64) {
        let [first, last] = self.overlay.history.as_ref().map_or([0; 2], History::span);
        let from = from.clamp(first, last);
        let to = to.clamp(from, last).min(from + LONGEST_STRETCH);
        (self.overlay.controls.stretch, self.overlay.paths) =
            ((from < to).then_some(from..to), Paths::default());
        if from < to {
            self.overlay.controls.shows_numbers = true;
            self.overlay.controls.scroll = 0;
            self.pause_at(self.steps.clamp(from, to));
        }
    }

    pub(crate) fn take_over(&mut self) {
        self.freshen();
        self.select(0, 0);
        let overlay = &mut self.overlay;
        if let Some(history) = overlay
            .history
            .as_mut()
            .filter(|history| self.steps < history.span()[1])
        {
            history.end_at(self.steps);
        }
        (overlay.controls.is_paused, overlay.replay_end) = (false, None);
        overlay.difference.take_if(|moment| *moment >= self.steps);
    }
}
