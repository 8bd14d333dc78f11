use wirework::{Random, Time};

use super::{LaneKind, LaneNote, Lanes};
use crate::units::{TICK, millis};
use crate::{Placed, Press, Skill};

/// How long a tap is held, if nothing is in the way.
const TAP: Time = millis(40);
/// Keeps an absurdly long roll from filling memory.
const MOST_IN_A_ROLL: usize = 100_000;

pub fn presses(rules: &Lanes, skill: Skill, random: &mut Random) -> Vec<Press> {
    let mut aims = vec![Vec::new(); rules.count()];
    for (index, note) in rules
        .chart
        .in_order()
        .into_iter()
        .filter(|note| note.kind().is_hit())
        .enumerate()
    {
        let time = note.start() + skill.slip(random);
        aims[usize::from(note.kind().lane)].extend((!skill.leaves(index)).then_some((time, note)));
    }
    let mut presses: Vec<_> = (0..)
        .zip(aims)
        .flat_map(|(lane, aims)| play_lane(rules, lane, &aims))
        .collect();
    presses.sort_by_key(|press| press.time);
    presses
}

fn play_lane(rules: &Lanes, button: u8, aims: &[(Time, Placed<LaneNote>)]) -> Vec<Press> {
    let mines = &rules.lanes[usize::from(button)].mines;
    let mines_before = |time: Time| mines.partition_point(|(mine, _)| *mine < time);
    // The oldest note gets each press, so slips that cross over just swap their notes.
    let mut times: Vec<_> = aims.iter().map(|(time, _)| *time).collect();
    times.sort();

    // Each stroke's start, and how long it would like to stay down.
    let mut strokes: Vec<(Time, Time)> = Vec::new();
    for (time, (_, note)) in times.into_iter().zip(aims) {
        let after_mines = mines[..mines_before(note.start())]
            .last()
            .map_or(time, |(mine, _)| time.max(*mine + TICK));
        let time = strokes
            .last()
            .map_or(after_mines, |(last, _)| after_mines.max(*last));
        if note.kind().kind == LaneKind::Roll {
            let gap = rules.windows.roll.scaled(0.5).max(TAP);
            let again = (1..)
                .map(|count| time + gap * count)
                .take_while(|time| *time + gap < note.end());
            strokes.extend(
                [time]
                    .into_iter()
                    .chain(again.take(MOST_IN_A_ROLL))
                    .map(|time| (time, time + TAP)),
            );
        } else {
            strokes.push((
                time,
                if note.is_long() {
                    note.end().max(time)
                } else {
                    time + TAP
                },
            ));
        }
    }
    let nexts = strokes
        .iter()
        .skip(1)
        .map(|(time, _)| *time)
        .chain([Time::MAX]);
    let stroke = |(&(time, until), next): (&(Time, Time), Time)| {
        let mine = mines
            .get(mines_before(time))
            .map_or(Time::MAX, |(mine, _)| *mine);
        [
            Press {
                time,
                button,
                down: true,
            },
            Press {
                time: until.min(next).min(mine),
                button,
                down: false,
            },
        ]
    };
    strokes.iter().zip(nexts).flat_map(stroke).collect()
}
