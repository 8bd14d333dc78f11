use wirework::{Random, Runner, Time};

use super::run::run;
use super::{Catch, Catcher, DASH, FruitKind, LEFT, RIGHT, WIDTH};
use crate::units::{TICK, millis};
use crate::{Happening, Press, Skill};

/// Heads for each note as soon as the last has landed, watching a real catcher as it goes.
pub fn presses(rules: &Catch, skill: Skill, random: &mut Random) -> Vec<Press> {
    let (build, mut presses) = (rules.build, Vec::new());
    let mut run = Runner::new(run(rules));
    let mut tell = |happening| run.step(Time::ZERO, happening).unwrap_or_default();
    let mut free_from = rules
        .falls
        .first()
        .map_or(Time::ZERO, |first| first.time - millis(1500));
    let mut counted = 0;
    for together in rules.falls.chunk_by(|a, b| a.time == b.time) {
        let fall = together
            .iter()
            .find(|fall| fall.fruit.kind != FruitKind::Banana)
            .unwrap_or(&together[0]);
        let slip = skill.slip(random);
        let start = free_from + slip.abs();
        if start >= fall.time {
            free_from = free_from.max(fall.time + TICK);
            continue;
        }
        let (_, Catcher { x, .. }, hyper) = tell(Happening::Until(start));
        let seconds = (fall.time - start).as_secs();
        let near = together
            .iter()
            .filter(|other| other.fruit.kind != FruitKind::Banana)
            .chain([fall])
            .map(|other| other.fruit.x)
            .filter(|x| (x - fall.fruit.x).abs() < 0.9 * build.reach);
        let mut aim = (near.clone().fold(WIDTH, f64::min) + near.fold(0.0, f64::max)) / 2.0;
        match fall.fruit.kind {
            FruitKind::Banana => {
                let strands = |next: usize| {
                    let next = rules.falls[next];
                    (next.fruit.x - aim).abs()
                        > build.dash * (next.time - fall.time - skill.error).as_secs()
                };
                if hyper.is_some()
                    || (aim - x).abs() > build.dash * seconds
                    || fall.next.is_some_and(strands)
                {
                    continue;
                }
            }
            FruitKind::Tiny => {}
            _ => {
                if skill.leaves(counted) {
                    aim += build.reach.copysign(
                        if (build.reach..WIDTH - build.reach).contains(&aim) {
                            x - aim
                        } else {
                            WIDTH / 2.0 - aim
                        },
                    );
                }
                counted += 1;
            }
        }
        let (distance, toward) = ((aim - x).abs(), if aim < x { LEFT } else { RIGHT });
        let hyper = hyper.filter(|hyper| (hyper.to - x) * (aim - x) > 0.0);
        let dashing = hyper.is_some() || distance > build.walk * seconds;
        let speed = hyper.map_or(if dashing { build.dash } else { build.walk }, |hyper| {
            hyper.speed
        });
        let stop = (start + Time::from_secs(distance / speed)).min(fall.time);
        let buttons = [DASH, toward]
            .into_iter()
            .skip(usize::from(!dashing))
            .filter(|_| distance > 1e-3);
        for (time, down) in [(start, true), (stop, false)] {
            tell(Happening::Until(time));
            for press in buttons.clone().map(|button| Press { time, button, down }) {
                tell(Happening::Press(press));
                presses.push(press);
            }
        }
        free_from = fall.time + TICK;
    }
    presses
}
