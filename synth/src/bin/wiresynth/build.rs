use std::path::PathBuf;

use wirework_synth::manifest::{Built, Manifest};

use crate::reports::{self, list, object};
use crate::{Result, interrupt, say};

#[derive(clap::Args)]
pub struct Options {
    /// The manifest
    #[arg(value_name = "FILE.toml", default_value = "sounds.toml")]
    manifest: PathBuf,
    /// The folder for the sounds, in place of the manifest's own
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Print what was done as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let manifest = Manifest::load(&options.manifest)?;
    interrupt::catch()?;
    let all = manifest.build_until(
        options.output.as_deref().unwrap_or(manifest.output()),
        &interrupt::has_come,
    )?;
    let (mut written, mut unchanged, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    for Built {
        name,
        files,
        warnings,
        error,
        ..
    } in &all
    {
        for warning in warnings {
            say(format_args!("warning: {warning}"));
        }
        for (path, report) in files {
            match report {
                Some(report) => {
                    reports::tell(path, report);
                    written.push(reports::json(path, report, warnings));
                }
                None => unchanged.push(reports::path(path)),
            }
        }
        if let Some(error) = error {
            say(format_args!("error: {name}: {error}"));
            failed.push(name.clone());
        }
    }
    say(format_args!(
        "files written: {}; unchanged: {}",
        written.len(),
        unchanged.len()
    ));
    let verdict = reports::verdict(failed.len(), all.len());
    if options.json {
        reports::print_json(object([
            ("files", list(written)),
            ("unchanged", list(unchanged)),
            ("failed", list(failed)),
        ]))?;
    }
    verdict
}
