//! Importing `.osu`.

mod arcs;
mod beatmap;
mod catch;
mod mania;
mod sections;
mod timing;

use rosu_map::util::StrExt;

use self::beatmap::Beatmap;
use self::sections::Sections;
use super::changes::Changes;
use super::{Budget, Draft, Edition, Fault};
use crate::{Difficulty, Song};

pub fn read(text: &str, edition: &Edition) -> Result<Draft, Fault> {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with("//"))
        .peekable();
    let header = lines
        .peek()
        .map(|(_, line)| line.to_ascii_lowercase())
        .unwrap_or_default();
    let version = header
        .strip_prefix("osu file format v")
        .and_then(|version| version.trim().parse().ok());
    let sections = Sections::new(lines);
    if version.is_none() && sections.lines("hitobjects").is_empty() {
        return Err(Fault::new(
            "it is not an osu! chart: it does not begin with `osu file format`",
        )
        .on_line(1));
    }
    let (mut draft, mut budget) = (Draft::default(), Budget::default());
    let version = version.unwrap_or(rosu_map::LATEST_FORMAT_VERSION);
    let mut map = Beatmap::parse(&sections, version, &mut draft.warnings, &mut budget)?;
    let mut changes = Changes::default();
    let (line, mode) = sections.entry("general", "Mode").unwrap_or((1, "0"));
    let mode = match mode.trim_comment().trim_start() {
        "3" => {
            let keys = mania::keys(&map, edition, &mut draft.warnings);
            mania::convert(&mut map, keys, &mut changes)?
        }
        "2" => catch::convert(&mut map, edition, &mut budget, &mut changes)?,
        "0" => {
            draft.warnings.push(Fault::new(
                "it is for osu!standard, and was converted to catch",
            ));
            catch::convert(&mut map, edition, &mut budget, &mut changes)?
        }
        other => {
            return Err(Fault::new(format!(
                "its mode is {other}; only 0 (standard), 2 (catch) and 3 (mania) can be played"
            ))
            .on_line(line));
        }
    };
    for warning in changes.into_warnings().chain(keysounds(&sections)) {
        draft.warnings.push(warning);
    }

    // The format has no level, so objects a second stand in.
    let (span, count) = (mode.span(), sections.lines("hitobjects").len());
    let level = (count as f64 / (*span.end() - *span.start()).as_secs().max(1.0)).ceil() as u32;
    let metadata = |keys: &[&str]| sections.text("metadata", keys).unwrap_or_default();
    draft.add_chart(Ok(Difficulty::new(metadata(&["Version"]), level, mode)));
    draft.song = Song {
        title: metadata(&["Title", "TitleUnicode"]),
        artist: metadata(&["Artist", "ArtistUnicode"]),
        audio: sections.text("general", &["AudioFilename"]),
        background: Some(map.parsed.background_file.clone()).filter(|name| !name.is_empty()),
        preview: (map.parsed.preview_time >= 0).then(|| map.time(map.parsed.preview_time.into())),
        ..Song::default()
    };
    Ok(draft)
}

/// An object may end with the name of a sound, and the storyboard may play some.
fn keysounds(sections: &Sections) -> Option<Fault> {
    let names_file = |line: &str| {
        let (_, extension) = line.rsplit_once('.').unwrap_or_default();
        extension.starts_with(char::is_alphabetic)
    };
    let objects = sections.lines("hitobjects").iter();
    let events = sections.lines("events").iter();
    let mut all = objects
        .filter(|(_, line)| names_file(line.trim_comment()))
        .chain(events.filter(|(_, line)| line.starts_with("Sample,") || line.starts_with("5,")));
    let (line, _) = all.next()?;
    let fault = Fault::new("left out this keysound, so the music may lack it");
    Some(fault.on_line(*line).affecting(1 + all.count()))
}
