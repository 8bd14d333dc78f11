//! Playing a chart, practising it, or watching it played.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use wirework::prelude::*;
use wirework_rhythm::Recording;
use wirework_rhythm::prelude::*;

use super::pause::{Pause, pause};
use super::{Context, Pick, Results, Screen, View};
use crate::effects::effects;
use crate::look::{self, Skin};
use crate::songs::Loaded;
use crate::store::{Dial, Played, Settings};

/// How far the arrow keys seek in a replay, and how long before a section its practice starts.
const SEEK: f64 = 5.0;
const RUN_UP: f64 = 2.0;

/// Who plays, and how.
#[derive(Clone, PartialEq)]
pub enum Style {
    /// The player, for a score.
    Live,
    /// The player, on the notes in a span of time, at a rate, and over and over or once.
    Practice {
        span: Range<Time>,
        rate: f64,
        looped: bool,
    },
    /// The computer.
    Auto,
    /// A replay.
    Replay(Arc<Recording>),
    /// One that is in a file.
    Stored(PathBuf),
}

/// All that is settled when a play starts.
#[derive(Clone)]
pub struct Take {
    pub pick: Pick,
    pub style: Style,
    pub loaded: Arc<Loaded>,
    pub settings: Arc<Settings>,
    /// The name of each button's key.
    pub keys: Arc<[String]>,
}

impl Take {
    pub fn new(pick: Pick, style: Style, loaded: Arc<Loaded>, context: &Context) -> Self {
        let style = loaded
            .replay
            .clone()
            .map_or(style, |replay| Style::Replay(Arc::new(replay)));
        Self {
            keys: context.settings.keys(pick.chart.layout).into(),
            pick,
            style,
            loaded,
            settings: context.settings.clone(),
        }
    }

    /// The chart that its replay was made on, if a correction has changed that since.
    fn superseded<'l>(&self, loaded: &'l Loaded) -> Option<&'l Mode> {
        let Style::Replay(recording) = &self.style else {
            return None;
        };
        let mut modes = loaded.song.superseded.iter().map(|old| &old.mode);
        modes.find(|mode| recording.is_on(mode.digest()))
    }

    pub fn is_watched(&self) -> bool {
        !matches!(self.style, Style::Live | Style::Practice { .. })
    }

    pub fn rate(&self) -> f64 {
        if let Style::Practice { rate, .. } = self.style {
            rate
        } else {
            1.0
        }
    }

    /// The player's offset is real time, and the song's own are song time.
    fn offset(&self) -> Time {
        let own = Time::from_secs(
            f64::from(self.settings.song_offset_ms(&self.pick.entry.key())) / 1000.0,
        );
        self.settings.time(Dial::AudioOffsetMs)
            + (own + self.loaded.song.sync).scaled(1.0 / self.rate())
    }

    fn button(&self, key: &str) -> Option<u8> {
        self.keys
            .iter()
            .position(|name| name.eq_ignore_ascii_case(key))
            .map(|button| button as u8)
    }

    /// A play by these rules, shown as the player has set it.
    fn play<R: Skin>(&self, rules: &R) -> Play<R> {
        let picture_lead = self
            .settings
            .time(Dial::PictureOffsetMs)
            .scaled(self.rate());
        Play::new(rules)
            .with_look_ahead(R::look_ahead(&self.settings))
            .with_picture_lead(picture_lead)
    }

    /// The orders that begin it.
    fn opening<R: Skin>(&self, play: Play<R>, rules: &R) -> Vec<Order<R>> {
        match &self.style {
            Style::Live => vec![Order::play(play)],
            Style::Practice { span, rate, .. } => {
                let from = span.start - Time::from_secs(RUN_UP * rate);
                vec![
                    Order::Rate(*rate),
                    Order::play(play.with_failing(false)),
                    Order::Seek(from),
                ]
            }
            Style::Replay(recording) => {
                vec![Order::watch(play, replayed(recording.presses().clone()))]
            }
            Style::Auto | Style::Stored(_) => {
                vec![Order::watch(play, autoplayer(rules, Skill::default()))]
            }
        }
    }
}

pub fn play(take: Take) -> Result<BoxWire<Context, View>, String> {
    fn checked<R: Skin>(rules: &R, take: Take) -> Result<BoxWire<Context, View>, String> {
        if let Style::Replay(recording) = &take.style {
            recording
                .verify(rules)
                .map_err(|error| format!("It cannot be watched: {error}."))?;
        }
        let rules = if let Style::Practice { span, .. } = &take.style {
            rules.part(span.clone())
        } else {
            rules.clone()
        };
        Ok(perform(rules, Arc::new(take)).boxed())
    }
    let loaded = take.loaded.clone();
    match take
        .superseded(&loaded)
        .map_or_else(|| take.pick.mode(&loaded), Ok)?
    {
        Mode::Lanes(lanes) => checked(lanes, take),
        Mode::Catch(catch) => checked(catch, take),
        _ => Err("This game cannot play that kind of chart.".into()),
    }
}

fn perform<R: Skin>(rules: R, take: Arc<Take>) -> Wire![Context => View] {
    let ended = || when(|stage: &Stage<R>| matches!(stage.phase, Phase::Finished | Phase::Failed));
    let mut notices = take.loaded.notices.clone();
    notices.extend(
        take.superseded(&take.loaded)
            .map(|_| "This replay is on the chart as it was read before a correction.".into()),
    );
    let parts = (
        pause(),
        orders(&rules, &take),
        stage(),
        effects(&rules, &take),
        ended() >> once(),
        ended() >> after(1.2),
    );
    circuit(
        parts,
        (Time::ZERO, None),
        move |(pause, orders, stage, effects, ended, lingered),
              (now, recording),
              dt,
              context: Context| {
            let (keys, pause) = (&context.keys, pause.step(dt, context.keys.clone())?);
            if pause == Pause::Paused && keys.pressed("Q") {
                return None;
            }
            let controls = Controls::new(keys, |key| take.button(key)).with_offset(take.offset());
            let stage = stage.step(
                dt,
                controls.with_all(orders.step(dt, (pause, context.nudge.x, *now))?),
            )?;
            let (play, mut view) = (stage.play.as_ref()?, View::new());
            let effects = effects.step(dt, play.clone())?;
            *now = stage.heard.time;

            look::play(&mut view.frame, &take, play, &effects, pause);
            look::notices(
                &mut view.frame,
                notices.iter().cloned().chain(context.troubles()),
            );
            look::hit_sounds(&play.events).for_each(|sound| view.frame.play(context.cue(sound)));
            if let Some((music, transport)) = take.loaded.music.as_ref().zip(stage.transport) {
                view.frame
                    .play_music(music, transport, take.settings.share(Dial::MusicPercent));
            }

            if ended.step(dt, stage.clone()).is_some() && take.style == Style::Live {
                let (made, Pick { entry, chart }) =
                    (Recording::new(&rules, stage.presses()), &take.pick);
                let beaten = context
                    .scores
                    .best_of(&chart.digests)
                    .map(|best| best.result);
                view.wishes.score = Some(Played::new(
                    rules.digest(),
                    format!("{} [{}]", entry.key(), chart.name),
                    made.clone(),
                ));
                *recording = Some((Arc::new(made), beaten));
            }
            let again = || Screen::Play(take.pick.clone(), take.style.clone());
            view.wishes.next = match lingered.step(dt, stage.clone()) {
                _ if keys.pressed("Backspace") => Some(again()),
                Some(_) if matches!(take.style, Style::Practice { looped: true, .. }) => {
                    Some(again())
                }
                Some(_) => {
                    let (recording, beaten) = recording.clone().unzip();
                    Some(Screen::Results(Arc::new(Results {
                        take: take.clone(),
                        tally: play.tally,
                        offsets: effects.offsets,
                        recording,
                        beaten: beaten.flatten(),
                    })))
                }
                None => None,
            };
            Some(view)
        },
    )
}

/// The opening, and then each pause, resumption and seek. Its input also has the song's time.
fn orders<R: Skin>(rules: &R, take: &Take) -> Wire![(Pause, i32, Time) => Vec<Order<R>>; use<R>] {
    let running = on(|(pause, ..): &(Pause, i32, Time)| *pause == Pause::Running) >> changed();
    let switched = running.map(|running| if running { Order::Resume } else { Order::Pause });
    let play = take.play(rules);
    let (is_watched, span) = (take.is_watched(), play.lead_in()..rules.end());
    let sought = when(move |(_, steps, _): &(Pause, i32, Time)| is_watched && *steps != 0).map(
        move |(_, steps, now)| {
            Order::Seek(
                (now + Time::from_secs(SEEK * f64::from(steps)))
                    .min(span.end)
                    .max(span.start),
            )
        },
    );
    let later = multicast((switched.optional(), sought.optional()))
        .map(|(switched, sought)| switched.into_iter().chain(sought).collect());
    (once() >> constant(take.opening(play, rules))).then(later)
}
