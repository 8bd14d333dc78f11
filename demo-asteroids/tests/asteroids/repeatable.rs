use demo_asteroids::flight;
use demo_asteroids::rules::{Action, Keys, Scene, Screen, arcade};
use wirework::input::Raw;
use wirework::prelude::*;
use wirework::replay::Digest;
use wirework::rollback::{Held, inputs, sync_test};
use wirework::task::Replies;
use wirework_host::{STEP, Session};

fn digest(scenes: impl IntoIterator<Item = Scene>) -> Digest {
    let mut digest = Digest::default();
    scenes.into_iter().for_each(|scene| digest.add(&scene));
    digest
}

#[test]
fn the_frame_rate_changes_nothing() {
    let actions = [
        Action::Left,
        Action::Right,
        Action::Thrust,
        Action::Fire,
        Action::Hyperspace,
        Action::Rewind,
    ];
    let run = |rate: u32| {
        let bindings = actions
            .into_iter()
            .chain([Action::Start])
            .map(|action| (action, action));
        let (mut session, mut random) = (Session::new(arcade(), 7, bindings), Random::new(1));
        session.push(Time::from_secs(0.5), Raw::Down(Action::Start));
        for event in 0..400 {
            let action = actions[random.below(actions.len())];
            let at = Time::from_secs(0.5 + f64::from(event) * 0.0237);
            session.push(
                at,
                if random.chance(0.3) {
                    Raw::Down(action)
                } else {
                    Raw::Up(action)
                },
            );
        }
        let (mut now, mut scenes) = (Time::ZERO, Vec::new());
        for frame in Time::frames(rate).take(10 * rate as usize) {
            now += frame;
            while session.is_due(now) {
                scenes.extend(session.step(Replies::default()));
            }
            session.preview(now);
        }
        assert!(
            scenes.len() == 1200 && scenes.iter().any(|scene| scene.screen == Screen::Rewinding)
        );
        digest(scenes)
    };
    assert_eq!([5, 30, 59, 144, 1000].map(run), [run(120); 5]);
}

#[test]
fn the_same_keys_after_a_rewind_give_the_same_game() {
    let (keys, scenes): (Vec<_>, Vec<_>) = flight(2).take(2001).unzip();
    let mut game = Runner::seeded(arcade(), 2);
    keys.iter()
        .for_each(|keys| _ = game.step(STEP, keys.clone()));
    let rewind = Keys::default().then_holding([Action::Rewind]);
    let back = (0..400)
        .filter_map(|_| game.step(STEP, rewind.clone()))
        .last()
        .unwrap();
    assert_eq!(
        (back.screen, back.world.tally),
        (Screen::Rewinding, scenes[1200].world.tally)
    );
    assert_ne!(back.world.tally, scenes[2000].world.tally);

    let again = keys[1201..]
        .iter()
        .filter_map(|keys| game.step(STEP, keys.clone()));
    assert_eq!(digest(again), digest(scenes[1201..].to_vec()));
}

#[test]
fn it_passes_the_sync_test_rolling_back_eight_on_every_step() {
    let held: Vec<_> = flight(3)
        .take(100_000)
        .map(|(keys, _)| [Held::from(&keys)])
        .collect();
    let game = || inputs().map(|[keys]: [Keys; 1]| keys) >> arcade();
    let setup = || wirework::Setup::new(3).with_step(STEP);

    let (mut straight, mut expected) = (Runner::with_setup(game(), setup()), Digest::default());
    held.iter()
        .for_each(|&held| expected.add(&straight.step(STEP, held)));
    assert_eq!(sync_test(game(), setup(), 8, held).unwrap(), expected);
}
