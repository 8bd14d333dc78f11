//! A game that is recorded, replayed or resumed.

#[cfg(feature = "inspect")]
mod rebuilding;

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};

use serde::Serialize;
use wirework::glam::Vec2;
use wirework::input::{Input, Raw};
use wirework::recording::{Reader, Recording, Step, Writer};
use wirework::{Node, Time, Wire};

use super::solo::{Solo, Taken};
use super::{Game, Services};
use crate::platform::{self, RecordingFile};
use crate::replays::Start;
use crate::session::clock_time;
use crate::{Button, Frame, Key, Replays, STEP, Session, WindowError};

/// How often what has been recorded is added to the file.
const WRITE_EVERY: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 2);
/// How long the window says that the game has played out differently.
const NOTICE: Time = Time::from_ticks(12 * Time::TICKS_PER_SECOND);

pub struct Recorded<N, A> {
    solo: Solo<N, A>,
    files: Files<A>,
    write_at: Time,
    /// The moment from which the game differs from its recording, and when that was found.
    difference: Option<(u64, Time)>,
}

struct Files<A> {
    /// While a recording is being played, and at its end until the player takes over.
    reader: Option<Reader<A>>,
    has_replay_ended: bool,
    output: Option<RecordingFile<A>>,
}

impl<N, A> Recorded<N, A>
where
    N: Node<In = Input<A>, Out = Frame> + Clone + Send,
    A: Copy + PartialEq + Serialize + Send,
{
    /// A game that is to be resumed has been run to its recording's end when this returns.
    pub fn new(
        game: Wire<N>,
        seed: u64,
        bindings: Vec<(Button, A)>,
        size: Vec2,
        replays: Replays,
    ) -> Result<Self, WindowError> {
        #[cfg(feature = "inspect")]
        let (replays, moment) = rebuilding::carry_on(replays);
        #[cfg(feature = "inspect")]
        let earliest = moment
            .as_ref()
            .map_or(u64::MAX, rebuilding::Moment::earliest);
        #[cfg(not(feature = "inspect"))]
        let earliest = u64::MAX;

        let start = replays.start()?;
        let recording = start.recording();
        let seed = recording.map_or(seed, Recording::seed);
        let actions: Vec<_> = bindings.iter().map(|(_, action)| *action).collect();
        let mut reader = recording.map(|recording| Reader::among(recording, &actions));
        let mut session = Session::new(game, seed, bindings);
        if let Some(reader) = &mut reader {
            let latest = if matches!(start, Start::Resume(_)) {
                earliest
            } else {
                0
            };
            let skipped = reader.skip_to_checkpoint(&mut session.runner, latest);
            skipped.map_err(|error| replays.cannot_play(error))?;
            session.steps = reader.position();
        }
        let mut recorded = Self {
            solo: Solo::new(session, size),
            files: Files {
                reader,
                has_replay_ended: false,
                output: None,
            },
            write_at: Time::ZERO,
            difference: None,
        };
        if let Start::Resume(recording) = &start {
            recorded
                .catch_up(recording)
                .map_err(|error| replays.cannot_play(error))?;
        }
        let files = &mut recorded.files;
        files.output = replays.record.clone().map(|path| {
            let fresh = || Writer::new(replays.name(), seed, STEP);
            RecordingFile::new(
                path,
                files.reader.as_ref().map_or_else(fresh, Reader::writer),
            )
        });
        match &start {
            #[cfg(feature = "inspect")]
            Start::Replay(recording) => {
                recorded.solo.session.overlay.replay_end = Some(recording.steps())
            }
            Start::Resume(_) => recorded.hand_over(),
            _ => {}
        }
        #[cfg(feature = "inspect")]
        if let Some(moment) = moment {
            moment.restore(&mut recorded.solo.session);
        }
        Ok(recorded)
    }

    fn catch_up(&mut self, recording: &Recording) -> Result<(), String> {
        let session = &mut self.solo.session;
        while session.steps < recording.steps() {
            if self.files.replay(session).flatten().is_none() {
                return Err(format!(
                    "the game now ends at {}, before the recording does",
                    clock_time(session.steps)
                ));
            }
        }
        self.note_difference(Time::ZERO);
        Ok(())
    }

    fn hand_over(&mut self) {
        (self.files.reader, self.solo.has_jumped) = (None, true);
    }

    /// A preview runs ahead of the steps, so it may be the first to panic. The step that it was a
    /// part of is then recorded too.
    fn preview(&mut self, now: Time, size: Vec2) -> Option<Frame> {
        panic::catch_unwind(AssertUnwindSafe(|| self.solo.frame(now, size))).unwrap_or_else(
            |cause| {
                let session = &mut self.solo.session;
                if session.replayed.is_none() && self.files.output.is_some() {
                    let step = session.live_step(Default::default());
                    take(&mut self.files.output, session, step);
                }
                panic::resume_unwind(cause)
            },
        )
    }

    fn note_difference(&mut self, now: Time) {
        let steps = self.files.reader.as_ref().and_then(Reader::difference);
        if let (None, Some(steps)) = (self.difference, steps) {
            let moment = steps.start() - 1;
            platform::warn(difference_text(moment));
            self.difference = Some((moment, now));
            #[cfg(feature = "inspect")]
            {
                self.solo.session.overlay.difference = Some(moment);
            }
        }
    }

    /// Does what the overlay has asked of the recording that is being shown.
    #[cfg(feature = "inspect")]
    fn follow_overlay(&mut self) {
        let session = &mut self.solo.session;
        if session.overlay.replay_end.is_none() && self.files.reader.take().is_some() {
            self.solo.has_jumped = true;
        }
        if let Some(moment) = session
            .overlay
            .sought
            .take()
            .filter(|_| self.files.reader.is_some())
        {
            // The inspector would be far too slow for so many steps.
            let was_open = std::mem::take(&mut session.overlay.controls.is_open);
            while session.steps < moment && self.files.replay(session).is_some() {}
            session.overlay.controls.is_open = was_open;
            session.go_to(moment);
            self.solo.has_jumped = true;
        }
    }

    fn is_at_end_of_replay(&self) -> bool {
        let position = self.files.reader.as_ref().map(Reader::position);
        self.files.has_replay_ended && position == Some(self.solo.session.steps)
    }
}

fn difference_text(moment: u64) -> String {
    format!(
        "this plays out differently from {} (step {moment})",
        clock_time(moment)
    )
}

impl<A: Copy + PartialEq + Serialize> Files<A> {
    /// Takes the recording's next step, if there is one.
    fn replay<N>(&mut self, session: &mut Session<N, Button, A>) -> Option<Option<Frame>>
    where
        N: Node<In = Input<A>, Out = Frame> + Clone,
    {
        let frame = self.reader.as_mut()?.play(|step| {
            session.replayed = Some(step.clone());
            take(&mut self.output, session, step)
        });
        self.has_replay_ended = frame.is_none();
        frame
    }
}

/// Takes a new step, and records it.
fn take<N, A>(
    output: &mut Option<RecordingFile<A>>,
    session: &mut Session<N, Button, A>,
    step: Step<A>,
) -> Option<Frame>
where
    N: Node<In = Input<A>, Out = Frame> + Clone,
    A: Copy + PartialEq + Serialize,
{
    let Some(RecordingFile { writer, .. }) = output else {
        return session.take(step);
    };
    #[cfg(feature = "inspect")]
    session.record_changes(writer);
    writer.record(step, |step| session.take(step))
}

impl<N, A> Game for Recorded<N, A>
where
    N: Node<In = Input<A>, Out = Frame> + Clone + Send,
    A: Copy + PartialEq + Serialize + Send,
{
    fn push(&mut self, at: Time, event: Raw<Button>) {
        if event == Raw::Down(Key::Enter.into()) && self.is_at_end_of_replay() {
            self.hand_over();
            #[cfg(feature = "inspect")]
            self.solo.session.take_over();
            return;
        }
        #[cfg(feature = "inspect")]
        if event == Raw::Down(Key::F6.into()) && self.solo.session.go_to_difference() {
            self.difference
                .iter_mut()
                .for_each(|(_, found)| *found = at - NOTICE);
            return;
        }
        self.solo.push(at, event);
    }

    fn advance(
        &mut self,
        now: Time,
        services: &mut dyn Services,
    ) -> ControlFlow<Result<(), WindowError>> {
        if let Some(output) = self.files.output.as_mut().filter(|_| now >= self.write_at) {
            if let Err(error) = output.write() {
                return ControlFlow::Break(Err(error));
            }
            #[cfg(feature = "inspect")]
            if self.write_at == Time::ZERO {
                rebuilding::note_playing(self.solo.session.steps);
            }
            self.write_at = now + WRITE_EVERY;
        }
        #[cfg(feature = "inspect")]
        self.follow_overlay();
        let files = &mut self.files;
        let flow = self.solo.advance_with(now, services, |session, services| {
            if files.reader.is_some() {
                session.pass_step();
                return Taken::Replayed(files.replay(session).flatten());
            }
            let step = session.live_step(services.replies());
            Taken::Live(take(&mut files.output, session, step))
        });
        self.note_difference(now);
        flow
    }

    fn frame(&mut self, now: Time, size: Vec2) -> Option<Frame> {
        let has_ended = self.is_at_end_of_replay();
        // No time passes at the end, or the picture would tremble.
        let shown = self.preview(if has_ended { Time::ZERO } else { now }, size);
        let mut frame = shown.or(has_ended.then(|| Frame::new(crate::BLACK)))?;
        if has_ended {
            frame.notice("The replay has ended. Enter takes over.");
        }
        if let Some((moment, _)) = self.difference.filter(|(_, found)| now < *found + NOTICE) {
            let key = if cfg!(feature = "inspect") {
                " F6 goes back to there."
            } else {
                ""
            };
            frame.notice(format!("Warning: {}.{key}", difference_text(moment)));
        }
        let problem = self.files.output.as_ref().and_then(RecordingFile::problem);
        problem
            .into_iter()
            .for_each(|problem| frame.notice(problem));
        Some(frame)
    }

    #[cfg(feature = "inspect")]
    fn leave(&mut self) {
        if let Some(output) = &mut self.files.output {
            self.solo.session.record_changes(&mut output.writer);
        }
        rebuilding::Moment::of(&self.solo.session).keep();
    }
}
