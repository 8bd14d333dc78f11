use std::ops::Range;

use wirework::input::Control;
use wirework::prelude::*;
use wirework_host::Frame;
use wirework_rhythm::{PlayState, Ruleset, Scroll};

use crate::effects::Effects;
use crate::model::{Context, Display, Take};
use crate::store::Settings;

/// The height of the strip that holds the score on an upright screen.
pub const STRIP: f32 = 64.0;

/// What the game needs of a ruleset, besides its rules.
pub trait Skin: Ruleset {
    /// The same with only the notes that start in a span of time.
    fn part(&self, span: Range<Time>) -> Self;
    /// How much of the scroll fits on the screen.
    fn look_ahead(settings: &Settings) -> Scroll;
    /// Where a note is when it is hit.
    fn spot(&self, note: &Self::Note, settings: &Settings, display: Display) -> Vec2;
    /// Where a finger presses each button.
    fn controls(&self, settings: &Settings, display: Display) -> Vec<Control<u8>>;
    /// Draws the field.
    fn draw(
        frame: &mut Frame,
        context: &Context,
        take: &Take,
        play: &PlayState<Self>,
        effects: &Effects,
    );
}
