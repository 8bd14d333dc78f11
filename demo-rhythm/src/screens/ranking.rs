//! A chart's online board, and the replays that come from it.

use std::sync::Arc;

use wirework::menu::scrolling;
use wirework::prelude::*;
use wirework_host::ranking::{Rival, Viewing};
use wirework_host::{Key, Pad};
use wirework_rhythm::Recording;

use super::view::{Screen, View};
use crate::look;
use crate::model::{Context, Hint, Pick, Style, pressed};
use crate::songs::{Entry, Listed, Loaded, Source};

const RACE: Hint = Hint::new(Key::Space, Pad::West, "race");

pub fn ranking(pick: Pick, loaded: Arc<Loaded>) -> Wire![Context => View] {
    let shown = wire!(|context: Context| {
        let (mut view, mut wish) = (View::new(&context), pick.board(&loaded));
        let (standing, display) = (context.standing.as_ref()?, context.display);
        let rows = step!(
            scrolling(),
            (context.nav(), look::board_listing(display, standing))
        )?;
        wish.moved = rows.focus as i32 - standing.cursor as i32;
        wish.open = (context.keys.pressed(Key::Enter).then_some(Viewing::Watch))
            .or(context.keys.pressed(RACE.key).then_some(Viewing::Race));
        look::backdrop(&mut view.frame, display, Some(&loaded));
        look::ranking(&mut view.frame, display, &pick, standing);
        view.offer(
            &context,
            &[Hint::enter("watch"), RACE, Hint::BACK],
            Vec::new(),
        );
        view.wishes.ranking = wish;
        view.wishes.next = step!(arrivals(), context);
        Some(view)
    });
    until(pressed(Key::Escape)) >> shown
}

/// Gives the screen for a replay that has come, as soon as the list can say where its song is.
pub fn arrivals() -> Wire![Context => Screen] {
    wire!(|context: Context| {
        let waiting = state!(None::<(Arc<Rival>, Arc<Recording>)>);
        if let Some(rival) = context.standing?.opened {
            let recording = Recording::from_json(&rival.replay).ok();
            *waiting = recording.map(|recording| (rival, Arc::new(recording)));
        }
        let listed = listed(&context.list, &waiting.as_ref()?.1);
        let (rival, recording) =
            waiting.take_if(|_| listed.is_some() || context.list.request.is_none())?;
        let pick = listed.or_else(|| fetched(&rival))?;
        let style = match rival.viewing {
            Viewing::Race => Style::Race(rival, recording),
            _ => Style::Watch(rival, recording),
        };
        Some(Screen::Play(pick, style))
    })
}

fn listed(list: &Listed, recording: &Recording) -> Option<Pick> {
    let wanted = u64::from_str_radix(recording.chart(), 16).ok()?;
    list.entries.iter().find_map(|entry| {
        let mut charts = entry.charts.iter();
        let chart =
            charts.find(|chart| chart.digests.last().copied().map(u64::from) == Some(wanted))?;
        let (entry, chart) = (entry.clone(), chart.clone());
        Some(Pick { entry, chart })
    })
}

/// The chart that came with the replay.
fn fetched(rival: &Rival) -> Option<Pick> {
    let source = Source::Fetched(rival.file.as_deref()?.into());
    let entry = Arc::new(Entry::new(&source, source.read().ok()?, "".as_ref()));
    let chart = entry.charts.first()?.clone();
    Some(Pick { entry, chart })
}
