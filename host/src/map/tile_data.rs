//! The cells of a layer or a chunk, in each of Tiled's encodings.

use std::error::Error;
use std::fmt::Write;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

/// Of the top four bits of a cell, this one is for hexagons, and the others are flips.
const HEXAGON_BIT: u32 = 1 << 28;

/// Cells in an encoding and a compression, of which there must be so many.
pub fn to_csv(
    text: &str,
    format: &[String; 2],
    expected: usize,
    first_tile: u32,
) -> Result<String, String> {
    let cells = cells(text, format, expected + 1)
        .map_err(|error| format!("the cells cannot be read: {error}"))?;
    if cells.len() != expected {
        let found = if cells.len() > expected {
            "more".into()
        } else {
            cells.len().to_string()
        };
        return Err(format!(
            "there should be {expected} cells, and there are {found}"
        ));
    }
    let mut csv = String::new();
    for cell in cells {
        check_tile(cell, first_tile)?;
        write!(csv, "{},", cell & !HEXAGON_BIT).ok();
    }
    csv.pop();
    Ok(csv)
}

/// `first_tile` is the lowest number that any tileset has.
pub fn check_tile(cell: u32, first_tile: u32) -> Result<(), String> {
    match cell % HEXAGON_BIT {
        tile if (1..first_tile).contains(&tile) => Err(format!("no tileset has the tile {tile}")),
        _ => Ok(()),
    }
}

/// No more than `most` are unpacked.
fn cells(
    text: &str,
    [encoding, compression]: &[String; 2],
    most: usize,
) -> Result<Vec<u32>, Box<dyn Error>> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = match encoding.as_str() {
        "" | "csv" => {
            let number = |cell: &str| {
                Ok(cell
                    .parse()
                    .map_err(|_| format!("{:?} is no tile", format!("{cell:.20}")))?)
            };
            return text.split_terminator(',').take(most).map(number).collect();
        }
        "base64" => BASE64_STANDARD.decode(text),
        other => return Err(format!("Tiled has no encoding {other:?}").into()),
    };
    let packed = packed.as_deref().map_err(Clone::clone);
    let reader: Box<dyn Read> = match compression.as_str() {
        "" => Box::new(packed?),
        "gzip" => Box::new(GzDecoder::new(packed?)),
        "zlib" => Box::new(ZlibDecoder::new(packed?)),
        "zstd" => Box::new(StreamingDecoder::new(packed?)?),
        other => return Err(format!("Tiled has no compression {other:?}").into()),
    };
    let mut bytes = Vec::new();
    reader.take(4 * most as u64).read_to_end(&mut bytes)?;
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .map(|cell| u32::from_le_bytes(*cell))
        .collect())
}
