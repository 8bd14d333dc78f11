use demo_platformer::recordings::{board, rules};
use demo_platformer::rules::{Action, play};
use demo_platformer::{LEVELS, assets, read_level};
use wirework::prelude::*;
use wirework_host::STEP;
use wirework_ranking::{Board, Error, Games, Replayer, Run};

const HOUR: Time = Time::from_ticks(3600 * Time::TICKS_PER_SECOND);
const REPLAYER: Replayer<Action> = Replayer::new(STEP, HOUR).rewound_by(Action::Rewind);

pub fn register(games: &mut Games) -> Result<(), Error> {
    for number in 1..=LEVELS {
        let level = read_level(&assets(), number)?;
        let title = level.map.properties.text("title").unwrap_or_default();
        let title = format!("Wick {number}: {title}");
        games.add_board(Board::times(board(number), title).watched_in("platformer"));

        games.add_rules(rules(number), move |file| {
            // Where the hero was on each step, up to the one that finished the level.
            let (mut path, mut is_finished) = (Vec::new(), false);
            let game = play(level.clone(), level.start);
            REPLAYER.replay(&rules(number), file, game, |world| {
                if !is_finished {
                    path.push(world.focus);
                    is_finished = world.finished;
                }
            })?;
            if !is_finished {
                return Err("this run does not finish its level".into());
            }
            let milliseconds = (STEP * path.len() as i64).ticks() / (Time::TICKS_PER_SECOND / 1000);
            // A copy that sets out sooner or later is the same run.
            path.dedup();
            Ok(Run::new(board(number), milliseconds, &path))
        });
    }
    Ok(())
}
