use crate::Patch;

/// A ready-made sound.
///
/// ```
/// # use wirework_synth::{Preset, Render};
/// let explosion = Preset::named("explosion").unwrap().patch();
/// assert_eq!(Render::new().samples(explosion.mono()).unwrap().len(), 96_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    name: &'static str,
    text: &'static str,
}

macro_rules! presets {
    ($($name:ident)*) => {
        &[$(Preset {
            name: stringify!($name),
            text: include_str!(concat!("../presets/", stringify!($name), ".wire")),
        }),*]
    };
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = presets!(
        alarm bell blip boom coin confirm death deny engine explosion game_over gem gunshot
        hit hurt jump land laser night_drive pew powerdown powerup step teleport ufo victory
        whoosh wind
    );

    /// The preset of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The preset that `name` may be a misspelling of.
    #[doc(hidden)]
    pub fn resembling(name: &str) -> Option<Self> {
        crate::patch::closest(name, Self::ALL.iter().map(Self::name)).and_then(Self::named)
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it sounds like: the comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches(['/', ' '])
    }

    /// Its patch as text, to copy and change.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// Its patch, parsed.
    pub fn patch(&self) -> Patch {
        Patch::parse_named(self.name, self.text).expect("the tests parse every preset")
    }
}
