//! A PostgreSQL that lasts for one test.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// PostgreSQL will not run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: TempDir,
    port: u16,
}

pub fn free_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port()
}

/// Debian keeps the server's programs off the path.
fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten();
    let places = versions.map(|version| version.unwrap().path().join("bin").join(name));
    places
        .filter(|place| place.exists())
        .max()
        .unwrap_or(name.into())
}

impl Postgres {
    pub fn new() -> Self {
        let (folder, port) = (tempfile::tempdir().unwrap(), free_port());
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let postgres = Self { folder, port };
        let options = [
            "--no-sync",
            "--auth=trust",
            "--username=ranking",
            "--encoding=UTF8",
            "--no-locale",
        ];
        assert!(postgres.run("initdb", &options));
        postgres.start();
        postgres
    }

    pub fn url(&self) -> String {
        format!("postgres://ranking@127.0.0.1:{}/postgres", self.port)
    }

    pub fn start(&self) {
        let options = format!("-h 127.0.0.1 -p {} -k ''", self.port);
        assert!(self.run("pg_ctl", &["start", "--log=log", "-o", &options]));
    }

    /// With no warning to its clients, and no checkpoint.
    pub fn stop(&self) -> bool {
        self.run("pg_ctl", &["stop", "--mode=immediate"])
    }

    fn run(&self, name: &str, arguments: &[&str]) -> bool {
        let (mut command, folder) = (Command::new(program(name)), self.folder.path());
        command
            .args(arguments)
            .env("PGDATA", "data")
            .current_dir(folder);
        if folder.metadata().unwrap().uid() == NOBODY {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.output().expect("PostgreSQL is installed");
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
