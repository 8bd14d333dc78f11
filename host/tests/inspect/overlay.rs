use std::time::Duration;

use wirework::prelude::*;
use wirework::task::Replies;
use wirework_host::prelude::*;
use wirework_host::{OverlayOrder, STEP, Session, Shape};

#[test]
fn the_overlay_shows_the_tree_and_pools_and_pauses_steps_and_steps_back() {
    let swarm = Pool::of(|()| lasting(9.0)).label("bees");
    let game = circuit(
        (swarm, identity::<()>().count().label("steps")),
        (),
        |(swarm, steps), (), dt, _: Input<()>| {
            swarm.extend((dt > Time::ZERO).then_some(()));
            swarm.step(dt, ());
            (dt > Time::ZERO).then(|| steps.step(dt, ()));
            Some(swarm.len())
        },
    );
    let mut session = Session::new(game, 0, [((), ())]);
    let run_to = |session: &mut Session<_, _, _>, step: i64| {
        while session.is_due(STEP * step) {
            session.step(Replies::default());
        }
        session.preview(STEP * step).unwrap()
    };
    let text = |session: &Session<_, _, _>| {
        let frame = Frame::drawn(BLACK, |frame| {
            session.draw_overlay(frame, vec2(800.0, 600.0), Duration::from_micros(42))
        });
        frame
            .shapes()
            .iter()
            .filter_map(|shape| {
                if let Shape::Text { text, .. } = shape {
                    Some(format!("{text}|"))
                } else {
                    None
                }
            })
            .collect::<String>()
    };
    assert!(
        !session.debug(OverlayOrder::Pause)
            && run_to(&mut session, 5) == 5
            && text(&session).is_empty()
    );

    session.debug(OverlayOrder::Toggle);
    assert_eq!(run_to(&mut session, 8), 8);
    let shown = text(&session);
    assert!(
        [
            "step 8, running",
            "42 µs",
            "pools: bees 8",
            "count(8) \"steps\" = 8|overlay.rs:",
            "lasting(8.9333)"
        ]
        .iter()
        .all(|part| shown.contains(part)),
        "{shown}"
    );

    let mut now = 8;
    for (order, bees) in [
        (OverlayOrder::Pause, 8),
        (OverlayOrder::Step, 9),
        (OverlayOrder::Back, 8),
        (OverlayOrder::Back, 7),
        (OverlayOrder::Back, 6),
        (OverlayOrder::Back, 5),
        (OverlayOrder::Back, 5),
        (OverlayOrder::Step, 6),
    ] {
        session.debug(order);
        now += 10;
        assert_eq!(
            (run_to(&mut session, now), session.steps()),
            (bees, bees as u64)
        );
    }
    session.debug(OverlayOrder::Toggle);
    assert_eq!(run_to(&mut session, now + 3), 9);
}
