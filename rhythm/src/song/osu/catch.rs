use std::iter::successors;

use rosu_map::section::hit_objects::{
    HitObjectKind, HitObjectSlider, SliderEvent, SliderEventType, SliderEventsIter,
};
use wirework::Time;

use super::Beatmap;
use crate::catch::{Catch, Fruit, FruitKind, WIDTH};
use crate::song::changes::{Change, Changes};
use crate::song::{Budget, Edition, Fault};
use crate::{Chart, Group, Mode, Note, NoteId, ScrollChange, ScrollTrack, Song};

pub fn convert(
    map: &mut Beatmap,
    edition: &Edition,
    budget: &mut Budget,
    changes: &mut Changes,
) -> Result<Mode, Fault> {
    let mut objects = std::mem::take(&mut map.parsed.hit_objects);
    let mut basket = Basket {
        map,
        edition,
        budget,
        changes,
        notes: Vec::new(),
        random: Xorshift::default(),
    };
    for object in &mut objects {
        match &mut object.kind {
            HitObjectKind::Circle(circle) => basket.add(
                object.start_time,
                circle.pos.x.into(),
                FruitKind::Fruit,
                None,
            )?,
            HitObjectKind::Slider(slider) => basket.stream(object.start_time, slider)?,
            HitObjectKind::Spinner(spinner) => {
                basket.shower(object.start_time, spinner.duration)?
            }
            HitObjectKind::Hold(hold) => basket.shower(object.start_time, hold.duration)?,
        }
    }
    let notes = basket.notes;

    // Speed 1 is ApproachRate 5, at which a fruit is in sight for 1.2 s.
    let rate = f64::from(map.parsed.approach_rate).clamp(0.0, 10.0) - 5.0;
    let in_sight = 1.2 - rate * if rate < 0.0 { 0.12 } else { 0.15 };
    let from = Time::from_secs(-60.0);
    let group = Group::from(map.tempo())
        .with_scroll(ScrollTrack::new([ScrollChange::step(from, 1.2 / in_sight)]));
    let size = (f64::from(map.parsed.circle_size).clamp(0.0, 10.0) * 100.0).round() / 100.0;
    Catch::new(size, Chart::new([group], notes).map_err(Fault::new)?)
        .map(Mode::Catch)
        .map_err(Fault::new)
}

struct Basket<'m> {
    map: &'m Beatmap,
    edition: &'m Edition,
    budget: &'m mut Budget,
    changes: &'m mut Changes,
    notes: Vec<Note<Fruit>>,
    random: Xorshift,
}

/// A gap, halved until it is no more than 100 ms.
fn spacing(mut gap: f64) -> f64 {
    while gap > 100.0 {
        gap /= 2.0;
    }
    gap
}

impl Basket<'_> {
    fn add(
        &mut self,
        millis: f64,
        x: f64,
        kind: FruitKind,
        parent: Option<NoteId>,
    ) -> Result<(), Fault> {
        // A tenth of a unit is finer than can be seen, and is short in a song file.
        let x = (x.clamp(0.0, WIDTH) * 10.0).round() / 10.0;
        self.notes.push(Note {
            parent,
            ..Note::short(self.map.time(millis), Fruit { x, kind })
        });
        self.budget.notes(1)
    }

    fn stream(&mut self, start: f64, slider: &mut HitObjectSlider) -> Result<(), Fault> {
        let (points, spans, velocity) = (
            &self.map.parsed.control_points,
            slider.span_count(),
            slider.velocity,
        );
        let beat = points
            .timing_point_at(start)
            .map_or(1000.0, |point| point.beat_len);
        let unscaled = points
            .difficulty_point_at(start)
            .filter(|_| self.map.version < 8)
            .map_or(1.0, |point| point.slider_velocity.recip());
        let between_ticks = velocity * beat / self.map.parsed.slider_tick_rate * unscaled;
        let (head, curve) = (NoteId(self.notes.len() as u32), slider.path.curve());
        let x_at = |progress| {
            f64::from(slider.pos.x).clamp(0.0, WIDTH) + f64::from(curve.position_at(progress).x)
        };
        if !curve.dist().is_finite() {
            self.changes.add(Change::BrokenSlider, self.map.time(start));
            return self.add(start, slider.pos.x.into(), FruitKind::Fruit, None);
        }

        let (span_time, mut ticks) = (
            f64::from(spans) * curve.dist() / velocity / f64::from(spans),
            Vec::new(),
        );
        let mut last = None::<SliderEvent>;
        for event in SliderEventsIter::new(
            start,
            span_time,
            velocity,
            between_ticks,
            curve.dist(),
            spans,
            &mut ticks,
        ) {
            if let Some(last) = last.replace(event.clone()) {
                let gap = event.time.trunc() - last.time.trunc();
                let times = (1..)
                    .map(|count| spacing(gap) * f64::from(count))
                    .take_while(|time| gap > 80.0 && *time < gap);
                for time in times {
                    let x = x_at(
                        last.path_progress
                            + (event.path_progress - last.path_progress) * time / gap,
                    );
                    let nudge = (self.random.unit() * 40.0 - 20.0).trunc();
                    self.add(last.time + time, x + nudge, FruitKind::Tiny, Some(head))?;
                }
            }
            let (kind, parent) = match event.kind {
                SliderEventType::LastTick => continue,
                SliderEventType::Head => (FruitKind::Fruit, None),
                SliderEventType::Repeat | SliderEventType::Tail => (FruitKind::Fruit, Some(head)),
                SliderEventType::Tick => {
                    self.random.skip(1);
                    (FruitKind::Droplet, Some(head))
                }
            };
            self.add(event.time, x_at(event.path_progress), kind, parent)?;
        }
        Ok(())
    }

    fn shower(&mut self, start: f64, duration: f64) -> Result<(), Fault> {
        let (first, last) = (start.trunc(), (start + duration).trunc());
        // One more than the limit is enough to be refused.
        let most = Song::MAX_NOTES + 1;
        // osu! sums these in 32 bits, so late in a song they drift, and the last may be lost.
        let gap = spacing(duration) as f32;
        let summed = successors(Some(first as f32), |time| Some(time + gap))
            .map(f64::from)
            .take_while(|time| gap > 0.0 && *time <= last);
        let exact = (0..)
            .map(|count| first + spacing(last - first) * f64::from(count))
            .take_while(|time| last > first && *time <= last);
        let times: Vec<_> = self
            .edition
            .choose(summed.take(most).collect(), exact.take(most).collect());
        for time in times {
            let x = self.random.unit() * WIDTH;
            self.random.skip(3);
            self.add(time, x, FruitKind::Banana, None)?;
        }
        Ok(())
    }
}

/// Marsaglia's xorshift128, seeded as osu! does. The game also draws from it for how a droplet or
/// a banana looks, and those draws are skipped.
struct Xorshift([u32; 4]);

impl Default for Xorshift {
    fn default() -> Self {
        Self([1337, 842_502_087, 3_579_807_591, 273_326_509])
    }
}

impl Xorshift {
    fn unit(&mut self) -> f64 {
        let [oldest, second, third, newest] = self.0;
        let mixed = oldest ^ (oldest << 11);
        self.0 = [
            second,
            third,
            newest,
            newest ^ (newest >> 19) ^ mixed ^ (mixed >> 8),
        ];
        f64::from(self.0[3] & (u32::MAX >> 1)) / f64::from(1_u32 << 31)
    }

    fn skip(&mut self, draws: usize) {
        (0..draws).for_each(|_| _ = self.unit());
    }
}
