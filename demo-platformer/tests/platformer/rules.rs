use std::sync::Arc;

use demo_platformer::rules::Action::{self, Down, Jump, Left, Rewind, Right};
use demo_platformer::rules::{Event, Hero, Keys, Kind, Level, World, play};
use demo_platformer::{LEVELS, assets, read_level};
use wirework::prelude::*;
use wirework_host::{Assets, STEP};

/// A map of `#` for ground, `-` for planks and `^` for spikes. A letter is an object: `start`, `coin`,
/// `lamp`, `goal`, `beetle`, `bat` as `v`, `spitter` as `p`, or `boss` as `B`.
pub fn map_text(rows: &[&str]) -> String {
    let (width, height) = (rows.iter().map(|row| row.len()).max().unwrap(), rows.len());
    let letters: Vec<char> = rows
        .iter()
        .flat_map(|row| format!("{row:width$}").chars().collect::<Vec<_>>())
        .collect();
    let tile = |letter: &char| ["0", "1", "19", "20"][" #-^".find(*letter).unwrap_or(0)];
    let classes = [
        "start",
        "coin",
        "checkpoint",
        "goal",
        "beetle",
        "bat",
        "spitter",
        "boss",
    ];
    let objects = letters.iter().enumerate().filter_map(|(n, letter)| {
        let (class, x, y) = (
            classes["sclgbvpB".find(*letter)?],
            n % width * 16,
            n / width * 16,
        );
        Some(format!(
            r#"<object type="{class}" x="{x}" y="{y}" width="16" height="16"/>"#
        ))
    });
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="{}/assets/tiles.tsx"/>
        <layer width="{width}" height="{height}"><data encoding="csv">{}</data></layer><objectgroup>{}</objectgroup></map>"#,
        env!("CARGO_MANIFEST_DIR"),
        letters.iter().map(tile).collect::<Vec<_>>().join(","),
        objects.collect::<String>(),
    )
}

struct Game(BoxRunner<Keys, Arc<World>>, Keys, Arc<World>);

impl Game {
    fn on(rows: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.tmx"), map_text(rows)).unwrap();
        let level = Level::new(Assets::folder(folder.path()).get("a.tmx").unwrap());
        Self::at(level.start, level)
    }

    fn at(start: Vec2, level: Arc<Level>) -> Self {
        let mut game = Self(
            Runner::new(play(level, start).boxed()),
            Keys::default(),
            Arc::default(),
        );
        game.hold(&[], 0.05);
        game
    }

    fn hold(&mut self, actions: &[Action], seconds: f64) -> Vec<Arc<World>> {
        let step = |_| {
            self.1 = self.1.then_holding(actions.iter().copied());
            self.2 = self.0.step(STEP, self.1.clone()).unwrap();
            self.2.clone()
        };
        (0..(seconds * 120.0).round().max(1.0) as usize)
            .map(step)
            .collect()
    }

    fn hold_until(&mut self, actions: &[Action], test: impl Fn(&World) -> bool) {
        assert!(
            (0..1200).any(|_| test(&self.hold(actions, 0.0)[0])),
            "it never happened"
        );
    }

    fn count(&mut self, actions: &[Action], seconds: f64, event: Event) -> usize {
        self.hold(actions, seconds)
            .iter()
            .filter(|world| world.has(event))
            .count()
    }

    fn hero(&self) -> Hero {
        self.2.hero.unwrap()
    }
}

#[test]
fn a_jump_is_as_high_as_its_key_is_held() {
    let height = |held| {
        let mut game = Game::on(&["s", "#"]);
        let worlds = [game.hold(&[Jump], held), game.hold(&[], 1.0)].concat();
        10.0 - worlds
            .iter()
            .map(|world| world.focus.y)
            .fold(f32::MAX, f32::min)
    };
    // v² / 2g, with the usual gravity and with 2.6 times that.
    assert!(
        (height(1.0) - 54.1).abs() < 2.0
            && (height(0.0) - 20.8).abs() < 2.0
            && (30.0..50.0).contains(&height(0.12))
    );
}

#[test]
fn a_jump_works_just_after_a_ledge_and_only_once() {
    for (late, jumps) in [(0.07, 1), (0.13, 0)] {
        let mut game = Game::on(&["s", "#", "", "", "", "", "        "]);
        game.hold_until(&[Right], |world| !world.hero.unwrap().body.is_on_floor());
        game.hold(&[Right], late);
        let taps = (0..10).map(|_| {
            game.count(&[Right, Jump], 0.0, Event::Jump) + game.count(&[Right], 0.0, Event::Jump)
        });
        assert_eq!(taps.sum::<usize>(), jumps);
    }
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_is_kept() {
    // The fall of 64 units takes √(2 × 64 / 1066) = 0.35 s.
    for (pressed_at, jumps) in [(0.27, 1), (0.18, 0)] {
        let mut game = Game::on(&[" s ", "", "", "", "", "###"]);
        game.hold(&[], pressed_at - 0.05);
        assert_eq!(game.count(&[Jump], 0.5, Event::Jump), jumps);
    }
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_from() {
    let mut game = Game::on(&[&["   s#"], &["    #"; 9][..]].concat());
    game.hold(&[Right], 0.6);
    assert_eq!(game.hero().body.velocity.y, 55.0);
    game.hold(&[Right, Jump], 0.1);
    assert!(game.hero().body.velocity.cmplt(vec2(-100.0, -150.0)).all());
}

#[test]
fn down_and_jump_drop_through_one_plank() {
    let mut game = Game::on(&[" s ", " -", "", " -", "", "###"]);
    game.hold(&[Down, Jump], 1.0);
    assert_eq!(game.hero().body.area().max.y, 48.0);
}

#[test]
fn a_beetle_is_beaten_from_above_and_deadly_from_the_side() {
    let mut from_above = Game::on(&["#s#", "# #", "#b#", "###"]);
    assert_eq!(from_above.count(&[], 2.0, Event::Stomp), 1);
    assert!(from_above.2.foes.is_empty() && from_above.2.hero.is_some());
    assert_eq!(
        Game::on(&["s   b", "#####"]).count(&[Right], 0.8, Event::Death),
        1
    );
}

#[test]
fn bats_and_spitters_attack_only_what_they_can_see() {
    for (open, walled) in [
        (["s   v", "#####"], ["s # v", "#####"]),
        (["s     p", "#######"], ["s  #  p", "#######"]),
    ] {
        assert!(Game::on(&open).count(&[], 4.0, Event::Death) > 0);
        assert_eq!(Game::on(&walled).count(&[], 4.0, Event::Death), 0);
    }
}

#[test]
fn a_death_leads_back_to_the_last_lamp_with_the_coins_kept() {
    let mut game = Game::on(&["s c   l    ^", "############"]);
    game.hold_until(&[Right], |world| world.has(Event::Death));
    game.hold(&[], 1.0);
    assert_eq!((game.hero().body.at().x, game.2.coins()), (104.0, 1));
}

#[test]
fn rewinding_undoes_a_death_and_a_coin() {
    let mut game = Game::on(&["s c ^", "#####"]);
    game.hold_until(&[Right], |world| world.has(Event::Death));
    game.hold(&[Rewind], 2.0);
    assert_eq!((game.hero().body.at().x, game.2.coins()), (8.0, 0));
}

#[test]
fn the_boss_slams_and_is_dazed_and_the_goal_waits_for_it() {
    let mut game = Game::on(&[
        "",
        "",
        "",
        "s",
        "-",
        "",
        "",
        "g     B       ",
        "##############",
    ]);
    game.hold_until(&[], |world| world.has(Event::Slam));
    assert_eq!(game.2.foes.iter().filter(|foe| foe.is_boss()).count(), 1);
    game.hold_until(&[], |world| {
        world.foes.iter().any(|foe| foe.kind == Kind::BossDazed)
    });
    let mut at_goal = Game::on(&["sg               B", "##################"]);
    assert!(
        at_goal
            .hold(&[Right], 0.3)
            .iter()
            .all(|world| !world.finished)
    );
    assert!(
        Game::on(&["gs", "##"])
            .hold(&[Left], 0.3)
            .last()
            .unwrap()
            .finished
    );
}

#[test]
fn every_start_and_lamp_is_a_safe_place_to_wait() {
    for number in 1..=LEVELS {
        let level = read_level(&assets(), number).unwrap();
        for place in level
            .checkpoints
            .iter()
            .map(|lamp| lamp.point(vec2(0.5, 1.0)))
            .chain([level.start])
        {
            assert_eq!(
                Game::at(place, level.clone()).count(&[], 10.0, Event::Death),
                0,
                "{number} at {place}"
            );
        }
    }
}
