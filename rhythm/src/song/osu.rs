//! Importing `.osu`. rosu-map reads the timing points, objects and curves. It is fed a line at a
//! time, since by itself it drops a bad line in silence and cuts a name at its second colon.

mod catch;
mod mania;
mod timing;

use std::collections::BTreeMap;

use rosu_map::section::general::GameMode;
use rosu_map::section::hit_objects::{
    BorrowedCurve, CurveBuffers, HitObject, HitObjectKind, HitObjects, HitObjectsState,
    ParseHitObjectsError,
};
use rosu_map::util::StrExt;
use rosu_map::{DecodeBeatmap, DecodeState};
use wirework::Time;

use super::{Budget, Fault};
use crate::{Difficulty, Song};

/// What the two modes start from.
struct Beatmap {
    parsed: HitObjects,
    version: i32,
}

impl Beatmap {
    fn time(&self, millis: f64) -> Time {
        Time::from_secs((millis + if self.version < 5 { 24.0 } else { 0.0 }) / 1000.0)
    }
}

/// The lines of each section with their numbers, by its name in lower case.
struct Sections<'t>(BTreeMap<String, Vec<(usize, &'t str)>>);

impl<'t> Sections<'t> {
    fn new(lines: impl Iterator<Item = (usize, &'t str)>) -> Self {
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        let mut current = sections.entry(String::new()).or_default();
        for (number, line) in lines {
            match line
                .strip_prefix('[')
                .and_then(|line| line.strip_suffix(']'))
            {
                Some(header) => current = sections.entry(header.to_ascii_lowercase()).or_default(),
                None => current.push((number, line)),
            }
        }
        Self(sections)
    }

    fn lines(&self, section: &str) -> &[(usize, &'t str)] {
        self.0.get(section).map_or(&[], Vec::as_slice)
    }

    fn entry(&self, section: &str, key: &str) -> Option<(usize, &'t str)> {
        self.lines(section)
            .iter()
            .rev()
            .find_map(|&(number, line)| {
                let (name, value) = line.split_once(':')?;
                (name.trim().eq_ignore_ascii_case(key) && !value.trim().is_empty())
                    .then(|| (number, value.trim()))
            })
    }

    fn text(&self, section: &str, keys: &[&str]) -> Option<String> {
        keys.iter()
            .find_map(|key| self.entry(section, key))
            .map(|(_, value)| value.into())
    }
}

pub fn read(text: &str) -> Result<Song, Fault> {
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
    let (mut song, mut budget) = (Song::default(), Budget::default());
    let version = version.unwrap_or(rosu_map::LATEST_FORMAT_VERSION);
    let mut map = Beatmap {
        parsed: parse(&sections, version, &mut song, &mut budget)?,
        version,
    };
    let (line, mode) = sections.entry("general", "Mode").unwrap_or((1, "0"));
    let mode = match mode.trim_comment().trim_start() {
        "3" => mania::convert(
            &mut map,
            &mut song,
            sections
                .entry("difficulty", "CircleSize")
                .map_or(1, |(line, _)| line),
        )?,
        "2" => catch::convert(&mut map, &mut budget)?,
        "0" => {
            song.warn("it is for osu!standard, and was converted to catch");
            catch::convert(&mut map, &mut budget)?
        }
        other => {
            return Err(Fault::new(format!(
                "its mode is {other}; only 0 (standard), 2 (catch) and 3 (mania) can be played"
            ))
            .on_line(line));
        }
    };
    // The format has no level, so objects a second stand in.
    let (span, count) = (mode.span(), sections.lines("hitobjects").len());
    let level = (count as f64 / (*span.end() - *span.start()).as_secs().max(1.0)).ceil() as u32;
    Ok(Song {
        title: sections
            .text("metadata", &["Title", "TitleUnicode"])
            .unwrap_or_default(),
        artist: sections
            .text("metadata", &["Artist", "ArtistUnicode"])
            .unwrap_or_default(),
        audio: sections.text("general", &["AudioFilename"]),
        background: Some(map.parsed.background_file.clone()).filter(|name| !name.is_empty()),
        preview: (map.parsed.preview_time >= 0).then(|| map.time(map.parsed.preview_time.into())),
        charts: vec![Difficulty {
            name: sections.text("metadata", &["Version"]).unwrap_or_default(),
            level,
            mode,
        }],
        ..song
    })
}

type Parser = fn(&mut HitObjectsState, &str) -> Result<(), ParseHitObjectsError>;

fn parse(
    sections: &Sections,
    version: i32,
    song: &mut Song,
    budget: &mut Budget,
) -> Result<HitObjects, Fault> {
    let mut state = HitObjectsState::create(version);
    let mut feed = |parser: Parser, line: &str| parser(&mut state, line);
    let keys: [(_, Parser, &[_]); 2] = [
        (
            "general",
            HitObjects::parse_general,
            &["Mode", "PreviewTime"],
        ),
        (
            "difficulty",
            HitObjects::parse_difficulty,
            &[
                "CircleSize",
                "OverallDifficulty",
                "ApproachRate",
                "SliderMultiplier",
                "SliderTickRate",
            ],
        ),
    ];
    for (section, parser, keys) in keys {
        for (key, (number, value)) in keys
            .iter()
            .filter_map(|key| Some((key, sections.entry(section, key)?)))
        {
            let refused = |_| {
                Fault::new(format!("{key} cannot be {value:?}"))
                    .about(value)
                    .on_line(number)
            };
            feed(parser, &format!("{key}:{value}")).map_err(refused)?;
        }
    }
    // Only the background is wanted, and the storyboard's lines are all refused.
    sections
        .lines("events")
        .iter()
        .for_each(|(_, line)| _ = feed(HitObjects::parse_events, line));

    let field = |line: &str, index| {
        line.split(',')
            .nth(index)
            .and_then(|field| field.trim().parse::<f64>().ok())
            .unwrap_or(0.0)
    };
    let mut points = sections.lines("timingpoints").to_vec();
    budget.changes(points.len())?;
    // Its halves would be read as two fields, and move every later note.
    let fields = |line: &str| line.trim_comment().trim_end_matches(',').split(',').count();
    if let Some((number, line)) = points.iter().find(|(_, line)| fields(line) > 8) {
        return Err(Fault::new("this timing point has over 8 fields")
            .about(line)
            .on_line(*number));
    }
    // Points that are out of order would each be inserted at a cost.
    points.sort_by(|a, b| field(a.1, 0).total_cmp(&field(b.1, 0)));
    let objects = sections.lines("hitobjects");
    // Each repeat of a slider takes memory as soon as it is parsed.
    let spans = |line| {
        if field(line, 3) as i64 & 2 == 0 {
            1
        } else {
            (field(line, 6) as usize).clamp(1, 9000)
        }
    };
    Budget::default().notes(objects.iter().map(|(_, line)| spans(line)).sum())?;
    let lists: [(&[_], Parser, _); 2] = [
        (&points, HitObjects::parse_timing_points, "timing point"),
        (objects, HitObjects::parse_hit_objects, "object"),
    ];
    for (lines, parser, what) in lists {
        for &(number, line) in lines {
            if feed(parser, line).is_err() {
                let line: String = line.chars().take(80).collect();
                song.warn(
                    Fault::new(format!(
                        "left out this {what}, which cannot be read: {line}"
                    ))
                    .on_line(number),
                );
            }
        }
    }
    check_curves(&state.hit_objects, budget)?;
    let parsed = HitObjects::from(state);
    if parsed.hit_objects.is_empty() {
        return Err(Fault::new(
            song.warnings
                .first()
                .map_or("it has no objects".into(), |cause| {
                    format!("it has no objects that can be read ({cause})")
                }),
        ));
    }
    Ok(parsed)
}

/// rosu-map keeps every slider's curve, so they are measured first, one at a time.
fn check_curves(objects: &[HitObject], budget: &mut Budget) -> Result<(), Fault> {
    const MOST_CONTROLS: usize = 5000;
    let mut buffers = CurveBuffers::default();
    for object in objects {
        let HitObjectKind::Slider(slider) = &object.kind else {
            continue;
        };
        let controls = slider.path.control_points().len();
        if controls > MOST_CONTROLS {
            return Err(Fault::new(format!(
                "the slider at {} ms is over the limit of {MOST_CONTROLS} control points",
                object.start_time
            )));
        }
        // Uncut by the slider's length, which frees no memory.
        let whole = BorrowedCurve::new(
            GameMode::Catch,
            slider.path.control_points(),
            None,
            &mut buffers,
        );
        // Each point of a Bézier curve takes time for each of its controls.
        budget.curves(whole.path().len() * controls.div_ceil(100))?;
    }
    Ok(())
}
