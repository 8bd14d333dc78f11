//! One play of a chart: a judge, life and score, joined so that the length of a step cannot matter.

mod event;
mod field;
mod life;
mod player;
mod recording;
mod ruleset;
mod score;

use std::sync::Arc;

pub use event::{Event, Events, Happening, Judgement, Moment, Press, Presses, Verdict};
pub use field::Shown;
pub use life::{LifeRules, life};
pub use player::{Skill, autoplayer, replayed};
pub use recording::{Recording, RecordingError};
pub use ruleset::Ruleset;
pub use score::{Counts, Grade, Scoring, Tally, score};
use wirework::prelude::*;

use crate::ramps::ratio;
use crate::units::{TICK, millis};
use crate::{Meter, Pulse, Scroll, Timed, beats};

/// How a play ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every note was judged.
    Finished,
    /// Life ran out.
    Failed,
}

/// The parts of a play. Replace any of them, and then take its [`wire`](Self::wire).
///
/// ```
/// # use {wirework::prelude::*, wirework_rhythm::{prelude::*, Event, lanes::*}};
/// let notes = [0.0, 1.0].map(|beat| Note::short(Beat::new(beat), LaneNote::tap(0)));
/// let lanes = Lanes::new(1, Chart::new([], notes)?)?;
///
/// let sudden_death = on(|event: &Event| if let Verdict::Miss(_) = event.verdict { 0.0 } else { 100.0 });
/// let play = Play::new(&lanes).with_life(sudden_death.boxed());
/// let idle = Moment::at(Time::from_secs(0.2));
/// assert_eq!(Runner::new(play.wire()).step(Time::ZERO, idle).unwrap().outcome, Some(Outcome::Failed));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play<R: Ruleset> {
    /// The chart and its rules.
    pub rules: R,
    /// Says what presses and the passing of time do to the notes.
    pub judge: BoxWire<Happening, (Events, R::Player)>,
    /// Is stepped once for each event, starting with [`Verdict::Started`]. See [`life`].
    pub life: BoxWire<Event, f64>,
    /// Likewise. See [`score`].
    pub score: BoxWire<Event, Tally>,
    /// Whether the play ends when life reaches zero. By default it does.
    pub failing: bool,
    /// How far ahead notes are shown. The default is 2.5.
    pub look_ahead: Scroll,
    /// Notes are shown as they will be this much later, for a slow screen. The default is zero.
    pub picture_lead: Time,
}

/// All that a game reads of a play on each step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayState<R: Ruleset> {
    /// The chart and its rules.
    pub rules: R,
    /// The song time. It never goes back.
    pub time: Time,
    /// The beat, tempo and measure.
    pub meter: Meter,
    /// From 0 at the first note to 1 at the end.
    pub progress: f64,
    /// How it ended, once it has. The tally then stays as it is.
    pub outcome: Option<Outcome>,
    /// The score, combo, grade and counts.
    pub tally: Tally,
    /// The life that is left.
    pub life: f64,
    /// What the ruleset says of the player, such as where the catcher is.
    pub player: R::Player,
    /// The notes to draw.
    pub notes: Arc<[Shown<R::Note>]>,
    /// What happened in this step, in order.
    pub events: Events,
    down: u32,
}

impl<R: Ruleset> PlayState<R> {
    /// Whether a button is down.
    pub fn is_down(&self, button: u8) -> bool {
        self.down & Press::bit(button) != 0
    }
}

impl<R: Ruleset> Timed for PlayState<R> {
    fn song_time(&self) -> Time {
        self.time
    }
}

impl<R: Ruleset> Play<R> {
    /// The usual play of a chart.
    pub fn new(rules: &R) -> Self {
        Self {
            rules: rules.clone(),
            judge: rules.judge(),
            life: life(LifeRules::default()).boxed(),
            score: score(rules.points(), Scoring::default()).boxed(),
            failing: true,
            look_ahead: Scroll::new(2.5),
            picture_lead: Time::ZERO,
        }
    }

    /// The same, with another judge.
    #[must_use]
    pub fn with_judge(self, judge: BoxWire<Happening, (Events, R::Player)>) -> Self {
        Self { judge, ..self }
    }

    /// The same, with another keeper of life.
    #[must_use]
    pub fn with_life(self, life: BoxWire<Event, f64>) -> Self {
        Self { life, ..self }
    }

    /// The same, with another keeper of the score.
    #[must_use]
    pub fn with_score(self, score: BoxWire<Event, Tally>) -> Self {
        Self { score, ..self }
    }

    /// The same, where running out of life does or does not end it.
    #[must_use]
    pub fn with_failing(self, failing: bool) -> Self {
        Self { failing, ..self }
    }

    /// The same, showing notes from another distance.
    #[must_use]
    pub fn with_look_ahead(self, look_ahead: Scroll) -> Self {
        Self { look_ahead, ..self }
    }

    /// The same, with the notes drawn this much early.
    #[must_use]
    pub fn with_picture_lead(self, picture_lead: Time) -> Self {
        Self {
            picture_lead,
            ..self
        }
    }

    /// Where to start the music: at zero, or earlier if the first note would come within 2.5 s.
    pub fn lead_in(&self) -> Time {
        (*self.rules.chart().span().start() - millis(2500)).min(Time::ZERO)
    }

    /// Plays. A press is judged by its own time, so the result is the same however the song is
    /// cut into steps. A press of a button that is down, or a release of one that is up, is ignored.
    #[cfg_attr(feature = "inspect", track_caller)]
    pub fn wire(self) -> Wire![Moment => PlayState<R>] {
        let Self {
            rules,
            judge,
            life,
            score,
            failing,
            look_ahead,
            picture_lead,
        } = self;
        let chart = rules.chart().clone();
        let (first, end) = (*chart.span().start(), rules.end());
        let unplayed = PlayState {
            rules,
            time: -Time::MAX,
            meter: Meter::default(),
            progress: 0.0,
            outcome: None,
            tally: Tally::default(),
            life: 0.0,
            player: Default::default(),
            notes: Arc::default(),
            events: Events::new(),
            down: 0,
        };
        wire!(|moment: Moment| {
            let (state, judge) = (state!(unplayed), part!(judge));
            let (life, score) = (part!(life), part!(score));
            let mut record = |state: &mut PlayState<R>, event| {
                state.record(life, score, failing, event);
            };
            if state.time == -Time::MAX {
                record(state, Event::new(first, Verdict::Started));
                state
                    .events
                    .retain(|event| event.verdict != Verdict::Started);
            }

            // Time runs up to each press, and then to the step's end. So the judge sees all in
            // the order in which it happened, wherever the steps fall.
            let now = state.time.max(moment.time);
            for press in moment.presses.iter().map(Some).chain([None]) {
                let press = state.advance(press, now);
                let wait = Happening::Until(state.time.min(end + TICK));
                for happening in [wait].into_iter().chain(press.map(Happening::Press)) {
                    if state.outcome.is_none()
                        && let Some((mut events, player)) = judge.step(Time::ZERO, happening)
                    {
                        state.player = player;
                        events.sort_by_key(|event| event.time);
                        events.into_iter().for_each(|event| record(state, event));
                    }
                    if state.time > end {
                        record(state, Event::new(end, Verdict::Finished));
                    }
                }
            }

            let mut events = std::mem::take(&mut state.events);
            if let Some(pulses) = step!(beats(chart.tempo()), now) {
                let event = |pulse: Pulse| Event::new(pulse.time, Verdict::Beat(pulse));
                events.extend(pulses.into_iter().map(event));
                events.sort_by_key(|event| event.time);
            }
            let in_sight = (now + picture_lead, events.clone());
            Some(PlayState {
                meter: chart.tempo().meter_at(now),
                progress: ratio(now - first, (end - first).max(TICK)).clamp(0.0, 1.0),
                notes: step!(field::field(&chart, look_ahead), in_sight)?,
                events,
                ..state.clone()
            })
        })
    }
}

impl<R: Ruleset> PlayState<R> {
    /// Goes on to a press, or with none to `now`. Gives the press, unless it changes nothing.
    fn advance(&mut self, press: Option<&Press>, now: Time) -> Option<Press> {
        self.time = press.map_or(now, |press| press.time.clamp(self.time, now));
        let press = press.filter(|press| self.is_down(press.button) != press.down)?;
        self.down = press.applied_to(self.down);
        Some(Press {
            time: self.time,
            ..*press
        })
    }

    fn record(
        &mut self,
        life: &mut BoxWire<Event, f64>,
        score: &mut BoxWire<Event, Tally>,
        failing: bool,
        event: Event,
    ) {
        if self.outcome.is_some() {
            return;
        }
        let combo = self.tally.combo;
        self.life = life.step(Time::ZERO, event).unwrap_or(self.life);
        self.tally = score.step(Time::ZERO, event).unwrap_or(self.tally);
        self.events.push(event);
        match event.verdict {
            Verdict::Finished => self.outcome = Some(Outcome::Finished),
            Verdict::Failed => self.outcome = Some(Outcome::Failed),
            _ if failing && self.life <= 0.0 => self.record(
                life,
                score,
                failing,
                Event::new(event.time, Verdict::Failed),
            ),
            _ if self.tally.combo > combo && self.tally.combo.is_multiple_of(50) => {
                self.events
                    .push(Event::new(event.time, Verdict::Combo(self.tally.combo)));
            }
            _ => {}
        }
    }
}
