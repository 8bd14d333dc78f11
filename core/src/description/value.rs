//! Showing values of types that everyone knows, with no `Debug` bound on the wires that carry them.

use std::any::Any;

use glam::{Vec2, Vec3, Vec4};

use crate::Time;

macro_rules! for_plain_types {
    ($show:ident) => {
        $show!(
            f64,
            f32,
            i8,
            i16,
            i32,
            i64,
            u8,
            u16,
            u32,
            u64,
            usize,
            bool,
            char,
            (),
            String,
            Time,
            Vec2,
            Vec3,
            Vec4
        );
    };
}

pub fn plain_text(value: &dyn Any) -> Option<String> {
    macro_rules! show {
        ($($known:ty),*) => {$(
            if let Some(value) = value.downcast_ref::<$known>() {
                return Some(format!("{value:?}"));
            }
        )*};
    }
    for_plain_types!(show);
    show!(&str);
    None
}

/// The same for an output, which unlike a parameter may borrow, so that `Any` cannot be used.
/// A `'static` bound on `Node::Out` would instead spread to every generic node.
#[cfg(feature = "inspect")]
#[allow(unsafe_code)]
pub fn plain_output<T>(value: &T) -> Option<String> {
    macro_rules! show {
        ($($known:ty),*) => {$(
            if typeid::of::<T>() == std::any::TypeId::of::<$known>() {
                // SAFETY: the two types are the same but for lifetimes, and the only lifetime that
                // any of them has, that of `&str`, is inferred here as no longer than `value`'s.
                let value: &$known = unsafe { &*std::ptr::from_ref(value).cast() };
                return Some(format!("{value:?}"));
            }
        )*};
    }
    for_plain_types!(show);
    show!(&str);
    None
}
