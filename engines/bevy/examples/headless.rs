//! The examples' boss and jump in a Bevy app with no window. It prints what they do.

use bevy_app::ScheduleRunnerPlugin;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use wirework_bevy::{StepWires, WirePlugin, Wired};
use wirework_examples::boss::{Act, wire::boss};
use wirework_examples::jump::{Pad, wire::jump};

type Boss = Wired<f32, Act>;
type Jump = Wired<Pad, f32>;

#[derive(Component, Default)]
struct Height(f32);

fn main() {
    App::new()
        .add_plugins((TimePlugin, ScheduleRunnerPlugin::default()))
        .add_plugins((
            WirePlugin::<f32, Act>::default(),
            WirePlugin::<Pad, f32>::default(),
        ))
        .insert_resource(Time::<Fixed>::from_hz(120.0))
        // As fast as it can go.
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(
            FixedUpdate,
            (play.before(StepWires), (fly, watch).after(StepWires)),
        )
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Boss::new(boss(), 1.0).despawning());
    commands.spawn((Jump::new(jump(), Pad::default()), Height::default()));
}

/// The player jumps once, and wears the boss down in nine seconds.
fn play(time: Res<Time>, mut boss: Single<&mut Boss>, hero: Single<(&mut Jump, &Height)>) {
    let (mut jump, height) = hero.into_inner();
    boss.input = 1.0 - time.elapsed_secs() / 9.0;
    jump.input = Pad {
        pressed: time.elapsed() == time.delta(),
        grounded: height.0 <= 0.0,
    };
}

fn fly(time: Res<Time>, hero: Single<(&Jump, &mut Height)>, mut was_rising: Local<bool>) {
    let (jump, mut height) = hero.into_inner();
    let speed = jump.output().copied().unwrap_or(0.0);
    height.0 = (height.0 + speed * time.delta_secs()).max(0.0);
    if std::mem::replace(&mut *was_rising, speed > 0.0) && speed <= 0.0 {
        println!(
            "{:.1} s: the jump peaks at {:.0}",
            time.elapsed_secs(),
            height.0
        );
    }
}

fn watch(
    time: Res<Time>,
    boss: Query<&Boss>,
    mut exit: MessageWriter<AppExit>,
    mut last: Local<Option<Act>>,
) {
    let Ok(boss) = boss.single() else {
        println!("{:.1} s: the boss is beaten", time.elapsed_secs());
        exit.write(AppExit::Success);
        return;
    };
    let act = boss.output().copied();
    if let Some(act) = act.filter(|act| *act != Act::Wait && Some(*act) != *last) {
        println!("{:.1} s: {act:.1?}", time.elapsed_secs());
    }
    *last = act;
}
