use wirework::prelude::*;

#[track_caller]
fn assert_table(timeline: wirework::inspect::Timeline, rows: &[&str]) {
    let text = timeline.to_string();
    let found = text
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    assert!(found.eq(rows.iter().copied()), "\n{text}");
}

#[test]
fn sleep_inhibition_and_restarts_are_told_apart() {
    let wire = (when(|x: &i32| *x > 0) >> after(1.0)).rearm();
    assert_table(
        wire.timeline(1.0, [1, 0, 3, 4]),
        &[
            "rearm . . 3 .",
            ">> . . 3' .",
            "when 1 . 3' 4",
            "after(1.0) . z 3' .",
        ],
    );
}

#[test]
fn copies_of_one_wire_have_rows_of_their_own_even_when_boxed() {
    let blink = once().boxed();
    assert_table(
        blink.clone().or(blink).timeline(1.0, ['a', 'b', 'c']),
        &["or 'a' 'b' .", "once 'a' . .", "once z 'b' ."],
    );
}

#[test]
fn a_wire_that_a_switch_makes_gets_its_row_when_it_comes() {
    let wire = lasting(1.0).then_with(|last: f64| constant(last * 2.0));
    assert_table(
        wire.timeline(1.0, [4.0, 0.0]),
        &[
            "then_with 4.0 8.0",
            "lasting(1.0) 4.0 .",
            "constant(8.0) 8.0'",
        ],
    );
}

#[test]
fn plain_values_are_shown_even_if_borrowed_and_others_on_request() {
    let owned = String::from("ufo");
    let parts = (
        on(|_: &()| owned.as_str()),
        constant(Vec2::X),
        constant(Some(1)),
        constant(Some(2)).shown(),
    );
    let text = multicast(parts).timeline(1.0, [()]).to_string();
    let values: Vec<_> = text
        .lines()
        .skip(2)
        .map(|line| line.rsplit("  ").next().unwrap())
        .collect();
    assert_eq!(values, ["\"ufo\"", "Vec2(1.0, 0.0)", "*", "Some(2)"]);
}

#[test]
fn a_picture_has_a_box_for_each_cell_and_keeps_text_as_text() {
    let svg = (identity().label("<b>&") >> once())
        .timeline(1.0, ["<i>", "x"])
        .to_svg();
    let count = |text: &str| svg.matches(text).count();
    assert_eq!(
        [
            count("#bfe8c4"),
            count("#f6c6c6"),
            count("<b>") + count("<i>"),
            count("&lt;b&gt;&amp;")
        ],
        [4, 2, 0, 1]
    );
}
