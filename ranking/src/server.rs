//! The HTTP server.

mod api;
mod limits;
mod pages;

use std::io::Write;
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::Response;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tower_http::cors::{Any, CorsLayer};
use tower_http::services::ServeDir;

use self::limits::Rates;
use crate::database::Database;
use crate::failure::Failure;
use crate::judges::Judges;
use crate::{Board, Error, Games};

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The address to listen on. With port 0, a free one is chosen
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// The games' web pages, in which replays are played
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Rank the built-in pilots' runs too, for tests and demonstrations
    #[arg(long)]
    allow_autoplay: bool,
    /// Take a client's address from the end of X-Forwarded-For. Only the proxy may reach the server
    #[arg(long)]
    behind_proxy: bool,
    /// The most requests from one address
    #[arg(long, value_name = "N", default_value = "30000")]
    requests_per_minute: NonZeroU32,
    /// The most new players from one address
    #[arg(long, value_name = "N", default_value = "300")]
    players_per_hour: NonZeroU32,
    /// The most runs from one player
    #[arg(long, value_name = "N", default_value = "120")]
    scores_per_minute: NonZeroU32,
    /// The most runs that are being received, judged or stored at once
    #[arg(long, value_name = "N", default_value = "128")]
    queue: NonZeroU32,
}

struct Server {
    games: Arc<Games>,
    database: Database,
    judges: Judges,
    rates: Rates,
    options: Options,
}

type State = axum::extract::State<Arc<Server>>;

impl Server {
    fn board(&self, key: &str) -> Result<&Board, Failure> {
        let missing = || Failure::missing(format_args!("board {:?}", format!("{key:.80}")));
        self.games.boards.get(key).ok_or_else(missing)
    }
}

pub async fn serve(games: Games, database: Database, options: Options) -> Result<(), Error> {
    if let Some(site) = options.site.as_ref().filter(|site| !site.is_dir()) {
        return Err(format!("{site:?} is not a folder").into());
    }
    let listener = TcpListener::bind(options.listen).await;
    let listener =
        listener.map_err(|error| format!("cannot listen on {}: {error}", options.listen))?;
    let address = listener.local_addr()?;
    let (games, queue) = (Arc::new(games), options.queue.get() as usize);
    let server = Arc::new(Server {
        judges: Judges::new(games.clone(), queue, options.allow_autoplay)?,
        rates: Rates::new(&options),
        games,
        database,
        options,
    });
    tokio::spawn(limits::forget_the_quiet(server.clone()));

    let service = router(&server).into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let mut stop = stop_signal()?;
    let mut stopping = stop.clone();
    writeln!(std::io::stderr(), "Listening on http://{address}").ok();
    let serving = axum::serve(listener, service)
        .with_graceful_shutdown(async move { _ = stopping.changed().await });
    let out_of_patience = async {
        stop.changed().await.ok();
        tokio::time::sleep(limits::DATABASE_WAIT).await;
    };
    tokio::select! {
        served = serving => {
            served?;
            server.database.close().await;
        }
        () = out_of_patience => {}
    }
    Ok(())
}

fn router(server: &Arc<Server>) -> Router {
    let mut router = api::routes().merge(pages::routes());
    if let Some(site) = &server.options.site {
        router = router.nest_service("/play", ServeDir::new(site));
    }
    // A token is never a cookie, so a game's page may be anywhere.
    let any_page = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods(Any)
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE]);
    router
        .fallback(async || Failure::missing("such address"))
        .method_not_allowed_fallback(api::wrong_method)
        .layer(from_fn_with_state(server.clone(), limits::count_request))
        .layer(map_response(without_sniffing))
        .layer(any_page)
        .with_state(server.clone())
}

/// A replay is a stranger's bytes, which a browser must not take for a page.
async fn without_sniffing(mut response: Response) -> Response {
    let never = HeaderValue::from_static("nosniff");
    (response.headers_mut()).insert(header::X_CONTENT_TYPE_OPTIONS, never);
    response
}

/// Changes at Ctrl-C or SIGTERM.
fn stop_signal() -> std::io::Result<tokio::sync::watch::Receiver<()>> {
    #[cfg(unix)]
    let mut ended = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut ended = tokio::signal::windows::ctrl_close()?;
    let (sender, receiver) = tokio::sync::watch::channel(());
    tokio::spawn(async move {
        tokio::select! {
            _ = ended.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        sender.send_replace(());
    });
    Ok(receiver)
}
