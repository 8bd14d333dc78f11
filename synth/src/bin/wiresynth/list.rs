use std::fmt::Write;

use wirework_synth::{Preset, Signature};

use crate::{Result, print};

#[derive(clap::Args)]
pub struct Options {
    /// Print it as the manual's reference page, with an example of each wire
    #[arg(long)]
    markdown: bool,
    /// Print the manual's page of presets
    #[arg(long, conflicts_with = "markdown")]
    cookbook: bool,
}

pub fn run(options: &Options) -> Result<()> {
    print(match options {
        Options { markdown: true, .. } => markdown()?,
        Options { cookbook: true, .. } => cookbook()?,
        _ => plain()?,
    })
}

fn plain() -> Result<String> {
    let mut out = String::from("Presets\n");
    for preset in Preset::ALL {
        writeln!(out, "  {:<13}{}", preset.name(), preset.summary())?;
    }
    let width = Signature::everything()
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
                wire.example().replace('|', "\\|")
            )?;
        }
    }
    Ok(out)
}

/// The presets that the cookbook has pictures of, from `wiresynth plot`.
const PLOTTED: [&str; 4] = ["boom", "coin", "laser", "night_drive"];

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../../cookbook/", $name)))),*] };
}

const PACK: &[(&str, &str)] = files!(
    "sounds.toml" "instruments.wire" "engine.wire" "zap.wire" "gong.wire" "pickup.wire" "win.wire" "theme.wire"
);

fn cookbook() -> Result<String> {
    let mut out = String::from(
        "# Cookbook\n\nEvery preset, as a [patch](patches.md) to copy and change, and then [a whole pack](#a-pack-and-a-theme). `wiresynth list --cookbook` prints this page.\n",
    );
    for preset in Preset::ALL {
        let name = preset.name();
        writeln!(out, "\n## {name}\n\n```text\n{}```", preset.text())?;
        if PLOTTED.contains(&name) {
            writeln!(
                out,
                "\n![The waveform and spectrogram of {name}](plots/{name}.png)"
            )?;
        }
    }
    out += "\n## A pack and a theme\n\nTen effects and a looping track of 32 bars, from one [manifest](delivery.md#a-manifest). \
        They are in `synth/cookbook`, and `wiresynth build synth/cookbook/sounds.toml` makes them.\n";
    for (name, text) in PACK {
        writeln!(out, "\n### {name}\n\n```text\n{text}```")?;
    }
    Ok(out)
}

fn groups() -> Vec<Vec<&'static Signature>> {
    let all: Vec<_> = Signature::everything().collect();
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
