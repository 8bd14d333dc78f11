//! Plays a stranger's file, within limits.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wirework::input::{Event, Input};
use wirework::recording::{Output, Reader, Recording};
use wirework::replay::{Aid, Playback, Replay, ReplayError};
use wirework::{Node, Time, Wire};

use crate::Error;
use crate::games::unranked;

/// The most bytes that all the steps' inputs may come to. A small file can repeat a huge one.
const MOST_INPUT: usize = 64 << 20;

/// Plays a game's replays for its judge. It refuses one that is too long, has another rate of steps,
/// was rewound or resumed, or comes out otherwise than it did. The [crate](crate) has an example.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Replayer<A> {
    step: Time,
    longest: Time,
    rewind: Option<A>,
}

impl<A: Copy + PartialEq + Serialize + DeserializeOwned> Replayer<A> {
    /// For a game with steps of this length, whose runs last at most so long.
    pub const fn new(step: Time, longest: Time) -> Self {
        Self {
            step,
            longest,
            rewind: None,
        }
    }

    /// Names the action that turns time back.
    pub const fn rewound_by(self, action: A) -> Self {
        Self {
            rewind: Some(action),
            ..self
        }
    }

    /// Plays a [`Replay`], shows each output to `watch`, and gives its seed.
    ///
    /// # Errors
    ///
    /// If the file is damaged or has other rules, or its run is refused.
    pub fn replay<N>(
        &self,
        rules: &str,
        file: &[u8],
        game: Wire<N>,
        mut watch: impl FnMut(N::Out),
    ) -> Result<u64, Error>
    where
        N: Node<In = Input<A>, Out: Serialize> + Clone,
    {
        let replay = Replay::<Input<A>>::from_bytes(rules, file)?;
        self.check_length(replay.dt(), replay.steps())?;
        let mut room = MOST_INPUT;
        (replay.inputs()).try_for_each(|input| self.check_input(&input, &mut room))?;
        for output in Playback::new(&replay, game) {
            output?.into_iter().for_each(&mut watch);
        }
        Ok(replay.seed())
    }

    /// The same for a [`Recording`], which is played from the game's start and with its own numbers.
    /// The sender chooses the replies to jobs, so give it only a wire that asks for none.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or its run is refused.
    pub fn recording<N>(
        &self,
        file: &[u8],
        game: Wire<N>,
        mut watch: impl FnMut(N::Out),
    ) -> Result<u64, Error>
    where
        N: Node<In = Input<A>, Out: Output>,
    {
        let recording = Recording::from_bytes(file)?;
        self.check_length(recording.dt(), recording.steps())?;
        let (mut game, mut reader) = (recording.start(game), Reader::new(&recording));
        let (mut room, mut checked) = (MOST_INPUT, Ok(()));
        for _ in 0..recording.steps() {
            let output = reader.play(|step| {
                checked = self.check_input(&step.input, &mut room);
                game.step(self.step, step.input)
            });
            std::mem::replace(&mut checked, Ok(()))?;
            if let Some(steps) = reader.difference() {
                return Err(ReplayError::Mismatch(steps).into());
            }
            output.into_iter().flatten().for_each(&mut watch);
        }
        Ok(recording.seed())
    }

    fn check_length(&self, dt: Time, steps: u64) -> Result<(), Error> {
        if dt != self.step {
            return Err(unranked(Aid::Rate));
        }
        if steps > self.longest.steps_of(self.step) {
            let limit = self.longest.as_secs();
            return Err(format!("this run is longer than the limit of {limit} seconds").into());
        }
        Ok(())
    }

    fn check_input(&self, input: &Input<A>, room: &mut usize) -> Result<(), Error> {
        if self.rewind.is_some_and(|rewind| input.held(rewind)) {
            return Err(unranked(Aid::Rewind));
        }
        if input.has(Event::Resumed) {
            return Err(unranked(Aid::Resume));
        }
        let size = postcard::experimental::serialized_size(input)?;
        let too_much = || format!("this run's inputs come to over {} MiB", MOST_INPUT >> 20);
        *room = room.checked_sub(size).ok_or_else(too_much)?;
        Ok(())
    }
}
