//! Bevy's vectors and ours are from different versions of glam.

use wirework::glam;

/// One of our vectors, as Bevy's.
///
/// ```
/// use wirework_bevy::{ToBevy, ToWire};
///
/// let ours = wirework::prelude::vec2(3.0, 4.0);
/// assert_eq!(ours.to_bevy(), bevy_math::Vec2::new(3.0, 4.0));
/// assert_eq!(ours.to_bevy().to_wire(), ours);
/// ```
pub trait ToBevy {
    /// Bevy's type of the same name.
    type Bevy;
    /// Converts it.
    fn to_bevy(self) -> Self::Bevy;
}

/// One of Bevy's vectors, as ours.
pub trait ToWire {
    /// Our type of the same name.
    type Wire;
    /// Converts it.
    fn to_wire(self) -> Self::Wire;
}

macro_rules! convert {
    ($($name:ident)*) => {$(
        impl ToBevy for glam::$name {
            type Bevy = bevy_math::$name;

            fn to_bevy(self) -> Self::Bevy {
                bevy_math::$name::from_array(self.to_array())
            }
        }

        impl ToWire for bevy_math::$name {
            type Wire = glam::$name;

            fn to_wire(self) -> Self::Wire {
                glam::$name::from_array(self.to_array())
            }
        }
    )*};
}

convert!(Vec2 Vec3 Vec4 DVec2 DVec3 Quat);
