use std::process::Output;

use sqlx::{Connection, Executor};

use crate::rig::{Store, on_both};
use crate::runs;

on_both!(
    what_is_removed_stays_removed,
    a_backup_made_while_serving_restores_to_either_database,
    a_newer_database_is_refused,
);

#[track_caller]
fn says(output: Output, status: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && said.contains(words),
        "{said}"
    );
}

fn what_is_removed_stays_removed(store: &Store) {
    let server = store.serve(&[]);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    server.send(&ada, &runs::drill(3, 0)).with(201);
    server.send(&bo, &runs::drill(5, 0)).with(201);
    let best = server.send(&ada, &runs::drill(9, 0)).with(201)["id"].to_string();

    says(store.run(&["remove-score", &best]), 0, "Removed");
    assert_eq!(
        server.drill(""),
        [(1, "Bo".into(), 500_000), (2, "Ada".into(), 300_000)]
    );
    server
        .get(&format!("/api/replays/{best}"))
        .assert_refusal(404, "no replay");
    server
        .send(&ada, &runs::drill(9, 0))
        .assert_refusal(409, "removed");
    says(store.run(&["remove-score", &best]), 1, "there is no score");

    says(store.run(&["remove-player", "bo"]), 0, "Removed");
    assert_eq!(server.drill(""), [(1, "Ada".into(), 300_000)]);
    server
        .send(&bo, &runs::drill(6, 0))
        .assert_refusal(401, "token");
    says(store.run(&["remove-player", "bo"]), 1, "there is no player");
    server
        .send(&server.join("Bo"), &runs::drill(5, 0))
        .assert_refusal(409, "removed");
}

fn a_backup_made_while_serving_restores_to_either_database(store: &Store) {
    let server = store.serve(&[]);
    let tokens = [1, 2, 3].map(|player| server.join(&player.to_string()));
    for (hits, token) in (1..).zip(&tokens) {
        server.send(token, &runs::drill(hits, 0)).with(201);
    }
    let removed = server.send(&tokens[0], &runs::drill(9, 0)).with(201)["id"].take();
    says(
        store.run(&["remove-score", &removed.to_string()]),
        0,
        "Removed",
    );
    let backup = store.path("backup.sqlite");
    let name = backup.to_str().unwrap();
    says(store.run(&["backup", name]), 0, "Backed up");
    says(store.run(&["backup", name]), 1, "exists");
    says(store.run(&["restore", name]), 1, "already has a ranking");

    let bytes = std::fs::read(&backup).unwrap();
    let has = |text: &str| {
        bytes
            .windows(text.len())
            .any(|part| part == text.as_bytes())
    };
    assert!(has("wirework rhythm replay") && !tokens.iter().any(|token| has(token)));
    for other in [Store::sqlite(), Store::postgres()] {
        says(other.run(&["restore", name]), 0, "Restored");
        let restored = other.serve(&[]);
        assert_eq!(restored.drill(""), server.drill(""));
        assert_eq!(restored.get("/api/replays/1").bytes, runs::drill(1, 0));
        restored
            .send(&tokens[0], &runs::drill(9, 0))
            .assert_refusal(409, "removed");
        let receipt = restored
            .send(&restored.join("New"), &runs::drill(3, 1))
            .with(201);
        assert_eq!(receipt["rank"], 2);
    }
}

fn a_newer_database_is_refused(store: &Store) {
    drop(store.serve(&[]));
    let later = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 SELECT 99, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        if store.postgres.is_some() {
            let mut connection = sqlx::PgConnection::connect(&store.database())
                .await
                .unwrap();
            connection.execute(later).await.unwrap();
        } else {
            let file =
                sqlx::sqlite::SqliteConnectOptions::new().filename(store.path(&store.database()));
            let mut connection = sqlx::SqliteConnection::connect_with(&file).await.unwrap();
            connection.execute(later).await.unwrap();
        }
    });
    says(
        store.run(&["serve", "--listen=127.0.0.1:0"]),
        1,
        "version 99, which is newer",
    );
}

#[test]
fn a_command_that_cannot_start_says_why() {
    let store = Store::sqlite();
    says(store.run(&["backup", "copy"]), 1, "there is no database");
    says(
        store.run(&["serve", "--songs=missing"]),
        1,
        "is not a folder",
    );
    says(
        store.run(&["serve", "--site=missing"]),
        1,
        "is not a folder",
    );
    let server = store.serve(&[]);
    let taken = format!("--listen={}", &server.address["http://".len()..]);
    says(store.run(&["serve", &taken]), 1, "cannot listen");

    let other = Store::sqlite();
    let letter = "Not a database. ".repeat(100);
    std::fs::write(other.path(&other.database()), &letter).unwrap();
    says(other.run(&["serve", &taken]), 1, "not a database");
    assert_eq!(
        std::fs::read_to_string(other.path(&other.database())).unwrap(),
        letter
    );
}
