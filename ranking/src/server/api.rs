//! The API, which `openapi.json` describes.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, Request};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{Client, body_of, promptly};
use super::{Server, State};
use crate::database::{Page, Stored, View};
use crate::failure::Failure;
use crate::names;

const LARGEST_REPLAY: usize = 4 << 20;
const LARGEST_PLAYER: usize = 4096;
const USUAL_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 1000;

const BYTES: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/octet-stream")];

/// The part of an address that names something.
pub type Named<T> = Result<Path<T>, PathRejection>;

pub fn routes() -> Router<Arc<Server>> {
    let description = (
        [(header::CONTENT_TYPE, "application/json")],
        include_str!("../../openapi.json"),
    );
    Router::new()
        .route("/health", get(health))
        .route("/openapi.json", get(description))
        .route("/api/players", post(add_player))
        .route("/api/scores", post(add_score))
        .route("/api/scores/{id}", get(score))
        .route("/api/boards", get(boards))
        .route("/api/boards/{board}", get(board))
        .route("/api/boards/{board}/file", get(board_file))
        .route("/api/replays/{id}", get(replay))
}

pub async fn wrong_method() -> Failure {
    let cause = "this address does not take that method";
    Failure::refused(StatusCode::METHOD_NOT_ALLOWED, cause)
}

async fn health(server: State) -> Result<Json<Value>, Failure> {
    promptly(server.database.check()).await?;
    Ok(Json(json!({ "status": "ok" })))
}

#[derive(Deserialize)]
struct NewPlayer {
    name: String,
}

async fn add_player(
    server: State,
    Extension(client): Extension<Client>,
    request: Request,
) -> Result<impl IntoResponse, Failure> {
    let body = body_of(request, LARGEST_PLAYER).await?;
    let (text, ..) = encoding_rs::UTF_8.decode(&body);
    let player = serde_json::from_str::<serde_json::Map<_, _>>(&text)
        .and_then(|fields| serde_json::from_value::<NewPlayer>(fields.into()))
        .map_err(|error| bad(format!("the body must be JSON with a name: {error}")))?;
    let name = names::checked(&player.name).map_err(bad)?;
    server.rates.players.count(&client)?;
    let token = promptly(server.database.add_player(&name)).await?;
    let reply = json!({ "token": token, "name": name });
    Ok((StatusCode::CREATED, Json(reply)))
}

async fn add_score(server: State, request: Request) -> Result<impl IntoResponse, Failure> {
    let token = token_of(&request).map(String::from).ok_or_else(|| {
        let cause = "a player's token is needed, as `Authorization: Bearer TOKEN`";
        Failure::refused(StatusCode::UNAUTHORIZED, cause)
    })?;
    let player = promptly(server.database.player_with(&token)).await?;
    server.rates.scores.count(&player)?;
    let place = server.judges.take_place()?;
    let replay = body_of(request, LARGEST_REPLAY).await?;
    let (run, _place) = server.judges.judge(place, replay.clone()).await?;

    let judged = (server.board(&run.board)?, &run);
    let Stored { id, rank, is_new } =
        promptly(server.database.add_score(player, judged, &replay)).await?;
    let reply = json!({ "id": id, "board": run.board, "score": run.score, "rank": rank });
    let status = match is_new {
        true => StatusCode::CREATED,
        false => StatusCode::OK,
    };
    Ok((status, Json(reply)))
}

fn token_of(request: &Request) -> Option<&str> {
    let given = request.headers().get(header::AUTHORIZATION)?;
    let (scheme, token) = given.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

async fn score(server: State, id: Named<i64>) -> Result<Json<Value>, Failure> {
    let Path(id) = id?;
    let found = promptly(server.database.score(id)).await?;
    Ok(Json(json!({
        "id": id,
        "has_file": server.board(&found.board).is_ok_and(|board| board.file.is_some()),
        "board": found.board,
        "name": found.name,
        "score": found.score,
    })))
}

async fn boards(server: State) -> Result<Json<Value>, Failure> {
    let sizes = promptly(server.database.board_sizes()).await?;
    let sizes: HashMap<_, _> = sizes.into_iter().collect();
    let boards = server.games.boards.values().map(|board| {
        json!({
            "board": board.key,
            "title": board.title,
            "unit": board.unit(),
            "total": sizes.get(&board.key).unwrap_or(&0),
        })
    });
    Ok(Json(json!({ "boards": boards.collect::<Vec<_>>() })))
}

/// A part that is left empty is one that is left out.
#[derive(Deserialize)]
pub struct Paging {
    #[serde(default)]
    limit: String,
    #[serde(default)]
    offset: String,
    #[serde(default)]
    pub around: String,
}

impl Paging {
    pub async fn read(&self, server: &Server, board: &str) -> Result<Page, Failure> {
        let limit = number("limit", &self.limit, LARGEST_PAGE)?.unwrap_or(USUAL_PAGE);
        let view = match (number("offset", &self.offset, u32::MAX)?, &*self.around) {
            (offset, "") => View::From(offset.unwrap_or(0).into()),
            (None, name) => View::Around(name),
            (Some(_), _) => return Err(bad("give offset or around, and not both")),
        };
        promptly(server.database.page(board, view, limit.into())).await
    }
}

fn number(name: &str, text: &str, most: u32) -> Result<Option<u32>, Failure> {
    match text.parse() {
        Ok(number) if number <= most => Ok(Some(number)),
        _ if text.is_empty() => Ok(None),
        _ => Err(bad(format!(
            "{name} must be a whole number from 0 to {most}"
        ))),
    }
}

async fn board(
    server: State,
    key: Named<String>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<Json<Value>, Failure> {
    let board = server.board(&key?)?;
    let Page { total, entries } = paging?.read(&server, &board.key).await?;
    let reply =
        json!({ "title": board.title, "unit": board.unit(), "total": total, "entries": entries });
    Ok(Json(reply))
}

async fn board_file(server: State, key: Named<String>) -> Result<impl IntoResponse, Failure> {
    let missing = || Failure::missing("file for this board");
    let make = server.board(&key?)?.file.clone().ok_or_else(missing)?;
    let made = tokio::task::spawn_blocking(move || make()).await;
    Ok((BYTES, made.map_err(|_| missing())?))
}

async fn replay(server: State, id: Named<i64>) -> Result<impl IntoResponse, Failure> {
    Ok((BYTES, promptly(server.database.replay(id?.0)).await?))
}

fn bad(cause: impl ToString) -> Failure {
    Failure::refused(StatusCode::BAD_REQUEST, cause)
}

impl From<PathRejection> for Failure {
    fn from(_: PathRejection) -> Self {
        Self::missing("such address")
    }
}

impl From<QueryRejection> for Failure {
    fn from(rejection: QueryRejection) -> Self {
        bad(rejection.body_text())
    }
}
