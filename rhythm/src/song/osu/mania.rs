use rosu_map::section::hit_objects::HitObjectKind;
use wirework::Time;

use super::Beatmap;
use crate::lanes::{LaneNote, Lanes, LanesError, repair};
use crate::song::Fault;
use crate::{Chart, Group, Mode, Note, Song};

pub fn convert(map: &mut Beatmap, song: &mut Song, keys_line: usize) -> Result<Mode, Fault> {
    let keys = map.parsed.circle_size.round() as usize;
    if !(1..=Lanes::MAX).contains(&keys) {
        return Err(
            Fault::new(format!("CircleSize: {}", LanesError::Count(keys))).on_line(keys_line),
        );
    }
    let (mut notes, mut last) = (Vec::new(), Time::ZERO);
    for mut object in std::mem::take(&mut map.parsed.hit_objects) {
        let (x, duration) = match &mut object.kind {
            HitObjectKind::Circle(circle) => (circle.pos.x, None),
            HitObjectKind::Hold(hold) => (hold.pos_x, Some(hold.duration)),
            HitObjectKind::Spinner(spinner) => (spinner.pos.x, Some(spinner.duration)),
            HitObjectKind::Slider(slider) => (slider.pos.x, Some(slider.duration())),
        };
        let lane = ((x / (512.0 / keys as f32)) as usize).min(keys - 1) as u8;
        let (start, end) = (
            map.time(object.start_time),
            duration.map(|duration| map.time(object.start_time + duration.max(0.0))),
        );
        last = last.max(end.unwrap_or(start));
        notes.push(Note {
            end: end.map(Into::into),
            ..Note::short(start, LaneNote::tap(lane))
        });
    }
    let group = Group::from(map.tempo()).with_scroll(map.scroll(last));
    let notes = repair(notes, &group.tempo, |warning| song.warn(warning));
    Lanes::new(keys, Chart::new([group], notes).map_err(Fault::new)?)
        .map(Mode::Lanes)
        .map_err(Fault::new)
}
