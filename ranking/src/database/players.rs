//! Players and their tokens.

use axum::http::StatusCode;
use sha2::{Digest, Sha256};
use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::ranks::Ranks;
use super::{Database, scores};
use crate::failure::Failure;
use crate::names;

/// A player's best on one board.
pub struct Standing {
    pub board: String,
    pub id: i64,
    pub rank: i64,
    pub score: i64,
}

/// A token is 256 random bits, so a quick hash hides it as well as a slow one would.
fn hashed(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

pub fn unknown_token() -> Failure {
    Failure::refused(StatusCode::UNAUTHORIZED, "no player has this token")
}

impl Database {
    /// Gives the new player's token, which is not stored.
    pub async fn add_player(&self, name: &str) -> Result<String, Failure> {
        let mut bits = [0; 32];
        getrandom::fill(&mut bits).expect("the system gives random numbers");
        let token = hex::encode(bits);
        let sql = "INSERT INTO players (name, plain_name, token_hash) VALUES ($1, $2, $3)
                   ON CONFLICT (plain_name) DO NOTHING";
        let insert = query(sql).bind(name).bind(names::plain(name));
        let insert = insert.bind(hashed(&token));
        let mut transaction = self.write().await?;
        let added = insert.execute(&mut *transaction).await?.rows_affected();
        transaction.commit().await?;
        let taken = || Failure::refused(StatusCode::CONFLICT, format!("the name {name} is taken"));
        (added == 1).then_some(token).ok_or_else(taken)
    }

    pub async fn player_with(&self, token: &str) -> Result<i64, Failure> {
        let player = query_scalar("SELECT id FROM players WHERE token_hash = $1");
        let player = player.bind(hashed(token)).fetch_optional(&self.readers);
        player.await?.ok_or_else(unknown_token)
    }

    /// A player's name, and their places on the boards where they last did their best.
    pub async fn standings(
        &self,
        player: i64,
        most: i64,
    ) -> Result<(String, Vec<Standing>), Failure> {
        let name = query_scalar("SELECT name FROM players WHERE id = $1").bind(player);
        let name = name.fetch_optional(&self.readers).await?;
        let name = name.ok_or_else(|| Failure::missing(format_args!("player {player}")))?;

        let sql = "SELECT boards.key, scores.merit, scores.id, scores.score FROM scores
                   JOIN bests USING (board, merit, id) JOIN boards ON boards.id = scores.board
                   WHERE scores.player = $1 ORDER BY scores.id DESC LIMIT $2";
        let bests = query_as::<_, (String, _, _, _)>(sql)
            .bind(player)
            .bind(most);
        let (mut transaction, mut standings) = (self.read().await?, Vec::new());
        for (board, merit, id, score) in bests.fetch_all(&mut *transaction).await? {
            if let Some(mut ranks) = Ranks::find(&mut transaction, &board).await? {
                let rank = ranks.rank_of((merit, id)).await?;
                standings.push(Standing {
                    board,
                    id,
                    rank,
                    score,
                });
            }
        }
        transaction.commit().await?;
        Ok((name, standings))
    }

    /// Their scores go too, and the name is free again.
    pub async fn remove_player(&self, name: &str) -> Result<(), Failure> {
        let mut transaction = self.write().await?;
        let player = named(&mut transaction, name).await?;
        let player = player.ok_or_else(|| Failure::missing(format_args!("player {name:?}")))?;
        lock(&mut transaction, player).await?;
        let sql = "SELECT key FROM boards
                   WHERE id IN (SELECT board FROM scores WHERE player = $1) ORDER BY id";
        let boards = query_scalar::<_, String>(sql).bind(player);
        for board in boards.fetch_all(&mut *transaction).await? {
            let mut ranks = Ranks::lock(&mut transaction, &board).await?;
            scores::remove(&mut ranks, player, None).await?;
        }
        let removal = query("DELETE FROM players WHERE id = $1").bind(player);
        removal.execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}

pub async fn named(connection: &mut AnyConnection, name: &str) -> sqlx::Result<Option<i64>> {
    let player = query_scalar("SELECT id FROM players WHERE plain_name = $1");
    let player = player.bind(names::plain(name));
    player.fetch_optional(connection).await
}

/// Makes any other writer of this player wait. Gives whether there is one.
pub async fn lock(connection: &mut AnyConnection, player: i64) -> sqlx::Result<bool> {
    let touch = query("UPDATE players SET name = name WHERE id = $1").bind(player);
    Ok(touch.execute(connection).await?.rows_affected() == 1)
}
