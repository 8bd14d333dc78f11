//! Asteroids in macroquad's window. A `Driver` steps the game and plays its sounds.

use demo_asteroids::rules::{Action, FIELD};
use macroquad::prelude::*;
use wirework::glam;
use wirework::input::Raw;
use wirework_host::{Align, Button, DeviceReport, Driver, Frame, Key, Session, Shape};

const KEYS: [(KeyCode, Key, Action); 8] = [
    (KeyCode::Left, Key::ArrowLeft, Action::Left),
    (KeyCode::Right, Key::ArrowRight, Action::Right),
    (KeyCode::Up, Key::ArrowUp, Action::Thrust),
    (KeyCode::Down, Key::ArrowDown, Action::Hyperspace),
    (KeyCode::Space, Key::Space, Action::Fire),
    (KeyCode::Enter, Key::Enter, Action::Start),
    (KeyCode::P, Key::KeyP, Action::Pause),
    (KeyCode::R, Key::KeyR, Action::Rewind),
];

#[macroquad::main("Asteroids in macroquad")]
async fn main() {
    let bindings = KEYS.map(|(_, key, action)| (key.into(), action));
    let seed = miniquad::date::now() as u64;
    let session = Session::new(demo_asteroids::game(None), seed, bindings);
    let mut driver = Driver::new(session, FIELD, demo_asteroids::sounds());
    // macroquad's own font has no arrows.
    let font = load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR);
    set_default_font(font.expect("it is built in"));
    // So that the driver is dropped, and a score is saved.
    prevent_quit();
    while let Some(frame) = driver.frame(FIELD).filter(|_| !is_quit_requested()) {
        draw(frame);
        next_frame().await;
        for event in events() {
            driver.report(DeviceReport::Raw(event));
        }
    }
}

/// It stretches the field over the window.
fn camera() -> Camera2D {
    Camera2D::from_display_rect(Rect::new(0.0, FIELD.y, FIELD.x, -FIELD.y))
}

fn events() -> Vec<Raw<Button>> {
    let mut events = Vec::new();
    for (code, key, _) in KEYS {
        events.extend(is_key_pressed(code).then_some(Raw::Down(key.into())));
        events.extend(is_key_released(code).then_some(Raw::Up(key.into())));
    }
    let (click, ours) = (MouseButton::Left, wirework_host::MouseButton::Left.into());
    if mouse_delta_position() != Vec2::ZERO {
        let at = camera().screen_to_world(mouse_position().into());
        events.push(Raw::Moved(at.to_array().into()));
    }
    events.extend(is_mouse_button_pressed(click).then_some(Raw::Down(ours)));
    events.extend(is_mouse_button_released(click).then_some(Raw::Up(ours)));
    events
}

fn draw(frame: &Frame) {
    set_camera(&camera());
    clear_background(paint(&frame.background()));
    for (shape, _) in frame.layered_shapes() {
        draw_shape(shape);
    }
}

fn draw_shape(shape: &Shape) {
    match shape {
        Shape::Line {
            points,
            closed,
            width,
            color,
            ..
        } => {
            let ends = points
                .iter()
                .skip(1)
                .chain(points.first().filter(|_| *closed));
            for (from, to) in points.iter().zip(ends) {
                draw_line(from.x, from.y, to.x, to.y, *width, paint(color));
            }
        }
        // Each of this game's polygons can be seen whole from its middle.
        Shape::Polygon { points, color, .. } => {
            let middle = points.iter().sum::<glam::Vec2>() / points.len() as f32;
            for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
                let [a, b, c] = [middle, *from, *to].map(|corner| corner.to_array().into());
                draw_triangle(a, b, c, paint(color));
            }
        }
        Shape::Circle {
            at, radius, color, ..
        } => draw_circle(at.x, at.y, *radius, paint(color)),
        Shape::Ring {
            at,
            radius,
            width,
            color,
            ..
        } => draw_circle_lines(at.x, at.y, *radius, *width, paint(color)),
        Shape::Rect {
            corner,
            size,
            color,
            ..
        } => draw_rectangle(corner.x, corner.y, size.x, size.y, paint(color)),
        Shape::Text {
            text,
            at,
            size,
            align,
            color,
            ..
        } => write(text, *at, *size, *align, paint(color)),
        _ => {}
    }
}

fn write(text: &str, at: glam::Vec2, size: f32, align: Align, color: Color) {
    // macroquad measures letters, and a frame measures lines.
    let letters = 0.86 * size;
    let share = match align {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    };
    for (number, line) in text.lines().enumerate() {
        let left = at.x - share * measure_text(line, None, letters as u16, 1.0).width;
        draw_text(
            line,
            left,
            at.y + size * (number as f32 + 0.25),
            letters,
            color,
        );
    }
}

fn paint(color: &glam::Vec4) -> Color {
    color.to_array().into()
}
