use std::fmt::Write;

use wirework_synth::{Preset, Signature};

use crate::{Result, print};

#[derive(clap::Args)]
pub struct Options {
    /// Print it as the manual's reference page, with an example of each wire
    #[arg(long)]
    markdown: bool,
}

pub fn run(options: &Options) -> Result<()> {
    print(&if options.markdown {
        markdown()?
    } else {
        plain()?
    })
}

fn plain() -> Result<String> {
    let mut out = String::from("Presets\n");
    for preset in Preset::ALL {
        writeln!(out, "  {:<12}{}", preset.name(), preset.summary())?;
        for line in preset.text().lines().skip(1) {
            writeln!(out, "{:16}{line}", "")?;
        }
    }
    let width = Signature::all()
        .map(|wire| wire.to_string().chars().count())
        .max()
        .unwrap_or(0);
    for group in groups() {
        writeln!(out, "\n{}", group[0].group())?;
        for wire in group {
            let units = units(wire);
            let units = if units.is_empty() {
                units
            } else {
                format!(" [{units}]")
            };
            writeln!(out, "  {wire:<width$}  {}{units}", wire.summary())?;
        }
    }
    Ok(out)
}

fn markdown() -> Result<String> {
    let mut out = String::from(
        "# Patch reference\n\nEvery wire that a [patch](patches.md) can use. `wiresynth list --markdown` prints this page.\n",
    );
    for group in groups() {
        writeln!(
            out,
            "\n## {}\n\n| Wire | Units | What it does | Example |\n|---|---|---|---|",
            group[0].group()
        )?;
        for wire in group {
            writeln!(
                out,
                "| `{wire}` | {} | {} | `{}` |",
                units(wire),
                wire.summary(),
                wire.example()
            )?;
        }
    }
    writeln!(out, "\n## Presets")?;
    for preset in Preset::ALL {
        writeln!(
            out,
            "\n### {}\n\n```text\n{}```",
            preset.name(),
            preset.text()
        )?;
    }
    Ok(out)
}

fn groups() -> Vec<Vec<&'static Signature>> {
    let all: Vec<_> = Signature::all().collect();
    all.chunk_by(|a, b| a.group() == b.group())
        .map(<[_]>::to_vec)
        .collect()
}

fn units(wire: &Signature) -> String {
    let measured = wire
        .parameters()
        .iter()
        .filter(|parameter| !parameter.unit().is_empty());
    measured
        .map(|parameter| format!("{} in {}", parameter.name(), parameter.unit()))
        .collect::<Vec<_>>()
        .join(", ")
}
