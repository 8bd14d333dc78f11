//! Finds which of many moving areas are near a place.

use smallvec::SmallVec;

use super::fixed::Area;
use crate::glam::I64Vec2;

/// An area over more cells than this is tried every time, rather than filed.
const MOST_CELLS: i64 = 64;
/// Fewer areas than this are not worth filing.
const FEW: usize = 8;

/// A grid without bounds, whose cells share buckets.
#[derive(Debug, Default)]
pub struct Index {
    areas: Vec<Area>,
    /// A cell's side is two to this power.
    power: u32,
    buckets: Vec<SmallVec<[u32; 4]>>,
    unfiled: Vec<u32>,
}

impl Index {
    pub fn new(areas: Vec<Area>) -> Self {
        if areas.len() < FEW {
            return Self {
                areas,
                ..Self::default()
            };
        }
        // An average of logarithms, so that one huge area counts for little.
        let powers = areas
            .iter()
            .map(|area| (area.size().max_element() + 1).ilog2());
        let mut index = Self {
            power: (powers.map(u64::from).sum::<u64>() / areas.len() as u64) as u32 + 2,
            buckets: vec![SmallVec::new(); (2 * areas.len()).next_power_of_two()],
            ..Self::default()
        };
        for (number, area) in (0..).zip(&areas) {
            match index.buckets_of(*area) {
                Some(buckets) => buckets.for_each(|bucket| index.buckets[bucket].push(number)),
                None => index.unfiled.push(number),
            }
        }
        Self { areas, ..index }
    }

    /// The numbers of the areas that meet `area`, in order.
    pub fn near(&self, area: Area) -> SmallVec<[usize; 8]> {
        let meets = |number: &usize| self.areas[*number].meets(area);
        let Some(buckets) = self.buckets_of(area) else {
            return (0..self.areas.len()).filter(meets).collect();
        };
        let filed = buckets.flat_map(|bucket| &self.buckets[bucket]);
        let numbers = filed.chain(&self.unfiled).map(|number| *number as usize);
        let mut found: SmallVec<_> = numbers.filter(meets).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    fn buckets_of(&self, area: Area) -> Option<impl Iterator<Item = usize> + use<>> {
        let mask = self.buckets.len().checked_sub(1)?;
        let (first, last) = (area.min >> self.power, area.max >> self.power);
        let I64Vec2 { x, y } = last - first + 1;
        // A row's cells have buckets side by side, and a large odd number spreads the rows.
        let bucket =
            move |x: i64, y: i64| x.wrapping_add(y.wrapping_mul(0x9e37_79b1)) as usize & mask;
        let row = move |y| (first.x..last.x + 1).map(move |x| bucket(x, y));
        (x.saturating_mul(y) <= MOST_CELLS).then(|| (first.y..last.y + 1).flat_map(row))
    }
}
