use serde::{Deserialize, Serialize};
use wirework::bodies::{Mover, Space};
use wirework::prelude::*;
use wirework::tunable;

use super::Action::{Down, Jump, Left, Right};
use super::level::standing;
use super::{GRAVITY, Keys};

const SIZE: Vec2 = vec2(8.0, 12.0);
/// How fast the speed follows the keys: on the floor, in the air, and just after a wall jump.
const GRIP: [f32; 3] = [1100.0, 750.0, 150.0];
const WALL_JUMP: Vec2 = vec2(125.0, -270.0);
tunable! {
    const RUN: f32 = 112.0;
    /// A held jump rises a little over three tiles.
    const JUMP: f32 = 298.0;
    const FASTEST_FALL: f32 = 330.0;
    const FASTEST_SLIDE: f32 = 55.0;
}
/// A jump still works for so long after leaving a floor or a wall,
const COYOTE_TIME: f64 = 0.1;
/// and for so long after it was pressed.
const BUFFER_TIME: f64 = 0.12;

/// The player's figure.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Hero {
    /// Its place and speed.
    pub body: Mover,
    /// What it is doing.
    pub pose: Pose,
    /// -1 or 1, for left or right.
    pub facing: f32,
    /// Whether it jumped in this step.
    pub jumped: bool,
    /// Whether it came down hard in this step.
    pub landed: bool,
}

/// What the hero is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Pose {
    #[default]
    Idle,
    Run,
    Rise,
    Fall,
    Cling,
}

/// The keys, what is solid, and whether the hero has just landed on a foe.
type Senses = (Keys, Space, bool);

pub fn hero(feet: Vec2) -> Wire![Senses => Hero] {
    wire!(|dt, (keys, space, bounced): Senses| {
        let body = state!(Mover::new(standing(feet, SIZE)));
        let (seconds, steer) = (dt.as_secs() as f32, keys.axis(Left, Right));
        let launch = step!(jumps(), (keys.clone(), *body));
        // Down and Jump together drop through a plank.
        let drop = launch.filter(|_| keys.held(Down) && body.is_on_floor());
        body.dropping = step!(when(Option::is_some).hold_for(0.1), drop).is_some();
        let launch = launch.filter(|_| drop.is_none());
        let is_flung = step!(
            when(|x: &f32| *x != 0.0).hold_for(0.16),
            launch.map_or(0.0, |launch| launch.x)
        )
        .is_some();

        let grip = GRIP[if is_flung {
            2
        } else {
            usize::from(!body.is_on_floor())
        }] * seconds;
        body.velocity.x += (steer * RUN.get() - body.velocity.x).clamp(-grip, grip);
        // Letting go of Jump makes the hero heavier, and so cuts the jump short.
        let weight = match (body.velocity.y < 0.0, keys.held(Jump)) {
            (true, true) => 1.0,
            (true, false) => 2.6,
            (false, _) => 1.3,
        };
        let fastest = if body.wall() == 0.0 {
            FASTEST_FALL.get()
        } else {
            FASTEST_SLIDE.get()
        };
        body.velocity.y = (body.velocity.y + GRAVITY.get() * weight * seconds).min(fastest);
        if let Some(launch) = launch.or(bounced.then_some(vec2(0.0, -JUMP.get()))) {
            body.velocity = vec2(
                if launch.x == 0.0 {
                    body.velocity.x
                } else {
                    launch.x
                },
                launch.y,
            );
        }

        let was_falling_fast = body.velocity.y > 150.0;
        space.slide(body, dt);
        let heading = if is_flung { body.velocity.x } else { steer };
        Some(Hero {
            body: *body,
            pose: pose(body),
            facing: step!(when(|x: &f32| *x != 0.0).hold(1.0), heading)?.signum(),
            jumped: launch.is_some(),
            landed: was_falling_fast && body.is_on_floor(),
        })
    })
}

/// The velocity of each jump, from the floor or off a wall, on the step when it is due.
fn jumps() -> Wire![(Keys, Mover) => Vec2] {
    let wanted = when(|(keys, _): &(Keys, Mover)| keys.pressed(Jump)).hold_for(BUFFER_TIME);
    let body = || on(|(_, body): &(Keys, Mover)| *body);
    let from_floor = body()
        .when(Mover::is_on_floor)
        .map(|_| vec2(0.0, -JUMP.get()));
    let from_wall = body()
        .when(|body| body.wall() != 0.0)
        .map(|body| WALL_JUMP * vec2(-body.wall(), 1.0));
    let [from_floor, from_wall] =
        [from_floor.boxed(), from_wall.boxed()].map(|jump| jump.hold_for(COYOTE_TIME).optional());
    let possible = multicast((from_floor, from_wall)).filter_map(|(floor, wall)| floor.or(wall));
    // By the end of the throttle, the press and the footing that made a jump have both run out.
    multicast((wanted.optional(), possible.optional()))
        .filter_map(|(wanted, jump)| wanted.and(jump))
        .throttle(0.15)
}

fn pose(body: &Mover) -> Pose {
    match (body.is_on_floor(), body.velocity) {
        (true, Vec2 { x: 0.0, .. }) => Pose::Idle,
        (true, _) => Pose::Run,
        (false, Vec2 { y: ..0.0, .. }) => Pose::Rise,
        (false, _) if body.wall() != 0.0 => Pose::Cling,
        (false, _) => Pose::Fall,
    }
}
