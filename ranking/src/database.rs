//! The database: SQLite or PostgreSQL, in the same SQL.

mod copy;
mod migrations;
mod players;
mod ranks;
mod scores;
mod transaction;

use std::path::Path;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
pub use players::Standing;
pub use scores::{Page, Stored, View};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyPool, Executor};

use self::transaction::Transaction;
use crate::Error;

const CONNECTION_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sqlite,
    Postgres,
}

/// Reading has connections of its own, so writers that wait for each other never hold it up.
pub struct Database {
    kind: Kind,
    readers: AnyPool,
    writers: AnyPool,
}

impl Kind {
    fn of(place: &str) -> Self {
        let scheme = place.split_once("://").map(|(scheme, _)| scheme);
        match scheme.map(str::to_ascii_lowercase).as_deref() {
            Some("postgres" | "postgresql") => Self::Postgres,
            _ => Self::Sqlite,
        }
    }

    /// What each connection is told first. A commit is on the disk before it is acknowledged.
    fn settings(self) -> &'static str {
        match self {
            Self::Sqlite => {
                "PRAGMA busy_timeout = 3000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"
            }
            // An instance that hangs must not keep a board locked.
            Self::Postgres => "SET idle_in_transaction_session_timeout = '20s'",
        }
    }
}

impl Database {
    /// Opens a file or a `postgres://` address, and brings its tables up to date.
    pub async fn open(place: &str) -> Result<Self, Error> {
        let kind = Kind::of(place);
        Self::connect(kind, place).await.map_err(|error| {
            // An address may have a password in it.
            let name = match place.contains("://") {
                true => "the database".into(),
                false => format!("{place:?}"),
            };
            format!("cannot open {name}: {error}").into()
        })
    }

    /// The same, but makes no file.
    pub async fn open_existing(place: &str) -> Result<Self, Error> {
        if !place.contains("://") && !Path::new(place).is_file() {
            return Err(format!("there is no database at {place:?}").into());
        }
        Self::open(place).await
    }

    async fn connect(kind: Kind, place: &str) -> Result<Self, Error> {
        sqlx::any::install_default_drivers();
        let (url, writers) = match kind {
            Kind::Postgres => (place.to_owned(), 8),
            Kind::Sqlite if place.contains("://") => {
                return Err("it must be a file, or an address that begins with postgres://".into());
            }
            Kind::Sqlite => {
                // sqlx's own escaping leaves out `%`.
                let file = std::path::absolute(place)?.into_os_string();
                let file = percent_encode(file.as_encoded_bytes(), NON_ALPHANUMERIC);
                (format!("sqlite:{file}?mode=rwc"), 1)
            }
        };
        let pool = |size| {
            AnyPoolOptions::new()
                .max_connections(size)
                .acquire_timeout(CONNECTION_WAIT)
                .after_connect(move |connection, _| {
                    Box::pin(async move { connection.execute(kind.settings()).await.map(drop) })
                })
                .connect_lazy(&url)
        };
        migrations::apply(kind, &url).await?;
        Ok(Self {
            kind,
            readers: pool(8)?,
            writers: pool(writers)?,
        })
    }

    /// A transaction that sees the database as it was at one moment.
    async fn read(&self) -> sqlx::Result<Transaction> {
        let begin = match self.kind {
            Kind::Sqlite => "BEGIN",
            Kind::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        };
        Transaction::begin(&self.readers, begin).await
    }

    async fn write(&self) -> sqlx::Result<Transaction> {
        let begin = match self.kind {
            Kind::Sqlite => "BEGIN IMMEDIATE",
            Kind::Postgres => "BEGIN ISOLATION LEVEL READ COMMITTED",
        };
        Transaction::begin(&self.writers, begin).await
    }

    pub async fn check(&self) -> sqlx::Result<()> {
        let query = sqlx::query("SELECT id FROM boards LIMIT 1");
        query.fetch_optional(&self.readers).await.map(drop)
    }

    /// Moves all from SQLite's journal into its one file. Closing does that only if no two
    /// connections close at once.
    pub async fn empty_journal(&self) -> Result<(), Error> {
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        match checkpoint.fetch_one(&self.writers).await? {
            0_i64 => Ok(()),
            _ => Err("its journal is in use".into()),
        }
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}
