use std::ops::{Add, Sub};

use crate::Convert;
use crate::glam::{Vec2, Vec3, Vec4};

/// A value that can move: a float, or one of glam's vectors.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be scaled by time",
    note = "use `f32`, `f64`, `Vec2`, `Vec3` or `Vec4`: write `0.0` rather than `0`"
)]
pub trait Vector:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Send + Sync + 'static
{
    /// This value times `factor`.
    fn scaled(self, factor: f64) -> Self;

    /// Each part's remainder, from 0 up to the same part of `size`.
    fn remainder(self, size: Self) -> Self;

    /// Each part's magnitude.
    fn magnitudes(self) -> Self;
}

macro_rules! vectors {
    ($($vector:ty: $part:ty),*) => {$(
        impl Vector for $vector {
            #[inline]
            fn scaled(self, factor: f64) -> Self {
                self * factor as $part
            }

            #[inline]
            fn remainder(self, size: Self) -> Self {
                // A box that is flat along an axis holds that part at zero.
 let size = size.max(<$vector as Convert<f32>>::convert(f32::MIN_POSITIVE));
 // Twice, since a tiny negative part's remainder rounds up to the size.
                self.rem_euclid(size).rem_euclid(size)
            }

            #[inline]
            fn magnitudes(self) -> Self {
                self.abs()
            }
        }
    )*};
}

vectors!(f64: f64, f32: f32, Vec2: f32, Vec3: f32, Vec4: f32);
