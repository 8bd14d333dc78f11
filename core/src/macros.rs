/// The type of a wire from `A` to `B`, for a function's result or argument.
///
/// ```
/// # use wirework::prelude::*;
/// fn doubled() -> Wire![f64 => f64] {
///     identity() * 2.0
/// }
/// assert_eq!(doubled().trace(1.0, [4.0]), [Some(8.0)]);
/// ```
///
/// A function that borrows an argument adds `use<>`, so that its wire outlives the borrow:
///
/// ```
/// # use wirework::prelude::*;
/// fn length(name: &str) -> Wire![() => usize; use<>] {
///     constant(name.len())
/// }
/// let wire = length(&String::from("ufo"));
/// assert_eq!(wire.trace(1.0, [()]), [Some(3)]);
/// ```
#[macro_export]
macro_rules! Wire {
    ($input:ty => $output:ty $(; $($captures:tt)+)?) => {
        $crate::Wire<
            impl $crate::Node<In = $input, Out = $output>
                + ::core::clone::Clone
                + ::core::marker::Send
                + ::core::marker::Sync
                + 'static
                $(+ $($captures)+)?
        >
    };
}

/// Implements `Clone` so that `clone_from` reaches each field, which `derive` does not do.
/// A restart then reuses the boxes and buffers it already has.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_in_place {
    ([$($generics:tt)*] $node:ty { $($field:ident),* }) => {
        impl<$($generics)*> Clone for $node {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

/// Calls a macro for each length of tuple, with the type names and indexes of its members.
macro_rules! for_tuples {
    ($implement:ident) => {
        $implement!(A 0);
        $implement!(A 0, B 1);
        $implement!(A 0, B 1, C 2);
        $implement!(A 0, B 1, C 2, D 3);
        $implement!(A 0, B 1, C 2, D 3, E 4);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10);
        $implement!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11);
    };
}
pub(crate) use for_tuples;
