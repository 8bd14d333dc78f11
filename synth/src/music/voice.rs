//! One note of a pattern, as it sounds.

use wirework::{Block, BoxWire, MAX_BLOCK, Setup, Time, clone_in_place};

use super::kept::Kept;
use crate::AudioFrame;
use crate::dsp::simd::vectorised;
use crate::dsp::{Pausing, as_pausing};

/// How long a note takes to make way for another.
const FADE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 100);

/// Plays one tone, a note at a time.
pub struct Voice<F: AudioFrame> {
    pub sound: BoxWire<(), F>,
    pub tone: usize,
    gain: f32,
    /// What is left of its fade.
    fading: Option<Time>,
    /// Its note's end, if a sound of the note's length would run one sample past that.
    overhang: Option<Time>,
    /// One or two samples that have been made, and not yet played.
    held: Option<(F, Option<F>)>,
    /// How many frames it has made, and their step, while that has stayed the same.
    place: Option<(usize, Time)>,
    /// Its frames have all been kept ones, so `sound` is still at its start.
    is_replaying: bool,
}

clone_in_place!([F: AudioFrame] Voice<F> { sound, tone, gain, fading, overhang, held, place, is_replaying });

impl<F: AudioFrame> Voice<F> {
    pub fn new(sound: BoxWire<(), F>, tone: usize) -> Self {
        Self {
            sound,
            tone,
            gain: 1.0,
            fading: None,
            overhang: None,
            held: None,
            place: None,
            is_replaying: false,
        }
    }

    /// Begins a note, with a fresh copy of `sound`.
    pub fn begin(
        &mut self,
        (sound, mut setup): (&BoxWire<(), F>, Setup),
        dt: Time,
        gain: f32,
        overhang: Option<Time>,
    ) {
        self.sound.clone_from(sound);
        self.sound.start(&mut setup);
        (self.gain, self.fading) = (gain, None);
        (self.overhang, self.held) = (overhang, None);
        (self.place, self.is_replaying) = (Some((0, dt)), true);
    }

    pub fn fade_out(&mut self) {
        self.fading = Some(FADE);
    }

    /// Whether it goes on after `time`. It does not if its note ends there, and all that is left
    /// of it is an overhanging sample. Only stepping it further can show that.
    pub fn outlasts(&mut self, time: Time, dt: Time, kept: &mut Kept<F>) -> bool {
        if self.overhang.take_if(|end| *end == time).is_none() {
            return true;
        }
        self.held = match *self.make(dt, 2, kept, &mut Block::new()) {
            [first, second] => Some((first, Some(second))),
            _ => None,
        };
        self.held.is_some()
    }

    /// Says how many frames it lasted. `block` is room to work in.
    pub fn add_to(
        &mut self,
        frames: &mut [F],
        dt: Time,
        kept: &mut Kept<F>,
        block: &mut Block<F>,
    ) -> usize {
        let (mut done, gain) = (0, self.gain);
        while let Some((frame, (first, second))) = frames.get_mut(done).zip(self.held) {
            *frame = *frame + first.amplified(gain);
            self.held = second.map(|second| (second, None));
            done += 1;
        }
        let rest = &mut frames[done..];
        if rest.is_empty() {
            return done;
        }
        let made = self.make(dt, rest.len(), kept, block);
        let Some(left) = &mut self.fading else {
            vectorised!(_ => for (frame, &sample) in rest.iter_mut().zip(made) {
                *frame = *frame + sample.amplified(gain);
            });
            return done + made.len();
        };
        for (frame, &sample) in rest.iter_mut().zip(made) {
            *left -= dt;
            if *left <= Time::ZERO {
                break;
            }
            let faded = sample.amplified((left.as_secs() / FADE.as_secs()) as f32);
            *frame = *frame + faded.amplified(gain);
            done += 1;
        }
        done
    }

    /// Its sound, if that can make its next block beside others.
    pub fn pausing(&mut self, dt: Time, kept: &Kept<F>) -> Option<&mut dyn Pausing> {
        let is_at_start = self.place == Some((0, dt)) && kept.whole(dt).is_none();
        if self.held.is_some() || (self.is_replaying && !is_at_start) {
            return None;
        }
        self.is_replaying = false;
        as_pausing(&mut self.sound)
    }

    /// The next `len` frames, or as many as there are before the sound's end.
    fn make<'a>(
        &mut self,
        dt: Time,
        len: usize,
        kept: &'a mut Kept<F>,
        block: &'a mut Block<F>,
    ) -> &'a [F] {
        let before = self.place;
        let place = before
            .filter(|&(_, step)| step == dt)
            .map(|(place, _)| place);
        self.place = place.map(|place| (place + len, dt));
        if let Some(place) = place.filter(|_| self.is_replaying && kept.whole(dt).is_some()) {
            let rest = kept
                .whole(dt)
                .and_then(|whole| whole.get(place..))
                .unwrap_or_default();
            return &rest[..len.min(rest.len())];
        }
        // The step has changed, or this is a snapshot, which has nothing kept.
        if let Some((behind, step)) = before.filter(|_| std::mem::take(&mut self.is_replaying)) {
            for start in (0..behind).step_by(MAX_BLOCK) {
                let len = MAX_BLOCK.min(behind - start);
                self.sound.block(step, &mut Block::repeat((), len), block);
            }
        }
        self.sound.block(dt, &mut Block::repeat((), len), block);
        let end = block.steps().first_gap();
        let made = &block.values()[..end.unwrap_or(len)];
        if let Some(place) = place {
            kept.offer(dt, place, made, end.is_some());
        }
        made
    }
}
