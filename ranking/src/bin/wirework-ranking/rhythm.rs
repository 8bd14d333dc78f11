use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use demo_rhythm::{board_of, built_in};
use wirework::prelude::*;
use wirework_ranking::{Board, Error, Games, Run};
use wirework_rhythm::library::chart_files;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Difficulty, Recording};

const MOST_PRESSES: usize = 100_000;

/// Each chart with its board's key, by the digest that replays name it by.
type Charts = HashMap<String, (Mode, String)>;

pub fn register(games: &mut Games, folder: Option<&Path>) -> Result<(), Error> {
    if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        return Err(format!("{folder:?} is not a folder").into());
    }
    let own = folder.into_iter().flat_map(chart_files);
    let songs = built_in().map(|song| song.song()).into_iter();
    let mut charts = Charts::new();
    for song in songs.chain(own.map(|file| Song::load(file?))) {
        match song {
            Ok(song) => add_song(games, &mut charts, &song),
            Err(error) => _ = writeln!(io::stderr(), "warning: not ranked: {error}"),
        }
    }
    let charts = Arc::new(charts);
    for rules in [Lanes::RULES, Catch::RULES] {
        let charts = charts.clone();
        games.add_rules(rules, move |file| judge(&charts, file));
    }
    Ok(())
}

fn add_song(games: &mut Games, charts: &mut Charts, song: &Song) {
    for chart in &song.charts {
        let key = board_of(&chart.mode);
        let title = format!("{} [{}]", song.full_title(), chart.name);
        // For a viewer who lacks the song. Its music and picture are not given away.
        let mut alone = Song::default();
        (alone.title, alone.artist) = (song.full_title(), song.artist.clone());
        alone.charts = vec![Difficulty::new(
            &chart.name,
            chart.level,
            chart.mode.clone(),
        )];
        let board = Board::points(&key, title).watched_in("rhythm");
        games.add_board(board.with_file(move || alone.to_toml().into_bytes()));
        let digest = chart.mode.digest().to_string();
        charts.entry(digest).or_insert((chart.mode.clone(), key));
    }
}

fn judge(charts: &Charts, file: &[u8]) -> Result<Run, Error> {
    let recording = Recording::from_json(file)?;
    if recording.presses().len() > MOST_PRESSES {
        return Err(format!("this replay has over {MOST_PRESSES} presses and releases").into());
    }
    match charts.get(recording.chart()) {
        Some((Mode::Lanes(lanes), board)) => judge_on(lanes, board, &recording),
        Some((Mode::Catch(catch), board)) => judge_on(catch, board, &recording),
        _ => Err("this replay's chart is not ranked on this server".into()),
    }
}

fn judge_on<R: Ruleset>(rules: &R, board: &str, recording: &Recording) -> Result<Run, Error> {
    let score = recording.verify(rules)?.score;
    // Presses that are far from every note change nothing, so they do not make another run.
    let (first, margin) = (*rules.chart().span().start(), Time::from_secs(0.5));
    let during = first - margin..=rules.end() + margin;
    let presses = recording.presses().iter();
    let course: Vec<_> = presses
        .filter(|press| during.contains(&press.time) && press.down && press.button < 32)
        .map(|press| (press.time, press.button))
        .collect();
    Ok(Run::new(board, score.into(), &(score, course)))
}
