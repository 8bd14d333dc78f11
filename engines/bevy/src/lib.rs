//! Wires in Bevy: a wire as a component, and with the `audio` feature a `.wire` file as a sound.
//!
//! ```
//! use {bevy_app::prelude::*, wirework::prelude::*, wirework_bevy::*};
//!
//! let mut app = App::new();
//! app.add_plugins((bevy_time::TimePlugin, WirePlugin::<(), f64>::default()));
//! let spark = app.world_mut().spawn(Wired::new(time() >> lasting(0.5), ()).despawning()).id();
//!
//! app.insert_resource(bevy_time::TimeUpdateStrategy::FixedTimesteps(1));
//! (0..64).for_each(|_| app.update());
//! assert!(app.world().get_entity(spark).is_err());
//! ```

#[cfg(feature = "audio")]
mod audio;
mod component;
mod vectors;

#[cfg(feature = "audio")]
pub use audio::{WireAudio, WireAudioPlugin};
pub use component::{StepWires, WirePlugin, Wired};
pub use vectors::{ToBevy, ToWire};
