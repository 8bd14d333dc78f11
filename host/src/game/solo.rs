use std::ops::ControlFlow;

use wirework::glam::Vec2;
use wirework::input::{Input, Raw};
use wirework::{Node, Time};

use super::{Game, Services};
use crate::{BLACK, Button, Frame, STEP, Session, WindowError};

/// A game that is played alone.
pub struct Solo<N, A> {
    pub session: Session<N, Button, A>,
    /// Whether the game has gone to another moment, so that its sound must start afresh.
    pub has_jumped: bool,
    #[cfg(feature = "inspect")]
    size: Vec2,
    /// How many frames have been performed. Unlike the game's steps, this never goes back.
    performed: u64,
    /// A take of the music that was jumped into, and where.
    music_from: Option<(u64, Time)>,
    #[cfg(not(target_family = "wasm"))]
    sources: crate::platform::Sources,
}

/// What came of a step.
pub enum Taken {
    Live(Option<Frame>),
    /// Its jobs are not run, since their replies are known.
    #[cfg(any(
        feature = "inspect",
        all(feature = "window", not(target_family = "wasm"))
    ))]
    Replayed(Option<Frame>),
}

impl<N, A> Solo<N, A>
where
    N: Node<In = Input<A>, Out = Frame> + Clone,
    A: Copy + PartialEq,
{
    #[cfg_attr(not(feature = "inspect"), expect(unused_variables, unused_mut))]
    pub fn new(mut session: Session<N, Button, A>, size: Vec2) -> Self {
        #[cfg(feature = "inspect")]
        session.keep_history();
        Self {
            session,
            has_jumped: false,
            #[cfg(feature = "inspect")]
            size,
            performed: 0,
            music_from: None,
            #[cfg(not(target_family = "wasm"))]
            sources: Default::default(),
        }
    }

    /// As [`Game::advance`], with `new_step` to take each step that is not in the past.
    pub fn advance_with(
        &mut self,
        now: Time,
        services: &mut dyn Services,
        mut new_step: impl FnMut(&mut Session<N, Button, A>, &mut dyn Services) -> Taken,
    ) -> ControlFlow<Result<(), WindowError>> {
        #[cfg(not(target_family = "wasm"))]
        self.follow_sources();
        self.silence_after_jump(services);
        while self.session.is_due(now) {
            self.session.follow(services.playhead());
            #[cfg(feature = "inspect")]
            let taken = match self.session.step_in_history() {
                Some(frame) => Taken::Replayed(frame),
                None => new_step(&mut self.session, services),
            };
            #[cfg(not(feature = "inspect"))]
            let taken = new_step(&mut self.session, services);
            let frame = match taken {
                Taken::Live(Some(frame)) => frame,
                Taken::Live(None) => return ControlFlow::Break(Ok(())),
                #[cfg(any(
                    feature = "inspect",
                    all(feature = "window", not(target_family = "wasm"))
                ))]
                Taken::Replayed(frame) => {
                    let mut frame = frame.unwrap_or(Frame::new(BLACK));
                    frame.requests.clear();
                    frame
                }
            };
            self.silence_after_jump(services);
            self.perform(frame, services);
        }
        self.session.follow(services.playhead());
        #[cfg(feature = "inspect")]
        if self.session.is_paused() {
            services.hold();
        }
        ControlFlow::Continue(())
    }

    fn perform(&mut self, mut frame: Frame, services: &mut dyn Services) {
        if let Some(music) = &mut frame.music {
            self.music_from
                .take_if(|(take, _)| *take != music.transport.take);
            music.transport.from = self
                .music_from
                .map_or(music.transport.from, |(_, from)| from);
        }
        self.performed += 1;
        services.perform(self.performed, STEP * self.performed as i64, &frame);
    }

    fn silence_after_jump(&mut self, services: &mut dyn Services) {
        #[cfg(feature = "inspect")]
        {
            self.has_jumped |= std::mem::take(&mut self.session.overlay.has_jumped);
        }
        if std::mem::take(&mut self.has_jumped) {
            self.perform(Frame::new(BLACK), services);
            let last = self.session.replayed.as_ref();
            let playhead = last.and_then(|step| step.input.playhead());
            self.music_from = playhead.map(|playhead| (playhead.take, playhead.music.start));
        }
    }

    #[cfg(not(target_family = "wasm"))]
    fn follow_sources(&mut self) {
        #[cfg(feature = "inspect")]
        for number in std::mem::take(&mut self.session.overlay.to_save) {
            self.sources
                .save(number, self.session.tuning_now().value(number));
        }
        for (number, value) in self.sources.edits() {
            self.session.tune(number, value);
        }
    }
}

impl<N, A> Game for Solo<N, A>
where
    N: Node<In = Input<A>, Out = Frame> + Clone + Send,
    A: Copy + PartialEq + Send,
{
    fn push(&mut self, at: Time, event: Raw<Button>) {
        #[cfg(feature = "inspect")]
        if self.session.control(event, self.size) {
            return;
        }
        self.session.push(at, event);
    }

    fn advance(
        &mut self,
        now: Time,
        services: &mut dyn Services,
    ) -> ControlFlow<Result<(), WindowError>> {
        self.advance_with(now, services, |session, services| {
            let step = session.live_step(services.replies());
            Taken::Live(session.take(step))
        })
    }

    #[cfg(not(feature = "inspect"))]
    fn frame(&mut self, now: Time, _: Vec2) -> Option<Frame> {
        self.session.preview(now)
    }

    #[cfg(feature = "inspect")]
    fn frame(&mut self, now: Time, size: Vec2) -> Option<Frame> {
        self.session.overlaid(now, size)
    }
}
