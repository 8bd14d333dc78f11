//! Playing a chart, practising it, or watching it played.

use std::sync::Arc;

use wirework::input::{Event, on_screen};
use wirework::menu::{Nav, repeating};
use wirework::prelude::*;
use wirework::replay::Aid;
use wirework_host::ranking::Finished;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Recording, Scroll};

use super::pause::interruption;
use super::view::{Screen, View};
use crate::effects::effects;
use crate::keys::KeyInput;
use crate::look::{self, Skin};
use crate::model::{Context, Pause, Pick, Results, Style, Take, offsets};
use crate::store::{Dial, Played};

/// How far the arrow keys seek in a replay, and how long before a section its practice starts.
const SEEK: f64 = 5.0;
const RUN_UP: f64 = 2.0;

impl Take {
    /// A play by these rules, shown as the player has set it.
    fn play<R: Skin>(&self, rules: &R) -> Play<R> {
        let picture_lead = self
            .settings
            .time(Dial::PictureOffsetMs)
            .scaled(self.rate());
        Play::new(rules)
            .with_look_ahead(R::look_ahead(&self.settings))
            .with_picture_lead(picture_lead)
            .with_failing(!matches!(self.style, Style::Practice { .. }))
    }

    /// The orders that begin it.
    fn opening<R: Skin>(&self, play: Play<R>, rules: &R) -> Vec<Order<R>> {
        match &self.style {
            Style::Live | Style::Race(..) => vec![Order::play(play)],
            Style::Practice { span, rate, .. } => {
                let from = span.start - Time::from_secs(RUN_UP * rate);
                vec![Order::Rate(*rate), Order::play(play), Order::Seek(from)]
            }
            Style::Replay(recording) | Style::Watch(_, recording) => {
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
        if let Style::Replay(recording) | Style::Watch(_, recording) = &take.style {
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
    let (skin, settings) = (rules.clone(), take.settings.clone());
    let spot = move |id, display| Some(skin.spot(skin.chart().get(id)?.kind(), &settings, display));
    wire!(|context: Context| {
        let (now, recording) = (state!(Time::ZERO), state!(None));
        let (keys, display) = (&context.keys, context.display);
        let interruption = step!(interruption(), context.clone()).filter(|it| !it.leaves)?;
        let buttons = context
            .input
            .clone()
            .map_actions(|action| take.button(action));
        let buttons = step!(
            on_screen(),
            (rules.controls(&take.settings, display), buttons)
        )?;
        let controls = Controls::new(&buttons, Some).with_offset(take.offset());
        let seek = step!(repeating(Nav::Left, Nav::Right), context.nav())?;
        let orders = step!(orders(&rules, &take), (interruption.pause, seek, *now))?;
        let stage = step!(stage(), controls.with_all(orders))?;
        let (play, mut view) = (stage.play.as_ref()?, View::new(&context));
        let effects = step!(effects(&rules, spot), (play.clone(), display))?;
        *now = stage.heard.time;

        look::play(&mut view.frame, &context, &take, play, &effects);
        look::notices(
            &mut view.frame,
            display,
            notices.iter().cloned().chain(context.troubles()),
        );
        look::hit_sounds(&play.events).for_each(|sound| view.frame.play(context.cue(sound)));
        if let Some((music, transport)) = take.loaded.music.as_ref().zip(stage.transport) {
            view.frame
                .play_music(music, transport, take.settings.share(Dial::MusicPercent));
        }

        let aid = step!(resumed(), keys.clone());
        if step!(ended() >> once(), stage.clone()).is_some() && take.is_scored() {
            let made = Recording::new(&rules, stage.presses()).with_aids(aid);
            let Pick { entry, chart } = &take.pick;
            if context.standing.is_some() && !made.tally().failed {
                view.wishes.ranking.run =
                    Some(Finished::new(made.to_json().as_bytes(), made.aids()));
            }
            let beaten = context
                .scores
                .best_of(&chart.digests)
                .map(|best| best.result);
            view.wishes.score = Some(Played::new(
                rules.digest(),
                format!("{} [{}]", entry.name, chart.name),
                made.clone(),
            ));
            *recording = Some((Arc::new(made), beaten));
        }
        if let Some((name, score)) = step!(ghost(&rules, &take.style), play.time) {
            look::race(&mut view.frame, display, &name, score, play.tally.score);
        }
        let again = || Screen::Play(take.pick.clone(), take.style.clone());
        view.wishes.next = match step!(ended() >> after(1.2), stage.clone()) {
            _ if interruption.retries => Some(again()),
            Some(_) if matches!(take.style, Style::Practice { looped: true, .. }) => Some(again()),
            Some(_) => {
                let (recording, beaten) = recording.clone().unzip();
                Some(Screen::Results(Arc::new(Results {
                    take: take.clone(),
                    tally: play.tally,
                    offsets: offsets(take.play(&rules), stage.presses(), play.time),
                    recording,
                    beaten: beaten.flatten(),
                })))
            }
            None => None,
        };
        interruption.show(&mut view, &context, &take);
        Some(view)
    })
}

/// Gives the aid from the step in which the player takes over from a recording or the overlay.
fn resumed() -> Wire![KeyInput => Aid] {
    as_soon_as(|keys: &KeyInput| keys.has(Event::Resumed)) >> constant(Aid::Resume)
}

/// In a race, the rival's name and their score at each time.
fn ghost<R: Skin>(rules: &R, style: &Style) -> BoxWire<Time, (String, u32)> {
    let Style::Race(rival, recording) = style.clone() else {
        return never().boxed();
    };
    let play = Play::new(rules).with_look_ahead(Scroll::ZERO).wire();
    let scores = play.map(move |state| (rival.name.clone(), state.tally.score));
    (replayed(recording.presses().clone()) >> scores).boxed()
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
