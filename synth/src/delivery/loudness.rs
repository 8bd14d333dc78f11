//! Reaching a loudness, with a limiter for peaks that would be too high.

use super::audio::Audio;
use super::integrated::Integrated;
use super::true_peak::{self, REACH};
use super::{DeliveryError, Report};
use crate::music::db;

/// The highest true peak, in dB. Meters differ, so it keeps some way under -1.
const CEILING: f64 = -1.4;
/// The most by which a peak is turned down, in dB.
const MOST_LIMITING: f64 = 12.0;
/// How near the loudness must be, in LU.
const TOLERANCE: f64 = 0.05;
/// The seconds in which the limiter's gain could go all the way down, and up.
const ATTACK: f64 = 0.005;
const RELEASE: f64 = 0.15;

/// A gain for each frame, and what it comes to.
pub struct Levelled {
    pub gains: Vec<f32>,
    /// The most by which a peak was turned down, in dB.
    pub limiting: f64,
    /// The greatest loudness that there can be, if that is short of the target.
    pub short: Option<f64>,
}

/// `heard` measures a sound as it is after encoding, which can change its levels.
pub fn level(
    audio: &Audio,
    target: f64,
    loops: bool,
    mut heard: impl FnMut(&Audio) -> Result<Report, DeliveryError>,
) -> Result<Levelled, DeliveryError> {
    let limiter = Limiter::new(audio, loops)?;
    let (mut ceiling, mut aim) = (CEILING - 0.1, target);
    for tries in 0..24 {
        // A coarse encoding's level jumps about as its input changes, so less is asked of later tries.
        let tolerance = TOLERANCE + 0.1 * (f64::from(tries) / 10.0).min(1.0);
        let (levelled, sound) = limiter.reach(aim, ceiling)?;
        let report = heard(&sound)?;
        let lufs = report.lufs.ok_or_else(unmeasurable)?;
        if report.true_peak <= CEILING
            && (levelled.short.is_some() || (lufs - target).abs() <= tolerance)
        {
            return Ok(Levelled {
                short: levelled
                    .short
                    .map(|_| lufs)
                    .filter(|lufs| *lufs < target - TOLERANCE),
                ..levelled
            });
        }
        if report.true_peak > CEILING {
            ceiling = ceiling.min(20.0 * libm::log10(sound.peak().into())) + CEILING
                - 0.1
                - report.true_peak;
        }
        aim += (target - lufs) * if tries == 0 { 1.0 } else { 0.6 };
    }
    Err(DeliveryError::Impossible(format!(
        "cannot reach {target} LUFS: encoding keeps changing this sound's levels; try a higher quality, or a lower loudness"
    )))
}

fn loudness(audio: &Audio) -> Option<f64> {
    let mut meter = Integrated::new(audio.rate, audio.channels.len())?;
    meter.add(&Vec::from_iter(audio.channels.iter().map(Vec::as_slice)));
    meter.finish()
}

fn unmeasurable() -> DeliveryError {
    DeliveryError::Impossible(
        "cannot set the loudness: the sound is silent or too low to hear, or its rate is under 8000 Hz".into(),
    )
}

struct Limiter<'a> {
    audio: &'a Audio,
    loops: bool,
    /// The true peak at each frame.
    peaks: Vec<f32>,
    /// The highest of them, in dB.
    highest: f64,
}

impl<'a> Limiter<'a> {
    fn new(audio: &'a Audio, loops: bool) -> Result<Self, DeliveryError> {
        // What is below this is never turned down.
        let floor = audio.peak() * db(-MOST_LIMITING) as f32;
        if floor < 1e-20 {
            return Err(unmeasurable());
        }
        let (len, mut peaks) = (audio.len() as isize, vec![0.0_f32; audio.len()]);
        for channel in &audio.channels {
            let at = |index: isize| {
                channel.get(if loops { index.rem_euclid(len) } else { index } as usize)
            };
            let places = 1 - REACH as isize..len + REACH as isize;
            let padded: Vec<_> = places
                .map(|index| at(index).copied().unwrap_or(0.0))
                .collect();
            true_peak::peaks(floor, &padded, |start, levels| {
                for (peak, level) in peaks[start..].iter_mut().zip(levels) {
                    *peak = level.max(*peak);
                }
            });
        }
        let highest = 20.0 * libm::log10(peaks.iter().copied().fold(0.0, f32::max).into());
        Ok(Self {
            audio,
            loops,
            peaks,
            highest,
        })
    }

    /// Limiting takes back some of each gain, so this closes in on it.
    fn reach(&self, aim: f64, ceiling: f64) -> Result<(Levelled, Audio), DeliveryError> {
        let unlimited = ceiling - self.highest;
        let (mut gain, mut last, mut tries) = (unlimited, None, 0);
        loop {
            let (gains, mut sound) = (self.gains(gain, ceiling), self.audio.clone());
            sound.amplify(|index| gains[index]);
            let lufs = loudness(&sound).ok_or_else(unmeasurable)?;
            let is_short = lufs < aim && gain >= unlimited + MOST_LIMITING;
            tries += 1;
            if is_short || (lufs - aim).abs() < TOLERANCE / 4.0 || tries == 20 {
                let limiting = (gain - unlimited).max(0.0);
                return Ok((
                    Levelled {
                        gains,
                        limiting,
                        short: is_short.then_some(lufs),
                    },
                    sound,
                ));
            }
            let slope = last.map_or(1.0, |(old_gain, old_lufs): (f64, f64)| {
                (lufs - old_lufs) / (gain - old_gain)
            });
            last = Some((gain, lufs));
            gain = (gain + (aim - lufs) / slope.clamp(0.05, 1.0)).min(unlimited + MOST_LIMITING);
        }
    }

    /// It has the whole sound, so it turns down before a peak, and never distorts one.
    fn gains(&self, gain: f64, ceiling: f64) -> Vec<f32> {
        let (gain, ceiling) = (db(gain) as f32, db(ceiling) as f32);
        let mut gains: Vec<_> = self
            .peaks
            .iter()
            .map(|peak| gain.min(ceiling / peak))
            .collect();
        for seconds in [RELEASE, ATTACK] {
            let (step, mut now) = (gain / self.audio.frames_in(seconds) as f32, gain);
            // Going round a loop twice carries its end over to its start.
            for _ in 0..1 + usize::from(self.loops) {
                for allowed in &mut gains {
                    now = allowed.min(now + step);
                    *allowed = now;
                }
            }
            gains.reverse();
        }
        gains
    }
}
