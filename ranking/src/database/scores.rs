//! Adding, reading and removing scores.

use axum::http::StatusCode;
use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::ranks::{Entry, Ranks};
use super::{Database, players};
use crate::failure::Failure;
use crate::{Board, Run};

/// A score that is on the disk.
pub struct Stored {
    pub id: i64,
    /// The player's place on the board, which an earlier score of theirs may hold.
    pub rank: i64,
    pub is_new: bool,
}

/// Which part of a board to read.
pub enum View<'a> {
    From(i64),
    /// With the player of this name in the middle.
    Around(&'a str),
}

#[derive(Default)]
pub struct Page {
    /// How many players are on the whole board.
    pub total: i64,
    pub entries: Vec<Entry>,
}

/// Whose a score is, and what.
pub struct Score {
    pub board: String,
    pub player: i64,
    pub name: String,
    pub score: i64,
}

impl Database {
    pub async fn add_score(
        &self,
        player: i64,
        (board, run): (&Board, &Run),
        replay: &[u8],
    ) -> Result<Stored, Failure> {
        let mut transaction = self.write().await?;
        let stored = add(&mut transaction, player, (board, run), replay).await;
        match stored {
            Ok(_) => transaction.commit().await?,
            Err(Failure::Database(_)) => {}
            Err(_) => transaction.roll_back().await?,
        }
        stored
    }

    /// A view around a player who is not on the board has no entries.
    pub async fn page(&self, board: &str, view: View<'_>, limit: i64) -> sqlx::Result<Page> {
        let (mut transaction, mut page) = (self.read().await?, Page::default());
        if let Some(mut ranks) = Ranks::find(&mut transaction, board).await? {
            page.total = ranks.size;
            let offset = match view {
                View::From(offset) => Some(offset),
                View::Around(name) => rank_of(&mut ranks, name)
                    .await?
                    .map(|rank| (rank - 1 - limit / 2).min(page.total - limit).max(0)),
            };
            if let Some(offset) = offset {
                page.entries = ranks.entries(offset, limit).await?;
            }
        }
        transaction.commit().await?;
        Ok(page)
    }

    /// How many players each board has, if it has had any.
    pub async fn board_sizes(&self) -> sqlx::Result<Vec<(String, i64)>> {
        let sizes = query_as("SELECT key, size FROM boards");
        sizes.fetch_all(&self.readers).await
    }

    pub async fn score(&self, id: i64) -> Result<Score, Failure> {
        let sql = "SELECT boards.key, players.id, players.name, scores.score FROM scores
                   JOIN boards ON boards.id = scores.board
                   JOIN players ON players.id = scores.player WHERE scores.id = $1";
        let found = query_as(sql).bind(id).fetch_optional(&self.readers).await?;
        let (board, player, name, score) =
            found.ok_or_else(|| Failure::missing(format_args!("score {id}")))?;
        Ok(Score {
            board,
            player,
            name,
            score,
        })
    }

    pub async fn replay(&self, id: i64) -> Result<Vec<u8>, Failure> {
        let bytes = query_scalar("SELECT bytes FROM replays WHERE id = $1").bind(id);
        let bytes = bytes.fetch_optional(&self.readers).await?;
        bytes.ok_or_else(|| Failure::missing(format_args!("replay {id}")))
    }

    /// The player's next best takes its place.
    pub async fn remove_score(&self, id: i64) -> Result<(), Failure> {
        let Score { board, player, .. } = self.score(id).await?;
        let mut transaction = self.write().await?;
        players::lock(&mut transaction, player).await?;
        let mut ranks = Ranks::lock(&mut transaction, &board).await?;
        remove(&mut ranks, player, Some(id)).await?;
        Ok(transaction.commit().await?)
    }
}

async fn rank_of(ranks: &mut Ranks<'_>, name: &str) -> sqlx::Result<Option<i64>> {
    if let Some(player) = players::named(ranks.connection(), name).await?
        && let Some(best) = ranks.best_of(player).await?
    {
        return ranks.rank_of(best).await.map(Some);
    }
    Ok(None)
}

/// Every writer locks a player before any board, so no two can wait for each other.
async fn add(
    connection: &mut AnyConnection,
    player: i64,
    (board, run): (&Board, &Run),
    replay: &[u8],
) -> Result<Stored, Failure> {
    if !players::lock(connection, player).await? {
        return Err(players::unknown_token());
    }
    let mut ranks = Ranks::lock(connection, &run.board).await?;
    let earlier = earlier_copy(ranks.connection(), player, run).await?;
    let old_best = ranks.best_of(player).await?;
    let merit = board.merit(run.score);
    let id = match earlier {
        Some(id) => id,
        None => {
            let sql = "INSERT INTO scores (board, player, score, merit, fingerprint)
                       VALUES ($1, $2, $3, $4, $5) RETURNING id";
            let id = query_scalar(sql).bind(ranks.board).bind(player);
            let id = id.bind(run.score).bind(merit).bind(&run.fingerprint[..]);
            let id = id.fetch_one(ranks.connection()).await?;
            let saved = query("INSERT INTO replays (id, bytes) VALUES ($1, $2)");
            let saved = saved.bind(id).bind(replay);
            saved.execute(ranks.connection()).await?;
            id
        }
    };
    let best = old_best.map_or((merit, id), |old| old.min((merit, id)));
    ranks.replace(old_best, Some(best)).await?;
    Ok(Stored {
        id,
        rank: ranks.rank_of(best).await?,
        is_new: earlier.is_none(),
    })
}

/// The id of this run, if this player has sent it before.
async fn earlier_copy(
    connection: &mut AnyConnection,
    player: i64,
    run: &Run,
) -> Result<Option<i64>, Failure> {
    // No player has the id 0.
    let sql = "SELECT id, player FROM scores WHERE fingerprint = $1
               UNION ALL SELECT 0, 0 FROM removed WHERE fingerprint = $1";
    let copy = query_as::<_, (i64, i64)>(sql).bind(&run.fingerprint[..]);
    let cause = match copy.fetch_optional(connection).await? {
        None => return Ok(None),
        Some((id, sender)) if sender == player => return Ok(Some(id)),
        Some((_, 0)) => "this run has been removed by the operator",
        Some(_) => "this run has already been sent by another player",
    };
    Err(Failure::refused(StatusCode::CONFLICT, cause))
}

/// Removes one of a player's scores from a board, or else all of them.
pub async fn remove(ranks: &mut Ranks<'_>, player: i64, only: Option<i64>) -> sqlx::Result<()> {
    let old_best = ranks.best_of(player).await?;
    let (first, last) = only.map_or((0, i64::MAX), |id| (id, id));
    let chosen = "FROM scores WHERE board = $1 AND player = $2 AND id BETWEEN $3 AND $4";
    for verb in ["INSERT INTO removed SELECT fingerprint", "DELETE"] {
        let sql = format!("{verb} {chosen}");
        let statement = query(&sql).bind(ranks.board).bind(player);
        let statement = statement.bind(first).bind(last);
        statement.execute(ranks.connection()).await?;
    }
    let best = ranks.best_of(player).await?;
    ranks.replace(old_best, best).await
}
