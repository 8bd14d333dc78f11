//! Requests to a ranking.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures::channel::oneshot;
use ureq::Agent;
use ureq::tls::TlsConfig;

const LARGEST_ANSWER: u64 = 32 << 20;

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[allow(
        deprecated,
        reason = "the other provider, aws-lc, would add minutes to a game's build"
    )]
    let ciphers = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(None)
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(5)))
        .timeout_global(Some(Duration::from_secs(60)));
    config.build().into()
});

/// Gives the status and the body. With a body it is a POST.
///
/// Each has a thread of its own, since a slow server must not hold up the jobs that load and save.
pub fn fetch(
    url: String,
    token: Option<String>,
    body: Option<Vec<u8>>,
) -> oneshot::Receiver<Result<(u16, Vec<u8>), String>> {
    let (sender, receiver) = oneshot::channel();
    let request = move || -> Result<_, ureq::Error> {
        let mut response = match (body, token) {
            (None, _) => AGENT.get(url).call(),
            (Some(body), None) => AGENT.post(url).send(body),
            (Some(body), Some(token)) => {
                let bearer = format!("Bearer {token}");
                AGENT.post(url).header("authorization", bearer).send(body)
            }
        }?;
        let answer = response.body_mut().with_config().limit(LARGEST_ANSWER);
        let answer = answer.read_to_vec()?;
        Ok((response.status().as_u16(), answer))
    };
    std::thread::spawn(move || sender.send(request().map_err(|error| error.to_string())));
    receiver
}

/// Only a page has settings of its own.
pub fn page_setting(_name: &str) -> Option<String> {
    None
}
