use std::io::{self, Read};
use std::path::PathBuf;

use wirework::disk;
use wirework_synth::import::{self, MAX_FILE_SIZE};

use crate::{Result, print};

#[derive(clap::Args)]
pub struct Options {
    /// A .mid, .json or .sfs file, jsfxr's share string or link, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub fn run(Options { file }: &Options) -> Result<()> {
    let mut bytes = Vec::new();
    if file.as_os_str() == "-" {
        io::stdin()
            .take(MAX_FILE_SIZE + 1)
            .read_to_end(&mut bytes)?;
    } else if !file.exists()
        && let Ok(patch) = import::patch(file.as_os_str().as_encoded_bytes())
    {
        return print(patch);
    } else {
        bytes = disk::read(file, MAX_FILE_SIZE)
            .map_err(|cause| format!("cannot read {file:?}: {cause}"))?;
    }
    print(import::patch(&bytes).map_err(|cause| format!("cannot import {file:?}: {cause}"))?)
}
