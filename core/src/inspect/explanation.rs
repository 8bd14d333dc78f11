//! Following an inhibition down to the parts that caused it.

use super::{Activity, Part};
use crate::description::Role;

/// The most causes that are listed.
const MOST: usize = 8;

/// Explains the last part of a path from the root.
pub fn explain(path: &[&Part]) -> String {
    let (part, mut lines) = (path[path.len() - 1], Vec::new());
    match part.activity() {
        Activity::Produced(_) => lines.push(format!("{} produced on the last step.", named(part))),
        Activity::Inhibited => blame(path, &mut lines),
        Activity::Slept => {
            lines.push(asleep(part) + ".");
            // The nearest part above it that ran is the one that passed it over.
            let awake = path
                .iter()
                .rposition(|above| *above.activity() != Activity::Slept)
                .unwrap_or(0);
            match path[awake].children().find(|child| is_cause(child)) {
                _ if path[awake].left_at.is_some() => blame(&path[..=awake], &mut lines),
                Some(cause) => blame(&[&path[..=awake], &[cause]].concat(), &mut lines),
                None => lines.push(format!("{} did not step it.", named(path[awake]))),
            }
        }
    }
    if lines.len() > MOST {
        lines[MOST] = format!("And {} more.", lines.len() - MOST);
    }
    lines[..lines.len().min(MOST + 1)].join("\n")
}

fn is_cause(part: &Part) -> bool {
    *part.activity() == Activity::Inhibited && !part.is_trigger
}

fn named(part: &Part) -> String {
    let label = part
        .label()
        .map(|label| format!(" ({label:?})"))
        .unwrap_or_default();
    format!(
        "`{}`{label} at {}",
        part.call(),
        part.place().unwrap_or("an unknown place")
    )
}

fn steps(count: u64) -> String {
    if count == 1 {
        "the last step".into()
    } else {
        format!("each of the last {count} steps")
    }
}

fn standing(part: &Part) -> Option<String> {
    let left = part
        .time_left
        .map(|left| (left.as_secs() * 1e4).round() / 1e4);
    left.map(|left| {
        if left > 0.0 {
            format!("has {left} s left")
        } else {
            "has run out".into()
        }
    })
    .or(part.state.map(String::from))
}

fn asleep(part: &Part) -> String {
    let standing = standing(part)
        .map(|standing| format!(" {standing}, and"))
        .unwrap_or_default();
    format!(
        "{}{standing} slept through {} of the last {} steps",
        named(part),
        part.slept,
        part.steps
    )
}

fn blame(path: &[&Part], lines: &mut Vec<String>) {
    let part = path[path.len() - 1];
    let causes: Vec<_> = part.children().filter(|child| is_cause(child)).collect();
    let maybe = "Any of these parts may be why, though some may only be idle:";
    match (&part.left_at, causes.is_empty()) {
        (Some(place), is_alone) => {
            let left = format!(
                "{} gave `None` at the `?` on {place}, so what follows that slept.",
                named(part)
            );
            lines.push(if is_alone {
                left
            } else {
                format!("{left} {maybe}")
            });
        }
        (None, true) => return own_doing(path, lines),
        (None, false) if part.role == Role::Logic => {
            lines.push(format!("{} gave `None`. {maybe}", named(part)));
        }
        (None, false) => {}
    }
    causes
        .iter()
        .for_each(|cause| blame(&[path, &[cause]].concat(), lines));

    let is_on = |child: &&Part| matches!(child.activity(), Activity::Produced(_));
    match part.name {
        ">>" => {
            let mut timers = Vec::new();
            part.children()
                .filter(|child| *child.activity() == Activity::Slept)
                .for_each(|child| held_up(child, &mut timers));
            lines.extend(timers.iter().map(|timer| {
                asleep(timer)
                    + ": behind `>>`, its clock runs only while the wire before it produces."
            }));
        }
        "+" | "-" | "sum" => {
            let cut = part.children().filter(is_on).map(last_of).map(named);
            lines.extend(cut.map(|child| format!("{} inhibits when any side does, so it cut off {child}, which was still producing. `mix` lasts as long as the longest.", named(part))));
        }
        _ => {}
    }
}

/// A part that inhibited though nothing inside it did.
fn own_doing(path: &[&Part], lines: &mut Vec<String>) {
    let part = path[path.len() - 1];
    let silence = if part.silent == part.steps {
        format!("has not produced in {} steps", part.steps)
    } else {
        format!("last produced {} steps ago", part.silent)
    };
    let history = match part.restarts {
        0 if part.steps == 1 => "inhibited on its first step".into(),
        0 if part.silent == 1 => "stopped producing on the last step".into(),
        0 => silence,
        count => format!("was restarted on {}", steps(count)),
    };
    lines.push(format!(
        "{} {}{history}.",
        named(part),
        standing(part)
            .map(|standing| standing + ", and ")
            .unwrap_or_default()
    ));

    let restarter = path
        .iter()
        .rev()
        .find(|above| !above.restarted())
        .filter(|_| part.restarts > 1);
    lines.extend(restarter.map(|restarter| match restarter.name {
        "forever" => format!("{} restarts its wire whenever that inhibits. To wait for an event again and again, use `rearm`.", named(restarter)),
        _ => format!("It is {} that restarts it.", named(restarter)),
    }));
}

/// The timers in a sleeping part that have mostly slept, and are not done.
fn held_up<'p>(part: &'p Part, timers: &mut Vec<&'p Part>) {
    timers.extend(Some(part).filter(|part| {
        part.time_left.is_some_and(|left| left.ticks() > 0)
            && 2 * part.slept > part.steps
            && !part.restarted()
    }));
    part.children().for_each(|child| held_up(child, timers));
}

/// The end of a chain, which says more than `>>` does.
fn last_of(part: &Part) -> &Part {
    part.children()
        .last()
        .filter(|_| part.name == ">>" && part.label().is_none())
        .map_or(part, last_of)
}
