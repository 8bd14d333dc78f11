mod rasterizer;

use std::fs;

use wirework::Rect;
use wirework::bodies::Space;
use wirework::camera::Camera;
use wirework::prelude::*;
use wirework_host::map::{Property, TileMap};
use wirework_host::prelude::*;
use wirework_host::{AssetError, Assets};

/// Three tiles: red, green and blue.
const TILESET: &str =
    r#"<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="set.png"/>"#;

fn read_text(text: &str) -> Result<TileMap, AssetError> {
    let folder = tempfile::tempdir().unwrap();
    let pixel = |x: u32, _| image::Rgba([0, 1, 2, x / 8].map(|part| 255 * u8::from(part == x / 8)));
    image::RgbaImage::from_fn(24, 8, pixel)
        .save(folder.path().join("set.png"))
        .unwrap();
    fs::write(
        folder.path().join("loop.tx"),
        r#"<template><object template="loop.tx"/></template>"#,
    )
    .unwrap();
    fs::write(
        folder.path().join("bad.tsx"),
        r#"<tileset tilewidth="wide"/>"#,
    )
    .unwrap();
    fs::write(folder.path().join("a.tmx"), text).unwrap();
    Assets::folder(folder.path()).get("a.tmx")
}

fn text(tiles: &str, layers: &str) -> String {
    let map = r#"<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">"#;
    format!("{map}\n{TILESET}{tiles}</tileset>\n{layers}</map>")
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer width="2" height="1" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn color_at(map: &TileMap, camera: Camera, seconds: f64) -> [u8; 3] {
    let frame = Frame::drawn(BLACK, |frame| frame.map(map, camera, seconds));
    Picture::of(&frame, camera.screen, 1.0).pixel(0, 0).unwrap()
}

#[test]
fn tiles_show_no_seam_at_any_zoom() {
    let cells = vec!["2"; 1600].join(",");
    let map = read_text(&text(
        "",
        &layer("", &cells).replace(r#""2" height="1""#, r#""40" height="40""#),
    ))
    .unwrap();
    let mut random = Random::new(3);
    for _ in 0..300 {
        let camera =
            Camera::new(vec2(50.0, 40.0)).looking_at(random.point(Vec2::splat(20.0)) + 150.0);
        let frame = Frame::drawn(BLACK, |frame| {
            frame.map(&map, camera.zoomed(random.range(0.2..6.0)), 0.0)
        });
        let picture = Picture::of(&frame, camera.screen, 1.3);
        assert!(
            picture
                .bytes()
                .chunks(4)
                .all(|pixel| pixel == [0, 255, 0, 255])
        );
    }
    for wild in [0.0, -1.0, f32::NAN, 1e30, 1e-30] {
        assert_eq!(
            color_at(
                &map,
                Camera::new(Vec2::ONE)
                    .zoomed(wild)
                    .shifted(Vec2::splat(wild)),
                0.0
            )[0],
            0
        );
    }
}

#[test]
fn tiles_are_animated_and_layers_lag_by_their_parallax() {
    let frames = r#"<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="300"/></animation></tile>"#;
    let map = read_text(&text(
        frames,
        &format!(
            r#"<group parallaxx="0.5">{}</group>"#,
            layer(r#"parallaxx="0.5""#, "1,2")
        ),
    ))
    .unwrap();
    let at = |x, seconds| {
        color_at(
            &map,
            Camera::new(Vec2::ONE).looking_at(vec2(x, 4.0)),
            seconds,
        )
    };
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    assert_eq!(
        [at(30.0, 0.0), at(30.0, 0.39), at(30.0, 0.41), at(34.0, 0.0)],
        [blue, red, blue, green]
    );
}

#[test]
fn terrain_has_the_tiles_shapes_as_they_are_flipped() {
    let slope = r#"<tile id="0" class="ground"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-4 8,0"/></object></objectgroup></tile>"#;
    let map = read_text(&text(slope, &layer(r#"offsety="10""#, "1,2147483649"))).unwrap();
    let space = Space::new(&map.terrain(|_, tile| tile.class == "ground"));
    let ground = |x| space.ray(vec2(x, 0.0), vec2(x, 99.0)).unwrap().at.y;
    assert_eq!([2.0, 8.0, 12.0].map(ground), [17.0, 14.0, 16.0]);
    assert!(!map.terrain(|_, _| false).overlaps(map.bounds.grown(99.0)));
    assert_eq!(
        [5.0, 15.0].map(|y| map.layers[0].tile_at(vec2(9.0, y)).is_some()),
        [false, true]
    );
}

#[test]
fn an_object_has_its_tiles_class_and_properties_under_its_own() {
    let tile = r#"<tile id="1" type="coin"><properties><property name="worth" type="int" value="1"/><property name="say" value='"hi" &amp; bye'/></properties></tile>"#;
    let objects = r#"<objectgroup offsetx="100"><object gid="2" x="4" y="20"><properties><property name="worth" type="float" value="2.5"/>
        <property name="door" type="object" value="7"/></properties></object><object x="1" y="30" rotation="90"><polyline points="0,0 5,0"/></object></objectgroup>"#;
    let map = read_text(&text(tile, objects)).unwrap();
    let [coin, path] = map.layers[0].objects() else {
        panic!()
    };
    assert_eq!(
        (&*coin.class, coin.area),
        ("coin", Rect::new(vec2(104.0, 12.0), Vec2::splat(8.0)))
    );
    let properties = &coin.properties;
    assert_eq!(
        (properties.number("worth"), properties.text("say")),
        (Some(2.5), Some("\"hi\" & bye"))
    );
    assert_eq!(properties.get("door"), Some(&Property::Object(7)));
    assert!(path.outline[1].abs_diff_eq(vec2(101.0, 35.0), 1e-4));
}

#[test]
fn what_the_editor_leaves_unfinished_is_passed_over() {
    let unfinished = r#"<properties><property name="tint" type="color" value=""/></properties>
        <tileset firstgid="9" source=":/automap-tiles.tsx"/><imagelayer><image source=""/></imagelayer>
        <objectgroup><object x="1" y="1"><polygon points=""/></object></objectgroup>"#;
    let map = read_text(&text("", &(unfinished.to_owned() + &layer("", "2,0")))).unwrap();
    assert_eq!(color_at(&map, Camera::new(Vec2::ONE), 0.0), [0, 255, 0]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_file_and_cause() {
    let good = text("", &layer("", "1,2"));
    let infinite = |chunks: &str| {
        text(
            "",
            &format!(r#"<layer width="1" height="1"><data encoding="csv">{chunks}</data></layer>"#),
        )
        .replace("<map", r#"<map infinite="1""#)
    };
    let chunk = |at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let cases = [
        (
            good.replace("orthogonal", "isometric"),
            "a.tmx: line 1: the map is isometric",
        ),
        (good.replace("orthogonal", "hexagonal"), "hexagonal"),
        (
            good.replace("1,2", "1"),
            "line 3: there should be 2 cells, and there are 1",
        ),
        (good.replace("1,2", "1,2,3"), "there are more"),
        (good.replace("1,2", "1,x"), "\"x\" is no tile"),
        (
            good.replace("1,2", "1,4"),
            "the tileset \"set\" has no tile 3",
        ),
        (
            good.replace(r#"firstgid="1""#, r#"firstgid="2""#),
            "no tileset has the tile 1",
        ),
        (
            good.replace("set.png", "gone.png"),
            "gone.png: there is no such file",
        ),
        (good.replace("csv", "base64\" compression=\"lz4"), "lz4"),
        (
            good.replace(
                r#"<layer width="2" height="1""#,
                r#"<layer width="99999" height="99999""#,
            ),
            "limit of 16777216 cells",
        ),
        (
            infinite(&(chunk(0) + &chunk(99999))),
            "limit of 16777216 cells",
        ),
        (
            good.replacen(r#"tilewidth="8""#, r#"tilewidth="0""#, 1),
            "`tilewidth` from 1",
        ),
        (text("", &"<group>".repeat(9999)), "over 64 elements"),
        (
            text(
                "",
                r#"<objectgroup><object template="loop.tx"/></objectgroup>"#,
            ),
            "loop.tx: it includes itself",
        ),
        (good.replace("</map>", ""), "ends too soon"),
        ("{\"type\": \"map\"}".into(), "as TMX"),
        (
            good.replace("<map", r#"<map infinite="1""#),
            "in chunks if the map is infinite",
        ),
        (text("", r#"<layer width="2" height="1"/>"#), "no `data`"),
        (
            text("", &layer(r#"offsetx="nan""#, "1,2")),
            "`offsetx` is not a number",
        ),
        (
            text("", r#"<tileset firstgid="9" source="bad.tsx"/>"#),
            "bad.tsx: ",
        ),
    ];
    for (text, cause) in cases {
        let message = read_text(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let good = good.into_bytes();
    let damaged = (0..good.len()).flat_map(|at| {
        [b'0', b'-', b'/'].map(|byte| [&good[..at], &[byte], &good[at + 1..]].concat())
    });
    assert!(
        damaged
            .filter(|bytes| read_text(str::from_utf8(bytes).unwrap()).is_err())
            .count()
            > 100
    );
}
