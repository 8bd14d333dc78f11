//! The server, and what it answers.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Ranking;
use crate::platform::http;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// With no slash at its end.
    pub server: Arc<str>,
    /// The name that the player has just given.
    pub name: Option<Arc<str>>,
    pub game: &'static str,
    pub file: Option<PathBuf>,
}

/// An answer that is no success, or the lack of one.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Trouble {
    pub status: Option<u16>,
    pub cause: String,
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
}

#[cfg(feature = "clap")]
pub fn address(text: &str) -> Result<String, &'static str> {
    match text.to_ascii_lowercase().split_once("://") {
        Some(("http" | "https", host)) if !host.is_empty() => Ok(text.into()),
        _ => Err("it must begin with https:// or http://"),
    }
}

impl Link {
    pub fn new(ranking: &Ranking, game: &'static str) -> Option<Self> {
        let name = ranking.name.as_deref().map(str::trim);
        Some(Self {
            server: ranking.server.as_ref()?.trim_end_matches('/').into(),
            name: name.filter(|name| !name.is_empty()).map(Arc::from),
            game,
            file: ranking.file.clone(),
        })
    }

    pub async fn get(&self, path: &str) -> Result<Vec<u8>, Trouble> {
        self.fetch(path, None, None).await
    }

    pub async fn fetch(
        &self,
        path: &str,
        token: Option<String>,
        body: Option<Vec<u8>>,
    ) -> Result<Vec<u8>, Trouble> {
        let answer = http::fetch(format!("{}/api/{path}", self.server), token, body).await;
        match answer.unwrap_or_else(|dropped| Err(dropped.to_string())) {
            Ok((200..300, body)) => Ok(body),
            Ok((status, body)) => Err(match read::<Refusal>(&body) {
                Ok(Refusal { error }) => Trouble {
                    status: Some(status),
                    cause: format!("{error:.300}"),
                },
                // It is from a proxy or another program, so it says nothing about a run.
                Err(_) => Trouble::new(format!("the server answered {status}")),
            }),
            Err(cause) => Err(Trouble::new(format!(
                "the server cannot be reached ({cause})"
            ))),
        }
    }
}

impl Trouble {
    pub fn new(cause: impl ToString) -> Self {
        Self {
            status: None,
            cause: cause.to_string(),
        }
    }
}

pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Trouble> {
    serde_json::from_slice(body).map_err(|_| Trouble::new("the server is not a Wirework ranking"))
}
