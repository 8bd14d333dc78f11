//! A chart as it is written.

use super::dialect::Dialect;
use super::rows::{self, Rows};
use super::tags::{Tag, Tags};
use crate::song::Fault;

pub struct Steps<'t> {
    pub dialect: Dialect,
    pub style: &'t str,
    pub difficulty: &'t str,
    pub meter: &'t str,
    pub rows: Rows<'t>,
    /// The tags of its `#NOTEDATA`.
    pub own: Tags<'t>,
    /// What follows a colon or a semicolon that ended the rows.
    cut_off: Vec<&'t String>,
    lacks_notedata: bool,
}

impl<'t> Steps<'t> {
    pub fn of_sm(tag: &'t Tag) -> Result<Self, Fault> {
        let [style, _, difficulty, meter, _, rows, rest @ ..] = &tag.values[..] else {
            let needs = "#NOTES needs a type, description, difficulty, meter, radar and rows, \
                with colons between";
            let notes = tag.values.last().map_or(0, |rows| rows::count(rows));
            return Err(Fault::new(needs).on_line(tag.line).affecting(notes));
        };
        Ok(Self {
            dialect: Dialect::Sm,
            style: style.trim(),
            difficulty: difficulty.trim(),
            meter: meter.trim(),
            rows: Rows {
                text: rows,
                line: tag.line_of(5),
                is_trimmed: true,
            },
            own: Tags(&[]),
            cut_off: rest.iter().chain([&tag.after]).collect(),
            lacks_notedata: false,
        })
    }

    /// The charts after one `#NOTEDATA`. There are several if the next `#NOTEDATA` was forgotten.
    pub fn of_ssc(block: Tags<'t>) -> Vec<Self> {
        let is_filled = |tag: &&Tag| tag.is_rows() && !tag.value().is_empty();
        let filled = block.0.iter().find(is_filled);
        let Some(first) = filled.or(block.0.iter().find(|tag| tag.is_rows())) else {
            return Vec::new();
        };
        let ends_chart = |tag: &Tag| is_filled(&tag) && tag.name == first.name;
        if block.0.iter().filter(|tag| ends_chart(tag)).count() < 2 {
            return vec![Self::in_block(block, first, false)];
        }
        let charts = block.0.split_inclusive(ends_chart).enumerate();
        let chart = |(index, tags): (usize, &'t [Tag])| {
            let rows = tags.last().filter(|last| ends_chart(last))?;
            Some(Self::in_block(Tags(tags), rows, index > 0))
        };
        charts.filter_map(chart).collect()
    }

    fn in_block(own: Tags<'t>, rows: &'t Tag, lacks_notedata: bool) -> Self {
        let value = |name| own.get(name).map_or("", Tag::value);
        Self {
            dialect: Dialect::Ssc,
            style: value("STEPSTYPE"),
            difficulty: value("DIFFICULTY"),
            meter: value("METER"),
            rows: Rows {
                text: &rows.values[0],
                line: rows.line,
                is_trimmed: false,
            },
            own,
            cut_off: rows.values[1..].iter().chain([&rows.after]).collect(),
            lacks_notedata,
        }
    }

    /// What is wrong with the text around the rows.
    pub fn warnings(&self) -> impl Iterator<Item = Fault> {
        let lost: usize = self.cut_off.iter().map(|text| rows::count(text)).sum();
        let cut = (lost > 0).then(|| {
            Fault::new("left out the rows after a stray `:` or `;`")
                .on_line(self.rows.line + self.rows.text.matches('\n').count())
                .affecting(lost)
        });
        let unopened = self.lacks_notedata.then(|| {
            Fault::new("a `#NOTEDATA:;` is missing before this chart").on_line(self.rows.line)
        });
        cut.into_iter().chain(unopened)
    }
}
