//! rosu-map reads the timing points, objects and curves. It is fed a line at a time, since by
//! itself it drops a bad line in silence and cuts a name at its second colon.

use rosu_map::section::general::GameMode;
use rosu_map::section::hit_objects::{
    BorrowedCurve, CurveBuffers, HitObject, HitObjectKind, HitObjects, HitObjectsState,
};
use rosu_map::util::StrExt;
use rosu_map::{DecodeBeatmap, DecodeState};
use wirework::Time;

use super::arcs::straightened;
use super::sections::Sections;
use crate::song::draft::Warnings;
use crate::song::{Budget, Fault};

/// What the two modes start from.
pub struct Beatmap {
    pub parsed: HitObjects,
    pub version: i32,
}

impl Beatmap {
    /// As osu! does, it passes over a line that cannot be read.
    pub fn parse(
        sections: &Sections,
        version: i32,
        warnings: &mut Warnings,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let mut parser = Parser {
            sections,
            state: HitObjectsState::create(version),
            warnings,
        };
        parser.settings()?;
        // Only the background is wanted, and the storyboard's lines are all refused.
        for (_, line) in sections.lines("events") {
            HitObjects::parse_events(&mut parser.state, line).ok();
        }
        budget.changes(sections.lines("timingpoints").len())?;
        parser.timing_points()?;
        parser.objects()?;
        prepare_curves(&mut parser.state.hit_objects, budget)?;

        let parsed = HitObjects::from(parser.state);
        match (parsed.hit_objects.is_empty(), warnings.first()) {
            (false, _) => Ok(Self { parsed, version }),
            (true, None) => Err(Fault::new("it has no objects")),
            (true, Some(cause)) => Err(Fault::new(format!(
                "it has no objects that can be read ({cause})"
            ))),
        }
    }

    pub fn time(&self, millis: f64) -> Time {
        Time::from_secs((millis + if self.version < 5 { 24.0 } else { 0.0 }) / 1000.0)
    }
}

struct Parser<'p> {
    sections: &'p Sections<'p>,
    state: HitObjectsState,
    warnings: &'p mut Warnings,
}

impl Parser<'_> {
    fn settings(&mut self) -> Result<(), Fault> {
        let keys = [
            ("general", "Mode"),
            ("general", "PreviewTime"),
            ("difficulty", "CircleSize"),
            ("difficulty", "OverallDifficulty"),
            ("difficulty", "ApproachRate"),
            ("difficulty", "SliderMultiplier"),
            ("difficulty", "SliderTickRate"),
        ];
        for (section, key) in keys {
            let Some((number, value)) = self.sections.entry(section, key) else {
                continue;
            };
            let parse = match section {
                "general" => HitObjects::parse_general,
                _ => HitObjects::parse_difficulty,
            };
            if parse(&mut self.state, &format!("{key}:{value}")).is_ok() {
                continue;
            }
            let fault = Fault::new(format!("{key} cannot be {value:?}"))
                .about(value)
                .on_line(number);
            // What a decimal comma meant is plain, and is not the default.
            let places_notes =
                key == "CircleSize" || (key.starts_with("Slider") && self.has_sliders());
            if places_notes && value.contains(',') {
                return Err(fault);
            }
            self.warnings.push(fault.and("so it is left out"));
        }
        Ok(())
    }

    fn timing_points(&mut self) -> Result<(), Fault> {
        let mut points = self.sections.lines("timingpoints").to_vec();
        // Points that are out of order would each be inserted at a cost.
        points.sort_by(|a, b| field(a.1, 0).total_cmp(&field(b.1, 0)));
        let has_sliders = self.has_sliders();
        for (number, line) in points {
            // The halves of a decimal with a comma would be read as two fields.
            if line.trim_comment().trim_end_matches(',').split(',').count() > 8 {
                let fault = Fault::new("this timing point has over 8 fields")
                    .about(line)
                    .on_line(number);
                if has_sliders {
                    return Err(fault);
                }
                self.warnings.push(fault.and("so it is left out"));
            } else if HitObjects::parse_timing_points(&mut self.state, line).is_err() {
                self.warnings.push(unreadable("timing point", line, number));
            }
        }
        Ok(())
    }

    fn objects(&mut self) -> Result<(), Fault> {
        let objects = self.sections.lines("hitobjects");
        // Each repeat of a slider takes memory as soon as it is parsed.
        let spans = |line| match is_slider(line) {
            true => (field(line, 6) as usize).clamp(1, 9000),
            false => 1,
        };
        Budget::default().notes(objects.iter().map(|(_, line)| spans(line)).sum())?;
        for &(number, line) in objects {
            if HitObjects::parse_hit_objects(&mut self.state, line).is_err() {
                self.warnings
                    .push(unreadable("object", line, number).affecting(1));
            }
        }
        Ok(())
    }

    /// Only sliders' times depend on the tempo.
    fn has_sliders(&self) -> bool {
        self.sections
            .lines("hitobjects")
            .iter()
            .any(|(_, line)| is_slider(line))
    }
}

fn field(line: &str, index: usize) -> f64 {
    let field = line.split(',').nth(index);
    field
        .and_then(|field| field.trim().parse().ok())
        .unwrap_or(0.0)
}

fn is_slider(line: &str) -> bool {
    field(line, 3) as i64 & 2 != 0
}

fn unreadable(what: &str, line: &str, number: usize) -> Fault {
    let line: String = line.chars().take(80).collect();
    Fault::new(format!(
        "left out this {what}, which cannot be read: {line}"
    ))
    .on_line(number)
}

/// Takes the arcs out of sliders. rosu-map keeps every slider's curve, so they are measured first, one at a time.
fn prepare_curves(objects: &mut [HitObject], budget: &mut Budget) -> Result<(), Fault> {
    const MOST_CONTROLS: usize = 5000;
    let mut buffers = CurveBuffers::default();
    for object in objects {
        let HitObjectKind::Slider(slider) = &mut object.kind else {
            continue;
        };
        let controls = slider.path.control_points().len();
        if controls > MOST_CONTROLS {
            return Err(Fault::new(format!(
                "the slider at {} ms is over the limit of {MOST_CONTROLS} control points",
                object.start_time
            )));
        }
        *slider.path.control_points_mut() = straightened(slider.path.control_points());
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
