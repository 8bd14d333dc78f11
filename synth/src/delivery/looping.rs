//! A loop of a patch. Its endless tracks are joined apart from the rest, so that a drone can be
//! cross-faded while the notes over it wrap round.

use wirework::Time;

use super::audio::Audio;
use super::seam::{Known, Seam};
use super::{Delivery, DeliveryError, Watch};
use crate::Patch;
use crate::patch::Tracks;

pub struct Looping {
    rendered: usize,
    seam: Seam,
    /// That of the endless tracks, if there are others too.
    endless_seam: Option<Seam>,
}

impl Looping {
    /// Makes the whole sound a loop.
    pub fn of(
        whole: &mut Audio,
        seconds: f64,
        delivery: &Delivery,
        tracks: &Tracks,
        watch: Watch,
    ) -> Result<Self, DeliveryError> {
        let known = |patch: &Patch, lasts: Time| Known {
            lasts: lasts.as_secs(),
            last_note: patch.last_note().map(Time::as_secs),
        };
        let (rendered, patch) = (whole.len(), tracks.patch);
        let ending = tracks.all.iter().filter(|track| !track.is_endless());
        let lasts = ending.map(|track| track.lasts).max();
        let Some(lasts) = lasts.filter(|_| tracks.all.iter().any(|track| track.is_endless()))
        else {
            let seam = Seam::of(whole, seconds, known(patch, patch.lasts_at_least()));
            seam.apply(whole);
            return Ok(Self {
                rendered,
                seam,
                endless_seam: None,
            });
        };
        let mut endless = delivery.audio(&tracks.endless()?, watch)?;
        endless.resize(rendered);
        whole.add(&endless, -1.0);
        // What is left is silent for most of its length, and so would always seem to die away.
        let heard = (0..rendered)
            .rfind(|&index| whole.level(index) > 1e-5)
            .map_or(0, |last| last + 1);
        whole.resize(heard);

        let seam = Seam::of(whole, seconds, known(patch, lasts));
        let endless_seam = Seam::of(
            &endless,
            seconds,
            Known {
                lasts: f64::MAX,
                last_note: None,
            },
        );
        seam.apply(whole);
        endless_seam.apply(&mut endless);
        whole.add(&endless, 1.0);
        Ok(Self {
            rendered,
            seam,
            endless_seam: Some(endless_seam),
        })
    }

    pub fn cuts_music(&self) -> bool {
        self.seam.cuts_music
    }

    /// Joins one track as it was joined in the whole.
    pub fn apply(&self, stem: &mut Audio, is_endless: bool) {
        stem.resize(self.rendered);
        self.endless_seam
            .as_ref()
            .filter(|_| is_endless)
            .unwrap_or(&self.seam)
            .apply(stem);
    }
}
