use std::sync::Arc;

use wirework::prelude::*;
use wirework_rhythm::Recording;
use wirework_rhythm::prelude::*;

use super::take::Take;
use crate::keys::Layout;

/// How many hits fell in each 10 ms, from 135 early to 135 late.
pub type Offsets = [u32; 27];

/// Fewer hits than this say little about the offset.
const ENOUGH: u32 = 10;

/// How a play went.
pub struct Results {
    pub take: Arc<Take>,
    pub tally: Tally,
    pub offsets: Offsets,
    /// Its replay, if it was for a score; and the best result before it.
    pub recording: Option<Arc<Recording>>,
    pub beaten: Option<Tally>,
}

impl Results {
    /// The song's offset that would have centred the hits, in milliseconds.
    pub fn suggested_offset(&self) -> Option<i32> {
        let (take, counts) = (&self.take, self.tally.counts);
        let is_timed = take.pick.chart.layout != Layout::Catch
            && !take.is_watched()
            && counts.perfect + counts.great + counts.good >= ENOUGH;
        is_timed.then(|| {
            take.settings.song_offset_ms(take.pick.entry.offset_names())
                + (self.tally.mean_offset().as_secs() * 1000.0).round() as i32
        })
    }
}

/// The offsets of a whole play. They are worked out afresh, since a seek passes over hits.
pub fn offsets<R: Ruleset>(play: Play<R>, presses: Vec<Press>, end: Time) -> Offsets {
    let whole = Runner::new(replayed(presses) >> play.wire()).step(Time::ZERO, end);
    let mut bins = Offsets::default();
    for event in whole.iter().flat_map(|state| &state.events) {
        if let Verdict::Hit(_, _, late) = event.verdict {
            bins[((late.as_secs() * 100.0 + 13.5) as usize).min(26)] += 1;
        }
    }
    bins
}
