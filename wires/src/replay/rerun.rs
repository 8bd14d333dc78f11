use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Replay;
use crate::{Description, Node, Setup, Time, Wire};

/// Plays a replay inside a game, as for a ghost, and inhibits after its last step. Each step takes
/// the next input. Unlike a [`Playback`](super::Playback), it does not check the outputs.
///
/// ```
/// # use wirework::{prelude::*, replay::*};
/// let mut recorder = Recorder::new("walker 1", 0, Time::from_secs(1.0));
/// [2.0, 3.0].iter().for_each(|speed| recorder.record(speed, Some(&())));
/// let ghost = rerun(recorder.finish(), integral(0.0));
/// assert_eq!(ghost.trace(1.0, [(); 3]), [Some(2.0), Some(5.0), None]);
/// ```
#[doc(alias = "ghost")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn rerun<N>(replay: Replay<N::In>, part: Wire<N>) -> Wire![() => N::Out]
where
    N: Node<In: DeserializeOwned + 'static> + Clone + Send + Sync + 'static,
{
    Wire::new(Rerun {
        part,
        replay: Arc::new(replay),
        steps: 0,
        change: 0,
    })
}

struct Rerun<N: Node> {
    part: Wire<N>,
    replay: Arc<Replay<N::In>>,
    steps: u64,
    /// Where the next step's input is.
    change: usize,
}

crate::clone_in_place!([N: Node + Clone] Rerun<N> { part, replay, steps, change });

impl<N: Node<In: DeserializeOwned>> Node for Rerun<N> {
    type In = ();
    type Out = N::Out;

    fn step(&mut self, dt: Time, (): ()) -> Option<N::Out> {
        let run = Some(&self.replay.run).filter(|run| self.steps < run.steps)?;
        let input = run.changes.input(self.steps, &mut self.change)?;
        self.steps += 1;
        self.part.step(dt, input)
    }

    fn start(&mut self, _: &mut Setup) {
        let mut setup = Setup::new(self.replay.seed()).with_step(self.replay.dt());
        self.part.start(&mut setup);
    }

    fn describe(&self) -> Description {
        Description::new("rerun").child(&self.part)
    }
}
