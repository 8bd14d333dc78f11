//! Random maps, against Tiled's own `tmxrasterizer`.

use std::io::Write;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

/// A sheet with a margin, spacing and an animation; tall tiles with an offset and a clear colour; and
/// a collection of images. There are 12 tiles in all.
const TILESETS: &str = r##"
<tileset firstgid="1" source="sets/sheet.tsx"/>
<tileset firstgid="7" name="tall" tilewidth="10" tileheight="14" tilecount="4" columns="2">
 <tileoffset x="-2" y="3"/><image source="tall.png" trans="ff00ff" width="20" height="28"/>
</tileset>
<tileset firstgid="11" name="loose" tilewidth="20" tileheight="28" tilecount="2" columns="0" objectalignment="center">
 <tile id="0"><image source="small.png" width="6" height="4"/></tile>
 <tile id="1"><image source="tall.png" width="20" height="28"/></tile>
</tileset>"##;
const SHEET: &str = r#"<tileset name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="../sheet.png" width="30" height="20"/>
 <tile id="1"><animation><frame tileid="4" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
</tileset>"#;
const ENCODINGS: [&str; 6] = ["xml", "csv", "", "gzip", "zlib", "zstd"];

fn cells(random: &mut Random, count: usize, encoding: &str) -> String {
    let mut cell = |_| {
        if random.chance(0.5) {
            0
        } else {
            (1 + random.below(12) as u32) | (random.below(8) as u32) << 29
        }
    };
    let cells: Vec<u32> = (0..count).map(&mut cell).collect();
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match encoding {
        "xml" => {
            return cells
                .iter()
                .map(|cell| format!(r#"<tile gid="{cell}"/>"#).replace(r#" gid="0""#, ""))
                .collect();
        }
        "csv" => {
            return cells
                .iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(",\n");
        }
        "gzip" => GzEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

/// Tiled lightens translucent pixels as it tints them, and we do not. So these maps have none.
fn is_tinted(seed: usize) -> bool {
    seed % 5 == 1
}

fn map(seed: usize, encoding: &str) -> String {
    let (random, infinite) = (&mut Random::new(seed as u64), seed / 6 % 2);
    let order = ["right-down", "left-up", "right-up", "left-down"][seed % 4];
    let mut layer = |attributes: &str| {
        let mut chunk = |x: i32, y: i32| {
            format!(
                r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#,
                cells(random, 256, encoding)
            )
        };
        let data = if infinite == 1 {
            chunk(-16, 16) + &chunk(16, -32)
        } else {
            cells(random, 63, encoding)
        };
        let format = match encoding {
            "xml" => String::new(),
            "csv" => r#"encoding="csv""#.into(),
            "" => r#"encoding="base64""#.into(),
            _ => format!(r#"encoding="base64" compression="{encoding}""#),
        };
        format!(r#"<layer width="9" height="7" {attributes}><data {format}>{data}</data></layer>"#)
    };
    let layers = [
        r#"<imagelayer offsetx="5" offsety="3" repeatx="1" opacity="0.8"><image source="tall.png" width="20" height="28"/></imagelayer>"#.into(),
        layer(""),
        format!(r##"<group offsetx="7" offsety="-4" opacity="0.7">{}</group>"##, layer(r#"offsetx="-9" opacity="0.5" parallaxx="0.5""#)),
        layer(if is_tinted(seed) { r##"tintcolor="#ff8040""## } else { r#"offsetx="0.7" offsety="6.3""# }),
        format!(r#"<group visible="0" offsetx="11">{}</group>"#, layer("")),
        r#"<objectgroup offsetx="2"><object gid="2147483655" x="30" y="40" width="20" height="28"/><object gid="12" x="34" y="30" width="20" height="28" rotation="90"/>
           <object gid="3" x="5" y="20" width="8" height="8" visible="0"/></objectgroup>"#.into(),
    ];
    format!(
        r##"<map version="1.8" orientation="orthogonal" renderorder="{order}" infinite="{infinite}" width="9" height="7" tilewidth="8" tileheight="8" backgroundcolor="#102030">{TILESETS}{}</map>"##,
        layers.concat()
    )
}

#[test]
fn maps_are_drawn_as_tiled_draws_them() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut random) = (|name: &str| folder.path().join(name), Random::new(0));
    fs::create_dir(path("sets")).unwrap();
    fs::write(path("sets/sheet.tsx"), SHEET).unwrap();
    for seed in 0..12 {
        for (name, width, height) in [
            ("sheet.png", 30, 20),
            ("tall.png", 20, 28),
            ("small.png", 6, 4),
        ] {
            let pixel = |_, _| {
                let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
                let alpha = if is_tinted(seed) { 255 } else { alpha };
                image::Rgba(
                    [
                        [red, green, blue, 255],
                        [red, green, blue, alpha],
                        [255, 0, 255, 255],
                        [0; 4],
                    ][random.below(4)],
                )
            };
            image::RgbaImage::from_fn(width, height, pixel)
                .save(path(name))
                .unwrap();
        }
        let encoding = ENCODINGS[seed % 6];
        fs::write(path("a.tmx"), map(seed, encoding)).unwrap();
        let mut tiled = Command::new("tmxrasterizer");
        let run = tiled
            .env("QT_QPA_PLATFORM", "offscreen")
            .arg("--no-smoothing")
            .args([path("a.tmx"), path("a.png")])
            .output();
        assert!(
            run.as_ref().expect("Tiled is installed").status.success(),
            "{run:?}"
        );
        let theirs = image::open(path("a.png")).unwrap().into_rgba8();
        let ours = Assets::folder(folder.path())
            .get::<TileMap>("a.tmx")
            .unwrap()
            .picture()
            .unwrap();

        assert_eq!(
            ours.size(),
            <[u32; 2]>::from(theirs.dimensions()),
            "seed {seed}"
        );
        for ((x, y, theirs), ours) in theirs
            .enumerate_pixels()
            .zip(ours.bytes().as_chunks::<4>().0)
        {
            let theirs = Vec4::from(theirs.0.map(f32::from));
            let multiplied = (theirs * theirs.w / 255.0).with_w(theirs.w);
            let ours = Vec4::from(ours.map(f32::from));
            assert!(
                ours.abs_diff_eq(multiplied, 4.0),
                "seed {seed} at {x}, {y}: {ours}, not {multiplied}"
            );
        }
    }
}
