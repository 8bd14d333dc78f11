use std::collections::BTreeMap;
use std::path::PathBuf;

use wirework_synth::mixer::Sound;
use wirework_synth::prelude::{loop_sample, play_sample};
use wirework_synth::{Patch, PatchError, Sample, Stereo};

use crate::{AssetError, Assets, Cue};

/// A game's sounds, by the names that its [`Cue`](crate::Cue)s use.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sounds {
    sounds: BTreeMap<&'static str, Sound>,
    /// What a held cue plays, where that differs.
    held: BTreeMap<&'static str, Sound>,
    /// Those that are patches, with the names that their knobs drive.
    pub(crate) patches: Vec<(&'static str, &'static [&'static str])>,
    #[cfg_attr(any(not(feature = "driver"), target_family = "wasm"), allow(dead_code))]
    pub(crate) folder: Option<PathBuf>,
}

impl Sounds {
    /// No sounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sound.
    pub fn with(mut self, name: &'static str, sound: Sound) -> Self {
        self.sounds.insert(name, sound);
        self.held.remove(name);
        self
    }

    /// Adds a patch's sound. A cue's knobs drive the `let` names in `knobs`, in order.
    ///
    /// ```
    /// # use wirework_host::Sounds;
    /// let sounds = Sounds::new().with_patch("motor", "let hz = 50; saw(hz)", &["hz"]);
    /// assert!(!sounds.unwrap().is_empty());
    /// ```
    ///
    /// # Errors
    ///
    /// If the patch has a mistake, or lacks one of the `knobs`.
    pub fn with_patch(
        mut self,
        name: &'static str,
        text: &str,
        knobs: &'static [&'static str],
    ) -> Result<Self, PatchError> {
        self.patches.push((name, knobs));
        Ok(self.with(name, Patch::parse_named(name, text)?.driven(knobs)?.sound()))
    }

    /// Adds each patch in a folder of assets that are [built in](crate::assets!), by its file's name
    /// without `.wire`. Where the assets reload, so do these.
    ///
    /// # Errors
    ///
    /// If a patch has a mistake, or there is none.
    pub fn with_folder(mut self, assets: &Assets, folder: &str) -> Result<Self, AssetError> {
        let before = self.patches.len();
        for (file, _) in assets.built_in {
            let name = file
                .strip_prefix(folder)
                .and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".wire"));
            if let Some(name) = name {
                let added = self.with_patch(name, &assets.get::<String>(file)?, &[]);
                self = added.map_err(|error| AssetError::new(file, error))?;
            }
        }
        if self.patches.len() == before {
            return Err(AssetError::new(
                folder,
                "no `.wire` file is built in from it",
            ));
        }
        self.folder = assets
            .folder
            .as_ref()
            .map(|root| root.join(folder))
            .or(self.folder);
        Ok(self)
    }

    /// Adds each Ogg, FLAC and WAV file in a folder of assets that are [built in](crate::assets!), by
    /// its name without the extension. A held cue repeats its file, so make that a loop.
    ///
    /// # Errors
    ///
    /// If a file is damaged, or there is none.
    pub fn with_recordings(mut self, assets: &Assets, folder: &str) -> Result<Self, AssetError> {
        let recordings = assets.built_in.iter().filter_map(|(file, _)| {
            let (name, extension) = file
                .strip_prefix(folder)?
                .strip_prefix('/')?
                .rsplit_once('.')?;
            let is_sound = ["ogg", "flac", "wav"].contains(&&*extension.to_lowercase());
            is_sound.then_some((name, file))
        });
        let recordings: Vec<_> = recordings.collect();
        if recordings.is_empty() {
            return Err(AssetError::new(folder, "no sound file is built in from it"));
        }
        for (name, file) in recordings {
            let sample = Sample::<Stereo>::from_bytes(assets.bytes(file)?)
                .map_err(|error| AssetError::new(file, error))?;
            self.sounds
                .insert(name, Sound::new(play_sample(&sample, 1.0)));
            self.held
                .insert(name, Sound::new(loop_sample(&sample, 1.0)));
        }
        Ok(self)
    }

    /// Has a window reload each patch from `NAME.wire` in `folder`, whenever that file changes.
    pub fn watching(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..self
        }
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.sounds.is_empty()
    }

    pub(crate) fn get(&self, cue: &Cue) -> Option<&Sound> {
        let held = self.held.get(cue.sound).filter(|_| cue.held);
        held.or(self.sounds.get(cue.sound))
    }
}
