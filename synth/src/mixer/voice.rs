use wirework::{Block, BoxWire, Setup, Time};

use super::glide::Glide;
use super::knobs::with_knobs;
use super::{Levels, Sound, VoiceId};
use crate::dsp::simd::vectorised;
use crate::{AudioFrame, Stereo};

/// 60 dB over full scale. A voice that got any louder would hold the limiter down for seconds.
const RUNAWAY: f32 = 1000.0;

/// False for NaN too.
pub fn is_sane(frame: Stereo) -> bool {
    frame.left.abs() + frame.right.abs() < RUNAWAY
}

/// One playing of a sound.
#[derive(Debug)]
pub struct Voice {
    pub id: VoiceId,
    /// When it last had an order.
    pub touched: Time,
    pub stopping: bool,
    pub ended: bool,
    wire: BoxWire<(), Stereo>,
    glides_in_blocks: bool,
    gains: Glide<2>,
    knobs: Glide<4>,
}

fn gains(Levels { gain, pan, .. }: Levels) -> [f32; 2] {
    let pan = pan.clamp(-1.0, 1.0);
    [1.0 - pan, 1.0 + pan].map(|power| gain * power.sqrt())
}

impl Voice {
    pub fn new(id: VoiceId, sound: &Sound, levels: Levels, mut setup: Setup) -> Self {
        let mut wire = sound.wire.clone();
        wire.start(&mut setup);
        let (gains, knobs) = (Glide::new(gains(levels)), Glide::new(levels.knobs));
        Self {
            id,
            touched: Time::ZERO,
            stopping: false,
            ended: false,
            wire,
            glides_in_blocks: sound.glides_in_blocks,
            gains,
            knobs,
        }
    }

    pub fn set(&mut self, levels: Levels) {
        if !self.stopping {
            self.gains.aim(gains(levels));
            self.knobs.aim(levels.knobs);
        }
    }

    pub fn stop(&mut self) {
        self.stopping = true;
        self.gains.aim([0.0; 2]);
    }

    /// Adds up to a block of its sound to `out`, and says how many frames that was. A sample that is
    /// NaN or runs away ends it, alone.
    pub fn add_to(&mut self, dt: Time, out: &mut [Stereo]) -> usize {
        let mut made = Block::new();
        if self.knobs.is_there() || self.glides_in_blocks {
            with_knobs(self.knobs, || {
                self.wire
                    .block(dt, &mut Block::repeat((), out.len()), &mut made)
            });
            self.knobs.advance(dt * out.len() as i64);
        } else {
            made.extend(out.iter().map(|_| {
                let knobs = Glide::new(self.knobs.advance(dt));
                with_knobs(knobs, || self.wire.step(dt, ()))
            }));
        }
        let gap = made.steps().first_gap();
        self.ended = gap.is_some();
        let frames = &mut made.values_mut()[..gap.unwrap_or(out.len())];
        let sane = vectorised!(_ => {
            amplify(&mut self.gains, dt, frames);
            // A fold vectorises, which a search does not.
            let all = frames.iter().fold(true, |all, &frame| all & is_sane(frame));
            let sane = if all { frames.len() } else { frames.iter().take_while(|&&frame| is_sane(frame)).count() };
            for (out, &frame) in out.iter_mut().zip(&frames[..sane]) {
                *out = *out + frame;
            }
            sane
        });
        self.ended |= sane < frames.len();
        self.ended |= self.stopping && self.gains.is_there();
        sane
    }
}

#[inline(always)]
fn amplify(gains: &mut Glide<2>, dt: Time, frames: &mut [Stereo]) {
    if gains.is_there() {
        let gains = Stereo::from_samples(gains.target());
        frames.iter_mut().for_each(|frame| *frame = *frame * gains);
    } else {
        frames
            .iter_mut()
            .for_each(|frame| *frame = *frame * Stereo::from_samples(gains.advance(dt)));
    }
}
