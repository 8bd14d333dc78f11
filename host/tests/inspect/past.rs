//! The overlay's timeline, sliders and paths. The game walks a stride on each step that W is held.

use wirework::input::Raw;
use wirework::prelude::*;
use wirework::task::Replies;
use wirework_host::OverlayOrder::{Pause, Seek, Select, TakeOver, Toggle};
use wirework_host::prelude::*;
use wirework_host::{Button, Session};

const SIZE: Vec2 = vec2(800.0, 600.0);

wirework::tunable! {
    const STRIDE: f32 = 1.0;
}

struct Rig<N> {
    session: Session<N, Button, char>,
    now: Time,
}

trait Game: Node<In = Input<char>, Out = Frame> + Clone {}

impl<N: Node<In = Input<char>, Out = Frame> + Clone> Game for N {}

fn rig() -> Rig<impl Game> {
    let game = wire!(|keys: Input<char>| {
        let place = state!(0.0);
        *place += STRIDE.get() * keys.amount('w');
        step!(after(1000.0).label("fuse"), ());
        Some(Frame::drawn(BLACK, |frame| {
            frame.set_state((*place, keys.released('w')).into());
            frame.shifted(vec2(0.0, 300.0), |frame| {
                frame.track("walker", vec2(*place, 0.0))
            });
        }))
    });
    // A preview takes no time, and so must not take a stride.
    let timed = multicast((identity(), delta_time()))
        .map(|(keys, dt)| if dt > 0.0 { keys } else { Input::default() });
    let mut session = Session::new(timed >> game, 0, [(Key::KeyW.into(), 'w')]);
    session.debug(Toggle);
    Rig {
        session,
        now: Time::ZERO,
    }
}

impl<N: Game> Rig<N> {
    fn event(&mut self, event: Raw<Button>) {
        if !self.session.control(event, SIZE) {
            self.session.push(self.now, event);
        }
    }

    /// Gives each step's place, and whether W was released in it.
    fn run(&mut self, steps: usize) -> Vec<(f32, bool)> {
        let mut states = Vec::new();
        for _ in 0..steps {
            self.now += STEP;
            while self.session.is_due(self.now) {
                states.push(
                    *self
                        .session
                        .step(Replies::default())
                        .unwrap()
                        .state()
                        .unwrap(),
                );
            }
        }
        states
    }

    fn walk(&mut self, steps: usize) {
        self.event(Raw::Down(Key::KeyW.into()));
        self.run(steps);
        self.event(Raw::Up(Key::KeyW.into()));
    }

    fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        for event in [
            Raw::Moved(from),
            Raw::Down(button.into()),
            Raw::Moved(to),
            Raw::Up(button.into()),
        ] {
            self.event(event);
        }
        self.frame();
    }

    fn frame(&mut self) -> Frame {
        self.session.overlaid(self.now, SIZE).unwrap()
    }

    fn place(&mut self) -> f32 {
        self.frame().state::<(f32, bool)>().unwrap().0
    }

    fn text(&mut self) -> String {
        let text = |shape: &Shape| match shape {
            Shape::Text { text, .. } => format!("{text}|"),
            _ => String::new(),
        };
        self.frame().shapes().iter().map(text).collect()
    }
}

#[test]
fn any_moment_of_the_last_ten_minutes_can_be_gone_to_and_no_more_than_twenty_are_kept() {
    let mut rig = rig();
    rig.session.debug(wirework_host::OverlayOrder::SwapPanel);
    rig.walk(30 * 7200);
    for moment in [215_999, 144_000, 200_001, 150_119, 216_000] {
        rig.session.debug(Seek(moment));
        assert_eq!((rig.session.steps(), rig.place()), (moment, moment as f32));
    }
    rig.session.debug(Seek(0));
    assert!(rig.session.steps() >= 10 * 7200);
}

#[test]
fn the_past_plays_on_as_it_did_until_the_player_takes_over() {
    let mut rig = rig();
    rig.walk(300);
    assert!(
        !rig.session.debug(TakeOver),
        "in the present, Enter is the game's"
    );
    rig.session.debug(Seek(100));
    assert!(rig.run(5).is_empty());
    rig.session.debug(Pause);
    assert_eq!(rig.run(2), [(101.0, false), (102.0, false)]);
    rig.event(Raw::Down(Key::Enter.into()));
    assert_eq!(rig.run(2), [(102.0, true), (102.0, false)]);
    rig.session.debug(Seek(300));
    assert_eq!(rig.session.steps(), 104);
}

#[test]
fn a_stretch_loops() {
    let mut rig = rig();
    rig.walk(50);
    rig.session.debug(Select(13, 10));
    rig.session.debug(Pause);
    let places: Vec<_> = rig.run(7).into_iter().map(|state| state.0).collect();
    assert_eq!(places, [11.0, 12.0, 13.0, 11.0, 12.0, 13.0, 11.0]);
}

#[test]
#[cfg(debug_assertions)]
fn dragging_a_number_runs_the_stretch_again_and_redraws_its_path() {
    let mut rig = rig();
    rig.walk(400);
    // The near bar has 2,400 steps from 6 to 794.
    let bar = |moment: f32| vec2(6.0 + 788.0 * moment / 2400.0, 585.0);
    rig.drag(MouseButton::Right, bar(100.0), bar(200.0));
    rig.drag(MouseButton::Left, bar(180.0), bar(150.0));
    let ends = |rig: &mut Rig<_>| -> Vec<_> {
        let end = |shape: &Shape| match shape {
            Shape::Line { points, .. } => Some([points[0], *points.last()?]),
            _ => None,
        };
        rig.frame().shapes().iter().filter_map(end).collect()
    };
    let line = |from, to| [vec2(from, 300.0), vec2(to, 300.0)];
    assert_eq!(
        (rig.place(), ends(&mut rig)),
        (150.0, vec![line(101.0, 200.0); 3])
    );

    // The track runs from 586 to 706, for 0 to twice the literal.
    rig.drag(MouseButton::Left, vec2(646.0, 45.0), vec2(676.0, 45.0));
    assert!(rig.text().contains("STRIDE|1.5|"));
    assert_eq!(
        (rig.place(), ends(&mut rig)),
        (
            175.0,
            vec![line(101.0, 200.0), line(101.5, 250.0), line(101.5, 250.0)]
        )
    );
    for (moment, place) in [(400, 550.0), (100, 100.0)] {
        rig.session.debug(Seek(moment));
        assert_eq!(rig.place(), place);
    }
}

#[test]
fn the_tree_and_why_a_part_is_silent_follow_the_moment() {
    let mut rig = rig();
    rig.walk(300);
    rig.session.debug(Seek(120));
    let text = rig.text();
    assert!(text.contains("after(999.0) \"fuse\" inhibited"), "{text}");
    let mut texts = (0..20).map(|line| {
        rig.event(Raw::Moved(vec2(100.0, 45.0 + 14.0 * line as f32)));
        rig.text()
    });
    assert!(
        texts.any(|text| text.contains("(\"fuse\") at past.rs") && text.contains("has 999 s left"))
    );
}
