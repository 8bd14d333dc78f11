use std::sync::Arc;

use wirework::prelude::*;
use wirework_rhythm::catch::{Build, DASH, Fruit, FruitKind, LEFT, RIGHT, WIDTH};
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Event, Events, Happening, NoteId};

use super::buttons::{applied, bit};

/// It gives the catcher's place, and whether it is in a hyper-dash.
pub fn judge(rules: &Catch) -> Wire![Happening => (Events, (f64, bool)); use<>] {
    scan_mut(Run::new(rules), Run::step)
}

#[derive(Clone, Copy)]
struct Fall {
    id: NoteId,
    time: Time,
    fruit: Fruit,
    next: Option<usize>,
    hyper: bool,
}

fn falls(rules: &Catch) -> Vec<Fall> {
    let notes = rules.chart().in_order();
    let fall = |place: usize| Fall {
        id: notes[place].id(),
        time: notes[place].start(),
        fruit: *notes[place].kind(),
        next: (place + 1..notes.len()).find(|next| notes[*next].kind().kind != FruitKind::Banana),
        hyper: rules.is_hyper(notes[place].id()),
    };
    (0..notes.len()).map(fall).collect()
}

/// A hyper-dash that starts at once arrives this early, which leaves time to react.
const HEAD_START: Time = Time::from_ticks(17 * Time::TICKS_PER_SECOND / 1000);

#[derive(Clone, Copy)]
struct Hyper {
    to: f64,
    speed: f64,
}

#[derive(Clone)]
struct Run {
    falls: Arc<[Fall]>,
    build: Build,
    next: usize,
    /// Where it was at the last press or note. Places are worked out from here, and not summed
    /// step by step, so that the steps cannot matter.
    anchor: (Time, f64),
    down: u32,
    /// Whether the last fruit or droplet was caught. A tiny droplet that is missed does not stop
    /// the hyper-dash that it would start.
    in_stride: bool,
    hyper: Option<Hyper>,
}

impl Run {
    fn new(rules: &Catch) -> Self {
        Self {
            falls: falls(rules).into(),
            build: rules.build(),
            next: 0,
            anchor: (Time::ZERO, WIDTH / 2.0),
            down: 0,
            in_stride: true,
            hyper: None,
        }
    }

    fn step(&mut self, happening: Happening) -> (Events, (f64, bool)) {
        let mut events = Events::new();
        let now = match happening {
            Happening::Press(press) => {
                self.anchor = (press.time, self.x_at(press.time));
                self.down = applied(press, self.down);
                press.time
            }
            Happening::Until(now) => {
                while let Some(&fall) = self.falls.get(self.next).filter(|fall| fall.time < now) {
                    events.extend(
                        self.land(fall)
                            .map(|verdict| Event::new(fall.time, verdict)),
                    );
                    self.next += 1;
                }
                now
            }
        };
        (events, (self.x_at(now), self.hyper.is_some()))
    }

    fn land(&mut self, fall: Fall) -> Option<Verdict> {
        let x = self.x_at(fall.time);
        let caught = (fall.fruit.x - x).abs() <= self.build.reach / 2.0;
        if fall.fruit.kind == FruitKind::Banana {
            return caught.then_some(Verdict::Bonus(fall.id));
        }
        self.anchor = (fall.time, x);
        self.in_stride = caught || (self.in_stride && fall.fruit.kind == FruitKind::Tiny);
        self.hyper = fall
            .next
            .filter(|_| self.in_stride && fall.hyper)
            .map(|next| {
                let (to, gap) = (self.falls[next].fruit.x, self.falls[next].time - fall.time);
                let speed = (to - x).abs() / (gap - HEAD_START).max(gap.scaled(0.5)).as_secs();
                Hyper {
                    to,
                    speed: speed.max(self.build.dash),
                }
            });
        Some(match (fall.fruit.kind, caught) {
            (FruitKind::Tiny, _) => Verdict::Minor(fall.id, caught),
            (_, true) => Verdict::Hit(fall.id, Judgement::Perfect, Time::ZERO),
            (_, false) => Verdict::Miss(fall.id),
        })
    }

    fn x_at(&self, time: Time) -> f64 {
        let is_down = |button| self.down & bit(button) != 0;
        let direction = f64::from(is_down(RIGHT)) - f64::from(is_down(LEFT));
        let (mut x, mut seconds) = (self.anchor.1, (time - self.anchor.0).as_secs());
        if let Some(Hyper { to, speed }) =
            self.hyper.filter(|hyper| (hyper.to - x) * direction > 0.0)
        {
            let taken = seconds.min((to - x).abs() / speed);
            (x, seconds) = (x + direction * speed * taken, seconds - taken);
        }
        let speed = if is_down(DASH) {
            self.build.dash
        } else {
            self.build.walk
        };
        (x + direction * speed * seconds).clamp(0.0, WIDTH)
    }
}
