use wirework::input::Raw;
use wirework::prelude::*;
use wirework::task::Replies;
use wirework_host::Session;

fn catch_up<N: Node<In = Input<char>> + Clone>(
    session: &mut Session<N, char, char>,
    now: Time,
) -> Vec<N::Out> {
    std::iter::from_fn(|| {
        session
            .is_due(now)
            .then(|| session.step(Replies::default()))?
    })
    .collect()
}

#[test]
fn motion_is_even_at_any_refresh_rate() {
    for rate in [30, 59, 60, 144, 165] {
        let mut session = Session::new(constant(100.0) >> integral(0.0), 0, []);
        let mut now = Time::ZERO;
        for (index, frame) in Time::frames(rate).take(rate as usize).enumerate() {
            now += frame;
            catch_up(&mut session, now);
            let exact = 100.0 * (index + 1) as f64 / f64::from(rate);
            assert!((session.preview(now).unwrap() - exact).abs() < 1e-6);
        }
        assert_eq!(session.steps(), 120);
    }
}

#[test]
fn a_stall_is_caught_up_by_a_quarter_of_a_second_and_loses_no_press() {
    let mut session = Session::new(
        when(|keys: &Input<char>| keys.pressed('!')).count(),
        0,
        [('k', '!')],
    );
    session.push(Time::from_secs(3.0), Raw::Down('k'));
    session.push(Time::from_secs(3.001), Raw::Up('k'));
    assert_eq!(catch_up(&mut session, Time::from_secs(10.0)), [1; 30]);
    assert_eq!(catch_up(&mut session, Time::from_secs(10.1)).len(), 12);
}

#[test]
fn presses_in_a_stall_each_come_in_a_step_of_their_own_with_steps_between() {
    let pressed = on(|keys: &Input<char>| {
        "ab".chars()
            .filter(|key| keys.pressed(*key))
            .collect::<String>()
    });
    let mut session = Session::new(pressed, 0, [('a', 'a'), ('b', 'b')]);
    for (at, key) in [(0.1, 'a'), (0.4, 'b'), (0.7, 'b'), (0.8, 'a'), (1.0, 'b')] {
        session.push(Time::from_secs(at), Raw::Down(key));
        session.push(Time::from_secs(at + 0.05), Raw::Up(key));
    }
    let steps = catch_up(&mut session, Time::from_secs(1.5));
    let firsts: Vec<_> = steps.chunks(9).map(|steps| steps.join("|")).collect();
    assert_eq!(
        firsts,
        ["a", "b", "b", "a", "b"].map(|key| format!("{key}||||||||"))
    );
}
