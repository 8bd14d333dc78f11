//! Wires in an app with no window.

use bevy_app::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use wirework::prelude::*;
use wirework_bevy::{WirePlugin, Wired};

/// Each update is one step of 1/120 s.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, WirePlugin::<(), f64>::default()))
        .insert_resource(Time::<Fixed>::from_hz(120.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .update();
    app
}

#[test]
fn a_wire_lasts_its_exact_steps_and_is_despawned_only_if_that_was_asked() {
    let mut app = app();
    let wired = Wired::new(time() >> lasting(1.0), ());
    let [kept, gone] =
        [wired.clone(), wired.despawning()].map(|wired| app.world_mut().spawn(wired).id());
    let output =
        |app: &App, entity| Some(app.world().get::<Wired<(), f64>>(entity)?.output().copied());
    (0..120).for_each(|_| app.update());
    assert_eq!(
        [output(&app, kept), output(&app, gone)],
        [Some(Some(1.0)); 2]
    );
    app.update();
    assert_eq!([output(&app, kept), output(&app, gone)], [Some(None), None]);
}

#[test]
fn a_clone_rolls_a_random_wire_back() {
    let mut app = app();
    let walk = random(Random::unit) >> integral(0.0);
    let entity = app.world_mut().spawn(Wired::seeded(walk, (), 3)).id();
    let run = |app: &mut App| {
        (0..10).for_each(|_| app.update());
        app.world().get::<Wired<(), f64>>(entity).unwrap().clone()
    };
    let (snapshot, first) = (run(&mut app), run(&mut app));
    app.world_mut()
        .get_mut::<Wired<(), f64>>(entity)
        .unwrap()
        .clone_from(&snapshot);
    assert!(run(&mut app).output() == first.output() && first.output() > snapshot.output());
}
