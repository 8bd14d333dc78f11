use std::sync::{Arc, OnceLock};

use pixels::wgpu::{PresentMode, SurfaceError};
use pixels::{Pixels, PixelsBuilder, ScalingMode, SurfaceTexture};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use wirework::glam::{Vec2, vec2};

use crate::fit::Fit;
use crate::window::Options;
use crate::{Frame, Picture, WindowError};

/// Beyond this many pixels, the picture is drawn smaller and the GPU stretches it.
const MOST_PIXELS: f32 = 1920.0 * 1200.0;

/// The inside of the window.
pub struct Screen {
    pixels: Pixels<'static>,
    /// That of the last frame, in the game's units.
    game_size: Vec2,
    /// The size of a frame that has none of its own.
    usual_size: Vec2,
    window_size: [u32; 2],
    whole_pixels: bool,
    /// Made afresh after each change of size.
    picture: Option<Picture>,
    /// What wgpu would have panicked with.
    failure: Arc<OnceLock<String>>,
}

fn graphics_error(error: impl ToString) -> WindowError {
    WindowError::Graphics(error.to_string())
}

impl Screen {
    pub fn new(window: Arc<Window>, options: &Options) -> Result<Self, WindowError> {
        let window_size: [u32; 2] = window.inner_size().into();
        // Wayland has no vsync for a window that is out of sight, so waiting for one would stop the game.
        // Its compositors never tear, so nothing is lost.
        let mode = match window.window_handle().map(|handle| handle.as_raw()) {
            Ok(RawWindowHandle::Wayland(_)) => PresentMode::Mailbox,
            _ => PresentMode::AutoVsync,
        };
        let surface = SurfaceTexture::new(window_size[0].max(1), window_size[1].max(1), window);
        let pixels = PixelsBuilder::new(1, 1, surface).present_mode(mode);
        let pixels = pixels.build().map_err(graphics_error)?;
        let failure = Arc::<OnceLock<_>>::default();
        let noted = failure.clone();
        pixels
            .device()
            .on_uncaptured_error(Arc::new(move |error| _ = noted.set(format!("{error}"))));
        Ok(Self {
            pixels,
            game_size: options.size,
            usual_size: options.size,
            whole_pixels: options.whole_pixels.is_some(),
            window_size,
            picture: None,
            failure,
        })
    }

    pub fn resize(&mut self, window_size: [u32; 2]) {
        (self.window_size, self.picture) = (window_size, None);
    }

    /// A place in the window, in the game's units.
    pub fn locate(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.window() / 2.0) / self.fit().shown + self.game_size / 2.0
    }

    pub fn show(&mut self, frame: &Frame) -> Result<(), WindowError> {
        let [window_width, window_height] = self.window_size;
        if window_width == 0 || window_height == 0 {
            return Ok(());
        }
        let size = frame.size().unwrap_or(self.usual_size);
        if size != self.game_size {
            (self.game_size, self.picture) = (size, None);
        }
        let Fit { shown, drawn } = self.fit();
        let picture = match &mut self.picture {
            Some(picture) => {
                picture.redraw(frame);
                picture
            }
            none => {
                let picture = none.insert(Picture::of(frame, self.game_size, drawn));
                self.pixels
                    .set_scaling_mode(match self.whole_pixels && shown >= 1.0 {
                        true => ScalingMode::PixelPerfect,
                        false => ScalingMode::Fill,
                    });
                let [width, height] = picture.size();
                self.pixels
                    .resize_surface(window_width, window_height)
                    .map_err(graphics_error)?;
                self.pixels
                    .resize_buffer(width, height)
                    .map_err(graphics_error)?;
                picture
            }
        };
        self.pixels.frame_mut().copy_from_slice(picture.bytes());
        let rendered = self.pixels.render();
        if let Some(failure) = self.failure.get() {
            return Err(graphics_error(failure));
        }
        match rendered {
            // These come in the middle of a resize, or while the window is hidden.
            Err(pixels::Error::Surface(
                SurfaceError::Outdated | SurfaceError::Timeout | SurfaceError::Lost,
            )) => Ok(()),
            other => other.map_err(graphics_error),
        }
    }

    /// Its size in pixels.
    pub fn window(&self) -> Vec2 {
        vec2(self.window_size[0] as f32, self.window_size[1] as f32)
    }

    fn fit(&self) -> Fit {
        Fit::new(
            self.game_size,
            self.window(),
            self.whole_pixels,
            MOST_PIXELS,
        )
    }
}
