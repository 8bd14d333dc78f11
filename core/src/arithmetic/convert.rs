use glam::{Vec2, Vec3, Vec4};

/// How a `T` takes part in arithmetic with this type: an `f64` becomes an `f32`, and a number
/// fills every part of a vector.
#[diagnostic::on_unimplemented(
    message = "a `{T}` cannot be used in arithmetic with a wire of `{Self}`",
    note = "with a wire of `f32` or `f64`, write `2.0` rather than `2`; otherwise use `.map(..)`"
)]
pub trait Convert<T>: Copy {
    /// The value as this type.
    fn convert(value: T) -> Self;
}

/// The type of the result when a wire of this type meets a wire of `T` in arithmetic.
///
/// Like types give that type; `f32` and `f64` give `f32`; a number and a vector give the vector.
#[diagnostic::on_unimplemented(
    message = "wires of `{Self}` and `{T}` cannot be combined by arithmetic",
    note = "convert one side with `.map(..)`"
)]
pub trait Common<T>: Copy {
    /// The type that both sides are converted to.
    type Output: Convert<Self> + Convert<T>;
}

impl<T: Copy> Convert<T> for T {
    #[inline]
    fn convert(value: T) -> T {
        value
    }
}

impl<T: Copy> Common<T> for T {
    type Output = T;
}

impl Convert<f32> for f64 {
    #[inline]
    fn convert(value: f32) -> Self {
        value.into()
    }
}

macro_rules! absorbs {
    ($($result:ty: $($other:ty),+ => $convert:expr;)*) => {$($(
        impl Convert<$other> for $result {
            #[inline]
            fn convert(value: $other) -> Self {
                $convert(value as f32)
            }
        }

        impl Common<$other> for $result {
            type Output = $result;
        }

        impl Common<$result> for $other {
            type Output = $result;
        }
    )+)*};
}

absorbs! {
    f32: f64 => f32::from;
    Vec2: f32, f64 => Vec2::splat;
    Vec3: f32, f64 => Vec3::splat;
    Vec4: f32, f64 => Vec4::splat;
}
