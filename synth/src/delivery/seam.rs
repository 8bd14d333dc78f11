//! Making a sound repeat without a seam.

use super::audio::Audio;

/// The longest cross-fade, in seconds.
const CROSS_FADE: f64 = 0.25;
/// That of music, whose first beat a longer one would swallow.
const QUICK_FADE: f64 = 0.005;
/// The fade of a sound that is cut off.
const CUT: f64 = 0.003;

/// How much of a sound shows how a loop of it should be joined.
pub fn seconds_needed(looped: f64) -> f64 {
    looped + looped.max(30.0)
}

/// What a sound's text says of it.
#[derive(Clone, Copy)]
pub struct Known {
    /// It is sure to last for so many seconds, not counting its tails.
    pub lasts: f64,
    /// When the last note of its longest score starts.
    pub last_note: Option<f64>,
}

/// How a sound is made into a loop. It is linear, so stems that are joined in the same way still sum
/// to the whole.
pub struct Seam {
    len: usize,
    join: Join,
    /// Whether notes that come after the loop are left out.
    pub cuts_music: bool,
}

enum Join {
    /// What outlasts the loop is added to its start. The very end fades over so many frames.
    Wrap { fade: usize },
    /// The loop is the sound's second time round up to `at`, and then fades into its first.
    CrossFade {
        at: usize,
        fade: usize,
        likeness: f64,
    },
}

impl Seam {
    pub fn of(audio: &Audio, seconds: f64, known: Known) -> Self {
        let len = audio.frames_in(seconds).max(1);
        let (over, cut) = (audio.len().saturating_sub(len), audio.frames_in(CUT));
        let has_later_notes = known.last_note.is_some_and(|start| start >= seconds - CUT);
        let is_over = known.lasts <= seconds + CUT
            && audio.len() + 1 < audio.frames_in(seconds_needed(seconds));
        if over <= cut || (!has_later_notes && (is_over || dies_away(audio, len))) {
            let fade = if ends_abruptly(audio, len) { cut } else { 0 };
            return Self {
                len,
                join: Join::Wrap { fade },
                cuts_music: false,
            };
        }
        // A sound that goes on repeating has its own tails in it from the second time round.
        let repeats = over >= len && repeats(audio, len);
        let fade = if known.last_note.is_some() && !repeats {
            QUICK_FADE
        } else {
            CROSS_FADE
        };
        let fade = audio.frames_in(fade).min(len / 4).min(over);
        let at = if repeats { len - fade } else { 0 };
        let join = Join::CrossFade {
            at,
            fade,
            likeness: likeness(audio, [at, len + at], fade),
        };
        Self {
            len,
            join,
            cuts_music: has_later_notes && !repeats,
        }
    }

    pub fn apply(&self, audio: &mut Audio) {
        let len = self.len;
        for channel in &mut audio.channels {
            match self.join {
                Join::Wrap { fade } => {
                    for (from_end, sample) in channel.iter_mut().rev().take(fade).enumerate() {
                        *sample *= from_end as f32 / fade as f32;
                    }
                    for index in len..channel.len() {
                        channel[index % len] += channel[index];
                    }
                }
                Join::CrossFade { at, fade, likeness } => {
                    channel.copy_within(len..len + at, 0);
                    for index in at..at + fade {
                        let [old, new] = fade_gains((index - at) as f64 / fade as f64, likeness);
                        channel[index] = channel[len + index] * old + channel[index] * new;
                    }
                }
            }
            channel.resize(len, 0.0);
        }
    }
}

fn energy(audio: &Audio, from: usize, len: usize) -> f64 {
    audio.product([from, from], len)
}

/// Whether what comes after the loop starts to fall at once, and goes on falling.
fn dies_away(audio: &Audio, len: usize) -> bool {
    let falls = |parts: usize, ratio: f64| {
        let part = (audio.len() - len) / parts;
        energy(audio, len + part, part) * ratio <= energy(audio, len, part)
    };
    falls(8, 1.2) && falls(2, 3.0)
}

/// Whether the second time round is like the first, and has lost nothing that that had.
fn repeats(audio: &Audio, len: usize) -> bool {
    let part = (len / 32).max(audio.frames_in(0.05)).min(len);
    let slight = energy(audio, 0, len) * part as f64 / len as f64 / 20.0;
    let mut starts = (0..=len - part).step_by(part);
    likeness(audio, [0, len], len) > 0.5
        && starts.all(|start| {
            energy(audio, len + start, part) + slight >= 0.6 * energy(audio, start, part)
        })
}

/// Whether stopping makes a greater jump than the sound itself has lately made.
fn ends_abruptly(audio: &Audio, len: usize) -> bool {
    audio.channels.iter().any(|channel| {
        let Some(last) = channel.last() else {
            return false;
        };
        let next = if channel.len() == len {
            channel[0]
        } else {
            0.0
        };
        let steps = channel.windows(2).rev().take(audio.frames_in(CUT));
        let usual = steps.fold(1e-4_f32, |most, pair| most.max((pair[1] - pair[0]).abs()));
        (next - last).abs() > 2.0 * usual
    })
}

/// The correlation of two stretches, from -1 to 1.
fn likeness(audio: &Audio, [first, second]: [usize; 2], len: usize) -> f64 {
    let energies = audio.product([first, first], len) * audio.product([second, second], len);
    if energies > 0.0 {
        audio.product([first, second], len) / energies.sqrt()
    } else {
        0.0
    }
}

/// These keep the power steady, whether the two are the same, unrelated or partly opposed.
fn fade_gains(progress: f64, likeness: f64) -> [f32; 2] {
    let new = progress * progress * (3.0 - 2.0 * progress);
    let old = 1.0 - new;
    let power = old * old + new * new + 2.0 * old * new * likeness.max(-0.98);
    [old, new].map(|gain| (gain / power.sqrt()) as f32)
}
