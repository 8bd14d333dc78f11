use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework::task::{Job, TaskError, checkpoint};
use wirework_host::prelude::*;
use wirework_rhythm::library::{locate, spare_audio};
use wirework_rhythm::{Mode, Recording, Song};
use wirework_synth::Patch;

use super::{Source, built_in, problem};
use crate::board::board_of;
use crate::places::{IN_BROWSER, Places};
use crate::theme::SIZE;

const LARGEST_PICTURE: u64 = 32 << 20;

/// Reads a song's charts, opens its music and decodes its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub source: Source,
    /// The chart's own audio, which replaces the song's.
    pub audio: Option<String>,
    pub places: Arc<Places>,
    /// A replay to read as well.
    pub replay: Option<PathBuf>,
    /// How often files have been added, since one may be the audio that was missing.
    pub changes: u32,
}

#[derive(Debug)]
pub struct Loaded {
    pub song: Song,
    /// The key of each chart's online board.
    pub boards: Vec<Arc<str>>,
    pub music: Option<Music>,
    pub picture: Option<Image>,
    pub replay: Option<Recording>,
    /// What is wrong with the music or the picture.
    pub notices: Vec<String>,
    weight: usize,
}

impl Loaded {
    /// The first thing that was wrong with its file.
    pub fn warning(&self) -> Option<String> {
        Some(match &self.song.warnings[..] {
            [] => return None,
            [only] => format!("Warning: {only}"),
            [first, rest @ ..] if IN_BROWSER => {
                format!("Warning: {first}; and {} more", rest.len())
            }
            [first, rest @ ..] => {
                format!(
                    "Warning: {first}; `demo-rhythm check` lists {} more",
                    rest.len()
                )
            }
        })
    }

    /// About how many bytes it holds.
    pub fn weight(self: &Arc<Self>) -> usize {
        self.weight
    }
}

impl Job for Load {
    type Output = Arc<Loaded>;

    async fn run(self) -> Result<Arc<Loaded>, TaskError> {
        let song = self.source.read();
        let song = song.map_err(|error| TaskError::new(problem(&error, &self.places.songs)))?;
        let replay = self.replay.as_deref().map(read_replay).transpose();
        let replay = replay
            .map_err(|error| TaskError::new(format!("The replay cannot be read: {error}")))?;
        let mut notices = Vec::new();
        checkpoint().await;
        let music = self.music(&song, &mut notices);
        checkpoint().await;
        let picture = song.background.as_ref().and_then(|name| {
            self.picture(name)
                .map_err(|error| notices.push(format!("No picture: {error}")))
                .ok()
        });

        let notes = song
            .charts
            .iter()
            .map(|chart| &chart.mode)
            .chain(song.superseded.iter().map(|old| &old.mode))
            .map(Mode::note_count);
        let pixels = picture
            .as_ref()
            .map_or(0.0, |picture| picture.size().element_product()) as usize;
        let (music, music_weight) = music.unzip();
        let weight = 4096 + 250 * notes.sum::<usize>() + 4 * pixels + music_weight.unwrap_or(0);
        let boards = song.charts.iter().map(|chart| board_of(&chart.mode).into());
        Ok(Arc::new(Loaded {
            boards: boards.collect(),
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
    /// The first that is there of the chart's audio, the song's, and any other in its folder.
    fn music(&self, song: &Song, notices: &mut Vec<String>) -> Option<(Music, usize)> {
        let chart = match &self.source {
            Source::File(chart) => chart,
            Source::Fetched(_) => {
                notices.push("No music: this song is not among yours.".into());
                return None;
            }
            Source::BuiltIn(index) => {
                let patch = Patch::parse(built_in()[*index].patch).expect("it is built in");
                return Some(weighed(&patch));
            }
        };
        let mut named = self.audio.iter().chain(&song.audio);
        let wanted = named.clone().next();
        let lack = match wanted {
            Some(name) => self.locate(name).err(),
            None => Some("the chart names no audio file".into()),
        };
        let found = named.find(|name| self.locate(name).is_ok()).cloned();
        let name = found.or_else(|| spare_audio(chart, wanted.map(String::as_str)));
        let opened = name.as_ref().map(|name| (name, self.open(name)));
        notices.extend(match (lack, &opened) {
            (None, Some((_, Err(error)))) => Some(format!("No music: {error}")),
            (Some(lack), Some((_, Err(error)))) => Some(format!("No music: {lack}; {error}")),
            (Some(lack), Some((name, Ok(_)))) => Some(format!("Playing {name:?}, as {lack}")),
            (Some(lack), None) => Some(format!("No music: {lack}")),
            (None, _) => None,
        });
        opened?.1.ok()
    }

    /// The music and its weight, which is nothing for a file that is streamed.
    fn open(&self, name: &str) -> Result<(Music, usize), Box<dyn Error>> {
        let path = self.locate(name)?;
        if !path
            .extension()
            .unwrap_or_default()
            .eq_ignore_ascii_case("wire")
        {
            let music = Music::open(path).map_err(|error| format!("{name:?}: {error}"))?;
            return Ok((music, 0));
        }
        let (load, patch) = (self.clone(), PathBuf::from(name.replace('\\', "/")));
        let inside =
            move |sample: &str| load.locate(&patch.with_file_name(sample).to_string_lossy());
        Ok(weighed(&Patch::load_with(path, inside)?))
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

/// A patch holds its voices and echoes.
fn weighed(patch: &Patch) -> (Music, usize) {
    (Music::new(patch.sound()), 16 << 20)
}

fn read_replay(path: &Path) -> Result<Recording, Box<dyn Error>> {
    Ok(Recording::from_json(&wirework::disk::read(
        path,
        Recording::MAX_FILE_SIZE,
    )?)?)
}
