use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use wirework::Time;
use wirework_synth::{Format, Render, RenderError, SampleRate, Summary};

use crate::progress::Progress;
use crate::sound::Sound;
use crate::{Result, say};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    sound: Sound,
    /// The WAV file to write
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// Samples a second
    #[arg(long, value_name = "HZ", default_value_t = SampleRate::default().hz())]
    rate: u32,
    /// Stop after at most this long; needed for a sound of over 600 seconds, or an endless one
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<Time>,
    /// How samples are stored
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// The same seed gives the same noise
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn seconds(text: &str) -> std::result::Result<Time, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 && seconds.is_finite() => Ok(Time::from_secs(seconds)),
        _ => Err("expected a number of seconds, 0 or more, such as 2.5"),
    }
}

pub fn run(options: &Options) -> Result<()> {
    let Options {
        sound,
        output,
        seconds,
        ..
    } = options;
    let rate = SampleRate::new(options.rate).map_err(|error| format!("--rate: {error}"))?;
    let patch = sound.load()?;
    let real_output = fs::canonicalize(output).ok();
    if real_output.is_some()
        && real_output == sound.file().and_then(|file| fs::canonicalize(file).ok())
    {
        return Err(
            format!("{output:?} is the patch itself; choose another file for the sound").into(),
        );
    }
    let mut render = Render::new()
        .rate(rate)
        .format(options.format)
        .seed(options.seed);
    match seconds {
        Some(seconds) => render = render.seconds(*seconds),
        None if patch.lasts_at_least() > Render::ENDLESS => {
            // A fault at the very start is the more useful news.
            render.seconds(0.01).measure(patch.wire())?;
            return Err(options.explain(RenderError::Endless).into());
        }
        None => {}
    }

    // Stopping between blocks lets the unfinished file be removed.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let mut progress = Progress::new(seconds.unwrap_or(patch.lasts_at_least()));
    let saved = render.save_watched(patch.wire(), output, |so_far| {
        progress.show(so_far.length());
        if INTERRUPTED.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    drop(progress);
    options.report(&saved.map_err(|error| options.explain(error))?);
    Ok(())
}

impl Options {
    fn explain(&self, error: RenderError) -> String {
        match error {
            RenderError::Endless => {
                format!(
                    "{error}; end it with `>> lasting(2)` or `>> decay(2)`, or set a length with --seconds"
                )
            }
            RenderError::TooLong { .. } => format!("--seconds is too long: {error}"),
            RenderError::Io(_) => format!("cannot write {:?}: {error}", self.output),
            _ => error.to_string(),
        }
    }

    fn report(&self, summary: &Summary) {
        let (length, frames, peak) = (summary.length().as_secs(), summary.frames(), summary.peak());
        let level = if peak > 0.0 {
            format!("{:+.1} dB", 20.0 * peak.log10())
        } else {
            "silence".into()
        };
        say(format_args!(
            "wrote {:?}: {length:.3} s ({frames} samples at {} Hz), peak {peak:.3} ({level})",
            self.output, self.rate
        ));
        if summary.clipped() > 0 {
            let fate = if self.format == Format::F32 {
                "will clip when played"
            } else {
                "were clipped"
            };
            // Rounded down to three figures, so that following the advice is enough.
            let digits = (peak.log10().ceil() as i32 + 2).max(3);
            let gain = (10_f64.powi(digits) / f64::from(peak)).floor() / 10_f64.powi(digits);
            say(format_args!(
                "warning: clipping: {} samples are beyond ±1 and {fate}; multiply the sound by {gain:.*} or less",
                summary.clipped(),
                digits as usize
            ));
        }
        if frames == 0
            && self
                .seconds
                .is_none_or(|seconds| seconds.as_secs() * f64::from(self.rate) >= 1.0)
        {
            say(
                "warning: the sound is empty, because it inhibits on its first sample; to wait in silence, write `(after(1) >> sound).or(0)`",
            );
        }
    }
}
