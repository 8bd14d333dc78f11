use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use wirework::Time;
use wirework_synth::delivery::{Delivery, FileType, in_parallel};
use wirework_synth::{Patch, SampleRate, WavFormat};

use crate::choice::one_of;
use crate::progress::Progress;
use crate::reports::{self, Object, list, object};
use crate::sound::{Extent, Text, explain, is_file, keep_apart, warn};
use crate::{Result, copy_out, interrupt, say};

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
    /// The .wav, .ogg or .flac file to write, a folder for several, or - for standard output
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// The kind of file, for a folder or standard output [default: wav]
    #[arg(long = "type", value_name = "TYPE", value_parser = one_of(FileType::ALL), ignore_case = true)]
    file_type: Option<FileType>,
    /// Samples a second
    #[arg(long, value_name = "HZ", default_value_t = SampleRate::default().hz())]
    rate: u32,
    /// How WAV and FLAC store samples
    #[arg(long, default_value = "s16", value_parser = one_of(&[WavFormat::S16, WavFormat::S24, WavFormat::F32]), ignore_case = true)]
    format: WavFormat,
    /// Ogg's quality, from 0 to 10
    #[arg(long, value_name = "Q", default_value_t = Delivery::default().quality)]
    quality: f64,
    #[command(flatten)]
    extent: Extent,
    /// Write the sound and near variations of it, N in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    variants: Option<u64>,
    /// Scale the sound to a peak of 0.99
    #[arg(long)]
    normalize: bool,
    /// Write exactly S seconds that repeat without a seam, with loop points
    #[arg(long = "loop", value_name = "S", allow_negative_numbers = true, conflicts_with_all = ["seconds", "trim"])]
    looped: Option<f64>,
    /// Reach this integrated loudness, such as -16, with a true peak under -1 dB
    #[arg(
        long,
        value_name = "L",
        allow_negative_numbers = true,
        conflicts_with = "normalize"
    )]
    lufs: Option<f64>,
    /// Remove DC, and come as near as can be to -20 LUFS
    #[arg(long)]
    ready: bool,
    /// Drop the silence from both ends
    #[arg(long)]
    trim: bool,
    /// Take the mean of the two sides
    #[arg(long)]
    mono: bool,
    /// Remove the offset from zero
    #[arg(long)]
    remove_dc: bool,
    /// Add dither, where samples are rounded to integers
    #[arg(long)]
    dither: bool,
    /// Also write each track of the final mix, beside the whole
    #[arg(long)]
    stems: bool,
    /// Print the lengths, levels and warnings as JSON
    #[arg(long)]
    json: bool,
}

/// A sound that has been read, once for all its variants.
struct Loaded<'a> {
    name: Option<&'a Path>,
    patch: Patch,
    warnings: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { names, output, .. } = options;
    options
        .delivery()
        .check()
        .map_err(|error| explain(error, output))?;
    interrupt::catch()?;
    let is_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    if names.len() > 1 || options.variants.is_some() || is_folder {
        return options.fill_folder();
    }
    let sound = options.load(names.first().map(PathBuf::as_path))?;
    let mut progress = Progress::new(Time::from_secs(
        options
            .looped
            .or(options.extent.seconds.map(Time::as_secs))
            .unwrap_or(sound.patch.lasts_at_least().as_secs()),
    ));
    if output == Path::new("-") {
        return options.pipe(&sound, &mut progress);
    }
    if options
        .file_type
        .is_some_and(|asked| FileType::of(output).is_ok_and(|named| named != asked))
    {
        return Err(format!("--type is for a folder or a pipe; a file's type is what its name ends in, and this is {output:?}").into());
    }
    let mut files = options.save(&sound, 0, [output, output], Some(&mut progress))?;
    let mut whole = files.remove(0);
    whole.extend(object([("stems", list(files))]));
    if options.json {
        reports::print_json(whole)
    } else {
        Ok(())
    }
}

impl Options {
    fn delivery(&self) -> Delivery {
        let mut delivery = self.extent.delivery();
        delivery.rate = self.rate;
        delivery.format = self.format;
        delivery.quality = self.quality;
        delivery.looped = self.looped;
        delivery.lufs = self.lufs;
        delivery.normalize = self.normalize;
        delivery.ready = self.ready;
        delivery.trim = self.trim;
        delivery.mono = self.mono;
        delivery.remove_dc = self.remove_dc;
        delivery.dither = self.dither;
        delivery.stems = self.stems;
        delivery
    }

    fn extension(&self) -> &'static str {
        self.file_type.unwrap_or_default().extension()
    }

    fn load<'a>(&self, name: Option<&'a Path>) -> Result<Loaded<'a>> {
        let patch = self.text.load(name)?;
        Ok(Loaded {
            name,
            warnings: warn(&patch),
            patch,
        })
    }

    fn pipe(&self, sound: &Loaded, progress: &mut Progress) -> Result<()> {
        if self.json || self.stems {
            return Err(
                "standard output takes one thing, so --json and --stems need a file".into(),
            );
        }
        if io::stdout().is_terminal() {
            return Err(
                "a sound file is not for a terminal; pipe it to a program, or name a file".into(),
            );
        }
        // A WAV file begins with its length, so it is made whole first.
        let draft = tempfile::NamedTempFile::with_suffix(format!(".{}", self.extension()))?
            .into_temp_path();
        self.save(sound, 0, [&draft, &self.output], Some(progress))?;
        copy_out(&mut File::open(&draft)?)
    }

    fn fill_folder(&self) -> Result<()> {
        let (names, output) = (self.distinct_names()?, &self.output);
        fs::create_dir_all(output)
            .map_err(|error| format!("cannot make the folder {output:?}: {error}"))?;
        let variants = self.variants.unwrap_or(1);
        let (mut files, mut failed) = (Vec::new(), Vec::new());
        // A sound's variants share its patch. Only so many patches are in memory at once.
        for names in names.chunks(64) {
            let sounds = in_parallel(names, |name| self.load(*name));
            let jobs: Vec<_> = (0..names.len())
                .flat_map(|index| (0..variants).map(move |variant| (index, variant)))
                .collect();
            let outcomes = in_parallel(&jobs, |&(index, variant)| {
                let mut file = stem(names[index]).to_owned();
                file.push(
                    self.variants
                        .map_or(String::new(), |_| format!("-{}", variant + 1)),
                );
                let path = output.join(file).with_added_extension(self.extension());
                let saved = match &sounds[index] {
                    Ok(sound) => self
                        .save(sound, variant, [&path, &path], None)
                        .map_err(|error| error.to_string()),
                    Err(error) => Err(error.to_string()),
                };
                saved.map_err(|error| {
                    if variant == 0 || sounds[index].is_ok() {
                        say(format_args!("error: {path:?}: {error}"));
                    }
                    reports::path(&path)
                })
            });
            for outcome in outcomes {
                match outcome {
                    Ok(saved) => files.extend(saved),
                    Err(path) => failed.push(path),
                }
            }
        }
        let verdict = reports::verdict(failed.len(), names.len() * variants as usize);
        if self.json {
            reports::print_json(object([("files", list(files)), ("failed", list(failed))]))?;
        }
        verdict
    }

    /// `None` is the expression.
    fn distinct_names(&self) -> Result<Vec<Option<&Path>>> {
        let Self { names, output, .. } = self;
        if !output.is_dir()
            && (output == Path::new("-") || wirework::disk::check_extension(output, &[]).is_err())
        {
            return Err(
                format!("several sounds go into a folder, and {output:?} is not one").into(),
            );
        }
        let names: Vec<_> = names
            .iter()
            .map(|name| Some(name.as_path()))
            .chain(names.is_empty().then_some(None))
            .collect();
        let mut taken = BTreeSet::new();
        match names
            .iter()
            .map(|name| stem(*name))
            .find(|stem| !taken.insert(stem.to_string_lossy().to_lowercase()))
        {
            Some(stem) => Err(format!(
                "two sounds are called {stem:?}, and one would replace the other"
            )
            .into()),
            None => Ok(names),
        }
    }

    /// Writes to `path`, which messages call `shown`. Variant 0 is the sound as it is written.
    fn save(
        &self,
        sound: &Loaded,
        variant: u64,
        [path, shown]: [&Path; 2],
        mut progress: Option<&mut Progress>,
    ) -> Result<Vec<Object>> {
        keep_apart(sound.name.filter(|name| is_file(name)), path)?;
        let (delivery, patch) = self.delivery().variant(&sound.patch, variant);
        let saved = delivery.save_watched(&patch, path, &mut |done| {
            progress.iter_mut().for_each(|progress| progress.show(done));
            if interrupt::has_come() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        progress.into_iter().for_each(Progress::clear);
        let saved = saved.map_err(|error| explain(error, shown))?;
        let told = saved.iter().map(|(file, report)| {
            let file = if file == path { shown } else { file };
            reports::tell(file, report);
            reports::json(file, report, &sound.warnings)
        });
        Ok(told.collect())
    }
}

fn stem(name: Option<&Path>) -> &std::ffi::OsStr {
    name.and_then(Path::file_stem).unwrap_or("sound".as_ref())
}
