use super::{Ease, Tween};
use crate::{Time, Vector};

/// A tween stretched from 0 to 1, to be read a million times a frame.
#[derive(Clone, Debug)]
pub struct Gradient<V> {
    tween: Tween<V>,
    /// Its start and its rise, if it is one straight line, as most are.
    line: Option<(V, V)>,
}

impl<V: Vector> From<Tween<V>> for Gradient<V> {
    fn from(tween: Tween<V>) -> Self {
        let line = match tween.stages[..] {
            [] => Some((tween.start, V::default())),
            [only] if only.ease == Ease::Linear && only.end > Time::ZERO => {
                Some((tween.start, only.target - tween.start))
            }
            _ => None,
        };
        Self { tween, line }
    }
}

impl<V: Vector> Gradient<V> {
    /// From the progress to the value.
    #[inline]
    pub fn reader(&self) -> impl Fn(f32) -> V + Clone {
        let line = self.line;
        move |progress| match line {
            Some((start, rise)) => start + rise.scaled(progress.into()),
            None => self.along_stages(progress),
        }
    }

    #[inline(never)]
    fn along_stages(&self, progress: f32) -> V {
        let ticks = self.tween.duration().ticks() as f64 * f64::from(progress);
        self.tween.at(Time::from_ticks(ticks as i64))
    }
}
