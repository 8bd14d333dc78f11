mod groups;
mod shape;
mod shape_list;
mod state;

use std::borrow::Cow;
use std::sync::Arc;

pub use shape::{Align, Shape};
use smallvec::SmallVec;
use wirework::Rect;
use wirework::glam::Vec2;
use wirework::music::Transport;
use wirework::prelude::Cloud;
use wirework::task::Request;
use wirework_synth::mixer::Music;

use self::groups::Group;
pub(crate) use self::groups::View;
use self::shape_list::ShapeList;
use self::state::State;
use crate::{Color, Cue, Font, Image, MusicCue, Sprite};

/// All that a game wants from the world on one step: what to draw, to play and to load.
///
/// Positions are in the game's own units, from the top left corner. Later shapes cover earlier
/// ones of their [layer](Self::layer).
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(crate) background: Color,
    size: Option<Vec2>,
    pub(crate) shapes: ShapeList,
    /// Where the layer or the clipping changes, in the order of the shapes.
    groups: Vec<Group>,
    cues: SmallVec<[Cue; 2]>,
    pub(crate) requests: Vec<Request>,
    pub(crate) music: Option<MusicCue>,
    pub(crate) view: View,
    pub(crate) font: Font,
    notices: Vec<Arc<str>>,
    state: Option<State>,
    #[cfg(feature = "inspect")]
    pub(crate) tracked: SmallVec<[state::Tracked; 1]>,
}

impl Frame {
    /// A frame of one colour.
    pub fn new(background: Color) -> Self {
        Self {
            background,
            size: None,
            shapes: ShapeList::default(),
            groups: Vec::new(),
            cues: SmallVec::new(),
            requests: Vec::new(),
            music: None,
            view: View::default(),
            font: Font::default(),
            notices: Vec::new(),
            state: None,
            #[cfg(feature = "inspect")]
            tracked: SmallVec::new(),
        }
    }

    /// A frame of one colour, with whatever `draw` adds.
    pub fn drawn(background: Color, draw: impl FnOnce(&mut Self)) -> Self {
        let mut frame = Self::new(background);
        draw(&mut frame);
        frame
    }

    /// The same frame, to be shown at this size in place of the window's. A game that lays itself
    /// out for [the room's shape](wirework::input::Input::new_aspect) says so here.
    #[must_use]
    pub fn with_size(self, size: Vec2) -> Self {
        Self {
            size: Some(size.max(Vec2::ONE)),
            ..self
        }
    }

    /// The same frame, whose text from now on is in this font.
    #[must_use]
    pub fn with_font(self, font: &Font) -> Self {
        Self {
            font: font.clone(),
            ..self
        }
    }

    /// Draws a line through the points.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.shapes.push(Shape::Line {
            points: self.placed(points),
            closed: false,
            width: self.view.length(width),
            color,
        });
    }

    /// Draws a line through the points, and back to the first.
    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.shapes.push(Shape::Line {
            points: self.placed(points),
            closed: true,
            width: self.view.length(width),
            color,
        });
    }

    /// Fills the polygon with these corners.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        self.shapes.push(Shape::Polygon {
            points: self.placed(points),
            color,
        });
    }

    /// Fills a circle.
    pub fn circle(&mut self, at: Vec2, radius: f32, color: Color) {
        self.shapes.push(Shape::Circle {
            at: self.view.point(at),
            radius: self.view.length(radius),
            color,
        });
    }

    /// Draws the edge of a circle.
    pub fn ring(&mut self, at: Vec2, radius: f32, width: f32, color: Color) {
        self.shapes.push(Shape::Ring {
            at: self.view.point(at),
            radius: self.view.length(radius),
            width: self.view.length(width),
            color,
        });
    }

    /// Fills a rectangle, from its top left corner. An edge that it shares with another rectangle,
    /// an image or a sprite goes to the nearest whole pixel, so that no seam shows.
    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: Color) {
        self.shapes.push(Shape::Rect {
            corner: self.view.point(corner),
            size: size * self.view.zoom,
            color,
            is_particle: false,
        });
    }

    /// Draws each particle as a square.
    pub fn particles(&mut self, cloud: &Cloud) {
        self.shapes.extend(cloud.iter().map(|particle| Shape::Rect {
            corner: self.view.point(particle.at - particle.size / 2.0),
            size: Vec2::splat(self.view.length(particle.size)),
            color: particle.color,
            is_particle: true,
        }));
    }

    /// Writes text whose lines are `size` high, in a monospaced font or [another](Self::in_font).
    /// `at` is level with the middle of the first line.
    pub fn text(
        &mut self,
        text: impl Into<Cow<'static, str>>,
        at: Vec2,
        size: f32,
        align: Align,
        color: Color,
    ) {
        self.shapes.push(Shape::Text {
            text: text.into(),
            at: self.view.point(at),
            size: self.view.length(size),
            align,
            color,
            font: self.font.clone(),
        });
    }

    /// Draws an image with its centre at `at`, stretched to `size` and turned by `angle` radians.
    pub fn image(&mut self, image: &Image, at: Vec2, size: Vec2, angle: f32, opacity: f32) {
        self.shapes.push(Shape::Image {
            image: image.clone(),
            at: self.view.point(at),
            size: size * self.view.zoom,
            angle,
            opacity,
        });
    }

    /// Draws a sprite with its [anchor](Sprite::anchored) at `at`. Unless it is turned, its edges
    /// go to the nearest whole pixels.
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, at: Vec2) {
        self.shapes.push(Shape::Sprite {
            sprite: sprite.clone(),
            area: self.view.area(sprite.area(at)),
            repeats_over: None,
        });
    }

    /// Covers `area` with copies of a sprite, side by side, of which one would be at `at`. They are
    /// not turned.
    pub fn pattern(&mut self, sprite: &Sprite, at: Vec2, area: Rect) {
        self.shapes.push(Shape::Sprite {
            sprite: sprite.clone(),
            area: self.view.area(sprite.area(at)),
            repeats_over: Some(self.view.area(area)),
        });
    }

    /// Shows a problem across the top of the screen, over all else.
    pub fn notice(&mut self, text: impl Into<Arc<str>>) {
        self.notices.push(text.into());
    }

    /// Plays a sound.
    pub fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    /// Plays music, for as long as each frame asks for it. A window then puts its
    /// [playhead](wirework::input::Input::playhead) in the game's input.
    pub fn play_music(&mut self, music: &Music, transport: Transport, gain: f32) {
        self.music = Some(MusicCue {
            music: music.clone(),
            transport,
            gain,
        });
    }

    /// Asks for a [task](wirework::task)'s job, if it is waiting. A job that a frame no longer asks
    /// for is cancelled, unless it [always finishes](wirework::task::Job::ALWAYS_FINISHES).
    pub fn request(&mut self, request: Option<&Request>) {
        self.requests.extend(request.cloned());
    }

    /// The colour behind its shapes.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Its shapes in the order of drawing, each with any area that it is clipped to.
    pub fn layered_shapes(&self) -> impl Iterator<Item = (&Shape, Option<Rect>)> {
        let clipped = |(run, clip): (std::ops::Range<usize>, _)| {
            self.shapes()[run].iter().map(move |shape| (shape, clip))
        };
        self.back_to_front().flat_map(clipped)
    }

    /// The size that it asks to be shown at, if it has one of its own.
    pub fn size(&self) -> Option<Vec2> {
        self.size
    }

    /// What it draws, in the order in which that was added.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The problems that it shows.
    pub fn notices(&self) -> &[Arc<str>] {
        &self.notices
    }

    /// What it plays.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The music that it asks for.
    pub fn music(&self) -> Option<&MusicCue> {
        self.music.as_ref()
    }

    /// The jobs that it asks for.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    fn placed(&self, points: impl IntoIterator<Item = Vec2>) -> SmallVec<[Vec2; 8]> {
        points
            .into_iter()
            .map(|point| self.view.point(point))
            .collect()
    }
}
