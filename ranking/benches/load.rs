//! Prints the ranking's tables of `docs/performance.md`, with the tests' own rig.
#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "it uses a part of that rig"
)]

#[path = "../tests/ranking/postgres.rs"]
mod postgres;
#[path = "../tests/ranking/rig.rs"]
mod rig;
#[path = "../tests/ranking/runs.rs"]
mod runs;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use sqlx::{AnyConnection, Connection, Executor};
use wirework::prelude::*;
use wirework_rhythm::Recording;
use wirework_rhythm::prelude::*;

use self::rig::{Client, Server, Store};

const MILLION: usize = 1_000_000;
const PLAYS: usize = 2000;
const UNLIMITED: [&str; 3] = [
    "--requests-per-minute=100000000",
    "--scores-per-minute=100000000",
    "--players-per-hour=100000000",
];

/// A million players on one board, with a thousand ties on each score, in stretches of 700.
const SEED: &str = "
    INSERT INTO boards (key, size) VALUES ('asteroids', 1000000);
    INSERT INTO players (name, plain_name, token_hash)
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000000)
        SELECT 'p' || n, 'p' || n, CAST('t' || n AS BYTES) FROM numbers;
    INSERT INTO scores (board, player, score, merit, fingerprint)
        SELECT 1, id, id * 7919 % 1000, -1 - id * 7919 % 1000, token_hash FROM players ORDER BY id;
    INSERT INTO bests SELECT board, merit, id FROM scores ORDER BY merit, id;
    INSERT INTO stretches
        SELECT 1, merit, id, CASE WHEN place > 999300 THEN 1000000 - place ELSE 700 END
        FROM (SELECT merit, id, ROW_NUMBER() OVER (ORDER BY merit, id) - 1 AS place FROM bests) AS all_bests
        WHERE place % 700 = 0;";

fn main() {
    println!("## ranking\n");
    let stores = [
        ("SQLite", Store::sqlite()),
        ("PostgreSQL", Store::postgres()),
    ];
    let (song, plays) = plays();
    for (_, store) in &stores {
        std::fs::write(store.path("songs/long.toml"), &song).unwrap();
    }

    println!(
        "| Database | The first page | Any page | Around a player | Counting in the index | Ratio |"
    );
    println!("|---|---|---|---|---|---|");
    for (name, store) in &stores {
        let server = store.serve(&UNLIMITED);
        let counting = tokio::runtime::Runtime::new()
            .unwrap()
            .block_on(seed(store));
        let [first, any, around] = [first_page, any_page, around].map(|path| {
            let mut random = Random::new(0);
            slowest((0..2000).map(|_| read(&server, &path(&mut random))))
        });
        let ratio = counting / around;
        println!(
            "| {name} | {first:.1} ms | {any:.1} ms | {around:.1} ms | {counting:.0} ms | {ratio:.0} |"
        );
    }

    println!(
        "\n| Database | Instances | Runs a second | Around a player, meanwhile | Lost | Doubled |"
    );
    println!("|---|---|---|---|---|---|");
    let rounds = [(&stores[0], 1), (&stores[1], 1), (&stores[1], 2)];
    for (((name, store), instances), plays) in rounds.into_iter().zip(plays.chunks(PLAYS)) {
        let servers: Vec<_> = (0..instances).map(|_| store.serve(&UNLIMITED)).collect();
        println!("| {name} | {instances} | {} |", flood(&servers, plays));
    }
}

fn first_page(_: &mut Random) -> String {
    "/api/boards/asteroids?limit=50".into()
}

fn any_page(random: &mut Random) -> String {
    format!(
        "{}&offset={}",
        first_page(random),
        random.below(MILLION - 50)
    )
}

fn around(random: &mut Random) -> String {
    format!(
        "{}&around=p{}",
        first_page(random),
        1 + random.below(MILLION)
    )
}

/// In milliseconds.
fn read(client: &Client, path: &str) -> f64 {
    let start = Instant::now();
    let page = client.get(path).with(200);
    assert_eq!(page["entries"].as_array().unwrap().len(), 50);
    start.elapsed().as_secs_f64() * 1000.0
}

/// The 99th percentile.
fn slowest(times: impl IntoIterator<Item = f64>) -> f64 {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_by(f64::total_cmp);
    times[times.len() * 99 / 100]
}

/// Fills the board, and times the usual way to find a rank, with no server.
async fn seed(store: &Store) -> f64 {
    sqlx::any::install_default_drivers();
    let file = store.path(&store.database()).display().to_string();
    let file = percent_encoding::utf8_percent_encode(&file, percent_encoding::NON_ALPHANUMERIC);
    let (url, bytes, upkeep) = match store.postgres {
        Some(_) => (store.database(), "BYTEA", "VACUUM ANALYZE"),
        None => (
            format!("sqlite:{file}"),
            "BLOB",
            "PRAGMA wal_checkpoint(TRUNCATE)",
        ),
    };
    let mut connection = AnyConnection::connect(&url).await.unwrap();
    connection
        .execute(&*SEED.replace("BYTES", bytes))
        .await
        .unwrap();
    connection.execute(upkeep).await.unwrap();
    let mut times = Vec::new();
    for merit in (-1000..0).step_by(5) {
        let start = Instant::now();
        let count = format!("SELECT COUNT(*) FROM bests WHERE board = 1 AND merit < {merit}");
        connection.execute(&*count).await.unwrap();
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    slowest(times)
}

/// Three minutes at eight notes a second, a fifth of them holds, and plays of it that all differ.
fn plays() -> (String, Vec<String>) {
    let note = |index: u32| {
        let (beat, hold) = (
            f64::from(index) / 4.0,
            if index.is_multiple_of(5) { 0.5 } else { 0.0 },
        );
        format!("{{ beat = {beat}, lane = {}, hold = {hold} }},", index % 4)
    };
    let notes: String = (0..1440).map(note).collect();
    let song = format!("title = \"Long\"\nbpm = 120\n[[charts]]\nlanes = 4\nnotes = [{notes}]");
    let Mode::Lanes(lanes) = runs::mode_of(&song) else {
        unreachable!()
    };
    let (skill, mut random) = (Skill::new(Time::from_secs(0.05), 0), Random::new(0));
    let play = |_| {
        let recording = Recording::new(&lanes, lanes.autoplay(skill, &mut random));
        assert!(!recording.tally().failed);
        recording.with_aids([]).to_json()
    };
    (song, (0..3 * PLAYS).map(play).collect())
}

/// Sends the plays from sixteen clients, while another reads. Then sends each again, to the next
/// instance, which must know it.
fn flood(servers: &[Server], plays: &[String]) -> String {
    let join = |player| servers[0].join(&format!("sender {player} of {}", servers.len()));
    let tokens: Vec<_> = (0..200).map(join).collect();
    let send = |index: usize, server: usize| {
        servers[server % servers.len()].send(&tokens[index % 200], plays[index].as_bytes())
    };
    let (next, start, mut random) = (AtomicUsize::new(0), Instant::now(), Random::new(0));
    let (receipts, reads): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let sender = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let turns = turns.take_while(|index| *index < plays.len());
            Vec::from_iter(turns.map(|index| (index, send(index, index).with(201))))
        };
        let senders: Vec<_> = (0..16).map(|_| scope.spawn(sender)).collect();
        let mut reads = Vec::new();
        while !senders.iter().all(|sender| sender.is_finished()) {
            reads.push(read(&servers[0], &around(&mut random)));
            thread::sleep(std::time::Duration::from_millis(20));
        }
        let receipts = senders
            .into_iter()
            .flat_map(|sender| sender.join().unwrap());
        (receipts.collect(), reads)
    });
    let rate = plays.len() as f64 / start.elapsed().as_secs_f64();
    let (mut lost, mut doubled) = (0, 0);
    for (index, receipt) in receipts {
        let stored = servers[0].get(&format!("/api/replays/{}", receipt["id"]));
        lost += u32::from(stored.bytes != plays[index].as_bytes());
        doubled += u32::from(send(index, index + 1).json["id"] != receipt["id"]);
    }
    format!("{rate:.0} | {:.1} ms | {lost} | {doubled}", slowest(reads))
}
