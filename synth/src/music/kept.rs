//! The frames of a note that is the same each time, kept from its first playing for the rest.

use wirework::Time;

/// However high the sample rate, a second has room for only so many frames.
const MOST_PER_SECOND: f64 = 48_000.0;

pub struct Kept<F> {
    /// How long a sound it has room for. At 0 it keeps nothing.
    seconds: f64,
    dt: Time,
    /// All its room, which is filled beforehand so that playing waits for no memory.
    frames: Vec<F>,
    len: usize,
    is_whole: bool,
}

impl<F: Copy + Default> Kept<F> {
    pub fn with_room(seconds: f64) -> Self {
        Self {
            seconds,
            dt: Time::ZERO,
            frames: Vec::new(),
            len: 0,
            is_whole: false,
        }
    }

    /// Gets ready to keep frames of `dt`.
    pub fn start(&mut self, dt: Time) {
        if self.dt != dt {
            let room = self.seconds * dt.as_secs().recip().min(MOST_PER_SECOND);
            *self = Self {
                dt,
                ..self.emptied()
            };
            self.frames.resize(room as usize, F::default());
        }
    }

    /// A copy without the frames, which keeps a snapshot small. If it had started, the copy keeps none.
    pub fn emptied(&self) -> Self {
        Self {
            frames: Vec::new(),
            len: 0,
            is_whole: false,
            ..*self
        }
    }

    /// The whole sound, if it has that for steps of `dt`.
    pub fn whole(&self, dt: Time) -> Option<&[F]> {
        (self.is_whole && self.dt == dt).then(|| &self.frames[..self.len])
    }

    /// Offers it the frames from `place` on, and says whether the sound ended there.
    pub fn offer(&mut self, dt: Time, place: usize, frames: &[F], are_last: bool) {
        let follows = dt == self.dt && place == self.len && !self.is_whole;
        if follows
            && self.seconds > 0.0
            && let Some(room) = self.frames.get_mut(place..place + frames.len())
        {
            room.copy_from_slice(frames);
            (self.len, self.is_whole) = (place + frames.len(), are_last);
        }
    }
}
