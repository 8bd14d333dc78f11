use std::borrow::Cow;

use smallvec::SmallVec;
use wirework::glam::Vec2;
use wirework::music::Transport;
use wirework::prelude::Cloud;
use wirework::task::Request;
use wirework_synth::mixer::Music;

use crate::{Color, Cue, Image, MusicCue};

/// All that a game wants from the world on one step: what to draw, to play and to load.
///
/// Positions are in the game's own units, from the top left corner. Later shapes cover earlier.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(crate) background: Color,
    shapes: Vec<Shape>,
    cues: SmallVec<[Cue; 2]>,
    requests: Vec<Request>,
    music: Option<MusicCue>,
    origin: Vec2,
}

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// Something drawn. The fields are the arguments of the [`Frame`] methods that make it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the methods explain the fields")]
#[non_exhaustive]
pub enum Shape {
    /// From [`Frame::line`] and [`Frame::outline`].
    #[non_exhaustive]
    Line {
        points: SmallVec<[Vec2; 8]>,
        closed: bool,
        width: f32,
        color: Color,
    },
    /// From [`Frame::polygon`].
    #[non_exhaustive]
    Polygon {
        points: SmallVec<[Vec2; 8]>,
        color: Color,
    },
    /// From [`Frame::circle`].
    #[non_exhaustive]
    Circle { at: Vec2, radius: f32, color: Color },
    /// From [`Frame::ring`].
    #[non_exhaustive]
    Ring {
        at: Vec2,
        radius: f32,
        width: f32,
        color: Color,
    },
    /// From [`Frame::rect`] and [`Frame::particles`].
    #[non_exhaustive]
    Rect {
        corner: Vec2,
        size: Vec2,
        color: Color,
    },
    /// From [`Frame::text`].
    #[non_exhaustive]
    Text {
        text: Cow<'static, str>,
        at: Vec2,
        size: f32,
        align: Align,
        color: Color,
    },
    /// From [`Frame::image`].
    #[non_exhaustive]
    Image {
        image: Image,
        at: Vec2,
        size: Vec2,
        angle: f32,
        opacity: f32,
    },
}

impl Frame {
    /// A frame of one colour.
    pub fn new(background: Color) -> Self {
        Self {
            background,
            shapes: Vec::new(),
            cues: SmallVec::new(),
            requests: Vec::new(),
            music: None,
            origin: Vec2::ZERO,
        }
    }

    /// A frame of one colour, with whatever `draw` adds.
    pub fn drawn(background: Color, draw: impl FnOnce(&mut Self)) -> Self {
        let mut frame = Self::new(background);
        draw(&mut frame);
        frame
    }

    /// Moves all that `draw` adds by `offset`, as for a camera or a shake.
    pub fn shifted(&mut self, offset: Vec2, draw: impl FnOnce(&mut Self)) {
        let origin = self.origin;
        self.origin += offset;
        draw(self);
        self.origin = origin;
    }

    /// Draws a line through the points.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.shapes.push(Shape::Line {
            points: self.placed(points),
            closed: false,
            width,
            color,
        });
    }

    /// Draws a line through the points, and back to the first.
    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        self.shapes.push(Shape::Line {
            points: self.placed(points),
            closed: true,
            width,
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
            at: at + self.origin,
            radius,
            color,
        });
    }

    /// Draws the edge of a circle.
    pub fn ring(&mut self, at: Vec2, radius: f32, width: f32, color: Color) {
        self.shapes.push(Shape::Ring {
            at: at + self.origin,
            radius,
            width,
            color,
        });
    }

    /// Fills a rectangle, from its top left corner.
    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: Color) {
        self.shapes.push(Shape::Rect {
            corner: corner + self.origin,
            size,
            color,
        });
    }

    /// Draws each particle as a square.
    pub fn particles(&mut self, cloud: &Cloud) {
        for particle in cloud.iter() {
            self.rect(
                particle.at - particle.size / 2.0,
                Vec2::splat(particle.size),
                particle.color,
            );
        }
    }

    /// Writes text in a monospaced font, whose lines are `size` high. `at` is level with the
    /// middle of the first line.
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
            at: at + self.origin,
            size,
            align,
            color,
        });
    }

    /// Draws an image with its centre at `at`, stretched to `size` and turned by `angle` radians.
    pub fn image(&mut self, image: &Image, at: Vec2, size: Vec2, angle: f32, opacity: f32) {
        self.shapes.push(Shape::Image {
            image: image.clone(),
            at: at + self.origin,
            size,
            angle,
            opacity,
        });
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
    /// for is cancelled.
    pub fn request(&mut self, request: Option<&Request>) {
        self.requests.extend(request.cloned());
    }

    /// What it draws, from back to front.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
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
            .map(|point| point + self.origin)
            .collect()
    }
}
