use demo_asteroids::rules::{Action, Event, FIELD, Keys, Scene, Screen, arcade};
use demo_asteroids::scores::Board;
use demo_asteroids::{flight, present};
use wirework::input::{InputQueue, Raw};
use wirework::prelude::*;
use wirework_host::STEP;

/// Starts a game, and then holds each list of actions for so many steps.
fn play(script: &[(&[Action], usize)]) -> Vec<Scene> {
    let held = script
        .iter()
        .flat_map(|&(actions, steps)| std::iter::repeat_n(actions, steps));
    let keys =
        [&[Action::Start][..]]
            .into_iter()
            .chain(held)
            .scan(Keys::default(), |keys, actions| {
                *keys = keys.then_holding(actions.iter().copied());
                Some(keys.clone())
            });
    arcade().trace(STEP, keys).into_iter().flatten().collect()
}

fn cues(scene: &Scene) -> Vec<&'static str> {
    present(scene, &Board::default())
        .cues()
        .iter()
        .map(|cue| cue.sound())
        .collect()
}

#[test]
fn a_press_fires_one_shot_from_outside_the_ship() {
    let scenes = play(&[
        (&[Action::Fire], 60),
        (&[], 1),
        (&[Action::Fire], 1),
        (&[], 1),
        (&[Action::Fire], 1),
    ]);
    assert!(
        (0..scenes.len())
            .filter(|&step| cues(&scenes[step]).contains(&"pew"))
            .eq([1, 62])
    );
    let shot = scenes[1].world.shots[0].path.newest().unwrap();
    assert!(shot.y < FIELD.y / 2.0 - 15.0);
}

#[test]
fn the_thrust_sound_follows_the_key() {
    let scenes = play(&[(&[], 5), (&[Action::Thrust], 10), (&[], 5)]);
    assert!(
        (0..scenes.len())
            .filter(|&step| cues(&scenes[step]).contains(&"thrust"))
            .eq(6..16)
    );
}

#[test]
fn hyperspace_takes_the_ship_away_and_brings_it_back_elsewhere() {
    let scenes = play(&[(&[Action::Hyperspace], 80)]);
    let [away, back] = [40, 80].map(|step| scenes[step].world.ship.unwrap());
    assert!(away.jump.is_some() && back.jump.is_none() && back.body.at.distance(FIELD / 2.0) > 1.0);
}

#[test]
fn a_pause_is_still_and_silent_and_losing_focus_brings_one() {
    let scenes = play(&[
        (&[Action::Thrust], 10),
        (&[Action::Thrust, Action::Pause], 50),
        (&[], 1),
        (&[Action::Pause], 1),
    ]);
    assert!(
        scenes[11..62]
            .iter()
            .all(|scene| scene.screen == Screen::Paused && cues(scene).is_empty())
    );
    assert_eq!(
        (scenes[62].screen, scenes[62].effects.clock),
        (Screen::Playing, 0.1)
    );

    let mut queue = InputQueue::new([((), Action::Start)]);
    queue.push(Time::ZERO, Raw::Down(()));
    queue.push(STEP, Raw::FocusLost);
    let keys = [0, 1, 2].map(|step| queue.take(STEP * step..STEP * (step + 1)));
    let screens = arcade().map(|scene| scene.screen).trace(STEP, keys);
    assert_eq!(
        screens,
        [Screen::Playing, Screen::Paused, Screen::Paused].map(Some)
    );
}

#[test]
fn an_idle_player_loses_three_ships_and_comes_back_to_the_title() {
    let scenes = play(&[(&[], 120 * 400)]);
    let mut screens: Vec<_> = scenes.iter().map(|scene| scene.screen).collect();
    screens.dedup();
    assert_eq!(screens, [Screen::Playing, Screen::GameOver, Screen::Title]);
    let played = scenes
        .iter()
        .filter(|scene| scene.screen == Screen::Playing);
    assert_eq!(
        played
            .filter(|scene| cues(scene).contains(&"death"))
            .count(),
        3
    );
    let title: Vec<_> = scenes
        .iter()
        .filter(|scene| scene.screen == Screen::Title)
        .collect();
    assert!(
        title.iter().any(|scene| scene.world.tally.score > 0)
            && title.iter().all(|scene| cues(scene).is_empty())
    );
}

#[test]
fn every_step_of_a_long_flight_keeps_the_rules() {
    let (mut last, mut cleared, mut calm) = (Scene::default(), 0, 0);
    let (mut waves, mut respawns, mut ufos) = (0, 0, 0);
    for (_, scene) in flight(1).take(120 * 600) {
        let (before, now) = (&last.world, &scene.world);
        if scene.screen != Screen::Playing || last.screen != Screen::Playing {
            (last, cleared, calm) = (scene, 0, 0);
            continue;
        }
        let count = |size| {
            now.events
                .iter()
                .filter(|event| matches!(event, Event::Blast(_, of) if *of == size))
                .count()
        };
        let downed = usize::from(
            before
                .ufo
                .is_some_and(|ufo| now.events.contains(&Event::Blast(ufo.at, 0))),
        );
        let [large, medium, small] = [count(0) - downed, count(1), count(2)];
        let earned = 10 * large + 50 * medium + 100 * small + 200 * downed;
        assert_eq!(now.tally.score, before.tally.score + earned as u32);

        if now.tally.wave > before.tally.wave {
            assert_eq!(
                (now.rocks.len(), cleared),
                ((now.tally.wave as usize + 3).min(12), 241)
            );
            waves += 1;
        } else {
            assert_eq!(now.rocks.len(), before.rocks.len() + large + medium - small);
        }
        if let (None, Some(ship)) = (before.ship, now.ship) {
            assert!(
                ship.shielded
                    && now
                        .rocks
                        .iter()
                        .all(|rock| rock.body.at.distance(ship.body.at) > 85.0)
            );
            respawns += 1;
        }
        if before.ufo.is_none() && now.ufo.is_some() {
            assert!(calm >= 30 * 120);
            ufos += 1;
        }
        cleared = if now.rocks.is_empty() { cleared + 1 } else { 0 };
        calm = if now.ufo.is_none() { calm + 1 } else { 0 };
        last = scene;
    }
    assert!(
        waves > 3 && respawns > 3 && ufos > 3,
        "{waves} waves, {respawns} respawns, {ufos} UFOs"
    );
}
