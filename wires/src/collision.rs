use crate::glam::{Vec2, vec2};
use crate::{Id, Node, Pool};

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Circle {
    /// Its centre.
    pub at: Vec2,
    /// Its radius.
    pub radius: f32,
}

/// Something that a [`Collider`] can find.
pub trait Solid {
    /// The disc that it fills, or `None` while nothing can touch it.
    fn outline(&self) -> Option<Circle>;
}

impl Solid for Circle {
    fn outline(&self) -> Option<Circle> {
        Some(*self)
    }
}

/// Finds which members of two pools touch, without testing every pair.
///
/// It sorts the second pool into rows as high as its largest member, and tests only what is near.
/// It holds nothing but buffers, which it reuses; keep one in a `state!`.
///
/// ```
/// # use wirework::prelude::*;
/// let disc = |x: f32| constant(Circle { at: vec2(x, 0.0), radius: 1.0 });
/// let (mut shots, mut rocks) = (Pool::of(disc), Pool::of(disc));
/// shots.extend([10.0, 50.0]);
/// rocks.extend([11.0, 30.0]);
/// shots.step(Time::ZERO, ());
/// rocks.step(Time::ZERO, ());
///
/// let crashes = Collider::default().crashes(&mut shots, &mut rocks);
/// assert_eq!((crashes.len(), crashes[0].1.at.x), (1, 11.0));
/// assert_eq!((shots.len(), rocks.len()), (1, 1));
/// ```
#[derive(Debug, Default)]
pub struct Collider {
    field: Option<Vec2>,
    /// By row, and then from left to right.
    sorted: Vec<(i32, Circle, Id)>,
    pairs: Vec<(Id, Id)>,
}

impl Collider {
    /// A collider for a field that wraps around at `size`, so that things touch across its edges.
    pub fn wrapping(size: Vec2) -> Self {
        Self {
            field: Some(size),
            ..Self::default()
        }
    }

    /// Every pair that overlaps, in order of their ids.
    pub fn pairs<S, A, T, B>(&mut self, first: &Pool<S, A>, second: &Pool<T, B>) -> &[(Id, Id)]
    where
        A: Node<Out: Solid>,
        B: Node<Out: Solid>,
    {
        self.pairs.clear();
        if first.is_empty() {
            return &self.pairs;
        }
        let field = self.field;
        let largest =
            outlines(second, field).fold(0.0, |largest, (_, circle)| circle.radius.max(largest));
        let row_height = (2.0 * largest).max(1e-3);
        let row_of = |y: f32| (y / row_height).floor() as i32;
        self.sorted.clear();
        self.sorted
            .extend(outlines(second, field).map(|(id, circle)| (row_of(circle.at.y), circle, id)));
        self.sorted
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.at.x.total_cmp(&b.1.at.x)));

        for (id, circle) in outlines(first, field) {
            let reach = circle.radius + largest;
            for at in images(circle.at, reach, field) {
                let (low, high) = (at - reach, at + reach);
                let (mut row, last_row) = (row_of(low.y), row_of(high.y));
                let mut rest = &self.sorted[..];
                while row <= last_row {
                    rest =
                        &rest[rest.partition_point(|near| (near.0, near.1.at.x) < (row, low.x))..];
                    let Some(&(found_row, ..)) = rest.first() else {
                        break;
                    };
                    let near = rest
                        .iter()
                        .take_while(|near| near.0 == row && near.1.at.x <= high.x);
                    let touching = near.filter(|(_, other, _)| {
                        let gap = circle.radius + other.radius;
                        at.distance_squared(other.at) < gap * gap
                    });
                    self.pairs.extend(touching.map(|&(.., other)| (id, other)));
                    // Empty rows are skipped, however many there are.
                    let Some(next_row) = row.checked_add(1) else {
                        break;
                    };
                    row = next_row.max(found_row);
                }
            }
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
        &self.pairs
    }

    /// Removes both members of each pair that overlaps, and gives their last outputs. A member
    /// that touches several crashes with only the oldest.
    pub fn crashes<S, A, T, B>(
        &mut self,
        first: &mut Pool<S, A>,
        second: &mut Pool<T, B>,
    ) -> Vec<(A::Out, B::Out)>
    where
        A: Node<Out: Solid>,
        B: Node<Out: Solid>,
    {
        let pairs = self.pairs(first, second).iter();
        let crashes = pairs.filter_map(|&(a, b)| {
            first.get(a).and(second.get(b))?;
            first.remove(a).zip(second.remove(b))
        });
        crashes.collect()
    }
}

/// The buffers are not state, so a snapshot leaves them be.
impl Clone for Collider {
    fn clone(&self) -> Self {
        Self {
            field: self.field,
            ..Self::default()
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.field = source.field;
    }
}

fn outlines<S, N: Node<Out: Solid>>(
    pool: &Pool<S, N>,
    field: Option<Vec2>,
) -> impl Iterator<Item = (Id, Circle)> {
    pool.iter().filter_map(move |(id, solid)| {
        let Circle { at, radius } = solid.outline().filter(|circle| circle.at.is_finite())?;
        Some((
            id,
            Circle {
                at: field.map_or(at, |size| at.rem_euclid(size)),
                radius,
            },
        ))
    })
}

/// A position, and its copies beyond whichever edges of the field are within reach.
fn images(at: Vec2, reach: f32, field: Option<Vec2>) -> impl Iterator<Item = Vec2> {
    let along = move |axis: usize| {
        let (at, size) = (at[axis], field.map(|size| size[axis]));
        let beyond = size.filter(|_| at < reach).map(|size| at + size);
        let before = size.filter(|size| at + reach > *size).map(|size| at - size);
        [Some(at), beyond, before].into_iter().flatten()
    };
    along(0).flat_map(move |x| along(1).map(move |y| vec2(x, y)))
}
