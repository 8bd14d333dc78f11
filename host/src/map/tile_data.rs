//! The cells of a layer or a chunk, in each of Tiled's encodings.

use std::fmt::Write;
use std::io::Read;
use std::mem;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

/// Of the top four bits of a cell, this one is for hexagons, and the others are flips.
const HEXAGON_BIT: u32 = 1 << 28;

enum Encoding {
    Numbers,
    Bytes,
    Gzip,
    Zlib,
    Zstandard,
}

pub struct TileData {
    encoding: Encoding,
    text: String,
}

impl TileData {
    pub fn new(encoding: Option<String>, compression: Option<String>) -> Result<Self, String> {
        let encoding = match [&encoding, &compression].map(|name| name.as_deref().unwrap_or("")) {
            ["" | "csv", ""] => Encoding::Numbers,
            ["base64", ""] => Encoding::Bytes,
            ["base64", "gzip"] => Encoding::Gzip,
            ["base64", "zlib"] => Encoding::Zlib,
            ["base64", "zstd"] => Encoding::Zstandard,
            [encoding, compression] => {
                return Err(format!(
                    "Tiled has no encoding {encoding:?} with compression {compression:?}"
                ));
            }
        };
        Ok(Self {
            encoding,
            text: String::new(),
        })
    }

    pub fn add_text(&mut self, text: &str) {
        self.text.extend(text.split_ascii_whitespace());
    }

    /// The cells that have been added, which must be so many, and none below `first_tile`.
    pub fn take_csv(&mut self, expected: usize, first_tile: u32) -> Result<String, String> {
        let cells = self
            .take_cells(expected)
            .map_err(|error| format!("the cells are damaged: {error}"))?;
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
            let tile = cell % HEXAGON_BIT;
            if (1..first_tile).contains(&tile) {
                return Err(format!("no tileset has the tile {tile}"));
            }
            write!(csv, "{},", cell & !HEXAGON_BIT).ok();
        }
        csv.pop();
        Ok(csv)
    }

    /// No more than one too many are unpacked.
    fn take_cells(&mut self, expected: usize) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
        let text = mem::take(&mut self.text);
        if let Encoding::Numbers = self.encoding {
            let cells = text.split_terminator(',').take(expected + 1);
            return cells
                .map(|cell| {
                    Ok(cell
                        .parse()
                        .map_err(|_| format!("{:?} is no tile", format!("{cell:.20}")))?)
                })
                .collect();
        }
        let packed = BASE64_STANDARD.decode(text)?;
        let reader: Box<dyn Read> = match self.encoding {
            Encoding::Gzip => Box::new(GzDecoder::new(&packed[..])),
            Encoding::Zlib => Box::new(ZlibDecoder::new(&packed[..])),
            Encoding::Zstandard => Box::new(StreamingDecoder::new(&packed[..])?),
            _ => Box::new(&packed[..]),
        };
        let mut bytes = Vec::new();
        reader
            .take(4 * (expected as u64 + 1))
            .read_to_end(&mut bytes)?;
        Ok(bytes
            .as_chunks()
            .0
            .iter()
            .map(|cell| u32::from_le_bytes(*cell))
            .collect())
    }
}
