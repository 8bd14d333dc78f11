use wirework::glam::Vec4;

/// Red, green, blue and opacity, from 0 to 1, in sRGB. As a vector it can be tweened, and
/// `color.with_w(0.5)` is half transparent.
pub type Color = Vec4;

/// Opaque black.
pub const BLACK: Color = rgb(0x000000);
/// Opaque white.
pub const WHITE: Color = rgb(0xffffff);

/// The opaque colour written `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::new(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
        1.0,
    )
}
