use wirework::input::{Event, InputQueue, Raw};
use wirework::prelude::*;

fn ms(count: i64) -> Time {
    Time::from_rate(1000).unwrap() * count
}

fn steps(events: &[(i64, Raw<char>)]) -> [Input<&'static str>; 3] {
    let mut queue = InputQueue::new([('w', "jump"), (' ', "jump"), ('f', "fire")]);
    events
        .iter()
        .for_each(|&(at, event)| queue.push(ms(at), event));
    [0, 10, 20].map(|start| queue.take(ms(start)..ms(start + 10)))
}

#[test]
fn taps_within_a_step_are_all_seen_with_their_times() {
    let [_, taps, after] = steps(&[
        (11, Raw::Down('f')),
        (12, Raw::Up('f')),
        (13, Raw::Down('f')),
        (19, Raw::Up('f')),
    ]);
    let (down, up) = (Event::Pressed("fire"), Event::Released("fire"));
    assert_eq!(
        taps.events(),
        [(ms(1), down), (ms(2), up), (ms(3), down), (ms(9), up)]
    );
    assert!(taps.held("fire") && !after.held("fire"));
}

#[test]
fn an_action_is_held_while_any_of_its_keys_is_and_repeats_are_ignored() {
    let keys = [
        (0, Raw::Down('w')),
        (10, Raw::Down('w')),
        (11, Raw::Down(' ')),
        (12, Raw::Up('w')),
        (13, Raw::Down('?')),
        (20, Raw::Up(' ')),
    ];
    let seen = steps(&keys).map(|input| {
        (
            input.pressed("jump"),
            input.held("jump"),
            input.events().len(),
        )
    });
    assert_eq!(seen, [(true, true, 1), (false, true, 0), (false, false, 1)]);
}

#[test]
fn losing_focus_releases_everything() {
    let [_, lost, after] = steps(&[
        (0, Raw::Down('w')),
        (1, Raw::Down('f')),
        (15, Raw::FocusLost),
        (25, Raw::Up('w')),
    ]);
    assert!(lost.lost_focus() && lost.released("jump") && lost.released("fire"));
    assert_eq!(after, Input::default());
}

#[test]
fn text_arrives_once_and_the_pointer_stays() {
    let [typed, later, _] = steps(&[
        (-5, Raw::Typed('é')),
        (2, Raw::Moved(Vec2::ONE)),
        (3, Raw::Typed('!')),
    ]);
    assert_eq!(
        (typed.text().collect::<String>(), typed.events()[0].0),
        ("é!".into(), Time::ZERO)
    );
    assert_eq!((later.text().count(), later.pointer()), (0, Vec2::ONE));
}
