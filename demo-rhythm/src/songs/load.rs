use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework::task::{Job, TaskError, checkpoint};
use wirework_host::prelude::*;
use wirework_rhythm::library::locate;
use wirework_rhythm::{Recording, Song};
use wirework_synth::Patch;

use super::{Source, built_in};
use crate::{Places, SIZE};

const LARGEST_PICTURE: u64 = 32 << 20;

/// Reads a song's charts, opens its music and decodes its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub source: Source,
    pub places: Arc<Places>,
    /// A replay to read as well.
    pub replay: Option<PathBuf>,
    /// How often files have been added, since one may be the audio that was missing.
    pub changes: u32,
}

#[derive(Debug)]
pub struct Loaded {
    pub song: Song,
    pub music: Option<Music>,
    pub picture: Option<Image>,
    pub replay: Option<Recording>,
    /// Why there is no music, or no picture though the song names one.
    pub notices: Vec<String>,
    weight: usize,
}

impl Loaded {
    /// About how many bytes it holds.
    pub fn weight(self: &Arc<Self>) -> usize {
        self.weight
    }
}

impl Job for Load {
    type Output = Arc<Loaded>;

    async fn run(self) -> Result<Arc<Loaded>, TaskError> {
        let song = self.source.read().map_err(TaskError::new)?;
        let replay = self.replay.as_deref().map(read_replay).transpose();
        let replay = replay
            .map_err(|error| TaskError::new(format!("The replay cannot be read: {error}")))?;
        let mut notices = Vec::new();
        checkpoint().await;
        let music = self
            .music(&song)
            .map_err(|error| notices.push(format!("No music: {error}")))
            .ok();
        checkpoint().await;
        let picture = song.background.as_ref().and_then(|name| {
            self.picture(name)
                .map_err(|error| notices.push(format!("No picture: {error}")))
                .ok()
        });

        let notes = song.charts.iter().map(|chart| chart.mode.note_count());
        let pixels = picture
            .as_ref()
            .map_or(0.0, |picture| picture.size().element_product()) as usize;
        let (music, music_weight) = music.unzip();
        let weight = 4096 + 250 * notes.sum::<usize>() + 4 * pixels + music_weight.unwrap_or(0);
        Ok(Arc::new(Loaded {
            song,
            music,
            picture,
            replay,
            notices,
            weight,
        }))
    }
}

impl Load {
    /// The music and its weight. A file is streamed, but a patch holds its voices and echoes.
    fn music(&self, song: &Song) -> Result<(Music, usize), Box<dyn Error>> {
        let patch = match self.source {
            Source::BuiltIn(index) => Patch::parse(built_in()[index].patch)?,
            Source::File(_) => {
                let name = song.audio.as_ref().ok_or("the chart names no audio file")?;
                let path = self.locate(name)?;
                if !path
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("wire"))
                {
                    return Ok((
                        Music::open(path).map_err(|error| format!("{name:?}: {error}"))?,
                        0,
                    ));
                }
                let (load, patch) = (self.clone(), PathBuf::from(name.replace('\\', "/")));
                let inside = move |sample: &str| {
                    load.locate(&patch.with_file_name(sample).to_string_lossy())
                };
                Patch::load_with(path, inside)?
            }
        };
        Ok((Music::new(patch.sound()), 16 << 20))
    }

    fn picture(&self, name: &str) -> Result<Image, Box<dyn Error>> {
        let bytes = wirework::disk::read(self.locate(name)?, LARGEST_PICTURE)
            .map_err(|error| format!("{name:?}: {error}"))?;
        Ok(
            Image::from_bytes_cropped(&bytes, SIZE)
                .map_err(|error| format!("{name:?}: {error}"))?,
        )
    }

    fn locate(&self, name: &str) -> Result<PathBuf, String> {
        let Source::File(chart) = &self.source else {
            return Err(format!("{name:?} is not built in"));
        };
        locate(&self.places.songs, chart, name).map_err(|error| error.cause().to_string())
    }
}

fn read_replay(path: &Path) -> Result<Recording, Box<dyn Error>> {
    Ok(Recording::from_json(&wirework::disk::read(
        path,
        Recording::MAX_FILE_SIZE,
    )?)?)
}
