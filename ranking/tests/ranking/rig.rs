//! A database, the servers on it, and a client.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::Request;

use crate::postgres::Postgres;
use crate::runs;

/// Makes two tests of each function that takes a [`Store`].
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                super::$test(&crate::rig::Store::sqlite());
            }

            #[test]
            fn postgres() {
                super::$test(&crate::rig::Store::postgres());
            }
        }
    )*};
}
pub(crate) use on_both;

static DESCRIPTION: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../openapi.json")).unwrap());

/// A database, and a folder with one song.
pub struct Store {
    pub folder: TempDir,
    pub postgres: Option<Postgres>,
}

pub struct Server {
    process: Child,
    pub client: Client,
}

#[derive(Clone)]
pub struct Client {
    pub address: String,
    agent: Agent,
}

pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub bytes: Vec<u8>,
    pub json: Value,
}

impl Store {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("songs")).unwrap();
        std::fs::write(folder.path().join("songs/drill.toml"), runs::DRILL).unwrap();
        let postgres = None;
        Self { folder, postgres }
    }

    pub fn postgres() -> Self {
        let postgres = Some(Postgres::new());
        Self {
            postgres,
            ..Self::sqlite()
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database(&self) -> String {
        // Each of these signs means something in an address.
        let file = "the ranking #1?%20.sqlite".into();
        self.postgres.as_ref().map_or(file, Postgres::url)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wirework-ranking"));
        command
            .args(arguments)
            .args(["--database", &self.database()]);
        command.current_dir(&self.folder);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn serve(&self, flags: &[&str]) -> Server {
        self.serve_at(0, flags)
    }

    pub fn serve_at(&self, port: u16, flags: &[&str]) -> Server {
        let listen = format!("127.0.0.1:{port}");
        let mut command = self.command(&["serve", "--listen", &listen, "--songs", "songs"]);
        let mut process = command.args(flags).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        let mut log = BufReader::new(process.stderr.take().unwrap());
        log.read_line(&mut line).unwrap();
        std::thread::spawn(|| {
            log.lines()
                .map_while(Result::ok)
                .for_each(|line| eprintln!("{line}"))
        });
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false);
        let client = Client {
            address: line
                .trim()
                .strip_prefix("Listening on ")
                .expect(&line)
                .into(),
            agent: config.build().into(),
        };
        Server { process, client }
    }
}

/// As by `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Client {
    /// Every answer of the API is held to its description.
    pub fn ask(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Option<Answer> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.address));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let response = match method {
            "POST" => self.agent.run(request.body(body).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = response.ok()?.into_parts();
        let bytes = body.read_to_vec().ok()?;
        let answer = Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            json: serde_json::from_slice(&bytes).unwrap_or_default(),
            bytes,
        };
        check_described(&method.to_lowercase(), path, &answer);
        Some(answer)
    }

    pub fn get(&self, path: &str) -> Answer {
        self.ask("GET", path, &[], &[]).unwrap()
    }

    pub fn try_join(&self, name: &str) -> Answer {
        let body = json!({ "name": name }).to_string();
        self.ask("POST", "/api/players", &[], body.as_bytes())
            .unwrap()
    }

    pub fn join(&self, name: &str) -> String {
        self.try_join(name).with(201)["token"]
            .as_str()
            .unwrap()
            .into()
    }

    pub fn try_send(&self, token: &str, replay: &[u8]) -> Option<Answer> {
        let bearer = format!("Bearer {token}");
        self.ask("POST", "/api/scores", &[("authorization", &bearer)], replay)
    }

    pub fn send(&self, token: &str, replay: &[u8]) -> Answer {
        self.try_send(token, replay).unwrap()
    }

    /// Each entry of the drill's board, as its rank, name and score.
    pub fn drill(&self, query: &str) -> Vec<(i64, String, i64)> {
        self.board(&format!("{}?{query}", runs::drill_board()))
    }

    pub fn board(&self, board: &str) -> Vec<(i64, String, i64)> {
        let page = self.get(&format!("/api/boards/{board}")).with(200);
        let line = |entry: &Value| {
            let [rank, score] = ["rank", "score"].map(|field| entry[field].as_i64().unwrap());
            (rank, entry["name"].as_str().unwrap().into(), score)
        };
        page["entries"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }
}

impl Answer {
    #[track_caller]
    pub fn with(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        self.json
    }

    #[track_caller]
    pub fn assert_refusal(self, status: u16, cause: &str) {
        let error = self.with(status)["error"].to_string();
        assert!(error.contains(cause), "{error} does not say {cause:?}");
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }
}

fn check_described(method: &str, path: &str, answer: &Answer) {
    let parts: Vec<_> = path.split('?').next().unwrap().split('/').collect();
    let fits = |pattern: &str| {
        let mut pairs = pattern.split('/').zip(&parts);
        pattern.split('/').count() == parts.len()
            && pairs.all(|(wanted, part)| wanted.starts_with('{') || wanted == *part)
    };
    let mut paths = DESCRIPTION["paths"].as_object().unwrap().iter();
    let Some(operation) = paths
        .find(|(pattern, _)| fits(pattern))
        .and_then(|(_, item)| item.get(method))
    else {
        return;
    };
    let response = resolved(&operation["responses"][answer.status.to_string()]);
    assert!(
        response.is_object(),
        "{path} does not describe {}",
        answer.status
    );
    let schema = resolved(&response["content"]["application/json"]["schema"]);
    for field in schema["required"].as_array().into_iter().flatten() {
        assert!(
            answer.json.get(field.as_str().unwrap()).is_some(),
            "{path} lacks {field}"
        );
    }
}

fn resolved(value: &'static Value) -> &'static Value {
    let target = value["$ref"]
        .as_str()
        .and_then(|place| DESCRIPTION.pointer(&place[1..]));
    target.unwrap_or(value)
}
