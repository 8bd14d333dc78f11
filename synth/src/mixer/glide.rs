use wirework::Time;

/// How long a change of level, or a stop, takes.
const GLIDE: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 100);

/// Numbers that move to their targets in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct Glide<const N: usize> {
    from: [f32; N],
    target: [f32; N],
    left: Time,
}

impl<const N: usize> Glide<N> {
    pub const fn new(target: [f32; N]) -> Self {
        Self {
            from: target,
            target,
            left: Time::ZERO,
        }
    }

    pub fn target(&self) -> [f32; N] {
        self.target
    }

    /// One of its numbers, if it has so many.
    pub fn one(&self, index: usize) -> Option<Glide<1>> {
        Some(Glide {
            from: [*self.from.get(index)?],
            target: [self.target[index]],
            left: self.left,
        })
    }

    pub fn is_there(&self) -> bool {
        self.left == Time::ZERO
    }

    pub fn aim(&mut self, target: [f32; N]) {
        if target != self.target {
            *self = Self {
                from: self.advance(Time::ZERO),
                target,
                left: GLIDE,
            };
        }
    }

    #[inline]
    pub fn advance(&mut self, dt: Time) -> [f32; N] {
        if self.left <= dt {
            self.left = Time::ZERO;
            return self.target;
        }
        self.left -= dt;
        let share = self.left.ticks() as f32 / GLIDE.ticks() as f32;
        std::array::from_fn(|index| {
            self.target[index] + (self.from[index] - self.target[index]) * share
        })
    }
}
