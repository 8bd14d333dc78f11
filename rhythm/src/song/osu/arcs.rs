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
    let typed = |pos, kind| PathControlPoint {
        pos,
        path_type: Some(kind),
    };
    let (mut path, mut rest) = (Vec::new(), controls);
    while let [first, after @ ..] = rest {
        rest = after;
        if first
            .path_type
            .is_none_or(|path| path.kind != SplineType::PerfectCurve)
        {
            path.push(*first);
            continue;
        }
        // A segment runs up to the next point that has a type.
        let points = match after {
            [middle, last, more @ ..]
                if middle.path_type.is_none() && (last.path_type.is_some() || more.is_empty()) =>
            {
                arc([first.pos, middle.pos, last.pos])
            }
            _ => None,
        };
        let Some(mut points) = points else {
            path.push(typed(first.pos, PathType::BEZIER));
            continue;
        };
        // The segments on either side end and start on control points, which the arc may just miss.
        rest = if after.len() > 2 { &after[1..] } else { &[] };
        if !path.is_empty() && points[0] != first.pos {
            points.insert(0, first.pos);
        }
        points.pop_if(|end| rest.first().is_some_and(|next| next.pos == *end));
        path.push(typed(points[0], PathType::LINEAR));
        path.extend(points[1..].iter().copied().map(PathControlPoint::new));
    }
    path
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
