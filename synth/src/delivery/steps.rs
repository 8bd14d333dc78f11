//! The steps of a delivery, in order.

use std::fs::File;
use std::ops::Range;

use wirework::BoxWire;

use super::audio::Audio;
use super::encode::measure_ogg;
use super::integrated::BLOCK;
use super::looping::Looping;
use super::meter::Meter;
use super::{Delivery, DeliveryError, FileType, Report, SoundFile, Watch, edges, loudness};
use crate::{AudioFrame, Patch, Render, RenderError, SampleRate};

type Result<T> = std::result::Result<T, DeliveryError>;

/// The peak that `normalize` gives: just under full scale, which integer formats cannot hold.
const NORMAL: f32 = 0.99;
const MOST_STEMS: usize = 64;

/// The changes that the whole sound calls for. Each is linear, and stems get the same ones.
struct Plan {
    /// The length, before any trimming.
    len: usize,
    kept: Option<Range<usize>>,
    /// The least length.
    padded: usize,
    /// One for each frame, or none.
    gains: Vec<f32>,
}

impl Delivery {
    /// Whether the sound can go to its file as it is rendered, in constant memory.
    pub(super) fn can_stream(&self) -> bool {
        let needs_whole = [
            self.ready,
            self.trim,
            self.remove_dc,
            self.dither,
            self.stems,
        ];
        self.looped.is_none() && self.lufs.is_none() && !needs_whole.contains(&true)
    }

    pub(super) fn stream(&self, patch: &Patch, file: &mut File, watch: Watch) -> Result<Report> {
        let render = self.render(patch)?;
        if patch.is_stereo() && !self.mono {
            self.stream_wire(patch.stereo(), render, file, watch)
        } else {
            self.stream_wire(patch.mono(), render, file, watch)
        }
    }

    fn stream_wire<F: AudioFrame>(
        &self,
        mut sound: BoxWire<(), F>,
        render: Render,
        file: &mut File,
        watch: Watch,
    ) -> Result<Report> {
        if self.normalize {
            let measured = render.stream(sound.clone(), |_, so_far| {
                watch(so_far.length())
                    .continue_value()
                    .ok_or(RenderError::Cancelled)
            })?;
            let gain = normal_gain(measured.peak());
            sound = sound.map(move |frame| frame.amplified(gain)).boxed();
        }
        let mut meter = Meter::new(SampleRate::new(self.rate)?, F::CHANNELS);
        render.write(sound, file, |frames, so_far| {
            meter.add(frames);
            watch(so_far.length())
        })?;
        Ok(meter.finish().judged(self))
    }

    pub(super) fn make(
        &self,
        patch: &Patch,
        file_type: FileType,
        watch: Watch,
    ) -> Result<Vec<SoundFile>> {
        let tracks = patch.tracks()?;
        if self.stems && !(1..=MOST_STEMS).contains(&tracks.all.len()) {
            return Err(DeliveryError::Impossible(format!(
                "stems are the tracks of the final `mix([a, b, …])`, so the patch must end in one, of up to {MOST_STEMS} tracks"
            )));
        }
        let mut whole = self.audio(patch, watch)?;
        let looping = self
            .looped
            .map(|seconds| Looping::of(&mut whole, seconds, self, &tracks, watch))
            .transpose()?;
        let mut plan = Plan {
            len: whole.len(),
            kept: self.trim.then(|| edges::audible(&whole)),
            padded: 0,
            gains: Vec::new(),
        };
        self.shape(&mut whole, &plan);
        let mut warnings = self.plan_level(&mut whole, &mut plan, file_type, watch)?;
        plan.level(&mut whole);
        if looping.as_ref().is_some_and(Looping::cuts_music) {
            warnings.push(
                "the music goes on past the end of the loop, and the rest is left out".into(),
            );
        }

        let mut files = vec![self.file(&whole, None, file_type, 0)?];
        files[0].report.warnings.extend(warnings);
        if !self.stems {
            return Ok(files);
        }
        let (floor, mut rest) = (whole.peak() / 10_000.0, whole);
        for (index, track) in tracks.all.iter().enumerate() {
            let mut stem = self.audio(&tracks.solo(index)?, watch)?;
            if let Some(looping) = &looping {
                looping.apply(&mut stem, track.is_endless());
            }
            self.shape(&mut stem, &plan);
            plan.level(&mut stem);
            rest.add(&stem, -1.0);
            files.push(self.file(&stem, Some(&track.name), file_type, files.len())?);
        }
        if rest.peak() > floor {
            let mut file = self.file(&rest, Some("rest"), file_type, files.len())?;
            file.report.warnings.push(
                "an effect after the mix, such as a compressor, treats the tracks differently together; this stem makes up the difference".into(),
            );
            files.push(file);
        }
        Ok(files)
    }

    pub(super) fn audio(&self, patch: &Patch, watch: Watch) -> Result<Audio> {
        let (render, rate) = (self.render(patch)?, SampleRate::new(self.rate)?);
        if patch.is_stereo() && !self.mono {
            Audio::render(patch.stereo(), render, rate, watch)
        } else {
            Audio::render(patch.mono(), render, rate, watch)
        }
    }

    fn shape(&self, audio: &mut Audio, plan: &Plan) {
        audio.resize(plan.len);
        if let Some(kept) = &plan.kept {
            for channel in &mut audio.channels {
                *channel = channel[kept.clone()].to_vec();
            }
        }
        if self.remove_dc || self.ready {
            edges::remove_dc(audio, self.looped.is_some());
        }
    }

    /// Gives any warnings.
    fn plan_level(
        &self,
        audio: &mut Audio,
        plan: &mut Plan,
        file_type: FileType,
        watch: Watch,
    ) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        if self.normalize {
            plan.gains = vec![normal_gain(audio.peak()); audio.len()];
            return Ok(warnings);
        }
        let Some(target) = self.lufs.or(self.ready.then_some(Self::READY_LUFS)) else {
            return Ok(warnings);
        };
        let measurable = measurable(audio, file_type);
        if audio.len() < measurable && self.looped.is_none() && !self.trim {
            plan.padded = measurable;
            audio.resize(measurable);
        } else if audio.len() < audio.frames_in(BLOCK) {
            warnings.push("other meters give no loudness for a file of under 0.4 s; this one was measured as if silence followed it".into());
        }
        let levelled = loudness::level(audio, target, self.looped.is_some(), |sound| {
            watch(sound.rate.step() * sound.len() as i64)
                .continue_value()
                .ok_or(RenderError::Cancelled)?;
            match file_type {
                FileType::Ogg => measure_ogg(self.encode(sound, file_type, 0)?, sound),
                _ => Ok(Meter::measure(sound)),
            }
        })?;
        let limiting = levelled.limiting;
        if let Some(most) = levelled.short {
            let reason = format!(
                "cannot reach {target} LUFS with a true peak under -1 dB: the sound is too brief or too peaky, and gets to {most:.1} with its peaks limited by {limiting:.0} dB"
            );
            if self.lufs.is_some() {
                return Err(DeliveryError::Impossible(format!(
                    "{reason}; ask for less, or lengthen or saturate it"
                )));
            }
            warnings.push(reason);
        } else if limiting > 3.0 {
            warnings.push(format!(
                "to reach {target} LUFS, peaks were limited by up to {limiting:.1} dB"
            ));
        }
        plan.gains = levelled.gains;
        Ok(warnings)
    }

    fn file(
        &self,
        audio: &Audio,
        stem: Option<&str>,
        file_type: FileType,
        number: usize,
    ) -> Result<SoundFile> {
        if audio.len() == 0 && file_type != FileType::Wav {
            return Err(DeliveryError::Impossible(
                "the sound is empty, and only a WAV file can be".into(),
            ));
        }
        let bytes = self.encode(audio, file_type, number as u64)?;
        let report = match file_type {
            FileType::Ogg => measure_ogg(bytes.clone(), audio)?,
            _ => Meter::measure(audio),
        };
        Ok(SoundFile {
            stem: stem.map(Into::into),
            bytes,
            report: report.judged(self),
        })
    }
}

impl Plan {
    fn level(&self, audio: &mut Audio) {
        audio.resize(audio.len().max(self.padded));
        if !self.gains.is_empty() {
            audio.amplify(|index| self.gains[index]);
        }
    }
}

/// The length at which any meter finds the same blocks in a sound.
fn measurable(audio: &Audio, file_type: FileType) -> usize {
    // Some decoders lose 128 samples of an Ogg file. A short sound would miss its last block.
    let spare = if file_type == FileType::Ogg && audio.len() < audio.frames_in(10.0) {
        256
    } else {
        0
    };
    let (quarter, len) = (audio.frames_in(BLOCK / 4.0).max(1), audio.len());
    len.max((len / quarter).max(4) * quarter + spare)
}

fn normal_gain(peak: f32) -> f32 {
    Some(NORMAL / peak)
        .filter(|gain| gain.is_finite())
        .unwrap_or(1.0)
}
