use std::collections::BTreeSet;
use std::sync::mpsc;
use std::thread;

use crate::rig::{Store, on_both};
use crate::runs;

on_both!(
    an_acknowledged_score_survives_a_kill,
    two_instances_lose_and_double_nothing,
);

fn an_acknowledged_score_survives_a_kill(store: &Store) {
    let server = store.serve(&[]);
    let (sender, receiver) = mpsc::channel();
    for player in 0..4 {
        let (client, sender) = (server.client.clone(), sender.clone());
        let token = client.join(&format!("P{player}"));
        thread::spawn(move || {
            for replay in (0..100).map(|run| runs::drill(1 + run % 10, 100 * player + run)) {
                let Some(answer) = client.try_send(&token, &replay) else {
                    return;
                };
                sender
                    .send((answer.with(201), token.clone(), replay))
                    .unwrap();
            }
        });
    }
    let mut acknowledged: Vec<_> = receiver.iter().take(30).collect();
    drop((server, sender));
    acknowledged.extend(receiver);

    let server = store.serve(&[]);
    for (receipt, token, replay) in acknowledged {
        assert_eq!(
            server.get(&format!("/api/replays/{}", receipt["id"])).bytes,
            replay
        );
        assert_eq!(server.send(&token, &replay).with(200)["id"], receipt["id"]);
    }
}

/// Every run goes to both instances at once, from its player, and from another who has a copy.
fn two_instances_lose_and_double_nothing(store: &Store) {
    let servers = [store.serve(&[]), store.serve(&[])];
    let tokens: Vec<_> = (0..12)
        .map(|player| servers[player % 2].join(&format!("P{player}")))
        .collect();
    let (mut ids, mut bests) = (BTreeSet::new(), [0; 12]);
    for run in 0..40 {
        let hits = 1 + run as u32 * 7 % 10;
        let replay = runs::drill(hits, run as u32);
        let senders = [
            (0, run % 12),
            (1, run % 12),
            (0, (run + 5) % 12),
            (1, (run + 5) % 12),
        ];
        let answers = thread::scope(|scope| {
            let send = |(server, player): (usize, usize)| {
                let (client, token, replay) = (&servers[server].client, &tokens[player], &replay);
                scope.spawn(move || (client.send(token, replay), player))
            };
            senders.map(send).map(|sending| sending.join().unwrap())
        });
        let mut statuses = answers.each_ref().map(|(answer, _)| answer.status);
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 201, 409, 409]);
        for (answer, player) in answers.iter().filter(|(answer, _)| answer.status != 409) {
            ids.insert(answer.json["id"].as_i64());
            bests[*player] = bests[*player].max(100_000 * i64::from(hits));
        }
    }
    assert_eq!(ids.len(), 40);
    let board = servers[0].drill("");
    assert_eq!(board, servers[1].drill(""));
    let ranked = (0..12).filter(|player| bests[*player] > 0);
    let expected: BTreeSet<_> = ranked
        .map(|player| (format!("P{player}"), bests[player]))
        .collect();
    assert_eq!(board.len(), expected.len());
    assert_eq!(
        BTreeSet::from_iter(board.into_iter().map(|(_, name, score)| (name, score))),
        expected
    );
}

#[test]
fn a_postgres_that_goes_away_gives_503_and_then_recovers() {
    let store = Store::postgres();
    let (server, postgres) = (store.serve(&[]), store.postgres.as_ref().unwrap());
    let token = server.join("Ada");
    server.send(&token, &runs::drill(3, 0)).with(201);

    assert!(postgres.stop());
    let (client, board) = (
        &server.client,
        format!("/api/boards/{}", runs::drill_board()),
    );
    thread::scope(|scope| {
        scope.spawn(|| client.get("/health").assert_refusal(503, "database"));
        scope.spawn(|| client.get(&board).assert_refusal(503, "database"));
        scope.spawn(|| client.try_join("Bo").assert_refusal(503, "database"));
        scope.spawn(|| {
            client
                .send(&token, &runs::drill(4, 0))
                .assert_refusal(503, "database")
        });
    });

    postgres.start();
    server.get("/health").with(200);
    assert_eq!(server.drill(""), [(1, "Ada".into(), 300_000)]);
    server.send(&token, &runs::drill(4, 0)).with(201);
}

#[tokio::test]
async fn an_sqlite_file_that_is_held_gives_503_and_then_recovers() {
    use sqlx::{ConnectOptions, Executor};

    let store = Store::sqlite();
    let server = store.serve(&[]);
    let token = server.join("Ada");
    let file = sqlx::sqlite::SqliteConnectOptions::new().filename(store.path(&store.database()));
    let mut holder = file.connect().await.unwrap();
    holder.execute("BEGIN IMMEDIATE").await.unwrap();
    server
        .send(&token, &runs::drill(4, 0))
        .assert_refusal(503, "database");
    assert_eq!(server.drill(""), []);
    holder.execute("COMMIT").await.unwrap();
    server.send(&token, &runs::drill(4, 0)).with(201);
}
