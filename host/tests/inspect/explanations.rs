use wirework::inspect::Inspector;
use wirework::prelude::*;
use wirework_synth::prelude::*;

/// The explanation, with `HERE` for each place in this file.
fn placeless(text: &str) -> String {
    let parts = text
        .split("explanations.rs:")
        .map(|part| part.trim_start_matches(|letter: char| letter.is_ascii_digit()));
    parts.collect::<Vec<_>>().join("HERE")
}

#[test]
fn forever_around_a_wait_is_exposed() {
    let (line, wire) = (line!(), after(30.0));
    let why = (wire >> chance(0.001) >> once())
        .forever()
        .explain(0.01, [(); 500]);
    assert!(why.starts_with(&format!("`after(30.0)` at explanations.rs:{line} has 29.99 s left, and was restarted on each of the last 500 steps.\n")), "{why}");
    assert!(placeless(&why).ends_with("`forever` at HERE restarts its wire whenever that inhibits. To wait for an event again and again, use `rearm`."), "{why}");
}

#[test]
fn a_timer_asleep_behind_a_rare_event_is_exposed() {
    let wire = edge(|step: &i32| step % 100 == 1) >> after(1.0).label("reload");
    let expected = "`edge` at HERE last produced 99 steps ago.\n\
        `after(1.0)` (\"reload\") at HERE has 0.95 s left, and slept through 495 of the last 500 steps: \
        behind `>>`, its clock runs only while the wire before it produces.";
    assert_eq!(placeless(&wire.explain(0.01, 1..=500)), expected);
}

#[test]
fn a_sound_cut_short_by_a_sum_is_exposed() {
    let sound = (sine(80.0) >> decay(2.0)) + (noise() >> decay(0.01));
    let why = placeless(&sound.explain(1.0 / 48_000.0, [(); 481]));
    let lines: Vec<_> = why.lines().collect();
    assert!(
        lines[0].starts_with("`decay(0.01")
            && lines[0].ends_with("at HERE stopped producing on the last step."),
        "{why}"
    );
    assert!(
        lines[1].starts_with("`+` at HERE inhibits when any side does, so it cut off `decay(2.0")
            && lines[1].contains("`mix`"),
        "{why}"
    );
}

#[test]
fn both_sides_of_an_or_are_blamed_but_not_a_trigger() {
    let wire = once()
        .or(until(|step: &i32| *step == 2))
        .switch_on(when(|step| *step == 99), identity());
    let expected = "`once` at HERE has had its one step, and last produced 3 steps ago.\n`until` at HERE has shut for good, and has not produced in 4 steps.";
    assert_eq!(placeless(&wire.explain(1.0, 1..=4)), expected);
}

#[test]
fn a_part_can_be_asked_about_while_the_whole_produces() {
    let mut runner = Runner::new(
        constant(1).or(identity().label("spare"))
            + (never() >> time::<()>().map(|_| 1).label("clock")).hold(0),
    );
    let mut inspector = Inspector::default();
    inspector.step(&mut runner, Time::ZERO, 5);
    assert_eq!(
        placeless(&inspector.explain()),
        "`+` at HERE produced on the last step."
    );
    assert!(
        placeless(&inspector.explain_part("spare").unwrap())
            .ends_with("`or` at HERE did not step it.")
    );
    assert!(
        placeless(&inspector.explain_part("clock").unwrap())
            .ends_with("`never` at HERE inhibited on its first step.")
    );
    assert_eq!(inspector.explain_part("no such"), None);
}

#[test]
fn inspecting_changes_no_result() {
    let wire = (chance(0.3) >> integral(0.0))
        .rearm_after(after(0.02))
        .hold_for(0.05)
        .boxed();
    let (mut plain, mut watched, mut inspector) = (
        Runner::new(wire.clone()),
        Runner::new(wire),
        Inspector::default(),
    );
    let dt = Time::from_secs(0.01);
    assert!(
        (0..500)
            .map(f64::from)
            .all(|input| plain.step(dt, input) == inspector.step(&mut watched, dt, input))
    );
}

#[test]
fn a_circuits_parts_are_only_suspects() {
    let game = circuit(
        (never::<(), ()>(), lasting(1.0)),
        (),
        |(idle, life), (), dt, ()| {
            idle.step(dt, ());
            life.step(dt, ())
        },
    );
    let why = placeless(&game.explain(1.0, [(); 2]));
    assert!(
        why.starts_with("`circuit` at HERE gave `None`. Any of these")
            && why.contains("`lasting(1.0)` at HERE has run out"),
        "{why}"
    );
}

#[test]
fn the_question_mark_that_ended_a_step_is_named_and_so_is_its_part() {
    let line = line!() + 3;
    let game = wire!(|()| {
        step!(never::<(), ()>(), ());
        let life = step!(lasting(1.0), 3)?;
        Some(life)
    });
    let why = game.explain(1.0, [(); 2]);
    assert!(
        why.contains(&format!("`?` on explanations.rs:{line}")),
        "{why}"
    );
    assert!(
        placeless(&why).contains("`lasting(1.0)` (\"life\") at HERE has run out"),
        "{why}"
    );
}
