use std::sync::Arc;

use fearless_simd::Simd;
use wirework::{Block, BoxWire, Description, Node, Setup, Time, Wire, clone_in_place};

use super::schedule::Onset;
use super::{Pitch, Schedule, Score};
use crate::AudioFrame;
use crate::dsp::{Kernel, Setting, Source, in_turn};

/// How many times one pitch and length can sound at once. Beyond that, the oldest fades out.
pub const MOST_OVERLAPS: usize = 8;
/// How long that takes.
const FADE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 100);

/// Plays a score at `bpm`, with so many steps to a beat. `instrument` makes each note's sound from
/// its pitch in Hz and its length in seconds. A note's velocity is its gain. Notes that are joined
/// by `>` or `~` are played apart; [`perform`] joins them.
///
/// A sound goes on until it ends by itself, so notes overlap. Each starts on the first sample at
/// or after its exact time, however long the score. A sound that lasts just as long as its note
/// shares no sample with the next. The whole ends when the score and all its sounds have.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let score = "C4 E4 G4 . [C4 E4 G4] - - -".parse().unwrap();
/// let tune = pattern(120.0, 2.0, &score, |hz, length| triangle(hz) * 0.3 >> decay(length));
/// assert_eq!(Render::new().measure(tune).unwrap().length().as_secs(), 2.0);
/// ```
#[doc(alias = "sequencer")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn pattern<I: Clone + 'static, N>(
    bpm: f64,
    steps_per_beat: f64,
    score: &Score,
    mut instrument: impl FnMut(f64, f64) -> Wire<N>,
) -> Wire<Source<Sequencer<N::Out>, I, 0>>
where
    N: Node<In = (), Out: AudioFrame> + Clone + Send + Sync + 'static,
{
    let schedule = Schedule::pattern(bpm, steps_per_beat, score);
    let tones = schedule.tones.iter();
    let sounds = tones
        .map(|tone| instrument(tone.hz, tone.seconds).boxed())
        .collect();
    play(schedule, sounds)
}

/// As [`pattern`], with slides and legato. The instrument's pitch is a wire, which moves through
/// notes that are joined, and the length is that of them all. It is told the velocity too, which
/// is still the gain.
///
/// ```
/// # use {wirework::prelude::*, wirework_synth::prelude::*};
/// let score = "A2 - > A4 ~ A3".parse().unwrap();
/// let pitch = perform(60.0, 1.0, &score, |hz, length, _velocity| hz >> lasting(length));
/// let heard = pitch.trace(0.5, [(); 8]);
/// assert_eq!(heard, [110.0, 110.0, 110.0, 220.0, 440.0, 440.0, 220.0, 220.0].map(Some));
/// ```
#[doc(alias = "portamento", alias = "legato")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn perform<I: Clone + 'static, N>(
    bpm: f64,
    steps_per_beat: f64,
    score: &Score,
    mut instrument: impl FnMut(Pitch, f64, f64) -> Wire<N>,
) -> Wire<Source<Sequencer<N::Out>, I, 0>>
where
    N: Node<In = (), Out: AudioFrame> + Clone + Send + Sync + 'static,
{
    let schedule = Schedule::performance(bpm, steps_per_beat, score);
    let tones = schedule.tones.iter();
    let sounds = tones
        .map(|tone| instrument(tone.pitch(), tone.seconds, tone.velocity).boxed())
        .collect();
    play(schedule, sounds)
}

/// Plays a schedule, given a sound for each of its tones.
#[cfg_attr(feature = "inspect", track_caller)]
pub fn play<I: Clone + 'static, F: AudioFrame>(
    schedule: Schedule,
    sounds: Vec<BoxWire<(), F>>,
) -> Wire<Source<Sequencer<F>, I, 0>> {
    // One more than may overlap, for the oldest to fade in.
    const VOICES: usize = MOST_OVERLAPS + 1;
    // Every voice is made now, so that playing allocates nothing.
    let (mut voices, mut uses) = (Vec::new(), Vec::new());
    for (tone, sound) in schedule.tones.iter().zip(&sounds) {
        uses.push((voices.len(), 0));
        voices.extend((0..tone.uses.min(VOICES)).map(|_| Voice {
            sound: sound.clone(),
            gain: 1.0,
            fading: None,
            overhang: None,
            held: None,
        }));
    }
    let turns = schedule.onsets.iter().map(|onset| {
        let (first, used) = &mut uses[onset.tone];
        *used += 1;
        Turn {
            voice: *first + (*used - 1) % VOICES,
            oldest: (*used > MOST_OVERLAPS).then(|| *first + *used % VOICES),
        }
    });
    let (name, turns) = (schedule.name, turns.collect());
    let sequencer = Sequencer {
        plan: Arc::new(Plan {
            schedule,
            turns,
            sounds,
        }),
        sounding: vec![0; voices.len()],
        voices,
        count: 0,
        next: 0,
        now: Time::ZERO,
        seeds: Setup::default(),
    };
    Source::wire(name, sequencer, [])
}

/// The voice that plays an onset, and the one that must fade to make room.
#[derive(Clone, Copy)]
struct Turn {
    voice: usize,
    oldest: Option<usize>,
}

struct Plan<F: AudioFrame> {
    schedule: Schedule,
    /// One for each onset.
    turns: Vec<Turn>,
    /// One for each tone.
    sounds: Vec<BoxWire<(), F>>,
}

/// Plays one note at a time.
struct Voice<F: AudioFrame> {
    sound: BoxWire<(), F>,
    gain: f32,
    /// What is left of its fade.
    fading: Option<Time>,
    /// Its note's end, if a sound of the note's length would run one sample past that.
    overhang: Option<Time>,
    /// One or two samples that have been made, and not yet played.
    held: Option<(F, Option<F>)>,
}

clone_in_place!([F: AudioFrame] Voice<F> { sound, gain, fading, overhang, held });

impl<F: AudioFrame> Voice<F> {
    /// Says how many frames it lasted.
    fn add_to(&mut self, frames: &mut [F], dt: Time, made: &mut Block<F>) -> usize {
        let mut done = 0;
        while let Some((frame, (first, second))) = frames.get_mut(done).zip(self.held) {
            *frame = *frame + first.amplified(self.gain);
            self.held = second.map(|second| (second, None));
            done += 1;
        }
        let rest = &mut frames[done..];
        if rest.is_empty() {
            return done;
        }
        self.sound
            .block(dt, &mut Block::repeat((), rest.len()), made);
        let mut len = made.steps().first_gap().unwrap_or(rest.len());
        if let Some(left) = &mut self.fading {
            len = in_turn(&mut made.values_mut()[..len], |sample| {
                *left -= dt;
                (*left > Time::ZERO)
                    .then(|| sample.amplified((left.as_secs() / FADE.as_secs()) as f32))
            });
        }
        for (frame, &sample) in rest.iter_mut().zip(&made.values()[..len]) {
            *frame = *frame + sample.amplified(self.gain);
        }
        done + len
    }
}

/// The kernel of [`pattern`].
pub struct Sequencer<F: AudioFrame> {
    plan: Arc<Plan<F>>,
    voices: Vec<Voice<F>>,
    /// The first `count` are the voices that are sounding, oldest first.
    sounding: Vec<usize>,
    count: usize,
    next: usize,
    now: Time,
    seeds: Setup,
}

clone_in_place!([F: AudioFrame] Sequencer<F> { plan, voices, sounding, count, next, now, seeds });

impl<F: AudioFrame> Sequencer<F> {
    fn keep_sounding(&mut self, mut keep: impl FnMut(usize, &mut Voice<F>) -> bool) {
        let before = std::mem::take(&mut self.count);
        for index in 0..before {
            let voice = self.sounding[index];
            self.sounding[self.count] = voice;
            self.count += usize::from(keep(voice, &mut self.voices[voice]));
        }
    }

    /// Stops each voice whose note ends at `time`, if all that is left of it is an overhanging
    /// sample. Only stepping it further can show that.
    fn end_notes_at(&mut self, time: Time, dt: Time) {
        self.keep_sounding(|_, voice| {
            if voice.overhang.take_if(|end| *end == time).is_none() {
                return true;
            }
            let first = voice.sound.step(dt, ());
            let second = first.and_then(|_| voice.sound.step(dt, ()));
            voice.held = first
                .zip(second)
                .map(|(first, second)| (first, Some(second)));
            voice.held.is_some()
        });
    }

    /// Gives the time until the next note, if there is one.
    fn start_due_notes(&mut self, dt: Time) -> Option<Time> {
        loop {
            let Onset {
                at,
                len,
                end,
                tone,
                gain,
            } = *self.plan.schedule.onsets.get(self.next)?;
            if at > self.now {
                return Some(at - self.now);
            }
            self.end_notes_at(at, dt);
            let Turn { voice, oldest } = self.plan.turns[self.next];
            self.keep_sounding(|other, _| other != voice);
            if let Some(oldest) = oldest {
                self.voices[oldest].fading = Some(FADE);
            }
            // A note starts up to a sample late, and its length is rounded up too. Together those
            // can put its last sample on or after its end.
            let is_overhung = (end - self.now).steps_of(dt) < len.steps_of(dt);
            let started = &mut self.voices[voice];
            (started.overhang, started.held) = (is_overhung.then_some(end), None);
            (started.gain, started.fading) = (gain, None);
            started.sound.clone_from(&self.plan.sounds[tone]);
            started.sound.start(&mut self.seeds.branch());
            self.sounding[self.count] = voice;
            (self.count, self.next) = (self.count + 1, self.next + 1);
        }
    }

    /// Adds the voices to `frames`, and says how many frames the longest lasted.
    fn add_voices(&mut self, dt: Time, frames: &mut [F]) -> usize {
        let (mut longest, mut made) = (0, Block::new());
        self.keep_sounding(|_, voice| {
            let len = voice.add_to(frames, dt, &mut made);
            longest = longest.max(len);
            len == frames.len()
        });
        longest
    }
}

impl<F: AudioFrame> Kernel<0> for Sequencer<F> {
    type Frame = F;
    const VECTORISES: bool = false;

    fn start(&mut self, setup: &mut Setup) {
        self.seeds = setup.branch();
        // So that each has its buffers.
        self.voices
            .iter_mut()
            .for_each(|voice| voice.sound.start(&mut self.seeds.clone()));
    }

    fn run<S: Simd, const MAX: usize>(
        &mut self,
        _: S,
        dt: Time,
        []: [Setting<'_>; 0],
        frames: &mut [F],
    ) -> usize {
        let mut done = 0;
        while done < frames.len() {
            let wait = self.start_due_notes(dt);
            let within = |time: Time| time.steps_of(dt).min((frames.len() - done) as u64) as usize;
            let (len, scored) = (
                wait.map_or(frames.len() - done, within),
                within(self.plan.schedule.length - self.now),
            );
            let lasted = self
                .add_voices(dt, &mut frames[done..done + len])
                .max(scored);
            self.now += dt * len as i64;
            if wait.is_none() {
                return done + lasted;
            }
            done += len;
        }
        done
    }

    fn describe(&self, node: Description) -> Description {
        let node = node
            .parameter("bpm", self.plan.schedule.bpm)
            .parameter("notes", self.plan.turns.len());
        self.plan
            .sounds
            .iter()
            .take(1)
            .fold(node, Description::child)
    }
}
