//! Sliders' circular arcs, as straight pieces. rosu-map would make them with the platform's sine,
//! whose last bits differ between machines. These are the same pieces, made with libm's.

use std::f64::consts::TAU;

use rosu_map::section::hit_objects::{PathControlPoint, PathType, SplineType};
use rosu_map::util::Pos;

/// osu! lets a piece stray this far from its arc, and takes an arc of more points for a Bézier curve.
const TOLERANCE: f32 = 0.1;
const MOST_POINTS: usize = 999;

/// The same path, with no arc in it.
pub fn straightened(controls: &[PathControlPoint]) -> Vec<PathControlPoint> {
    let (mut path, mut rest) = (Vec::<PathControlPoint>::new(), controls);
    let mut follows_arc = false;
    while let [first, after @ ..] = rest {
        let is_circular = first
            .path_type
            .is_some_and(|path| path.kind == SplineType::PerfectCurve);
        let arc = three_points(rest).filter(|_| is_circular).and_then(arc);
        let is_arc = arc.is_some();
        let kind = match (is_arc, is_circular) {
            (true, _) => Some(PathType::LINEAR),
            (false, true) => Some(PathType::BEZIER),
            (false, false) => first.path_type,
        };
        let mut points = arc.unwrap_or(vec![first.pos]);
        // But for after an arc, a path comes to a control point, which an arc may just miss.
        if follows_arc {
            path.pop_if(|end| end.pos == points[0]);
        } else if points[0] != first.pos {
            points.insert(0, first.pos);
        }
        path.extend(
            points
                .into_iter()
                .enumerate()
                .map(|(place, pos)| PathControlPoint {
                    pos,
                    path_type: kind.filter(|_| place == 0),
                }),
        );
        rest = match after {
            [_, _] if is_arc => &[],
            [_, next @ ..] if is_arc => next,
            _ => after,
        };
        follows_arc = is_arc;
    }
    path
}

/// The first segment, if it has just three points. It runs up to the next point that has a type.
fn three_points(controls: &[PathControlPoint]) -> Option<[Pos; 3]> {
    let ([first, middle, last], more) = controls.split_first_chunk()?;
    let ends_there = middle.path_type.is_none() && (last.path_type.is_some() || more.is_empty());
    ends_there.then_some([first.pos, middle.pos, last.pos])
}

/// Points along the circle from `a` through `b` to `c`, unless those are in a line.
fn arc([a, b, c]: [Pos; 3]) -> Option<Vec<Pos>> {
    let turn = (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
    if turn.abs() <= f32::EPSILON {
        return None;
    }
    let center = circumcenter([a, b, c]);
    let radius = (a - center).length();
    let [from, to] =
        [a, c].map(|end| libm::atan2((end - center).y.into(), (end - center).x.into()));
    let forward = if to < from { to + TAU } else { to } - from;
    let sweep = if turn > 0.0 { forward - TAU } else { forward };

    let widest = 2.0 * libm::acosf(1.0 - TOLERANCE / radius);
    let is_degenerate = 2.0 * radius <= TOLERANCE || widest <= f32::EPSILON;
    let count = if is_degenerate {
        2
    } else {
        ((sweep.abs() / f64::from(widest)).ceil() as usize).max(2)
    };
    let point = |number: usize| {
        let (sine, cosine) = libm::sincos(from + number as f64 / (count - 1) as f64 * sweep);
        center + Pos::new(cosine as f32, sine as f32) * radius
    };
    (count <= MOST_POINTS).then(|| (0..count).map(point).collect())
}

fn circumcenter([a, b, c]: [Pos; 3]) -> Pos {
    let sum = |weight: fn(&Pos) -> f32, [facing_a, facing_b, facing_c]: [f32; 3]| {
        weight(&a) * facing_a + weight(&b) * facing_b + weight(&c) * facing_c
    };
    let (heights, widths) = (
        [b.y - c.y, c.y - a.y, a.y - b.y],
        [c.x - b.x, a.x - c.x, b.x - a.x],
    );
    let scale = 2.0 * sum(|corner| corner.x, heights);
    Pos::new(
        sum(Pos::length_squared, heights) / scale,
        sum(Pos::length_squared, widths) / scale,
    )
}

#[cfg(test)]
mod tests {
    use rosu_map::section::general::GameMode;
    use rosu_map::section::hit_objects::{Curve, CurveBuffers};
    use wirework::Random;

    use super::*;

    #[test]
    fn paths_are_those_that_rosu_map_makes_of_the_arcs() {
        let (mut random, mut buffers) = (Random::new(1), CurveBuffers::default());
        let kinds = [
            PathType::PERFECT_CURVE,
            PathType::PERFECT_CURVE,
            PathType::BEZIER,
            PathType::LINEAR,
        ];
        for case in 0..5000 {
            let reach = [4.0, 400.0][case % 2];
            let mut controls = Vec::new();
            for segment in 0..=case % 3 {
                let kind = kinds[(random.unit() * 4.0) as usize];
                let count = 2 + usize::from(segment == case % 3) + usize::from(case % 7 == 0);
                controls.extend((0..count).map(|place| PathControlPoint {
                    pos: Pos::new(
                        (random.unit() * reach).floor() as f32,
                        (random.unit() * reach).floor() as f32,
                    ),
                    path_type: (place == 0).then_some(kind),
                }));
            }
            let [ours, theirs] = [straightened(&controls), controls.clone()]
                .map(|controls| Curve::new(GameMode::Catch, &controls, None, &mut buffers));
            assert_eq!(ours.path().len(), theirs.path().len(), "{controls:?}");
            // Only the platform's last bits may differ.
            let mut pairs = ours.path().iter().zip(theirs.path());
            assert!(
                pairs.all(|(ours, theirs)| ours.distance(*theirs) < 1e-3),
                "{controls:?}"
            );
        }
    }
}
