//! Runs a game that is one wire, from [`Input`](wirework::input::Input) to [`Frame`].
//!
//! A `Window` plays it with keys and live sound. [`Picture`] and [`Soundtrack`] turn the same
//! frames into a PNG and a WAV, with no display or sound device. A `Driver` runs it in another
//! library's window.
//!
//! ```
//! use wirework::prelude::*;
//! use wirework_host::prelude::*;
//!
//! let ball = constant(vec2(30.0, 20.0)) >> integral(Vec2::ZERO);
//! let game = ball.map(|at| Frame::drawn(BLACK, |frame| frame.circle(at, 5.0, WHITE)));
//!
//! let frame = Runner::new(game).step(Time::from_secs(1.0), ()).unwrap();
//! let picture = Picture::of(&frame, vec2(80.0, 60.0), 1.0);
//! assert_eq!(picture.pixel(30, 20), Some([255, 255, 255]));
//! ```

mod animation;
#[cfg(feature = "aseprite")]
mod aseprite;
mod assets;
mod button;
mod color;
mod conductor;
mod cue;
mod devices;
pub mod files;
#[cfg(feature = "window")]
mod fit;
mod font;
mod frame;
#[cfg(any(
    feature = "window",
    all(feature = "driver", not(target_family = "wasm"))
))]
mod game;
mod image;
#[cfg(feature = "window")]
mod inbox;
#[cfg(any(
    feature = "window",
    all(feature = "driver", not(target_family = "wasm"))
))]
mod live_sound;
mod loaded;
#[cfg(feature = "tiled")]
pub mod map;
#[cfg(feature = "inspect")]
mod overlay;
mod picture;
mod platform;
#[cfg(feature = "ranking")]
pub mod ranking;
#[cfg(feature = "window")]
mod replays;
#[cfg(any(
    feature = "window",
    all(feature = "driver", not(target_family = "wasm"))
))]
mod room;
mod save;
mod session;
mod sounds;
mod soundtrack;
mod sprite;
mod widgets;
#[cfg(feature = "window")]
mod window;
#[cfg(any(
    feature = "window",
    all(feature = "driver", not(target_family = "wasm"))
))]
mod window_error;

pub use animation::{Animation, animated};
#[cfg(feature = "aseprite")]
pub use aseprite::Aseprite;
pub use assets::{Asset, AssetError, Assets};
pub use button::{Button, Key, MouseButton, Pad};
pub use color::{BLACK, Color, WHITE, rgb};
pub use conductor::Conductor;
pub use cue::{Cue, MusicCue};
pub use devices::{DeviceReport, Devices, PadReading};
pub use font::{Font, FontError};
pub use frame::{Align, Frame, Shape};
pub use image::{Image, ImageError};
pub use loaded::Loaded;
#[cfg(feature = "inspect")]
pub use overlay::OverlayOrder;
pub use picture::Picture;
#[cfg(all(feature = "driver", not(target_family = "wasm")))]
pub use platform::Driver;
#[cfg(feature = "window")]
pub use replays::Replays;
pub use save::{Savable, SaveFile};
pub use session::{STEP, Session};
pub use sounds::Sounds;
pub use soundtrack::Soundtrack;
pub use sprite::Sprite;
pub use widgets::{MenuStyle, RowValue};
#[cfg(feature = "window")]
pub use window::Window;
#[cfg(any(
    feature = "window",
    all(feature = "driver", not(target_family = "wasm"))
))]
pub use window_error::WindowError;
#[doc(hidden)]
pub use wirework_macros::include_folder;

/// What a game needs from the host. Use it beside `wirework::prelude`.
pub mod prelude {
    #[doc(no_inline)]
    pub use wirework_synth::mixer::{Music, Sound};

    #[doc(no_inline)]
    pub use crate::{
        Align, BLACK, Color, Cue, Frame, Image, Key, MouseButton, Picture, STEP, Shape, Sounds,
        Soundtrack, WHITE, rgb,
    };
    #[cfg(feature = "window")]
    #[doc(no_inline)]
    pub use crate::{Window, WindowError};
}

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/tutorial.md")]
    #[cfg(feature = "window")]
    struct Tutorial;
    #[doc = include_str!("../../docs/editing.md")]
    #[cfg(feature = "window")]
    struct Editing;
    #[doc = include_str!("../../docs/host.md")]
    struct Host;
    #[doc = include_str!("../../docs/rollback.md")]
    #[cfg(feature = "rollback")]
    struct Rollback;
    #[doc = include_str!("../../docs/inspecting.md")]
    #[cfg(feature = "inspect")]
    struct Inspecting;
}
