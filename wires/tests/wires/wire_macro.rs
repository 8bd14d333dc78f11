//! `wire!`. What it refuses is in `docs/mistakes.md`, which is compiled too.

use wirework::prelude::*;

fn coin() -> Wire![() => u64] {
    random(Random::bits).rearm()
}

#[test]
fn parts_are_seeded_in_the_order_of_the_text_as_a_circuits_are() {
    let notated = wire!(|dt, (): ()| {
        let first = step!(coin(), ())?;
        let coins = part!(Pool::of(|()| coin()));
        coins.spawn(());
        coins.step(dt, ());
        let drawn = part!(Random::default()).bits();
        Some((first, coins.to_vec(), drawn, step!(coin(), ())?))
    });
    let parts = (coin(), Pool::of(|()| coin()), Random::default(), coin());
    let listed = circuit(parts, (), |(first, coins, random, last), (), dt, ()| {
        let first = first.step(dt, ())?;
        coins.spawn(());
        coins.step(dt, ());
        Some((first, coins.to_vec(), random.bits(), last.step(dt, ())?))
    });
    for seed in 0..5 {
        let mut notated = Runner::seeded(notated.clone(), seed);
        let mut listed = Runner::seeded(listed.clone(), seed);
        for _ in 0..4 {
            assert_eq!(notated.step(Time::ZERO, ()), listed.step(Time::ZERO, ()));
        }
    }
}

#[test]
fn an_early_return_inhibits_and_puts_the_rest_to_sleep() {
    let clocks = wire!(|awake: bool| {
        let always = step!(time(), ())?;
        awake.then_some(())?;
        Some((always, step!(time(), ())?))
    });
    let expected = [Some((1.0, 1.0)), None, Some((3.0, 2.0))];
    assert_eq!(clocks.trace(1.0, [true, false, true]), expected);
}

#[test]
fn steps_nest_and_so_do_wires_and_a_lent_wire_may_be_stepped_twice() {
    let nested = wire!(|x: f64| step!(integral(0.0), step!(integral(0.0), x)?));
    assert_eq!(nested.trace(1.0, [1.0; 3]), [1.0, 3.0, 6.0].map(Some));

    let inner = wire!(|x: f64| step!(wire!(|y: f64| step!(integral(0.0), y)), x + 1.0));
    assert_eq!(inner.trace(1.0, [1.0; 2]), [2.0, 4.0].map(Some));

    let twice = wire!(|()| {
        let clock = part!(time());
        step!(clock, ());
        step!(clock, ())
    });
    assert_eq!(twice.trace(1.0, [(); 2]), [2.0, 4.0].map(Some));
}

#[test]
fn the_users_names_never_meet_the_macros_own() {
    let (dt, part_0) = (10.0, 100.0);
    let named = wire!(|input: f64| {
        let parts = state!(1000.0);
        Some(step!(time(), ())? + dt + part_0 + *parts + input)
    });
    assert_eq!(named.trace(1.0, [0.5]), [Some(1111.5)]);
}

#[test]
fn a_restart_resets_its_state() {
    let counted = wire!(|()| {
        let steps = state!(0);
        *steps += 1;
        (*steps <= 2).then_some(*steps)
    });
    assert_eq!(
        counted.forever().trace(1.0, [(); 4]),
        [1, 2, 1, 2].map(Some)
    );
}

#[test]
fn a_snapshot_runs_alike_and_neither_a_step_nor_a_restore_allocates() {
    let mut game = Runner::new(wire!(|dt, (): ()| {
        let recent = state!(vec![0; 8]);
        let sparks = part!(Pool::of(|()| lasting(3.0) >> coin()));
        sparks.spawn(());
        sparks.step(dt, ());
        recent.rotate_left(1);
        recent[0] = sparks.values().fold(0, |all, spark| all ^ spark);
        Some(recent[1])
    }));
    let second = Time::from_secs(1.0);
    (0..20).for_each(|_| _ = game.step(second, ()));
    let mut snapshot = game.clone();
    snapshot.step(second, ());
    let allocated = allocation_counter::measure(|| {
        for _ in 0..20 {
            snapshot.clone_from(&game);
            assert_eq!(snapshot.step(second, ()), game.step(second, ()));
        }
    });
    assert_eq!(allocated.count_total, 0);
}
