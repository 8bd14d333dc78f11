//! The judges that defined `lanes 1` and `catch 1`, as loops. Today's must give the same events.

mod buttons;
mod catch;
mod lanes;

use wirework::prelude::*;
use wirework_rhythm::lanes::{LaneKind, Windows};
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Event, Happening, Scoring, score};

use crate::catch::scattered;
use crate::tools::*;

/// All times are multiples of 15 ms, as the windows are, so many presses fall just on an edge.
fn beat(count: usize) -> Time {
    secs(0.015) * count as i64
}

fn lanes_on_a_grid(random: &mut Random) -> Lanes {
    let mut free = [0; 4];
    four_lanes((0..60).map(|_| {
        let lane = random.below(4);
        let start = free[lane] + 1 + random.below(20);
        let (kind, end) = (random.below(8), start + 1 + random.below(70));
        // A note may start just as a long one ends.
        free[lane] = if kind < 3 { end - 1 } else { start };
        let note = wirework_rhythm::lanes::LaneNote::tap(lane as u8);
        match kind {
            0 => Note::long(beat(start), beat(end), note),
            1 | 2 => as_kind(LaneKind::Roll, Note::long(beat(start), beat(end), note)),
            3 => as_kind(LaneKind::Mine, Note::short(beat(start), note)),
            4 => as_kind(LaneKind::Fake, Note::short(beat(start), note)),
            _ => Note::short(beat(start), note),
        }
    }))
}

/// Waits and presses up to a time. Some are of a button that has no lane.
fn happenings(random: &mut Random, end: Time) -> Vec<Happening> {
    let (mut all, mut time, mut is_down) = (Vec::new(), -beat(20), [false; 5]);
    let longest_wait = 2 + random.below(12);
    while time <= end {
        time += beat(random.below(longest_wait));
        all.push(Happening::Until(time));
        let button = random.below(7);
        if let Some(down) = is_down.get_mut(button) {
            *down = !*down;
            all.push(Happening::Press(Press {
                time,
                button: button as u8,
                down: *down,
            }));
        }
    }
    all
}

#[test]
fn lanes_give_the_same_events_as_at_first() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let mut windows = Windows::default();
        windows.roll = beat(5 + random.below(40));
        let rules = lanes_on_a_grid(random).with_windows(windows);
        let script = happenings(random, rules.end());
        let expected = lanes::judge(&rules).trace(0.0, script.clone());
        assert!(rules.judge().trace(0.0, script) == expected, "seed {seed}");
        let events = expected
            .into_iter()
            .flatten()
            .flat_map(|(events, ())| events);
        kinds.extend(events.map(|event| std::mem::discriminant(&event.verdict)));
    }
    // Hit, miss, ghost, the start of a hold, ok, ng and mine.
    assert_eq!(kinds.len(), 7);
}

#[test]
fn catch_gives_the_same_events_and_places_as_at_first() {
    let mut hyper_dashes = 0;
    for seed in 0..200 {
        let rules = scattered(seed % 11);
        let script = happenings(&mut Random::new(seed), rules.end());
        let expected = catch::judge(&rules).trace(0.0, script.clone());
        let judge = rules
            .judge()
            .map(|(events, catcher)| (events, (catcher.x, catcher.hyper)));
        assert!(judge.trace(0.0, script) == expected, "seed {seed}");
        hyper_dashes += expected
            .iter()
            .flatten()
            .filter(|(_, (_, hyper))| *hyper)
            .count();
    }
    assert!(hyper_dashes > 1000);
}

#[test]
fn the_combo_is_the_hits_since_the_last_break() {
    for seed in 0..100 {
        let random = &mut Random::new(seed);
        let rules = lanes_on_a_grid(random);
        let judged = lanes::judge(&rules).trace(0.0, happenings(random, rules.end()));
        let events: Vec<Event> = judged
            .into_iter()
            .flatten()
            .flat_map(|(events, ())| events)
            .collect();
        let mut tallies = Runner::new(score(rules.points(), Scoring::default()));
        let (mut combo, mut most, mut is_full) = (0, 0, true);
        for event in events {
            match event.verdict {
                Verdict::Hit(..) => combo += 1,
                Verdict::Miss(_) | Verdict::Ng(_) => (combo, is_full) = (0, false),
                _ => {}
            }
            most = most.max(combo);
            let tally = tallies.step(Time::ZERO, event).unwrap();
            assert_eq!(
                (tally.combo, tally.max_combo, tally.full_combo),
                (combo, most, is_full)
            );
        }
    }
}

/// As at first. Otherwise the particles of a stored game would change.
#[test]
fn a_play_takes_no_seeds_from_the_wires_after_it() {
    fn drawn_after<N: Node<In = Moment>>(wire: Wire<N>) -> Option<u64> {
        Runner::seeded(wire >> random(Random::bits), 7).step(Time::ZERO, Moment::default())
    }
    let expected = drawn_after(identity());
    assert_eq!(drawn_after(Play::new(&crowded(1, 50)).wire()), expected);
    assert_eq!(drawn_after(Play::new(&scattered(1)).wire()), expected);
}
