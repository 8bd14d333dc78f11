//! How much a client may ask, and how long anything may take.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{ConnectInfo, Request};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::time::timeout;

use super::{Options, Server, State};
use crate::failure::Failure;

pub const DATABASE_WAIT: Duration = Duration::from_secs(5);
const BODY_WAIT: Duration = Duration::from_secs(30);

/// The address that a request is counted against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

/// Each instance counts for itself.
pub struct Rates {
    requests: Rate<Client>,
    pub players: Rate<Client>,
    pub scores: Rate<i64>,
}

pub struct Rate<K: Clone + Eq + Hash> {
    limiter: DefaultKeyedRateLimiter<K>,
    limit: String,
}

impl Rates {
    pub fn new(options: &Options) -> Self {
        Self {
            requests: Rate::new(
                Quota::per_minute(options.requests_per_minute),
                "requests a minute from one address",
            ),
            players: Rate::new(
                Quota::per_hour(options.players_per_hour),
                "new players an hour from one address",
            ),
            scores: Rate::new(
                Quota::per_minute(options.scores_per_minute),
                "runs a minute from one player",
            ),
        }
    }
}

impl<K: Clone + Eq + Hash> Rate<K> {
    fn new(quota: Quota, of_what: &str) -> Self {
        Self {
            limiter: RateLimiter::keyed(quota),
            limit: format!("the limit is {} {of_what}", quota.burst_size()),
        }
    }

    pub fn count(&self, key: &K) -> Result<(), Failure> {
        self.limiter.check_key(key).map_err(|refusal| {
            let wait = refusal.wait_time_from(self.limiter.clock().now());
            Failure::TooMany(wait.as_secs() + 1, self.limit.clone())
        })
    }
}

pub async fn forget_the_quiet(server: Arc<Server>) {
    loop {
        tokio::time::sleep(Duration::from_secs(60)).await;
        server.rates.requests.limiter.retain_recent();
        server.rates.players.limiter.retain_recent();
        server.rates.scores.limiter.retain_recent();
    }
}

/// Counts a request, and notes its [`Client`].
pub async fn count_request(
    server: State,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let forwarded = forwarded_for(&request).filter(|_| server.options.behind_proxy);
    let client = Client(match forwarded.unwrap_or(peer.ip()).to_canonical() {
        // One home has all the addresses that share their first half.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64).into(),
        address => address,
    });
    server.rates.requests.count(&client)?;
    request.extensions_mut().insert(client);
    Ok(next.run(request).await)
}

/// Only the last is the proxy's word. The others are the client's.
fn forwarded_for(request: &Request) -> Option<IpAddr> {
    let mut headers = request.headers().get_all("x-forwarded-for").iter();
    let addresses = headers.next_back()?.to_str().ok()?;
    addresses.rsplit(',').next()?.trim().parse().ok()
}

/// A body that says that it is too large is not read at all.
pub async fn body_of(request: Request, most: usize) -> Result<Bytes, Failure> {
    let too_large = || {
        let cause = format!("the body is over the size limit of {most} bytes, or is cut short");
        Failure::refused(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if request.body().size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let too_slow = |_| {
        let cause = format!("the body took over {} seconds", BODY_WAIT.as_secs());
        Failure::refused(StatusCode::REQUEST_TIMEOUT, cause)
    };
    let body = timeout(BODY_WAIT, axum::body::to_bytes(request.into_body(), most));
    body.await.map_err(too_slow)?.map_err(|_| too_large())
}

/// Gives up on a database that does not answer.
pub async fn promptly<T, E: Into<Failure>>(
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, Failure> {
    let late = |_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into());
    let done = timeout(DATABASE_WAIT, work).await.map_err(late)?;
    done.map_err(Into::into)
}
