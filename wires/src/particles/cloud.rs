use std::fmt;
use std::sync::Arc;

use super::Particle;
use super::columns::Columns;
use crate::glam::Vec4;
use crate::tween::Gradient;

/// How a kind of particle looks over its life.
#[derive(Clone, Debug)]
pub(super) struct Look {
    pub color: Gradient<Vec4>,
    pub size: Gradient<f32>,
}

/// The particles that are alive, oldest first. It shares them with the wire that made it, so it
/// costs nothing to make or to clone.
///
/// ```
/// # use wirework::prelude::*;
/// let mut puff = Runner::new(Particles::living(2.0..2.0).bursts(3..=3));
/// puff.step(Time::ZERO, Some(Nozzle::default()));
/// let cloud: Cloud = puff.step(Time::from_secs(1.0), None).unwrap();
/// assert!(cloud.len() == 3 && cloud.iter().all(|particle| particle.color.w == 0.5));
/// ```
#[derive(Clone)]
pub struct Cloud {
    pub(super) living: Arc<Columns>,
    pub(super) look: Arc<Look>,
}

impl Cloud {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.living.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each one, with the colour and size of its age.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Particle> + DoubleEndedIterator + Clone {
        let (color, size) = (self.look.color.reader(), self.look.size.reader());
        self.living.iter().map(move |(at, age, life)| Particle {
            at,
            age,
            color: color(age / life),
            size: size(age / life),
        })
    }
}

impl Default for Cloud {
    fn default() -> Self {
        super::Particles::living(0.0..0.0).empty_cloud()
    }
}

impl PartialEq for Cloud {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Cloud {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl serde::Serialize for Cloud {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
