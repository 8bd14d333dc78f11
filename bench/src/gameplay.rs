//! Game logic as wires, beside the same by hand and as behaviour trees.

mod by_hand;
mod trees;

use std::hint::black_box;

use wirework::prelude::*;
use wirework_examples::boss::{self, Act};
use wirework_examples::jump::{self, Pad};
use wirework_host::STEP;

use crate::race::{race, race_self_timed, timed};
use crate::table::head;

const COUNT: usize = 10_000;
/// A crowd that fits in the cache, whatever its form.
const FEW: usize = 600;
/// Five seconds.
const STEPS: usize = 600;

pub fn spark(at: Vec2, velocity: Vec2, life: f64) -> Wire![() => Vec2] {
    constant(velocity) >> integral(at) >> lasting(life)
}

fn is_shooting() -> Wire![bool => bool] {
    let cool_down = multicast((after(0.05), as_soon_as(|held: &bool| !held)));
    as_soon_as(|held: &bool| *held).rearm_after(cool_down)
}

/// A form of some logic.
trait Logic<A, B> {
    fn step(&mut self, dt: Time, input: A) -> Option<B>;
}

impl<N: Node> Logic<N::In, N::Out> for Runner<N> {
    #[inline]
    fn step(&mut self, dt: Time, input: N::In) -> Option<N::Out> {
        Runner::step(self, dt, input)
    }
}

/// A number for an output, so that forms which agree add up alike.
trait Outcome {
    fn tally(self) -> i64;
}

impl Outcome for Vec2 {
    fn tally(self) -> i64 {
        (self.x + self.y) as i64
    }
}

impl Outcome for f32 {
    fn tally(self) -> i64 {
        self.abs() as i64
    }
}

impl Outcome for bool {
    fn tally(self) -> i64 {
        1
    }
}

impl Outcome for Act {
    fn tally(self) -> i64 {
        match self {
            Self::Wait | Self::Roar => 0,
            Self::Aim | Self::Ring => 1,
            Self::Spiral(spin) => 1 + spin as i64,
        }
    }
}

/// Steps a crowd through `inputs`, which each member begins at a place of its own. Gives the
/// nanoseconds of one step.
#[inline(never)]
fn drive<A: Copy, B, L: Logic<A, B>>(
    count: usize,
    make: impl Fn(usize) -> L,
    inputs: &[A],
    mut see: impl FnMut(B),
) -> f64 {
    let mut crowd: Vec<_> = black_box((0..count).map(make).collect());
    let time = timed(|| {
        for step in 0..STEPS {
            let dt = black_box(STEP);
            for team in crowd.chunks_mut(inputs.len() - STEPS) {
                for (member, &input) in team.iter_mut().zip(&inputs[step..]) {
                    if let Some(output) = member.step(dt, input) {
                        see(output);
                    }
                }
            }
        }
    });
    time / (count * STEPS) as f64
}

fn time<A: Copy, B, L: Logic<A, B>>(count: usize, make: impl Fn(usize) -> L, inputs: &[A]) -> f64 {
    drive(count, make, inputs, |output| _ = black_box(output))
}

fn tally<A: Copy, B: Outcome, L: Logic<A, B>>(make: impl Fn(usize) -> L, inputs: &[A]) -> f64 {
    let mut tally = 0;
    drive(COUNT, make, inputs, |output| tally += output.tally());
    tally as f64
}

fn compare<A: Copy + 'static, B: Outcome + 'static, N, H: Logic<A, B>, T: Logic<A, B>>(
    name: &str,
    input: impl FnMut(usize) -> A,
    wire: impl Fn(usize) -> Wire<N>,
    by_hand: impl Fn(usize) -> H,
    tree: Option<impl Fn(usize) -> T>,
) where
    N: Node<In = A, Out = B> + Clone + Send + Sync + 'static,
{
    let inputs: Vec<_> = (0..2 * STEPS).map(input).collect();
    let (plain, boxed) = (
        |index| Runner::new(wire(index)),
        |index| Runner::new(wire(index).boxed()),
    );
    let expected = tally(plain, &inputs);
    let check = |tally: f64, tolerance: f64| {
        let share = tally / expected;
        assert!(
            (share - 1.0).abs() <= tolerance,
            "{name}: a form does {share} times as much"
        );
    };
    check(tally(&by_hand, &inputs), 1e-4);
    // A tree carries what is left of a step over to its next node, so its timing differs a little.
    tree.iter()
        .for_each(|tree| check(tally(tree, &inputs), 0.2));

    let [few, few_by_hand, plain, hand, boxed, trees] = race_self_timed([
        &mut || time(FEW, plain, &inputs),
        &mut || time(FEW, &by_hand, &inputs),
        &mut || time(COUNT, plain, &inputs),
        &mut || time(COUNT, &by_hand, &inputs),
        &mut || time(COUNT, boxed, &inputs),
        &mut || {
            tree.as_ref()
                .map_or(f64::INFINITY, |tree| time(COUNT, tree, &inputs))
        },
    ]);
    let trees = if tree.is_some() {
        format!("{trees:.1} | {:.1}", trees / boxed)
    } else {
        " | ".into()
    };
    let [bytes, hand_bytes] = [size_of::<Runner<N>>(), size_of::<H>()];
    println!(
        "| {name} | {plain:.1} | {hand:.1} | {:.2} | {:.2} | {bytes} | {hand_bytes} | {boxed:.1} | {trees} |",
        plain / hand,
        few / few_by_hand
    );
}

pub fn run() {
    head(
        "Logic | Wire | By hand | Ratio | With 600 | Bytes | Bytes by hand | Boxed | bonsai-bt | Its ratio to boxed",
    );
    let launch = |index: usize| {
        (
            Vec2::splat(index as f32),
            vec2(30.0, index as f32),
            4.5 + index as f64 / 1e4,
        )
    };
    compare(
        "`spark`",
        |_| (),
        |index| {
            let (at, velocity, life) = launch(index);
            spark(at, velocity, life)
        },
        |index| by_hand::Spark::new(launch(index)),
        Some(|index| trees::Spark::new(launch(index))),
    );

    // A key changes every tenth of a second or so.
    let (mut random, mut held) = (Random::new(0), false);
    let mut key = move || {
        held ^= random.chance(0.08);
        held
    };
    compare(
        "`is_shooting`",
        |_| key(),
        |_| is_shooting(),
        |_| by_hand::Gun::default(),
        Some(|_| trees::Gun::new()),
    );

    // A tree has no timer that can be renewed.
    let mut random = Random::new(1);
    let pad = |step: usize| Pad {
        pressed: random.chance(0.03),
        grounded: step % 150 < 50,
    };
    compare(
        "The jump",
        pad,
        |_| jump::wire::jump(),
        |_| by_hand::Jump::default(),
        None::<fn(usize) -> by_hand::Jump>,
    );

    let health = |step: usize| 1.0 - step as f32 / (2 * STEPS) as f32;
    compare(
        "The boss",
        health,
        |_| boss::wire::boss(),
        |_| by_hand::Boss::default(),
        Some(|_| trees::Boss::new()),
    );
}

/// Whether a wire that restarts gets slower with use.
pub fn wear() {
    const SHOTS: usize = 1000;
    /// Long enough for the cool-down, so that every press fires.
    const STEPS_PER_SHOT: usize = 10;

    #[inline(never)]
    fn fire(runner: &mut Runner<impl Node<In = bool>>, shots: usize) {
        let steps = (0..shots * STEPS_PER_SHOT).map(|step| step % STEPS_PER_SHOT == 0);
        assert_eq!(
            steps
                .filter_map(|held| runner.step(STEP, black_box(held)))
                .count(),
            shots
        );
    }

    let [new, worn] = [1, 1_000_000].map(|shots| {
        let mut runner = Runner::new(is_shooting());
        fire(&mut runner, shots);
        runner
    });
    let allocations = allocation_counter::measure(|| fire(&mut worn.clone(), SHOTS)).count_total;
    let times = race([&mut || fire(&mut new.clone(), SHOTS), &mut || {
        fire(&mut worn.clone(), SHOTS)
    }]);
    let [new, worn] = times.map(|time| time / (SHOTS * STEPS_PER_SHOT) as f64);
    head("After one shot | After a million | Ratio | Allocations");
    println!(
        "| {new:.2} ns | {worn:.2} ns | {:.2} | {allocations} |",
        worn / new
    );
}
