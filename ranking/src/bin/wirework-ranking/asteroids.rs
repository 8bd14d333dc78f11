use demo_asteroids::rules::{
    Action, Event, ONE_GAME_RULES, RULES, Scene, Screen, arcade, one_game,
};
use demo_asteroids::{BOARD, NAME, cabinet};
use wirework::prelude::*;
use wirework_host::STEP;
use wirework_ranking::{Board, Games, Replayer, Run};

const HOUR: Time = Time::from_ticks(3600 * Time::TICKS_PER_SECOND);
const REPLAYER: Replayer<Action> = Replayer::new(STEP, HOUR).rewound_by(Action::Rewind);

/// It takes what the game sends, what `simulate` writes, and what `--record` does.
pub fn register(games: &mut Games) {
    games.add_board(Board::points(BOARD, NAME).watched_in("asteroids"));
    games.add_rules(ONE_GAME_RULES, |file| {
        let mut course = Course::default();
        let seed = REPLAYER.replay(ONE_GAME_RULES, file, one_game(), |scene| course.add(&scene))?;
        Ok(course.run(seed))
    });
    games.add_rules(RULES, |file| {
        let mut course = Course::default();
        let seed = REPLAYER.replay(RULES, file, arcade(), |scene| course.add(&scene))?;
        Ok(course.run(seed))
    });
    games.add_rules(NAME, |file| {
        let mut course = Course::default();
        let seed = REPLAYER.recording(file, cabinet(), |scene| course.add(&scene))?;
        Ok(course.run(seed))
    });
}

/// The highest score of any game so far, and what happened on each step that raised it.
#[derive(Default)]
struct Course {
    best: u32,
    events: Vec<Event>,
}

impl Course {
    fn add(&mut self, Scene { screen, world, .. }: &Scene) {
        if *screen != Screen::Title && world.tally.score > self.best {
            self.best = world.tally.score;
            self.events.extend(&world.events);
        }
    }

    fn run(&self, seed: u64) -> Run {
        Run::new(BOARD, self.best.into(), &(seed, &self.events))
    }
}
