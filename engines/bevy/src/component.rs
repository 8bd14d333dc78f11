use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use wirework::{BoxWire, Setup, Wire};

/// A running wire from `A` to `B`. Set its [`input`](Self::input) before [`StepWires`], and read its
/// [`output`](Self::output) after.
///
/// A clone is a snapshot of all of it, random state included, so it can be rolled back like any other
/// component that is `Clone`. `clone_from` reuses the older one's memory.
#[derive(Component, Debug)]
pub struct Wired<A: Send + Sync + 'static, B: Send + Sync + 'static> {
    /// What it is given on each step, until this is changed.
    pub input: A,
    output: Option<B>,
    wire: BoxWire<A, B>,
    despawns: bool,
}

impl<A: Send + Sync + 'static, B: Send + Sync + 'static> Wired<A, B> {
    /// Starts a wire with seed 0, and this as its first input.
    pub fn new(wire: Wire![A => B], input: A) -> Self {
        Self::seeded(wire, input, 0)
    }

    /// The same, with a seed for its random wires.
    pub fn seeded(wire: Wire![A => B], input: A, seed: u64) -> Self {
        let mut wire = wire.boxed();
        wire.start(&mut Setup::new(seed));
        Self {
            input,
            output: None,
            wire,
            despawns: false,
        }
    }

    /// Has its entity despawned when it inhibits.
    #[must_use]
    pub fn despawning(self) -> Self {
        Self {
            despawns: true,
            ..self
        }
    }

    /// What it gave on its last step, unless it inhibited or has not been stepped.
    pub fn output(&self) -> Option<&B> {
        self.output.as_ref()
    }
}

impl<A: Clone + Send + Sync + 'static, B: Clone + Send + Sync + 'static> Clone for Wired<A, B> {
    fn clone(&self) -> Self {
        Self {
            input: self.input.clone(),
            output: self.output.clone(),
            wire: self.wire.clone(),
            despawns: self.despawns,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.input.clone_from(&source.input);
        self.output.clone_from(&source.output);
        self.wire.clone_from(&source.wire);
        self.despawns = source.despawns;
    }
}

/// The systems that step wires.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StepWires;

/// Steps each [`Wired<A, B>`] in `FixedUpdate`. Add one for each pair of types.
#[derive(Debug)]
pub struct WirePlugin<A, B> {
    schedule: bevy_ecs::schedule::InternedScheduleLabel,
    types: PhantomData<fn(A) -> B>,
}

impl<A, B> WirePlugin<A, B> {
    /// Steps them in another schedule, such as a rollback library's, by that schedule's `Time`.
    pub fn in_schedule(schedule: impl bevy_ecs::schedule::ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            types: PhantomData,
        }
    }
}

impl<A, B> Default for WirePlugin<A, B> {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl<A: Clone + Send + Sync + 'static, B: Send + Sync + 'static> Plugin for WirePlugin<A, B> {
    fn build(&self, app: &mut App) {
        app.add_systems(self.schedule, step::<A, B>.in_set(StepWires));
    }
}

fn step<A: Clone + Send + Sync + 'static, B: Send + Sync + 'static>(
    time: Res<bevy_time::Time>,
    mut wires: Query<(Entity, &mut Wired<A, B>)>,
    mut commands: Commands,
) {
    for (entity, mut wired) in &mut wires {
        let input = wired.input.clone();
        wired.output = wired.wire.step(time.delta().into(), input);
        if wired.despawns && wired.output.is_none() {
            commands.entity(entity).try_despawn();
        }
    }
}
