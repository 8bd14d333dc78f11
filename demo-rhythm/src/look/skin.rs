use std::ops::Range;

use wirework::prelude::*;
use wirework_host::Frame;
use wirework_rhythm::{PlayState, Ruleset, Scroll};

use crate::effects::Effects;
use crate::model::Take;
use crate::store::Settings;

/// What the game needs of a ruleset, besides its rules.
pub trait Skin: Ruleset {
    /// The same with only the notes that start in a span of time.
    fn part(&self, span: Range<Time>) -> Self;
    /// How much of the scroll fits on the screen.
    fn look_ahead(settings: &Settings) -> Scroll;
    /// Where a note is when it is hit.
    fn spot(&self, note: &Self::Note, settings: &Settings) -> Vec2;
    /// Draws the field.
    fn draw(frame: &mut Frame, take: &Take, play: &PlayState<Self>, effects: &Effects);
}
