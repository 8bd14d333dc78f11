//! The paths that a game's [tracked](Frame::track) points take over the selected stretch.

use std::collections::BTreeMap;
use std::ops::Range;

use wirework::glam::Vec2;
use wirework::input::Input;
use wirework::{Node, Runner};

use super::History;
use super::layout::GOLD;
use crate::frame::View;
use crate::{BLACK, Frame, STEP, WHITE};

/// A point that moves further in a step, in the overlay's units, has been put somewhere else.
const LEAP: f32 = 200.0;

/// By a point's name: each moment at which there was such a point, and its place.
type Points = BTreeMap<&'static str, Vec<(u64, Vec2)>>;

pub struct Paths<N> {
    /// The game at the start of the stretch.
    start: Option<Runner<N>>,
    latest: Points,
    pub are_current: bool,
    /// As they were when the stretch was selected.
    original: Points,
    /// How each point was last seen to be placed on the screen.
    views: BTreeMap<&'static str, View>,
}

impl<N> Default for Paths<N> {
    fn default() -> Self {
        Self {
            start: None,
            latest: Points::new(),
            are_current: false,
            original: Points::new(),
            views: BTreeMap::new(),
        }
    }
}

impl<N: Node<In = Input<A>, Out = Frame> + Clone, A: Copy> Paths<N> {
    /// Runs the stretch afresh. Gives the game at the moment `now`, if that is in it.
    pub fn trace(
        &mut self,
        history: &mut History<N, A>,
        stretch: Range<u64>,
        now: u64,
    ) -> Option<Runner<N>> {
        let is_first = self.start.is_none();
        let mut game = self
            .start
            .get_or_insert_with(|| history.game_at(stretch.start))
            .clone();
        let mut game_now = (now == stretch.start).then(|| game.clone());
        (self.latest, self.are_current) = (Points::new(), true);
        for moment in stretch {
            let frame = history
                .step(moment)
                .and_then(|step| step.run(&mut game, STEP));
            for point in frame.iter().flat_map(|frame| &frame.tracked) {
                self.latest
                    .entry(point.name)
                    .or_default()
                    .push((moment + 1, point.at));
            }
            if moment + 1 == now {
                game_now = Some(game.clone());
            }
        }
        if is_first {
            self.original = self.latest.clone();
        }
        game_now
    }
}

impl<N> Paths<N> {
    /// Takes the camera from the frame that is shown.
    pub fn follow(&mut self, frame: &Frame) {
        self.views
            .extend(frame.tracked.iter().map(|point| (point.name, point.view)));
    }

    /// `unit` is the overlay's, in the game's.
    pub fn draw(&self, frame: &mut Frame, now: u64, unit: f32) {
        let strokes = [
            (&self.original, 1.5, WHITE.with_w(0.5)),
            (&self.latest, 4.0, BLACK.with_w(0.5)),
            (&self.latest, 2.0, GOLD),
        ];
        for (points, width, color) in strokes {
            for (name, view) in &self.views {
                let path = points.get(name).map_or(&[][..], Vec::as_slice);
                for unbroken in path
                    .chunk_by(|a, b| a.0 + 1 == b.0 && a.1.distance(b.1) * view.zoom < LEAP * unit)
                {
                    frame.line(
                        unbroken.iter().map(|(_, at)| view.point(*at)),
                        width * unit,
                        color,
                    );
                }
                if let Some((_, at)) = path.iter().find(|(moment, _)| *moment == now) {
                    frame.circle(view.point(*at), 1.5 * width * unit, color);
                }
            }
        }
    }
}
