use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use wirework::prelude::*;
use wirework_synth::{AudioFrame, Patch, Render, RenderError, SampleRate, Summary, WavFormat};

use crate::choice::one_of;
use crate::progress::Progress;
use crate::sound::{Extent, Text, explain, is_file, keep_apart};
use crate::{Result, batch, copy_out, say};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The peak that `--normalize` gives: just under full scale, which integer formats cannot hold.
const NORMAL: f32 = 0.99;
/// How much the numbers of a variant differ.
const VARIATION: f64 = 0.08;

#[derive(clap::Args)]
pub struct Options {
    /// Presets' names, or patch files
    #[arg(
        value_name = "PRESET|FILE.wire",
        required_unless_present = "expression",
        conflicts_with = "expression"
    )]
    names: Vec<PathBuf>,
    #[command(flatten)]
    text: Text,
    /// The WAV file to write, a folder for several, or - for standard output
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// Samples a second
    #[arg(long, value_name = "HZ", default_value_t = SampleRate::default().hz())]
    rate: u32,
    /// How samples are stored
    #[arg(long, default_value = "s16", value_parser = one_of(&[WavFormat::S16, WavFormat::S24, WavFormat::F32]), ignore_case = true)]
    format: WavFormat,
    #[command(flatten)]
    extent: Extent,
    /// Write the sound and near variations of it, N in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    variants: Option<u64>,
    /// Scale the sound to a peak of 0.99
    #[arg(long)]
    normalize: bool,
}

struct Job<'a> {
    name: Option<&'a Path>,
    /// 0 is the sound as it is written.
    variant: u64,
    output: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let Options {
        names,
        output,
        variants,
        ..
    } = options;
    let rate = SampleRate::new(options.rate).map_err(|error| format!("--rate: {error}"))?;
    let render = Render::new().rate(rate).format(options.format);
    // Stopping between blocks lets the unfinished file be removed.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;

    let is_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    if names.len() <= 1 && variants.is_none() && !is_folder {
        let job = Job {
            name: names.first().map(PathBuf::as_path),
            variant: 0,
            output: output.clone(),
        };
        return options.carry_out(&job, render, true);
    }
    let jobs = options.jobs()?;
    fs::create_dir_all(output)
        .map_err(|error| format!("cannot make the folder {output:?}: {error}"))?;
    batch::run(&jobs, |job| {
        options
            .carry_out(job, render, false)
            .map_err(|error| format!("{:?}: {error}", job.output).into())
    })
}

impl Options {
    /// One for each file in the folder.
    fn jobs(&self) -> Result<Vec<Job<'_>>> {
        let Self {
            names,
            output,
            variants,
            ..
        } = self;
        if !output.is_dir()
            && (output == Path::new("-") || wirework::disk::check_extension(output, &[]).is_err())
        {
            return Err(
                format!("several sounds go into a folder, and {output:?} is not one").into(),
            );
        }
        let names = names
            .iter()
            .map(|name| Some(name.as_path()))
            .chain(names.is_empty().then_some(None));
        let (mut jobs, mut taken) = (Vec::new(), BTreeSet::new());
        for name in names {
            let stem = name.and_then(Path::file_stem).unwrap_or("sound".as_ref());
            if !taken.insert(stem.to_string_lossy().to_lowercase()) {
                return Err(format!(
                    "two sounds are called {stem:?}, and one would replace the other"
                )
                .into());
            }
            for variant in 0..variants.unwrap_or(1) {
                let mut file = stem.to_owned();
                file.push(variants.map_or(".wav".into(), |_| format!("-{}.wav", variant + 1)));
                jobs.push(Job {
                    name,
                    variant,
                    output: output.join(file),
                });
            }
        }
        Ok(jobs)
    }

    fn carry_out(
        &self,
        Job {
            name,
            variant,
            output,
        }: &Job,
        render: Render,
        alone: bool,
    ) -> Result<()> {
        let seed = self.extent.seed.wrapping_add(*variant);
        let patch = self.text.load(*name)?;
        let patch = (*variant > 0)
            .then(|| patch.mutated(seed, VARIATION))
            .flatten()
            .unwrap_or(patch);
        keep_apart(name.filter(|name| is_file(name)), output)?;
        let save = |path: &Path| {
            self.save(&patch, render, seed, path, alone)
                .map_err(|error| explain(error, output))
        };

        let summary = if output == Path::new("-") {
            if io::stdout().is_terminal() {
                return Err(
                    "a WAV file is not for a terminal; pipe it to a program, or name a file".into(),
                );
            }
            // A WAV file begins with its length, so it is made whole first.
            let draft = tempfile::NamedTempFile::new()?.into_temp_path();
            let summary = save(&draft)?;
            copy_out(&mut File::open(&draft)?)?;
            summary
        } else {
            save(output)?
        };
        self.report(&summary, output);
        Ok(())
    }

    fn save(
        &self,
        patch: &Patch,
        render: Render,
        seed: u64,
        path: &Path,
        alone: bool,
    ) -> std::result::Result<Summary, RenderError> {
        let render = self.extent.limit(render, patch)?.seed(seed);
        let progress =
            alone.then(|| Progress::new(self.extent.seconds.unwrap_or(patch.lasts_at_least())));
        if patch.is_stereo() {
            self.save_wire(patch.stereo(), render, path, progress)
        } else {
            self.save_wire(patch.mono(), render, path, progress)
        }
    }

    fn save_wire<F: AudioFrame>(
        &self,
        mut sound: BoxWire<(), F>,
        render: Render,
        path: &Path,
        mut progress: Option<Progress>,
    ) -> std::result::Result<Summary, RenderError> {
        let mut watch = |so_far: &Summary| {
            progress
                .iter_mut()
                .for_each(|progress| progress.show(so_far.length()));
            if INTERRUPTED.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        if self.normalize {
            let measured = render.stream(sound.clone(), |_, so_far| {
                watch(so_far).continue_value().ok_or(RenderError::Cancelled)
            })?;
            let gain = NORMAL / measured.peak();
            if gain.is_finite() {
                sound = sound.map(move |frame| frame.amplified(gain)).boxed();
            }
        }
        render.save_watched(sound, path, watch)
    }

    fn report(&self, summary: &Summary, output: &Path) {
        let (length, frames, peak) = (summary.length().as_secs(), summary.frames(), summary.peak());
        let level = if peak > 0.0 {
            format!("{:+.1} dB", 20.0 * peak.log10())
        } else {
            "silence".into()
        };
        say(format_args!(
            "wrote {output:?}: {length:.3} s ({frames} {} samples at {} Hz), peak {peak:.3} ({level})",
            if summary.channels() == 2 {
                "stereo"
            } else {
                "mono"
            },
            self.rate
        ));
        if summary.clipped() > 0 {
            let fate = if self.format == WavFormat::F32 {
                "will clip when played"
            } else {
                "were clipped"
            };
            // Rounded down to three figures, so that following the advice is enough.
            let digits = (peak.log10().ceil() as i32 + 2).max(3);
            let gain = (10_f64.powi(digits) / f64::from(peak)).floor() / 10_f64.powi(digits);
            say(format_args!(
                "warning: clipping: {} samples are beyond ±1 and {fate}; multiply the sound by {gain:.*} or less, or use --normalize",
                summary.clipped(),
                digits as usize
            ));
        }
        if frames == 0
            && self
                .extent
                .seconds
                .is_none_or(|seconds| seconds.as_secs() * f64::from(self.rate) >= 1.0)
        {
            say(
                "warning: the sound is empty, because it inhibits on its first sample; to wait in silence, write `(after(1) >> sound).or(0)`",
            );
        }
    }
}
