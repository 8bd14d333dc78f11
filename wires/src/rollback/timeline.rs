//! A running game, which saves, loads and steps as GGRS asks.

use std::marker::PhantomData;
use std::net::SocketAddr;

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use serde::Serialize;

use super::{MatchError, NetInput};
use crate::replay::Digest;
use crate::{Node, Runner, Setup, Time, Wire};

/// A checksum holds this many bits of each of the latest steps' digests, so that one which differs
/// also tells when it began to.
const BITS: u32 = 16;

pub struct Rules<N, I>(PhantomData<(N, I)>);

impl<N: Node + Clone + Send + Sync + 'static, I: NetInput> Config for Rules<N, I> {
    type Input = I;
    type InputPredictor = PredictRepeatLast;
    type State = Timeline<N>;
    type Address = SocketAddr;
}

/// What a [`Match`](super::Match) did in one step's time. Steps are numbered from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn<T> {
    /// The steps that were taken again after a wrong guess, oldest first, with their new outputs.
    pub redone: Vec<(u64, Option<T>)>,
    /// The new step. There is none while it waits for the others, or once the game has inhibited.
    pub new: Option<(u64, T)>,
}

impl<T> Default for Turn<T> {
    fn default() -> Self {
        Self {
            redone: Vec::new(),
            new: None,
        }
    }
}

#[derive(Clone)]
pub struct Timeline<N> {
    runner: Runner<N>,
    pub dt: Time,
    pub steps: u64,
    pub digest: Digest,
    checksum: u128,
    /// The step that inhibited. The game stands still after it.
    pub end: Option<u64>,
}

impl<N, I: NetInput, const PLAYERS: usize> Timeline<N>
where
    N: Node<In = [I; PLAYERS], Out: Serialize> + Clone + Send + Sync + 'static,
{
    pub fn new(game: Wire<N>, setup: Setup) -> Result<Self, MatchError> {
        let dt = setup.step().filter(|dt| *dt > Time::ZERO);
        Ok(Self {
            dt: dt.ok_or(MatchError::Invalid("the setup has no step".into()))?,
            runner: Runner::with_setup(game, setup),
            steps: 0,
            digest: Digest::default(),
            checksum: 0,
            end: None,
        })
    }

    pub fn obey(&mut self, requests: Vec<GgrsRequest<Rules<N, I>>>) -> Turn<N::Out> {
        let (mut turn, reached) = (Turn::default(), self.steps);
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.clone()), Some(self.checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.clone_from(&cell.data().expect("GGRS loads only what was saved"));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let output = self.step(std::array::from_fn(|player| inputs[player].0));
                    if self.steps <= reached {
                        turn.redone.push((self.steps, output));
                    } else {
                        turn.new = output.map(|output| (self.steps, output));
                    }
                }
            }
        }
        turn
    }

    fn step(&mut self, inputs: [I; PLAYERS]) -> Option<N::Out> {
        self.steps += 1;
        let mut output = None;
        if self.end.is_none() {
            output = self.runner.step(self.dt, inputs);
            self.digest.add(&output);
            self.end = output.is_none().then_some(self.steps);
        }
        self.checksum = self.checksum << BITS | u128::from(u64::from(self.digest) as u16);
        output
    }
}

/// The earliest step that two unequal checksums of `step` disagree about.
pub fn first_difference(step: u64, ours: u128, theirs: u128) -> u64 {
    step.saturating_sub(((ours ^ theirs).ilog2() / BITS).into())
}
