use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;

use super::changes::{Changes, encode};
use super::{Aid, CHECK_EVERY, Digest, MAX_STEPS, Replay, Run};
use crate::input::{Event, Input};
use crate::{Description, Node, Setup, Time, Wire, tuning};

/// Makes a [`Replay`], a step at a time. A copy shares all but its last moments.
#[derive(Clone, Debug)]
pub struct Recorder<I> {
    /// Up to the last check.
    earlier: Arc<Replay<I>>,
    /// Since then.
    recent: Changes,
    steps: u64,
    digest: Digest,
    /// The latest input, encoded.
    last: Option<Arc<[u8]>>,
}

impl<I: Serialize> Recorder<I> {
    /// Starts a recording. `rules` names the game and its version; change it whenever the same
    /// inputs would give other outputs.
    pub fn new(rules: &str, seed: u64, dt: Time) -> Self {
        let run = Run {
            seed,
            dt,
            steps: 0,
            changes: Changes::default(),
            checks: Vec::new(),
            digest: Digest::default(),
        };
        let replay = Replay {
            rules: rules.into(),
            run,
            aids: None,
            input: PhantomData,
        };
        Self {
            earlier: Arc::new(replay),
            recent: Changes::default(),
            steps: 0,
            digest: Digest::default(),
            last: None,
        }
    }

    /// Adds a step. Those after [`MAX_STEPS`] are left out.
    ///
    /// # Panics
    ///
    /// If postcard cannot encode the input.
    pub fn record(&mut self, input: &I, output: Option<&impl Serialize>) {
        if self.steps == MAX_STEPS {
            return;
        }
        // Compared as they are stored, since `==` takes -0 for 0 and the outputs' digest does not.
        let encoded = encode(input);
        if self.last.as_deref() != Some(&encoded) {
            self.recent.push(self.steps, &encoded);
            self.last = Some(encoded.into());
        }
        self.steps += 1;
        self.digest.add(&output);
        if self.steps.is_multiple_of(CHECK_EVERY) {
            let run = &mut self.up_to_now().run;
            run.checks.push(run.digest);
        }
    }

    /// The replay so far.
    pub fn finish(mut self) -> Replay<I> {
        self.up_to_now();
        Arc::into_inner(self.earlier).expect("it has just been made its own")
    }

    fn up_to_now(&mut self) -> &mut Replay<I> {
        // Not `Arc::make_mut`, which would ask that `I` can be cloned.
        if Arc::get_mut(&mut self.earlier).is_none() {
            self.earlier = Arc::new(Replay {
                rules: self.earlier.rules.clone(),
                run: self.earlier.run.clone(),
                aids: self.earlier.aids.clone(),
                input: PhantomData,
            });
        }
        let replay = Arc::get_mut(&mut self.earlier).expect("it has just been made its own");
        replay.run.changes.append(&mut self.recent);
        (replay.run.steps, replay.run.digest) = (self.steps, self.digest);
        replay
    }

    fn note(&mut self, aid: Aid) {
        if !(self.earlier.aids()).is_some_and(|aids| aids.contains(&aid)) {
            self.up_to_now().aids.get_or_insert_default().insert(aid);
        }
    }
}

/// Runs a part of a game, such as one level, and gives its replay so far beside each output. The
/// part gets the seeds that it would have had without this.
///
/// The replay says which [`Aid`]s were used: tuned numbers, resume, steps of another length, and
/// the `rewind` action if the game has one.
///
/// ```
/// # use wirework::{prelude::*, replay::*};
/// let level = || (when(|keys: &Input<char>| keys.held('j')) >> chance(0.5)).count().hold(0);
/// let game = recorded("hopper 1", Some('r'), level());
///
/// let jumping = Input::default().then_holding(['j']);
/// let (jumps, recorder) = game.trace(0.01, vec![jumping; 100]).pop().flatten().unwrap();
/// let replay = recorder.finish();
/// assert_eq!(Playback::new(&replay, level()).last(), Some(Ok(Some(jumps))));
/// assert_eq!(replay.aids(), Some(&Aids::new()));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn recorded<A, N>(
    rules: &str,
    rewind: Option<A>,
    part: Wire<N>,
) -> Wire![Input<A> => (N::Out, Recorder<Input<A>>); use<A, N>]
where
    A: Copy + PartialEq + Serialize + Send + Sync + 'static,
    N: Node<In = Input<A>, Out: Serialize> + Clone + Send + Sync + 'static,
{
    Wire::new(Recorded {
        part,
        rules: rules.into(),
        rewind,
        setup: Setup::default(),
        recorder: None,
    })
}

struct Recorded<N, A> {
    part: Wire<N>,
    rules: Arc<str>,
    rewind: Option<A>,
    /// As it was just before the part was started.
    setup: Setup,
    /// From the first step, which may be the first to tell how long one is.
    recorder: Option<Recorder<Input<A>>>,
}

crate::clone_in_place!([N: Clone, A: Clone] Recorded<N, A> { part, rules, rewind, setup, recorder });

impl<A, N> Node for Recorded<N, A>
where
    A: Copy + PartialEq + Serialize,
    N: Node<In = Input<A>, Out: Serialize>,
{
    type In = Input<A>;
    type Out = (N::Out, Recorder<Input<A>>);

    fn step(&mut self, dt: Time, input: Input<A>) -> Option<Self::Out> {
        let recorder = self.recorder.get_or_insert_with(|| {
            let step = self.setup.step().unwrap_or(dt);
            let mut recorder = Recorder::new(&self.rules, self.setup.seed(), step);
            recorder.up_to_now().aids = Some(Default::default());
            recorder
        });
        let output = self.part.step(dt, input.clone());
        recorder.record(&input, output.as_ref());
        let aids = [
            (Aid::Rewind, self.rewind.is_some_and(|key| input.held(key))),
            (Aid::Rate, dt != recorder.earlier.dt()),
            (Aid::Tuned, tuning::is_altered()),
            (Aid::Resume, input.has(Event::Resumed)),
        ];
        for (aid, _) in aids.into_iter().filter(|(_, is_used)| *is_used) {
            recorder.note(aid);
        }
        Some((output?, recorder.clone()))
    }

    fn start(&mut self, setup: &mut Setup) {
        (self.setup, self.recorder) = (setup.clone(), None);
        self.part.start(setup);
    }

    fn describe(&self) -> Description {
        Description::new("recorded").child(&self.part)
    }
}
