use std::cmp::Reverse;
use std::sync::Arc;

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use wirework::outline::Child;
use wirework::{Block, BoxWire, Description, Node, Setup, Time, Wire};

use super::kept::Kept;
use super::schedule::Onset;
use super::voice::Voice;
use super::{Pitch, Schedule, Score};
use crate::AudioFrame;
use crate::dsp::{Kernel, Setting, Source, as_pausing, in_order, run_together};

/// How many times one pitch and length can sound at once. Beyond that, the oldest fades out.
pub const MOST_OVERLAPS: usize = 8;
/// How many voices are sorted at once, to run side by side.
const MOST_AT_ONCE: usize = 64;
/// A note's sound is kept only if it ends within so many seconds of the note.
const KEPT_PAST_END: f64 = 0.5;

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
    for (index, (tone, sound)) in schedule.tones.iter().zip(&sounds).enumerate() {
        uses.push((voices.len(), 0));
        voices.extend((0..tone.uses.min(VOICES)).map(|_| Voice::new(sound.clone(), index)));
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
        plan: Arc::new(Plan { schedule, turns }),
        kept: sounds.iter().map(|_| Kept::with_room(0.0)).collect(),
        sounds: sounds.into(),
        sounding: vec![0; voices.len()],
        voices,
        count: 0,
        next: 0,
        now: Time::ZERO,
        seeds: Setup::default(),
        can_pause: Vec::new(),
    };
    Source::wire(name, sequencer, [])
}

/// The voice that plays an onset, and the one that must fade to make room.
#[derive(Clone, Copy)]
struct Turn {
    voice: usize,
    oldest: Option<usize>,
}

struct Plan {
    schedule: Schedule,
    /// One for each onset.
    turns: Vec<Turn>,
}

/// The kernel of [`pattern`].
pub struct Sequencer<F: AudioFrame> {
    plan: Arc<Plan>,
    /// These two have one for each tone.
    sounds: Arc<[BoxWire<(), F>]>,
    kept: Vec<Kept<F>>,
    voices: Vec<Voice<F>>,
    /// The first `count` are the voices that are sounding, oldest first.
    sounding: Vec<usize>,
    count: usize,
    next: usize,
    now: Time,
    seeds: Setup,
    /// For each tone, whether its sound can run beside others. It is empty if none can.
    can_pause: Vec<bool>,
}

impl<F: AudioFrame> Clone for Sequencer<F> {
    fn clone(&self) -> Self {
        Self {
            plan: self.plan.clone(),
            sounds: self.sounds.clone(),
            kept: self.kept.iter().map(Kept::emptied).collect(),
            voices: self.voices.clone(),
            sounding: self.sounding.clone(),
            seeds: self.seeds.clone(),
            can_pause: self.can_pause.clone(),
            ..*self
        }
    }

    /// When a pattern starts again, its sounds and what it has kept of them still hold.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.plan, &source.plan) {
            return *self = source.clone();
        }
        self.voices.clone_from(&source.voices);
        self.sounding.clone_from(&source.sounding);
        (self.count, self.next, self.now) = (source.count, source.next, source.now);
        self.seeds = source.seeds.clone();
    }
}

/// A pattern's sounds, whatever their frames are.
pub trait Notes {
    /// A copy of each sound, and more of some.
    fn voices(&mut self) -> Vec<Child<'_>>;

    /// Has `rewrite` replace each sound by one that is the same, unless playing has begun. It is
    /// told the seconds that its notes last in all, and the seconds of mono sound that keeping its
    /// frames would take, and says whether to keep them.
    fn rewrite(&mut self, rewrite: &mut dyn FnMut(Child, f64, f64) -> bool);
}

impl<F: AudioFrame> Notes for Sequencer<F> {
    fn voices(&mut self) -> Vec<Child<'_>> {
        let voices = self.voices.iter_mut();
        voices.map(|voice| &mut voice.sound as Child).collect()
    }

    fn rewrite(&mut self, rewrite: &mut dyn FnMut(Child, f64, f64) -> bool) {
        if self.next > 0 {
            return;
        }
        let (tones, mut sounds) = (&self.plan.schedule.tones, self.sounds.to_vec());
        // The commonest have first call on the room.
        let mut order: Vec<_> = (0..tones.len()).collect();
        order.sort_by_key(|&tone| Reverse(tones[tone].uses));
        for tone in order {
            let (uses, length) = (tones[tone].uses, tones[tone].seconds);
            let room = length + KEPT_PAST_END;
            // Room takes time to make ready, which the later notes must save.
            let is_worth_it = (uses - 1) as f64 * length > room / 2.0;
            let seconds = if is_worth_it { room } else { f64::INFINITY };
            if rewrite(
                &mut sounds[tone],
                uses as f64 * length,
                seconds * F::CHANNELS as f64,
            ) {
                self.kept[tone] = Kept::with_room(seconds);
            }
        }
        for voice in &mut self.voices {
            voice.sound.clone_from(&sounds[voice.tone]);
        }
        self.can_pause = Vec::from_iter(sounds.iter_mut().map(|sound| as_pausing(sound).is_some()));
        if !self.can_pause.contains(&true) {
            self.can_pause.clear();
        }
        self.sounds = sounds.into();
    }
}

impl<F: AudioFrame> Sequencer<F> {
    fn keep_sounding(&mut self, mut keep: impl FnMut(usize, &mut Voice<F>, &mut Kept<F>) -> bool) {
        let before = std::mem::take(&mut self.count);
        for index in 0..before {
            let number = self.sounding[index];
            let voice = &mut self.voices[number];
            let kept = &mut self.kept[voice.tone];
            self.sounding[self.count] = number;
            self.count += usize::from(keep(number, voice, kept));
        }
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
            self.keep_sounding(|_, voice, kept| voice.outlasts(at, dt, kept));
            let Turn { voice, oldest } = self.plan.turns[self.next];
            self.keep_sounding(|other, _, _| other != voice);
            if let Some(oldest) = oldest {
                self.voices[oldest].fade_out();
            }
            // A note starts up to a sample late, and its length is rounded up too. Together those
            // can put its last sample on or after its end.
            let is_overhung = (end - self.now).steps_of(dt) < len.steps_of(dt);
            let sound = (&self.sounds[tone], self.seeds.branch());
            self.voices[voice].begin(sound, dt, gain, is_overhung.then_some(end));
            self.sounding[self.count] = voice;
            (self.count, self.next) = (self.count + 1, self.next + 1);
        }
    }

    /// Has the voices that can do so make their next blocks together.
    fn run_side_by_side(&mut self, dt: Time, len: usize) {
        for group in self.sounding[..self.count].chunks(MOST_AT_ONCE) {
            let mut numbers: ArrayVec<_, MOST_AT_ONCE> = group.iter().copied().collect();
            numbers.sort_unstable();
            let voices =
                in_order(&mut self.voices, &numbers).filter(|voice| self.can_pause[voice.tone]);
            let pausing = voices.filter_map(|voice| voice.pausing(dt, &self.kept[voice.tone]));
            run_together(dt, len, pausing);
        }
    }

    /// Adds the voices to `frames`, and says how many frames the longest lasted.
    fn add_voices(&mut self, dt: Time, frames: &mut [F]) -> usize {
        if !self.can_pause.is_empty() && !frames.is_empty() {
            self.run_side_by_side(dt, frames.len());
        }
        let (mut longest, mut made) = (0, Block::new());
        self.keep_sounding(|_, voice, kept| {
            let len = voice.add_to(frames, dt, kept, &mut made);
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
        if let Some(dt) = setup.step() {
            self.kept.iter_mut().for_each(|kept| kept.start(dt));
        }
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
        self.sounds.iter().take(1).fold(node, Description::child)
    }
}
