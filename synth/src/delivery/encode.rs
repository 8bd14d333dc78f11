use std::error::Error;
use std::io::{self, Cursor};
use std::path::Path;

use dasp::Sample as _;
use flac_codec::encode::{FlacSampleWriter, Options};
use wirework::{Random, disk};

use super::audio::Audio;
use super::meter::Meter;
use super::{Delivery, DeliveryError, Report};
use crate::render::wav;
use crate::sample::Decoder;
use crate::{Stereo, WavFormat};

/// A kind of sound file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileType {
    /// Plain samples.
    #[default]
    Wav,
    /// The same samples, in about half the room.
    Flac,
    /// Ogg Vorbis, which is lossy and about a tenth of the size. It needs the `ogg` feature.
    Ogg,
}

impl FileType {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Wav, Self::Flac, Self::Ogg];

    /// What its files' names end in.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Wav => "wav",
            Self::Flac => "flac",
            Self::Ogg => "ogg",
        }
    }

    /// The kind that a name ends in. One that ends in no known format is a WAV file's.
    ///
    /// # Errors
    ///
    /// If it ends in some other format's extension.
    pub fn of(path: &Path) -> io::Result<Self> {
        disk::check_extension(path, &["wav", "flac", "ogg"])
            .map_err(|error| io::Error::new(error.kind(), format!("{error}, .flac or .ogg")))?;
        let extension = path.extension().unwrap_or_default();
        let named = Self::ALL
            .iter()
            .find(|kind| extension.eq_ignore_ascii_case(kind.extension()));
        Ok(named.copied().unwrap_or_default())
    }
}

type Encoded = Result<Vec<u8>, Box<dyn Error>>;

impl Delivery {
    /// `number` tells apart the files of one delivery, so that each has its own dither.
    pub(super) fn encode(
        &self,
        audio: &Audio,
        file_type: FileType,
        number: u64,
    ) -> Result<Vec<u8>, DeliveryError> {
        let loop_tags = self.looped.map(|_| {
            [
                ("LOOPSTART", "0".into()),
                ("LOOPLENGTH", audio.len().to_string()),
            ]
        });
        let tags = loop_tags.as_ref().map_or(&[][..], |tags| tags);
        let dither = self.dither && self.format != WavFormat::F32;
        let (mut random, step) = (
            Random::new(self.seed ^ (number << 32)),
            libm::ldexp(1.0, 1 - i32::from(self.format.bits())),
        );
        let samples = (0..audio.len())
            .flat_map(|index| audio.channels.iter().map(move |channel| channel[index]));
        let samples = samples.map(|sample| match dither {
            true => sample + ((random.unit() - random.unit()) * step) as f32,
            false => sample,
        });
        let encoded = match file_type {
            FileType::Wav => self.wav(audio, &samples.collect::<Vec<_>>()),
            FileType::Flac => self.flac(audio, samples, tags),
            FileType::Ogg => self.ogg(audio, tags),
        };
        let name = file_type.extension();
        encoded.map_err(|cause| {
            DeliveryError::Impossible(format!("cannot make a .{name} file: {cause}"))
        })
    }

    fn wav(&self, audio: &Audio, samples: &[f32]) -> Encoded {
        let mut bytes = Vec::new();
        let mut writer = match audio.channels.len() {
            1 => wav::Writer::new::<f32>(Cursor::new(&mut bytes), audio.rate, self.format)?,
            _ => wav::Writer::new::<Stereo>(Cursor::new(&mut bytes), audio.rate, self.format)?,
        };
        for part in samples.chunks(4096) {
            writer.write(part)?;
        }
        writer.finish()?;
        if self.looped.is_some() {
            let (nanoseconds, last) = (1_000_000_000 / self.rate, audio.len() as u32 - 1);
            // The chunk's size; a sampler that plays it at its own pitch from middle C, with one loop;
            // and that loop, forwards and for ever.
            let fields = [
                &[60][..],
                &[0, 0, nanoseconds, 60, 0, 0, 0, 1, 0],
                &[0, 0, 0, last, 0, 0],
            ];
            bytes.extend(b"smpl");
            bytes.extend(fields.concat().into_iter().flat_map(u32::to_le_bytes));
            let size = bytes.len() as u32 - 8;
            bytes[4..8].copy_from_slice(&size.to_le_bytes());
        }
        Ok(bytes)
    }

    fn flac(
        &self,
        audio: &Audio,
        samples: impl Iterator<Item = f32>,
        tags: &[(&str, String)],
    ) -> Encoded {
        if self.format == WavFormat::F32 {
            return Err("FLAC holds integers, so its format is s16 or s24".into());
        }
        let (bits, mut bytes) = (u32::from(self.format.bits()), Vec::new());
        let options = tags
            .iter()
            .fold(Options::default().no_padding(), |options, (name, value)| {
                options.tag(name, value)
            });
        let total = (audio.len() * audio.channels.len()) as u64;
        let mut writer = FlacSampleWriter::new(
            Cursor::new(&mut bytes),
            options,
            self.rate,
            bits,
            audio.channels.len() as u8,
            Some(total),
        )?;
        // Division rounds towards zero, as the conversion for a WAV file does.
        let whole = samples
            .map(|sample| wav::rounded(sample, bits).to_sample::<i32>() / (1 << (32 - bits)));
        writer.write(&whole.collect::<Vec<_>>())?;
        writer.finalize()?;
        Ok(bytes)
    }

    #[cfg(feature = "ogg")]
    fn ogg(&self, audio: &Audio, tags: &[(&str, String)]) -> Encoded {
        use vorbis_rs::{VorbisBitrateManagementStrategy::QualityVbr, VorbisEncoderBuilder};

        if !(8000..=192_000).contains(&self.rate) {
            return Err("its rate is from 8000 to 192000 Hz".into());
        }
        let channels = (audio.channels.len() as u8).try_into()?;
        // A fixed serial number makes the same sound the same file.
        let mut encoder =
            VorbisEncoderBuilder::new_with_serial(self.rate.try_into()?, channels, Vec::new(), 1)
                .bitrate_management_strategy(QualityVbr {
                    target_quality: self.quality as f32 / 10.0,
                })
                .comment_tags(tags.iter().map(|(name, value)| (*name, value)))?
                .build()?;
        for start in (0..audio.len()).step_by(1024) {
            let end = audio.len().min(start + 1024);
            let block: Vec<_> = audio
                .channels
                .iter()
                .map(|channel| &channel[start..end])
                .collect();
            encoder.encode_audio_block(block)?;
        }
        Ok(encoder.finish()?)
    }

    #[cfg(not(feature = "ogg"))]
    fn ogg(&self, _: &Audio, _: &[(&str, String)]) -> Encoded {
        Err("this was built without the `ogg` feature".into())
    }
}

/// Measures what an Ogg file gives when it is played.
pub fn measure_ogg(bytes: Vec<u8>, written: &Audio) -> Result<Report, DeliveryError> {
    let decoded =
        Decoder::new(Box::new(Cursor::new(bytes))).and_then(|file| file.whole(usize::MAX));
    let decoded = decoded.map_err(|cause| {
        DeliveryError::Impossible(format!("cannot check the .ogg file: {cause}"))
    })?;
    let channel = |index| {
        decoded
            .samples
            .iter()
            .skip(index)
            .step_by(decoded.channels)
            .copied()
            .collect()
    };
    let mut heard = Audio {
        rate: written.rate,
        channels: (0..decoded.channels).map(channel).collect(),
    };
    heard.resize(written.len());
    Ok(Meter::measure(&heard))
}
