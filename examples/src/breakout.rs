//! Breakout. The arrows move the bat, and Space serves.

use wirework::prelude::*;
use wirework_host::prelude::*;

use crate::{Keys, SIZE};

const BRICK: Vec2 = vec2(64.0, 22.0);
const BAT_Y: f32 = 450.0;
const SPEED: f32 = 330.0;

/// How a game stands.
#[derive(Clone, Debug)]
pub struct Court {
    /// The middle of the bat.
    pub bat: f32,
    /// The ball.
    pub ball: Vec2,
    /// The top left corner of each brick.
    pub bricks: Vec<Vec2>,
    /// The balls that are left, this one included.
    pub lives: u8,
}

/// One game, which inhibits when the bricks or the balls have run out.
pub fn round() -> Wire![Keys => Court] {
    let bat = on(|keys: &Keys| keys.axis('<', '>') * 420.0)
        >> integral_with(320.0, |x: f32| x.clamp(45.0, SIZE.x - 45.0));
    let bricks = (0..50)
        .map(|brick| vec2((brick % 10) as f32, (brick / 10 + 3) as f32) * BRICK)
        .collect();
    let new_court = Court {
        bat: 0.0,
        ball: Vec2::ZERO,
        bricks,
        lives: 3,
    };
    wire!(|dt, keys: Keys| {
        let (court, heading) = (state!(new_court), state!(None));
        court.bat = step!(bat, keys.clone())?;
        *heading = heading.or(keys.pressed('!').then_some(vec2(0.6, -0.8)));
        match heading {
            None => court.ball = vec2(court.bat, BAT_Y - 8.0),
            Some(heading) => fly(court, heading, dt),
        }
        if court.ball.y > SIZE.y {
            (court.lives, *heading) = (court.lives - 1, None);
        }
        Some(court.clone())
    })
    .until(|court| court.lives == 0 || court.bricks.is_empty())
}

/// Moves the ball along each axis in turn, so that it bounces off the side that it met.
fn fly(court: &mut Court, heading: &mut Vec2, dt: Time) {
    for axis in [Vec2::X, Vec2::Y] {
        let to = court.ball + *heading * axis * SPEED * dt.as_secs() as f32;
        let struck = court
            .bricks
            .extract_if(.., |brick| {
                to.cmpge(*brick).all() && to.cmplt(*brick + BRICK).all()
            })
            .count();
        if struck > 0 || to.min_element() < 0.0 || to.x > SIZE.x {
            *heading = heading.reflect(axis);
        } else if court.ball.y <= BAT_Y && to.y > BAT_Y && (to.x - court.bat).abs() < 50.0 {
            *heading = vec2((to.x - court.bat) / 45.0, -1.0).normalize();
        } else {
            court.ball = to;
        }
    }
}

/// Game after game, with two seconds between.
pub fn game() -> Wire![Keys => Frame] {
    let games = round()
        .then_with(|last| constant(last) >> lasting(2.0))
        .forever();
    games.map(|court| {
        Frame::drawn(rgb(0x10182c), |frame| {
            for brick in &court.bricks {
                frame.rect(
                    *brick + 1.0,
                    BRICK - 2.0,
                    rgb(0xff5470).lerp(rgb(0xffd75e), (brick.y - 66.0) / 88.0),
                );
            }
            frame.rect(vec2(court.bat - 45.0, BAT_Y), vec2(90.0, 10.0), WHITE);
            frame.circle(court.ball, 6.0, WHITE);
            frame.text(
                format!("Balls: {}   Space serves", court.lives),
                vec2(10.0, 20.0),
                18.0,
                Align::Left,
                WHITE,
            );
        })
    })
}
