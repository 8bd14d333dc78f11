//! Copies a ranking from one database to another, of either kind.

use futures::TryStreamExt;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::{AnyConnection, Arguments, Executor, Row, query_scalar, query_with};

use super::{Database, Kind};
use crate::Error;

/// Each comes after those that it refers to, with how many of its rows are held at once.
const TABLES: [(&str, usize); 7] = [
    ("players", 500),
    ("boards", 500),
    ("scores", 500),
    ("replays", 20),
    ("bests", 500),
    ("stretches", 500),
    ("removed", 500),
];

impl Database {
    /// Copies all that it has at this moment into an empty database. Servers may go on writing.
    pub async fn copy_to(&self, other: &Self) -> Result<(), Error> {
        let (mut from, mut to) = (self.read().await?, other.write().await?);
        let sql = "SELECT (SELECT COUNT(*) FROM players) + (SELECT COUNT(*) FROM boards)";
        if query_scalar::<_, i64>(sql).fetch_one(&mut *to).await? > 0 {
            return Err("the database to fill already has a ranking".into());
        }
        if self.kind == Kind::Postgres {
            // It is idle while the other database is written to.
            let sql = "SET LOCAL idle_in_transaction_session_timeout = 0";
            from.execute(sql).await?;
        }
        for (table, batch) in TABLES {
            let sql = format!("SELECT * FROM {table}");
            let mut batches = from.fetch(sqlx::query(&sql)).try_chunks(batch);
            while let Some(rows) = batches.try_next().await.map_err(|error| error.1)? {
                insert(&mut to, table, &rows).await?;
            }
        }
        if other.kind == Kind::Postgres {
            for table in ["players", "boards", "scores"] {
                let sql = format!("SELECT setval('{table}_id_seq', MAX(id)) FROM {table}");
                to.execute(&*sql).await?;
            }
        }
        from.commit().await?;
        Ok(to.commit().await?)
    }
}

async fn insert(connection: &mut AnyConnection, table: &str, rows: &[AnyRow]) -> Result<(), Error> {
    let (mut arguments, mut tuples) = (AnyArguments::default(), Vec::new());
    for row in rows {
        let mut places = Vec::new();
        for column in 0..row.len() {
            if let Ok(number) = row.try_get::<i64, _>(column) {
                arguments.add(number)?;
            } else if let Ok(text) = row.try_get::<String, _>(column) {
                arguments.add(text)?;
            } else {
                arguments.add(row.try_get::<Vec<u8>, _>(column)?)?;
            }
            places.push(format!("${}", arguments.len()));
        }
        tuples.push(format!("({})", places.join(", ")));
    }
    let sql = format!("INSERT INTO {table} VALUES {}", tuples.join(", "));
    query_with(&sql, arguments).execute(connection).await?;
    Ok(())
}
