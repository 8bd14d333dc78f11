//! The order of a board.
//!
//! An index cannot say how many rows come before one, so a board is cut into *stretches* that each
//! know their size. A rank is the sum of the stretches before it, and a count within its own.
//! Both take about the square root of the board's size.

use serde::Serialize;
use sqlx::any::AnyArguments;
use sqlx::{AnyConnection, Arguments, query_as_with, query_scalar_with, query_with};

/// A score's merit and id. The lesser ranks higher, so a tie goes to the earlier.
pub type Key = (i64, i64);

/// Where a board's first stretch begins.
const TOP: Key = (i64::MIN, 0);

/// A line of a board.
#[derive(Serialize)]
pub struct Entry {
    pub id: i64,
    pub rank: i64,
    pub name: String,
    pub score: i64,
    pub player: i64,
}

/// One board, within a transaction.
pub struct Ranks<'c> {
    connection: &'c mut AnyConnection,
    pub board: i64,
    /// How many players it had when it was opened.
    pub size: i64,
}

impl<'c> Ranks<'c> {
    /// For reading. There is none until it has had a score.
    pub async fn find(connection: &'c mut AnyConnection, key: &str) -> sqlx::Result<Option<Self>> {
        let found = sqlx::query_as("SELECT id, size FROM boards WHERE key = $1").bind(key);
        let found = found.fetch_optional(&mut *connection).await?;
        Ok(found.map(|(board, size)| Self {
            connection,
            board,
            size,
        }))
    }

    /// For writing. Any other writer of this board waits until the transaction ends.
    pub async fn lock(connection: &'c mut AnyConnection, key: &str) -> sqlx::Result<Self> {
        let sql = "INSERT INTO boards (key, size) VALUES ($1, 0)
                   ON CONFLICT (key) DO UPDATE SET size = boards.size RETURNING id, size";
        let locked = sqlx::query_as(sql).bind(key);
        let (board, size) = locked.fetch_one(&mut *connection).await?;
        Ok(Self {
            connection,
            board,
            size,
        })
    }

    pub fn connection(&mut self) -> &mut AnyConnection {
        self.connection
    }

    pub async fn best_of(&mut self, player: i64) -> sqlx::Result<Option<Key>> {
        let sql = "SELECT merit, id FROM scores WHERE board = $1 AND player = $2
                   ORDER BY merit, id LIMIT 1";
        let best = query_as_with(sql, self.with([player])?);
        best.fetch_optional(&mut *self.connection).await
    }

    /// Counted from 1.
    pub async fn rank_of(&mut self, key: Key) -> sqlx::Result<i64> {
        let start = self.stretch_of(key).await?;
        let sql = "SELECT 1
            + (SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM stretches
               WHERE board = $1 AND (merit, id) < ($2, $3))
            + (SELECT COUNT(*) FROM bests
               WHERE board = $1 AND (merit, id) >= ($2, $3) AND (merit, id) < ($4, $5))";
        let rank = query_scalar_with(sql, self.with([start.0, start.1, key.0, key.1])?);
        rank.fetch_one(&mut *self.connection).await
    }

    pub async fn entries(&mut self, offset: i64, limit: i64) -> sqlx::Result<Vec<Entry>> {
        let sql = "SELECT merit, id, CAST(upto - size AS BIGINT) FROM (
                       SELECT merit, id, size,
                              SUM(size) OVER (ORDER BY merit, id ROWS UNBOUNDED PRECEDING) AS upto
                       FROM stretches WHERE board = $1
                   ) AS totals WHERE upto > $2 ORDER BY merit, id LIMIT 1";
        let stretch = query_as_with::<_, (i64, i64, i64), _>(sql, self.with([offset])?);
        let Some((merit, id, before)) = stretch.fetch_optional(&mut *self.connection).await? else {
            return Ok(Vec::new());
        };
        let sql = "SELECT scores.id, players.name, scores.score, players.id FROM (
                       SELECT merit, id FROM bests WHERE board = $1 AND (merit, id) >= ($2, $3)
                       ORDER BY merit, id LIMIT $4 OFFSET $5
                   ) AS page
                   JOIN scores ON scores.id = page.id JOIN players ON players.id = scores.player
                   ORDER BY page.merit, page.id";
        let rows = query_as_with(sql, self.with([merit, id, limit, offset - before])?);
        let rows = rows.fetch_all(&mut *self.connection).await?;
        let entry = |(rank, (id, name, score, player))| Entry {
            id,
            rank,
            name,
            score,
            player,
        };
        Ok((offset + 1..).zip(rows).map(entry).collect())
    }

    /// Moves a player's place, gives them one, or takes it away.
    pub async fn replace(&mut self, old: Option<Key>, new: Option<Key>) -> sqlx::Result<()> {
        if old == new {
            return Ok(());
        }
        if let Some(key) = old {
            self.remove(key).await?;
        }
        if let Some(key) = new {
            self.insert(key).await?;
        }
        let growth = i64::from(new.is_some()) - i64::from(old.is_some());
        let sql = "UPDATE boards SET size = size + $2 WHERE id = $1";
        self.execute(sql, [growth]).await
    }

    async fn insert(&mut self, key: Key) -> sqlx::Result<()> {
        let sql = "INSERT INTO bests (board, merit, id) VALUES ($1, $2, $3)";
        self.execute(sql, [key.0, key.1]).await?;
        let start = self.stretch_of(key).await?;
        let size = self.grow(start, 1).await?;
        if size < 2 * (self.size.isqrt() + 1) {
            return Ok(());
        }
        let sql = "SELECT merit, id FROM bests WHERE board = $1 AND (merit, id) >= ($2, $3)
                   ORDER BY merit, id LIMIT 1 OFFSET $4";
        let middle = query_as_with(sql, self.with([start.0, start.1, size / 2])?);
        let middle = middle.fetch_one(&mut *self.connection).await?;
        let moved = size - size / 2;
        self.grow(middle, moved).await?;
        self.grow(start, -moved).await.map(drop)
    }

    async fn remove(&mut self, key: Key) -> sqlx::Result<()> {
        let sql = "DELETE FROM bests WHERE board = $1 AND merit = $2 AND id = $3";
        self.execute(sql, [key.0, key.1]).await?;
        let start = self.stretch_of(key).await?;
        if self.grow(start, -1).await? > 0 {
            return Ok(());
        }
        let sql = "DELETE FROM stretches WHERE board = $1 AND merit = $2 AND id = $3";
        self.execute(sql, [start.0, start.1]).await
    }

    /// Where the stretch that holds a key begins.
    async fn stretch_of(&mut self, key: Key) -> sqlx::Result<Key> {
        let sql = "SELECT merit, id FROM stretches WHERE board = $1 AND (merit, id) <= ($2, $3)
                   ORDER BY merit DESC, id DESC LIMIT 1";
        let start = query_as_with(sql, self.with([key.0, key.1])?);
        let start = start.fetch_optional(&mut *self.connection).await?;
        Ok(start.unwrap_or(TOP))
    }

    /// Changes a stretch's size, from nothing if it is new, and gives the size.
    async fn grow(&mut self, start: Key, by: i64) -> sqlx::Result<i64> {
        let sql = "INSERT INTO stretches (board, merit, id, size) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (board, merit, id) DO UPDATE SET size = stretches.size + $4
                   RETURNING size";
        let size = query_scalar_with(sql, self.with([start.0, start.1, by])?);
        size.fetch_one(&mut *self.connection).await
    }

    async fn execute<const N: usize>(&mut self, sql: &str, values: [i64; N]) -> sqlx::Result<()> {
        let statement = query_with(sql, self.with(values)?);
        statement.execute(&mut *self.connection).await.map(drop)
    }

    /// The board as `$1`, and then these.
    fn with<'q, const N: usize>(&self, values: [i64; N]) -> sqlx::Result<AnyArguments<'q>> {
        let mut arguments = AnyArguments::default();
        for value in [self.board].into_iter().chain(values) {
            arguments.add(value).map_err(sqlx::Error::Encode)?;
        }
        Ok(arguments)
    }
}
