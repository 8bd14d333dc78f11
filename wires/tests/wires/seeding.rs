use wirework::prelude::*;
use wirework::{Random, Setup};

fn coin() -> Wire![() => u8] {
    (chance(0.5) >> constant(1)).or(constant(0))
}

fn run<T>(wire: Wire![() => T], seed: u64) -> Vec<T> {
    let mut runner = Runner::seeded(wire, seed);
    (0..128)
        .filter_map(|_| runner.step(Time::from_secs(1.0), ()))
        .collect()
}

#[test]
fn the_seed_decides_the_run() {
    assert_eq!(run(coin(), 7), run(coin(), 7));
    assert_ne!(run(coin(), 7), run(coin(), 8));
}

#[test]
fn two_random_wires_in_one_expression_differ() {
    assert!(
        run(multicast((coin(), coin())), 0)
            .iter()
            .any(|(a, b)| a != b)
    );
    let parts = circuit([coin(), coin()], (), |[a, b], (), dt, ()| {
        Some(a.step(dt, ()) != b.step(dt, ()))
    });
    assert!(run(parts, 0).contains(&true));
}

#[test]
fn each_copy_draws_afresh() {
    let restarted = [
        (lasting_steps(64) >> coin()).forever().boxed(),
        coin().rearm().boxed(),
        coin().rearm_after(identity()).boxed(),
        never().switch_on(identity(), coin()).boxed(),
        never().switch(identity().map(|()| coin())).boxed(),
    ];
    for wire in restarted {
        let tosses = run(wire.clone(), 0);
        assert_ne!(tosses[..64], tosses[64..], "{wire:?}");
    }
}

#[test]
fn a_wire_draws_the_same_whatever_its_neighbour_restarts() {
    let beside =
        |steps| multicast(((lasting_steps(steps) >> coin()).forever(), coin())).map(|pair| pair.1);
    assert_eq!(run(beside(1), 3), run(beside(50), 3));
}

/// The reference outputs of SplitMix64 from state 0, and xoshiro256++'s first output from them.
#[test]
fn the_generators_are_the_published_ones() {
    let (first, fourth) = (0xE220_A839_7B1D_CDAF_u64, 0xF88B_B8A8_724C_81EC_u64);
    assert_eq!(Setup::new(0).random(), Random::new(first));
    assert_eq!(
        Random::new(0).bits(),
        first
            .wrapping_add(fourth)
            .rotate_left(23)
            .wrapping_add(first)
    );
}

#[test]
fn a_scaled_wire_is_told_its_own_step() {
    #[derive(Clone)]
    struct Told(Option<Time>);
    impl Node for Told {
        type In = ();
        type Out = Time;
        fn start(&mut self, setup: &mut Setup) {
            self.0 = setup.step();
        }
        fn step(&mut self, _: Time, (): ()) -> Option<Time> {
            self.0
        }
    }
    let told = || Wire::new(Told(None));
    let steps = multicast((told().time_scaled(2.0).forever(), told())).trace(0.5, [()]);
    assert_eq!(steps, [Some((Time::from_secs(1.0), Time::from_secs(0.5)))]);
}

#[test]
fn each_respawn_draws_afresh() {
    let player = respawning((), |()| random(Random::bits));
    let drawn = player.trace(1.0, [None, None, Some(())].map(|again| (again, ())));
    assert!(drawn[0] == drawn[1] && drawn[1] != drawn[2]);
}
