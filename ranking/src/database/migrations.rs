//! The tables, version by version. A migration that has been released is never edited.

use futures::future::{BoxFuture, FutureExt, ready};
use sqlx::error::BoxDynError;
use sqlx::migrate::{MigrateError, Migration, MigrationSource, MigrationType, Migrator};
use sqlx::{AnyConnection, Connection};

use super::Kind;
use crate::Error;

const SQLITE: [&str; 1] = [include_str!("../../migrations/sqlite/1.sql")];
const POSTGRES: [&str; SQLITE.len()] = [include_str!("../../migrations/postgres/1.sql")];

/// In place of `sqlx::migrate!`, which would build both drivers a second time.
#[derive(Debug)]
struct BuiltIn(&'static [&'static str]);

impl MigrationSource<'static> for BuiltIn {
    fn resolve(self) -> BoxFuture<'static, Result<Vec<Migration>, BoxDynError>> {
        let migrations = (1..).zip(self.0).map(|(version, sql)| {
            // Its checksum is stored, and must not depend on how git wrote the line ends.
            let sql = sql.replace('\r', "").into();
            Migration::new(version, "".into(), MigrationType::Simple, sql, false)
        });
        ready(Ok(migrations.collect())).boxed()
    }
}

pub async fn apply(kind: Kind, url: &str) -> Result<(), Error> {
    let source = match kind {
        Kind::Sqlite => BuiltIn(&SQLITE),
        Kind::Postgres => BuiltIn(&POSTGRES),
    };
    let mut connection = AnyConnection::connect(url).await?;
    match Migrator::new(source).await?.run(&mut connection).await {
        Err(MigrateError::VersionMissing(version)) => Err(format!(
            "it is at version {version}, which is newer than this program reads"
        )
        .into()),
        Err(error) => Err(error.into()),
        Ok(()) => Ok(connection.close().await?),
    }
}
