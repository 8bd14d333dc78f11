//! The pages for boards, players and replays. They have no scripts, and maud escapes all text.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::api::{Named, Paging};
use super::limits::promptly;
use super::{Server, State};
use crate::Board;
use crate::database::Standing;
use crate::failure::Failure;
use crate::names;

const PAGE: i64 = 50;
const MOST_STANDINGS: i64 = 200;
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-src 'self'";

/// A failure, as a page.
struct Sorry(Failure);

impl<E: Into<Failure>> From<E> for Sorry {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Sorry {
    fn into_response(self) -> Response {
        let (status, cause) = self.0.report();
        let title = status.canonical_reason().unwrap_or_default();
        (status, page(title, html! { p { "Sorry: " (cause) "." } })).into_response()
    }
}

pub fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/", get(boards))
        .route("/boards/{board}", get(board))
        .route("/players/{id}", get(player))
        .route("/replays/{id}", get(replay))
        .route("/manual", get(manual))
}

fn page(title: &str, body: Markup) -> Response {
    let whole = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            link rel="icon" href="data:,";
            style { (PreEscaped(include_str!("pages.css"))) }
            nav { a href="/" { "All boards" } a href="/openapi.json" { "API" } a href="/manual" { "Manual" } }
            main { h1 { bdi { (title) } } (body) }
        }
    };
    let policy = [(header::CONTENT_SECURITY_POLICY, POLICY)];
    (policy, Html(whole.into_string())).into_response()
}

fn shown(board: &Board, score: i64) -> String {
    match board.is_timed {
        true => {
            let (minutes, rest) = (score / 60_000, score % 60_000);
            format!("{minutes}:{:02}.{:03}", rest / 1000, rest % 1000)
        }
        false => score.to_string(),
    }
}

fn link_to(board: &Board) -> Markup {
    html! { a href={ "/boards/" (board.key) } { bdi { (board.title) } } }
}

async fn boards(server: State) -> Result<Response, Sorry> {
    let sizes = promptly(server.database.board_sizes()).await?;
    let sizes: HashMap<_, _> = sizes.into_iter().collect();
    let size = |board: &Board| sizes.get(&board.key).copied().unwrap_or(0);
    let mut boards: Vec<_> = server.games.boards.values().collect();
    boards.sort_by_key(|board| (Reverse(size(board)), &board.title));
    let table = html! {
        table {
            thead { tr { th { "Board" } th.number { "Players" } } }
            tbody {
                @for board in boards { tr { td { (link_to(board)) } td.number { (size(board)) } } }
            }
        }
    };
    Ok(page("Ranking", table))
}

async fn board(
    server: State,
    key: Named<String>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<Response, Sorry> {
    let (board, Query(paging)) = (server.board(&key?)?, paging?);
    let found = paging.read(&server, &board.key).await?;
    let (entries, sought) = (&found.entries, names::plain(&paging.around));
    let body = html! {
        form {
            input name="around" value=(paging.around) aria-label="A player's name" placeholder="A player's name";
            button { "Find" }
        }
        @if found.total == 0 {
            p { "No one is on this board yet." }
        } @else if entries.is_empty() {
            p { "No one on this board has that name or place." }
        } @else {
            table {
                thead { tr { th.number { "Rank" } th { "Player" } th.number { "Score" } th {} } }
                tbody {
                    @for entry in entries {
                        tr.sought[names::plain(&entry.name) == sought] {
                            td.number { (entry.rank) }
                            td { a href={ "/players/" (entry.player) } { bdi { (entry.name) } } }
                            td.number { (shown(board, entry.score)) }
                            td.number { a href={ "/replays/" (entry.id) } { "Watch" } }
                        }
                    }
                }
            }
        }
        nav {
            @if let Some(first) = entries.first().filter(|first| first.rank > 1) {
                a href={ "?offset=" ((first.rank - 1 - PAGE).max(0)) } { "Higher" }
            }
            @if let Some(last) = entries.last().filter(|last| last.rank < found.total) {
                a href={ "?offset=" (last.rank) } { "Lower" }
            }
        }
    };
    Ok(page(&board.title, body))
}

async fn player(server: State, id: Named<i64>) -> Result<Response, Sorry> {
    let (name, standings) = promptly(server.database.standings(id?.0, MOST_STANDINGS)).await?;
    let body = html! {
        table {
            thead { tr { th { "Board" } th.number { "Rank" } th.number { "Score" } th {} } }
            tbody {
                @for Standing { board, id, rank, score } in standings {
                    @if let Ok(board) = server.board(&board) {
                        tr {
                            td { (link_to(board)) }
                            td.number { (rank) }
                            td.number { (shown(board, score)) }
                            td.number { a href={ "/replays/" (id) } { "Watch" } }
                        }
                    }
                }
            }
        }
    };
    Ok(page(&name, body))
}

async fn replay(server: State, id: Named<i64>) -> Result<Response, Sorry> {
    let Path(id) = id?;
    let score = promptly(server.database.score(id)).await?;
    let board = server.board(&score.board)?;
    let game = board
        .page
        .as_ref()
        .filter(|_| server.options.site.is_some());
    let body = html! {
        p {
            a href={ "/players/" (score.player) } { bdi { (score.name) } }
            " on " (link_to(board)) ": " (shown(board, score.score))
        }
        @if let Some(game) = game {
            iframe title="The replay" allow="autoplay; fullscreen"
                src={ "/play/" (game) "/?server=/&watch=" (id) } {}
        } @else {
            p { "This server does not have the game's web page. Its operator can add it with --site." }
        }
        p {
            a href={ "/api/replays/" (id) } download={ (id) ".replay" } { "Download it" }
            ", or start the game with " code { "--server ADDRESS --watch " (id) } "."
        }
    };
    Ok(page(&format!("Replay {id}"), body))
}

async fn manual(server: State) -> Response {
    if server.options.site.is_some() {
        return axum::response::Redirect::to("/play/manual/ranking.html").into_response();
    }
    let missing =
        "This server does not have the site. The manual is docs/ranking.md, in Wirework's source.";
    page("Manual", html! { p { (missing) } })
}
