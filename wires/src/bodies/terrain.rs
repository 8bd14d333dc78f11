use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::fixed::{Area, fixed};
use super::{Block, Mover};
use crate::Rect;
use crate::glam::{I64Vec2, Vec2, vec2};

/// The grid's cells are made larger until there are no more than this.
const MOST_CELLS: i64 = 1 << 24;

/// The blocks of a level that stand still. Copies share them.
#[derive(Clone)]
pub struct Terrain(Arc<Grid>);

struct Grid {
    bounds: Area,
    cell: I64Vec2,
    columns: i64,
    /// Row by row, an index into `contents`.
    cells: Vec<u32>,
    /// The blocks that reach into a cell, from its corner. A level of tiles has few such lists.
    contents: Vec<Contents>,
    /// The most that any top or bottom rises.
    tallest_slope: i64,
    /// The most that any rises for each unit across, rounded up.
    steepest: i64,
}

type Contents = SmallVec<[Block; 1]>;

impl Terrain {
    /// A terrain of these blocks, which it goes through twice. It files them in a grid of `cell`s,
    /// best of a tile's size.
    pub fn new(cell: Vec2, blocks: impl IntoIterator<Item = Block> + Clone) -> Self {
        let areas = blocks.clone().into_iter().map(|block| block.bounds());
        let bounds = areas.reduce(Area::union).unwrap_or_default();
        let mut cell = fixed(cell.as_dvec2()).max(I64Vec2::ONE);
        let counts = |cell: I64Vec2| bounds.size() / cell + 1;
        while counts(cell).x.saturating_mul(counts(cell).y) > MOST_CELLS {
            cell *= 2;
        }
        let mut grid = Grid {
            bounds,
            cell,
            columns: counts(cell).x,
            cells: vec![0; counts(cell).element_product() as usize],
            contents: vec![Contents::new()],
            tallest_slope: 0,
            steepest: 0,
        };
        // The list that results from adding a block to a list.
        let mut known = HashMap::new();
        for block in blocks.into_iter().filter(|block| block.left < block.right) {
            for rise in [block.top, block.bottom].map(|[left, right]| left.abs_diff(right)) {
                let steepness = rise.div_ceil(block.left.abs_diff(block.right));
                grid.tallest_slope = grid.tallest_slope.max(rise as i64);
                grid.steepest = grid.steepest.max(steepness as i64);
            }
            let Area { min, max } = block.bounds();
            let max = (max - 1).max(min);
            for (index, corner) in grid.cells_in(Area { min, max }) {
                let (before, block) = (grid.cells[index], block.moved(-corner));
                grid.cells[index] = *known.entry((before, block)).or_insert_with(|| {
                    let mut contents = grid.contents[before as usize].clone();
                    contents.push(block);
                    grid.contents.push(contents);
                    grid.contents.len() as u32 - 1
                });
            }
        }
        Self(Arc::new(grid))
    }

    /// A terrain of square tiles, a letter for each, from the origin. `#` is solid, `-` is one-way,
    /// `/` and `\` are slopes, and anything else is empty.
    pub fn from_text(tile: f32, text: &str) -> Self {
        let mut blocks = Vec::new();
        for (row, line) in text.lines().enumerate() {
            for (column, letter) in line.chars().enumerate() {
                let area = Rect::new(vec2(column as f32, row as f32) * tile, Vec2::splat(tile));
                let slope = |peak| [peak, Vec2::Y, Vec2::ONE].map(|share| area.point(share));
                match letter {
                    '#' => blocks.push(Block::new(area)),
                    '-' => blocks.push(Block::new(area).one_way()),
                    '/' => blocks.extend(Block::polygon(&slope(Vec2::X))),
                    '\\' => blocks.extend(Block::polygon(&slope(Vec2::ZERO))),
                    _ => {}
                }
            }
        }
        Self::new(Vec2::splat(tile), blocks.iter().copied())
    }

    /// Whether any block is partly inside `area`.
    pub fn overlaps(&self, area: Rect) -> bool {
        let (area, mut found) = (area.into(), false);
        self.near(area, |block| found |= block.overlaps(area));
        found
    }

    /// Whether a body ran into any block on its last move, as into spikes that do not stop it.
    pub fn is_crossed_by(&self, body: &Mover) -> bool {
        let mut found = false;
        self.near(body.area.union(body.before), |block| {
            found |= body.crossed_block(&block);
        });
        found
    }

    /// Visits each block that meets `area`, perhaps more than once.
    pub(super) fn near(&self, area: Area, mut visit: impl FnMut(Block)) {
        for (index, corner) in self.0.cells_in(area.grown(I64Vec2::ONE)) {
            for block in &self.0.contents[self.0.cells[index] as usize] {
                let block = block.moved(corner);
                if block.bounds().meets(area) {
                    visit(block);
                }
            }
        }
    }

    pub(super) fn bounds(&self) -> Area {
        self.0.bounds
    }

    pub(super) fn cell(&self) -> I64Vec2 {
        self.0.cell
    }

    pub(super) fn tallest_slope(&self) -> i64 {
        self.0.tallest_slope
    }

    /// The most that slopes can raise or lower a body that moves so far across.
    pub(super) fn steepest_rise(&self, across: i64) -> i64 {
        let rise = across.abs().saturating_mul(self.0.steepest);
        rise.min(self.0.bounds.size().y)
    }
}

impl Grid {
    /// The index and the corner of each cell that has some of `area`.
    fn cells_in(&self, area: Area) -> impl Iterator<Item = (usize, I64Vec2)> + use<> {
        let (origin, cell, columns) = (self.bounds.min, self.cell, self.columns);
        let first = (area.min.max(origin) - origin) / cell;
        let last = (area.max.min(self.bounds.max) - origin).div_euclid(cell);
        (first.y..last.y + 1).flat_map(move |row| {
            (first.x..last.x + 1).map(move |column| {
                let corner = origin + I64Vec2::new(column, row) * cell;
                ((row * columns + column) as usize, corner)
            })
        })
    }
}

impl Default for Terrain {
    /// No blocks.
    fn default() -> Self {
        Self::new(Vec2::ONE, [])
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({:?})", Rect::from(self.0.bounds))
    }
}
