use wirework::Rect;
use wirework::input::{Event, Touch, TouchPhase};
use wirework::menu::*;
use wirework::prelude::*;

/// The focus, whether the button was chosen, and the three values.
type Seen = (usize, bool, usize, f32, String);

/// A button, a choice, a slider and a line, each 10 high. Values are from 60 to 120 across.
fn options() -> Wire![Input<Nav> => Seen] {
    wire!(|keys: Input<Nav>| {
        let rows = step!(list(Rect::new(Vec2::ZERO, vec2(120.0, 40.0))), keys)?;
        let focus = rows.iter().position(|row| row.focused)?;
        let [button, level, volume, name] = rows;
        let (level, volume) = (step!(choice(0, 3), level)?, step!(slider(0.5, 10), volume)?);
        Some((
            focus,
            button.chosen,
            level,
            volume,
            step!(text_line("Al", 3), name)?,
        ))
    })
}

fn after(inputs: impl IntoIterator<Item = Input<Nav>>) -> Seen {
    options().trace(0.05, inputs).pop().flatten().unwrap()
}

fn key(key: Nav) -> Input<Nav> {
    Input::default().then_holding([key])
}

fn finger(phase: TouchPhase, x: f32, y: f32) -> Input<Nav> {
    Input::default().with_event(Event::Touched(Touch {
        finger: 3,
        at: vec2(x, y),
        phase,
    }))
}

fn tap(x: f32, y: f32) -> [Input<Nav>; 2] {
    [TouchPhase::Began, TouchPhase::Ended].map(|phase| finger(phase, x, y))
}

#[test]
fn keys_and_taps_reach_the_same_settings() {
    use Nav::*;
    let expected = (0, true, 2, 0.6, "AlB".to_owned());
    assert_eq!(
        after([Down, Left, Down, Right, Down, Accept, Right, Down, Accept].map(key)),
        expected
    );
    let taps = [
        tap(65.0, 15.0),
        tap(96.0, 25.0),
        tap(90.0, 35.0),
        tap(115.0, 35.0),
        tap(5.0, 5.0),
    ];
    assert_eq!(after(taps.concat()), expected);
}

#[test]
fn a_press_counts_only_if_it_begins_and_ends_on_one_row() {
    let began = finger(TouchPhase::Began, 5.0, 5.0);
    assert!(!after([finger(TouchPhase::Ended, 5.0, 5.0)]).1);
    assert!(!after([began.clone(), finger(TouchPhase::Ended, 5.0, 15.0)]).1);
    assert!(!after([began, finger(TouchPhase::Cancelled, 5.0, 5.0)]).1);
}

#[test]
fn a_slider_follows_a_drag_off_its_row_but_not_a_tap_on_its_name() {
    assert_eq!(
        after([
            finger(TouchPhase::Began, 70.0, 25.0),
            finger(TouchPhase::Held, 500.0, 0.0)
        ])
        .3,
        1.0
    );
    assert_eq!(after(tap(10.0, 25.0)).3, 0.5);
}

#[test]
fn the_pointer_takes_the_focus_only_when_it_moves() {
    let hover = Input::default().with_event(Event::Moved(vec2(5.0, 25.0)));
    assert_eq!(after([hover.clone()]).0, 2);
    assert_eq!(
        after([
            hover.clone(),
            hover.then_holding([Nav::Up]),
            hover.then_idle()
        ])
        .0,
        1
    );
}

#[test]
fn a_held_key_repeats_after_a_wait() {
    let held = |steps| {
        after(
            [key(Nav::Down)]
                .into_iter()
                .chain(vec![key(Nav::Down).then_idle(); steps]),
        )
        .0
    };
    assert_eq!([7, 8, 9].map(held), [1, 2, 3]);
}

#[test]
fn typing_goes_to_the_focused_line_and_stops_at_its_length() {
    let typed = |text: &str| {
        text.chars()
            .map(Event::Typed)
            .fold(Input::default(), Input::with_event)
    };
    assert_eq!(
        after([typed("x"), key(Nav::Up), typed("\u{8}\t日本語")]).4,
        "A日本"
    );
}

/// The focus, whether it was chosen, and where row 3 is, in a list of twenty that shows four.
fn scrolled(events: &[Event<Nav>]) -> (usize, bool, Option<f32>) {
    let listing = Listing::new(Rect::new(Vec2::ZERO, vec2(120.0, 40.0)), 10.0, 20).without_hover();
    let steps = (events.iter()).map(|event| (Input::default().with_event(*event), listing));
    let rows = scrolling().trace(0.05, steps).pop().flatten().unwrap();
    let third = rows.shown.iter().find(|row| row.number == 3);
    let chosen = rows.focused().unwrap().chosen;
    (rows.focus, chosen, third.map(|row| row.area.min.y))
}

#[test]
fn a_long_list_scrolls_by_the_wheel_and_by_drags_which_choose_nothing() {
    let at = |phase, y| {
        let (finger, at) = (0, vec2(5.0, y));
        Event::Touched(Touch { finger, at, phase })
    };
    let wheel = |lines| Event::Scrolled(vec2(0.0, lines));
    assert_eq!(scrolled(&[wheel(-2.0)]), (0, false, Some(10.0)));
    assert_eq!(scrolled(&[wheel(5.0)]), (0, false, Some(30.0)));
    assert_eq!(scrolled(&[wheel(-50.0)]), (0, false, None));
    let drag = [
        at(TouchPhase::Began, 35.0),
        at(TouchPhase::Held, 20.0),
        at(TouchPhase::Ended, 10.0),
    ];
    assert_eq!(scrolled(&drag), (0, false, Some(5.0)));
    let tap = [at(TouchPhase::Began, 11.0), at(TouchPhase::Ended, 12.0)];
    assert_eq!(
        scrolled(&[drag.as_slice(), &tap].concat()),
        (3, true, Some(5.0))
    );
    // The keys bring the focus back into view.
    assert_eq!(
        scrolled(&[wheel(-50.0), Event::Pressed(Nav::Down)]),
        (1, false, Some(25.0))
    );
}
