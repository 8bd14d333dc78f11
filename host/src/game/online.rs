use std::ops::ControlFlow;

use serde::Serialize;
use wirework::glam::{Vec2, vec2};
use wirework::input::{InputQueue, Raw};
use wirework::rollback::{Held, Match, MatchError, NetInput};
use wirework::{Node, Time};

use super::{Game, Services};
use crate::session::CATCH_UP;
use crate::{Align, BLACK, Button, Frame, WHITE, WindowError};

/// How long the window says why a match failed.
const NOTICE: Time = Time::from_ticks(3 * Time::TICKS_PER_SECOND);

/// A match, with the keys and the look of one of its players.
pub struct Online<N: Node + Clone + Send + Sync + 'static, A, F>
where
    Held<A>: NetInput,
{
    game: Match<N, Held<A>>,
    present: F,
    queue: InputQueue<Button, A>,
    reached: Time,
    shown: Frame,
    size: Vec2,
    /// With the time at which the window closes.
    failure: Option<(Time, MatchError)>,
}

impl<N: Node + Clone + Send + Sync + 'static, A: Copy + PartialEq, F> Online<N, A, F>
where
    Held<A>: NetInput,
{
    pub fn new(
        game: Match<N, Held<A>>,
        present: F,
        bindings: Vec<(Button, A)>,
        size: Vec2,
    ) -> Self {
        let mut online = Self {
            game,
            present,
            queue: InputQueue::new(bindings),
            reached: Time::ZERO,
            shown: Frame::new(BLACK),
            size,
            failure: None,
        };
        online.say("waiting for the other players".into());
        online
    }

    fn say(&mut self, message: String) {
        let (middle, height) = (self.size / 2.0, self.size.x / 40.0);
        self.shown.rect(
            vec2(0.0, middle.y - 1.5 * height),
            vec2(self.size.x, 3.0 * height),
            BLACK,
        );
        self.shown
            .text(message, middle, height, Align::Center, WHITE);
    }
}

impl<N, A, F, const PLAYERS: usize> Game for Online<N, A, F>
where
    N: Node<In = [Held<A>; PLAYERS], Out: Serialize> + Clone + Send + Sync + 'static,
    A: Copy + PartialEq + Send,
    Held<A>: NetInput,
    F: Fn(&N::Out) -> Frame + Send,
{
    fn push(&mut self, at: Time, event: Raw<Button>) {
        self.queue.push(at, event);
    }

    fn advance(
        &mut self,
        now: Time,
        services: &mut dyn Services,
    ) -> ControlFlow<Result<(), WindowError>> {
        if let Some((_, error)) = self.failure.take_if(|(until, _)| *until <= now) {
            return ControlFlow::Break(Err(error.into()));
        }
        let dt = self.game.dt();
        self.reached = self.reached.max(now - CATCH_UP);
        while self.failure.is_none() && self.reached + dt <= now {
            let input = self.queue.take(self.reached..self.reached + dt);
            self.reached += dt;
            match self.game.step(Held::from(&input)) {
                Ok(_) if self.game.is_over() => return ControlFlow::Break(Ok(())),
                Ok(turn) => {
                    let shown = |output: &Option<N::Out>| {
                        output.as_ref().map_or(Frame::new(BLACK), &self.present)
                    };
                    let frames: Vec<_> = turn
                        .redone
                        .iter()
                        .map(|(step, output)| (*step, shown(output)))
                        .collect();
                    let cues: Vec<_> = frames
                        .iter()
                        .map(|(step, frame)| (*step, frame.cues()))
                        .collect();
                    services.correct(&cues);
                    if let Some((step, output)) = turn.new {
                        self.shown = (self.present)(&output);
                        services.perform(step, self.reached, &self.shown);
                    }
                }
                Err(error) => {
                    // An empty frame ends the held sounds and the music.
                    services.perform(u64::MAX, self.reached, &Frame::new(BLACK));
                    self.say(error.to_string());
                    self.failure = Some((now + NOTICE, error));
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn frame(&mut self, _: Time, _: Vec2) -> Option<Frame> {
        Some(self.shown.clone())
    }
}
