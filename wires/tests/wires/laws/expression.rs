//! Random expressions over every kind of wire.

use wirework::Random;
use wirework::prelude::*;

use crate::tails::ringing;

pub type Any = BoxWire<f64, f64>;

fn any_duration(random: &mut Random) -> f64 {
    [0.0, 0.1, 0.5, 2.0, 9.0, 40.0][random.below(6)]
}

fn any_leaf(random: &mut Random) -> Any {
    let level = random.below(5) as f64 - 1.0;
    let above = move |x: &f64| *x > level;
    let duration = any_duration(random);
    let count = [0, 1, 3, 100][random.below(4)];
    match random.below(31) {
        0 => identity().boxed(),
        1 => never().boxed(),
        2 => constant(level).boxed(),
        3 => time().boxed(),
        4 => delta_time().boxed(),
        5 => after(duration).boxed(),
        6 | 7 => lasting(duration).boxed(),
        8 => after_steps(count).boxed(),
        9 => lasting_steps(count).boxed(),
        10 => once().boxed(),
        11 => not_yet().boxed(),
        12 => periodically(duration).boxed(),
        13 => when(above).boxed(),
        14 => unless(above).boxed(),
        15 => edge(above).boxed(),
        16 => as_soon_as(above).boxed(),
        17 => as_long_as(above).boxed(),
        18 => until(above).boxed(),
        19 => changed().boxed(),
        20 => delay(level).boxed(),
        21 => keep().boxed(),
        22 => (high_peak() - low_peak()).boxed(),
        23 => integral(level).boxed(),
        24 => chance([0.05, 0.5, 0.98][random.below(3)]).boxed(),
        25 => becomes(above).boxed(),
        26 => randomly(duration).boxed(),
        27 => wirework::prelude::random(|random| random.unit()).boxed(),
        28 => smooth(duration).boxed(),
        _ => ringing(count).boxed(),
    }
}

pub fn any_wire(random: &mut Random, depth: usize) -> Any {
    if depth == 0 || random.chance(0.1) {
        return any_leaf(random);
    }
    let duration = any_duration(random);
    let choice = random.below(32);
    let mut part = || any_wire(random, depth - 1);
    match choice {
        0..=4 => (part() >> part()).boxed(),
        5 | 6 => part().or(part()).boxed(),
        7 => (part() + part()).boxed(),
        8 => (part() * part()).boxed(),
        9 => (1.0 - -part() / 2.0).boxed(),
        10 => part().mix(part()).boxed(),
        11 => mix([part(), part(), part()]).boxed(),
        12 => sum([part(), part()]).boxed(),
        13 => multicast((part(), part())).map(|(a, b)| a - b).boxed(),
        14 | 15 => part().then(part()).boxed(),
        16 | 17 => part().forever().boxed(),
        18 => part().switch_on(part(), part()).boxed(),
        19 => {
            let next = part();
            part().switch(part().map(move |x| next.clone() + x)).boxed()
        }
        20 => part().hold(7.0).boxed(),
        21 => part().hold_last().boxed(),
        22 => part().hold_for(duration).boxed(),
        23 => part().time_scaled(duration).boxed(),
        24 => part().rearm().boxed(),
        25 => part().rearm_after(part()).boxed(),
        26 => {
            let mixed = identity().map(|(x, fed_back): (f64, f64)| x + fed_back / 2.0);
            feedback(0.0, (mixed >> part()).map(|x| (x, x))).boxed()
        }
        27 => {
            let next = part();
            part().then_with(move |last| next.clone() + last).boxed()
        }
        28 => merge(part().throttle(duration), part().debounce(duration)).boxed(),
        29 => part().rewind_when(duration, |x| *x < 0.0).boxed(),
        30 => {
            let (spawns, member) = (part().optional(), part());
            let spawns =
                spawns.map(move |x| x.map(|_| (lasting_steps(3) >> member.clone()).boxed()));
            let members = multicast((spawns, identity())) >> pool(|wire: Any| wire);
            members
                .map(|members| members.iter().map(|(_, x)| x).sum())
                .boxed()
        }
        _ => circuit((part(), part()), 0.0, |(a, b), last, dt, x| {
            *last = a.step(dt, x).unwrap_or(*last);
            b.step(dt, *last)
        })
        .boxed(),
    }
}
