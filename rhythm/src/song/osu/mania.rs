use rosu_map::section::hit_objects::HitObjectKind;
use wirework::Time;

use super::Beatmap;
use crate::lanes::{LaneNote, Lanes};
use crate::song::changes::Changes;
use crate::song::draft::Warnings;
use crate::song::repair::repair;
use crate::song::{Edition, Fault};
use crate::{Chart, Group, Mode, Note};

/// `CircleSize`, rounded and limited as osu! does.
pub fn keys(map: &Beatmap, edition: &Edition, warnings: &mut Warnings) -> usize {
    let size = map.parsed.circle_size;
    let stated = edition.choose(size.round_ties_even(), size.round()) as usize;
    let keys = stated.clamp(1, Lanes::MAX);
    if keys != stated {
        let most = Lanes::MAX;
        let fault = Fault::new(format!(
            "CircleSize is {size}, and mania has 1 to {most} keys"
        ));
        warnings.push(fault.and(format!("so the chart has {keys}")));
    }
    keys
}

pub fn convert(map: &mut Beatmap, keys: usize, changes: &mut Changes) -> Result<Mode, Fault> {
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
    let notes = repair(notes, &group.tempo, changes);
    Lanes::new(keys, Chart::new([group], notes).map_err(Fault::new)?)
        .map(Mode::Lanes)
        .map_err(Fault::new)
}
