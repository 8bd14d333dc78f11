use std::sync::Arc;

use wirework::Rect;
use wirework::bodies::{Mover, Platform, Space, Terrain, platform};
use wirework::prelude::*;
use wirework_host::map::{Layer, Object, Tile, TileMap};

/// A map, and what the rules need from it.
#[derive(Debug)]
pub struct Level {
    /// The map.
    pub map: TileMap,
    /// Where the hero's feet are at first.
    pub start: Vec2,
    /// Where the coins are.
    pub coins: Vec<Rect>,
    /// Where the checkpoints are.
    pub checkpoints: Vec<Rect>,
    /// Where the goals are.
    pub goals: Vec<Rect>,
    pub(super) ground: Space,
    spikes: Terrain,
}

impl Level {
    /// Any map will do. Without a `start`, the hero drops in at its top left.
    pub fn new(map: TileMap) -> Arc<Self> {
        let is_in_play =
            |layer: &Layer| layer.parallax == Vec2::ONE && !layer.properties.flag("decor");
        let is_a = |tile: &Tile, class| tile.class.eq_ignore_ascii_case(class);
        let is_ground = |tile: &Tile| !is_a(tile, "decor") && !is_a(tile, "spikes");
        let areas = |class: &str| -> Vec<Rect> {
            let objects = map
                .objects()
                .filter(|object| object.class.eq_ignore_ascii_case(class));
            objects.map(|object| object.area).collect()
        };
        // Walls stand just outside the map's sides.
        let tall = map.bounds.grown(1e5);
        let walls = [
            (tall.min.x, map.bounds.min.x),
            (map.bounds.max.x, tall.max.x),
        ]
        .map(|(left, right)| {
            Platform::new(Rect {
                min: tall.min.with_x(left),
                max: tall.max.with_x(right),
            })
        });
        let terrain = map.terrain(|layer, tile| is_in_play(layer) && is_ground(tile));
        Arc::new(Self {
            start: areas("start")
                .first()
                .map_or(map.bounds.min + vec2(24.0, 16.0), |start| feet(*start)),
            coins: areas("coin"),
            checkpoints: areas("checkpoint"),
            goals: areas("goal"),
            ground: Space::new(&terrain).with(walls),
            spikes: map.terrain(|layer, tile| is_in_play(layer) && is_a(tile, "spikes")),
            map,
        })
    }

    /// What is solid, apart from the platforms.
    pub fn ground(&self) -> &Space {
        &self.ground
    }

    /// Whether a body has met spikes, been crushed, or fallen out.
    pub(super) fn is_deadly_to(&self, body: &Mover) -> bool {
        self.spikes.is_crossed_by(body)
            || body.is_crushed()
            || body.area().min.y > self.map.bounds.max.y
    }
}

/// The middle of an area's bottom edge.
pub fn feet(area: Rect) -> Vec2 {
    area.point(vec2(0.5, 1.0))
}

/// The area of this size whose [`feet`] are at a place.
pub fn standing(feet: Vec2, size: Vec2) -> Rect {
    Rect::new(feet - size * vec2(0.5, 1.0), size)
}

/// A lift or a crusher. It goes `dx` and `dy` in `seconds` and comes back, over and over.
pub fn moving_platform(object: Object) -> Wire![() => Platform] {
    let number = |name, usual| object.properties.number(name).unwrap_or(usual);
    let (way, seconds) = (
        vec2(number("dx", 0.0), number("dy", 0.0)),
        number("seconds", 2.0),
    );
    let is_lift = object.class.eq_ignore_ascii_case("lift");
    let (area, ease) = match is_lift {
        true => (
            Rect::new(object.area.min, object.area.size().with_y(6.0)),
            Ease::InOut(Curve::Sine),
        ),
        false => (object.area, Ease::In(Curve::Cubic)),
    };
    let path = Tween::from(Vec2::ZERO)
        .wait(0.3)
        .to(way, f64::from(seconds), ease)
        .wait(0.15);
    let offset =
        (after(f64::from(number("wait", 0.0))) >> path.there_and_back().looped()).hold(Vec2::ZERO);
    offset >> platform(area).map(move |moved| if is_lift { moved.one_way() } else { moved })
}
