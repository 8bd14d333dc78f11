//! What the commands print.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use wirework_host::files;

use crate::Result;

/// A file's words, without any that a terminal would take for commands.
pub fn plain(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

pub fn complain(kind: &str, message: impl Display) {
    writeln!(io::stderr(), "{kind}: {}", plain(message)).ok();
}

/// A reader that has gone away is no failure.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot print: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Rows in columns that line up.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
            .min(60)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{:width$}", plain(cell)))
            .collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Writes a file that was made from `source`, which it must not replace.
pub fn save(path: &Path, extensions: &[&str], text: &str, source: &Path) -> Result<()> {
    if path
        .canonicalize()
        .is_ok_and(|path| source.canonicalize().is_ok_and(|source| source == path))
    {
        return Err(format!(
            "{} is the chart file itself; name another to write",
            path.display()
        )
        .into());
    }
    wirework::disk::check_extension(path, extensions)
        .and_then(|()| files::write(path, text.as_bytes()))
        .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
