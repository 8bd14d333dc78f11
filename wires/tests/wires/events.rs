use wirework::prelude::*;

fn pressed() -> Wire![char => char] {
    unless(|key: &char| *key == '.')
}

fn timeline(wire: Wire![char => char], keys: &str) -> String {
    wire.trace(1.0, keys.chars())
        .into_iter()
        .map(|key| key.unwrap_or('.'))
        .collect()
}

#[test]
fn throttle_and_debounce_count_the_time_between_events() {
    assert_eq!(timeline(pressed().throttle(3.0), "ab.cd...e"), "a..c....e");
    assert_eq!(
        timeline(pressed().debounce(2.0), "a.b...cd..."),
        "....b....d."
    );
    assert_eq!(
        timeline(pressed().throttle(0.0).debounce(0.0), "ab.c"),
        "ab.c"
    );
}

#[test]
fn a_restart_does_not_take_a_held_key_for_a_press() {
    let down = |key: &char| *key == 'x';
    assert_eq!(timeline(edge(down).rearm(), ".xxx.x"), ".xxx.x");
    assert_eq!(timeline(becomes(down).rearm(), ".xxx.x"), ".x...x");
}

#[test]
fn then_with_waits_for_something_to_carry() {
    assert_eq!(timeline(pressed().then_with(constant), "..ab.c"), "..abbb");
}

#[test]
fn random_events_come_at_the_same_moments_at_any_step_rate() {
    let moments = |rate: usize| {
        let events = randomly(5.0)
            .timestamped()
            .trace(1.0 / rate as f64, vec![(); 2000 * rate]);
        events
            .into_iter()
            .flatten()
            .map(|(at, ())| at.as_secs())
            .collect::<Vec<_>>()
    };
    let (coarse, fine) = (moments(30), moments(240));
    assert_eq!(coarse.len(), fine.len());
    assert!(
        coarse
            .iter()
            .zip(&fine)
            .all(|(coarse, fine)| (coarse - fine).abs() < 0.1)
    );
    // Of exponential waits, 1 / e are longer than the mean. Both bounds are four deviations wide.
    let long = fine
        .windows(2)
        .filter(|pair| pair[1] - pair[0] > 5.0)
        .count();
    assert!(
        (320..480).contains(&fine.len()) && (long as f64 / fine.len() as f64 - 0.368).abs() < 0.1
    );
}

#[test]
fn a_trail_skips_repeats_and_forgets_its_oldest() {
    let wire = (changed() >> trail::<char, 3>())
        .hold_last()
        .map(|trail| trail.iter().collect::<String>());
    let seen: Vec<_> = wire
        .trace(1.0, "aabcdde".chars())
        .into_iter()
        .flatten()
        .collect();
    assert_eq!(seen, ["a", "a", "ab", "abc", "bcd", "bcd", "cde"]);

    let mut ring = Trail::<char, 3>::default();
    "abcdde"
        .chars()
        .for_each(|letter| ring.push_changed(letter));
    assert_eq!(
        (ring.newest(), format!("{ring:?}")),
        (Some('e'), "['c', 'd', 'e']".into())
    );
}

#[test]
fn a_rewound_wire_repeats_itself_randomness_and_all() {
    let walk = || (chance(0.5) >> constant(1.0)).or(constant(-1.0)) >> integral(0.0);
    let straight = walk().trace(1.0, [false; 60]);
    let keys = [vec![false; 41], vec![true; 10], vec![false; 39]].concat();
    let rewound = walk().rewind_when(100.0, |held| *held).trace(1.0, keys);
    assert_eq!(rewound[50..], straight[20..]);
}

#[test]
fn a_rewind_goes_back_no_further_than_its_span() {
    let keys = [[false; 101], [true; 101]].concat();
    assert_eq!(
        time()
            .rewind_when(10.0, |held| *held)
            .trace(1.0, keys)
            .pop(),
        Some(Some(91.0))
    );
}
