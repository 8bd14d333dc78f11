//! Opening the sound device, and its callback.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, I24, OutputCallbackInfo, SampleFormat, SizedSample,
    Stream, StreamConfig, SupportedStreamConfig, U24,
};
use wirework::{MAX_BLOCK, Time};

use super::Engine;
use super::latency::Latency;
use crate::{SampleRate, Stereo};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// An engine that goes home when it is dropped, as it is when its stream closes or fails to open.
pub struct Loan {
    pub engine: Option<Engine>,
    pub home: Sender<Engine>,
    /// What its readings are timed from.
    pub epoch: Instant,
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(engine) = self.engine.take() {
            self.home.send(engine).ok();
        }
    }
}

/// What a stream tells its supervisor.
#[derive(Default)]
pub struct Signs {
    pub called: AtomicBool,
    /// The default device has changed, though the callbacks may go on.
    pub stale: AtomicBool,
}

impl Signs {
    /// A stream that the system has moved to another device still has the old one's rate and latency,
    /// so it too is opened afresh.
    fn note(&self, error: ErrorKind) {
        let is_stale = matches!(
            error,
            ErrorKind::StreamInvalidated | ErrorKind::DeviceChanged
        );
        self.stale.fetch_or(is_stale, Relaxed);
    }
}

/// Whether the device would not take what was asked of it, such as the buffer's size.
pub fn is_refusal(error: &(dyn Error + 'static)) -> bool {
    error
        .downcast_ref::<cpal::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::UnsupportedConfig)
}

/// Plays the engine on the default device.
pub fn open(mut loan: Loan, buffer: Option<u32>, signs: Arc<Signs>) -> Result<Stream> {
    // ALSA would print a page of complaints on every attempt.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();

    let device = cpal::default_host()
        .default_output_device()
        .ok_or("there is none")?;
    let (supported, rate) = choose_config(&device)?;
    loan.engine
        .iter_mut()
        .for_each(|engine| engine.set_rate(rate));
    let config = StreamConfig {
        buffer_size: buffer.map_or(BufferSize::Default, BufferSize::Fixed),
        ..supported.config()
    };
    macro_rules! by_format {
        ($($format:ident $sample:ty),*) => {
            match supported.sample_format() {
                $(SampleFormat::$format => build::<$sample>(&device, config, loan, signs)?,)*
                other => return Err(format!("its samples are in the unknown format {other}").into()),
            }
        };
    }
    let stream = by_format!(F32 f32, F64 f64, I8 i8, I16 i16, I24 I24, I32 i32, I64 i64, U8 u8, U16 u16, U24 U24, U32 u32, U64 u64);
    stream.play()?;
    Ok(stream)
}

/// The device's own setting, or else its nearest with a rate that is a whole number of ticks.
fn choose_config(device: &Device) -> Result<(SupportedStreamConfig, SampleRate)> {
    let default = device.default_output_config()?;
    let refusal = match SampleRate::new(default.sample_rate()) {
        Ok(rate) => return Ok((default, rate)),
        Err(refusal) => refusal,
    };
    let mut ranges: Vec<_> = device.supported_output_configs()?.collect();
    // Devices list their 8-bit formats first.
    ranges.sort_by(|a, b| b.cmp_default_heuristics(a));
    let at = |rate: SampleRate| {
        Some((
            ranges
                .iter()
                .find_map(|range| range.try_with_sample_rate(rate.hz()))?,
            rate,
        ))
    };
    Ok(at(refusal.nearest())
        .or_else(|| at(SampleRate::default()))
        .ok_or(refusal)?)
}

fn build<T>(
    device: &Device,
    config: StreamConfig,
    mut loan: Loan,
    signs: Arc<Signs>,
) -> Result<Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels.max(1));
    let (mut latency, frame) = (
        Latency::new(),
        Time::from_rate(config.sample_rate).unwrap_or_default(),
    );
    // Errors come in thousands, and most are harmless. A real loss stops the callbacks.
    let watcher = signs.clone();
    let complaint = move |error: cpal::Error| watcher.note(error.kind());
    let callback = move |data: &mut [T], info: &OutputCallbackInfo| {
        // Names the whole loan, so that the closure owns it and not only its fields.
        let (loan, stamps) = (&mut loan, info.timestamp());
        let (now, reported): (Time, _) = (
            loan.epoch.elapsed().into(),
            stamps
                .playback
                .saturating_duration_since(stamps.callback)
                .into(),
        );
        let heard_at =
            now + latency.steadied(now, reported, frame * (data.len() / channels) as i64);
        if let Some(engine) = &mut loan.engine {
            write(engine, data, channels);
            engine.publish(heard_at, true);
        }
        signs.called.store(true, Relaxed);
    };
    Ok(device.build_output_stream(config, callback, complaint, None)?)
}

fn write<T: SizedSample + FromSample<f32>>(engine: &mut Engine, data: &mut [T], channels: usize) {
    let mut frames = [Stereo::default(); MAX_BLOCK];
    for part in data.chunks_mut(MAX_BLOCK * channels) {
        let frames = &mut frames[..part.len() / channels];
        engine.fill(frames);
        part.fill(T::EQUILIBRIUM);
        for (samples, &Stereo { left, right }) in part.chunks_exact_mut(channels).zip(&*frames) {
            match samples {
                [first, second, ..] => {
                    (*first, *second) = (T::from_sample(left), T::from_sample(right))
                }
                mono => mono.fill(T::from_sample((left + right) / 2.0)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use wirework::prelude::*;

    use super::*;
    use crate::mixer::{Levels, Mixer, Sound};

    fn first_frame<T: SizedSample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 1);
        let sound = Sound::new(
            constant(Stereo {
                left: 0.5,
                right: -0.25,
            }) >> lasting_steps(300),
        );
        mixer.play(&sound, Time::ZERO, Levels::default(), 0);
        let mut data = vec![T::from_sample(0.9); 735 * channels];
        let counted = allocation_counter::measure(|| write(&mut engine, &mut data, channels));
        assert_eq!((counted.count_total, counted.count_current), (0, 0));
        data[..channels].to_vec()
    }

    #[test]
    fn only_a_change_of_device_makes_a_stream_stale() {
        use ErrorKind::*;
        for (error, is_stale) in [
            (DeviceChanged, true),
            (StreamInvalidated, true),
            (Xrun, false),
        ] {
            let signs = Signs::default();
            [error, DeviceBusy]
                .into_iter()
                .for_each(|error| signs.note(error));
            assert_eq!(signs.stale.load(Relaxed), is_stale);
        }
    }

    #[test]
    fn the_callback_serves_any_format_and_channel_count_without_allocating() {
        assert_eq!(first_frame::<f32>(1), [0.125]);
        assert_eq!(first_frame::<i16>(2), [16_384, -8192]);
        assert_eq!(first_frame::<u8>(4), [192, 96, 128, 128]);
    }
}
