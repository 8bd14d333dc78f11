//! A [`Trial`] on the recording in a file.

use std::error::Error;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use wirework::input::Input;
use wirework::recording::{MAX_BYTES, Output, Reader, Recording, Step};
use wirework::serde::de::DeserializeOwned;
use wirework::{Node, Runner, Time, Wire, disk};

use crate::played::Played;
use crate::trial::{Settings, Trial};

impl<N: Node<In = Input<A>> + Clone, A: Copy + PartialEq + Debug> Trial<N, Played<N>> {
    /// A trial of a whole game on the recording in a file. The game is today's, with today's
    /// literals, and need not play out as it did. A panic is a failure like any other. It needs
    /// the `recording` feature.
    ///
    /// # Panics
    ///
    /// If the file is no recording, or begins at a checkpoint that the game does not take.
    #[track_caller]
    pub fn recorded(game: Wire<N>, file: impl AsRef<Path>) -> Self
    where
        N::Out: Output,
        A: DeserializeOwned,
    {
        let file = file.as_ref();
        match Played::read(&game, file) {
            Ok((inputs, dt)) => Self {
                settings: Settings::new(game, dt),
                inputs,
            },
            Err(error) => panic!("cannot play {file:?}: {error}"),
        }
    }
}

impl<N: Node<In = Input<A>, Out: Output> + Clone, A: Copy + PartialEq + DeserializeOwned>
    Played<N>
{
    /// Also gives the length of a step.
    fn read(game: &Wire<N>, file: &Path) -> Result<(Self, Time), Box<dyn Error>> {
        let recording = Recording::from_bytes(&disk::read(file, MAX_BYTES)?)?;
        let (mut runs, mut starts) = (Vec::new(), Vec::new());
        for latest in [0, u64::MAX] {
            let (mut game, mut reader) = (recording.start(game.clone()), Reader::new(&recording));
            reader.skip_to_checkpoint(&mut game, latest)?;
            if !starts.contains(&reader.position()) {
                starts.push(reader.position());
                runs.push((game.clone(), inputs(game, reader, recording.dt())));
            }
        }
        Ok((
            Self {
                seed: recording.seed(),
                runs,
            },
            recording.dt(),
        ))
    }
}

/// The game must be run to get them, since replies are to the jobs that it asks for. They end with
/// the one on which it panics, if it does.
fn inputs<N: Node<In = Input<A>, Out: Output>, A: Copy + PartialEq>(
    mut game: Runner<N>,
    mut reader: Reader<A>,
    dt: Time,
) -> Vec<Input<A>> {
    let mut inputs = Vec::new();
    let mut take = |step: Step<A>| {
        inputs.push(step.input.clone());
        game.step(dt, step.input)
    };
    panic::catch_unwind(AssertUnwindSafe(
        || while reader.play(&mut take).is_some() {},
    ))
    .ok();
    inputs
}
