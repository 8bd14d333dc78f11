//! All else that can be done with a song, or with the list.

use wirework::prelude::*;
use wirework_host::Key;

use super::menu::{menu, show, turn};
use super::view::{Screen, View};
use crate::look::Item;
use crate::model::{Context, Hint, Pick, Style, pressed};
use crate::store::Remember;

#[derive(Clone, Copy)]
enum Choice<'p> {
    Practice(&'p Pick),
    Autoplay(&'p Pick),
    Replays(&'p Pick),
    Ranking(&'p Pick),
    Offset(&'p Pick),
    Remove(&'p Pick),
    Restore,
    LeftOut,
}

pub fn more(pick: Option<Pick>) -> Wire![Context => View] {
    let shown = wire!(|context: Context| {
        let choices = choices(&context, pick.as_ref());
        let (rows, mut view) = step!(menu(0), (context.clone(), choices.len()))?;
        let title = pick.as_ref().map_or("More".into(), Pick::title);
        show(&mut view, &context, &title, &rows, |number| {
            choices[number].item(&context)
        });
        view.offer(&context, &[Hint::enter("choose"), Hint::BACK], Vec::new());
        match choices[rows.focus] {
            Choice::Offset(pick) if turn(&rows) != 0 => {
                view.wishes.setting = Some(context.moved_offset(pick, turn(&rows)));
            }
            choice if rows.focused()?.chosen => choice.obey(&context, &mut view),
            _ => {}
        }
        Some(view)
    });
    // A change to the list is best seen in the list.
    until(pressed(Key::Escape)) >> shown >> up_to(|view: &View| view.wishes.remember.is_some())
}

fn choices<'p>(context: &Context, pick: Option<&'p Pick>) -> Vec<Choice<'p>> {
    let mut choices = Vec::new();
    if let Some(pick) = pick {
        choices.extend(
            [Choice::Practice, Choice::Autoplay, Choice::Replays].map(|choice| choice(pick)),
        );
        choices.extend(context.standing.as_ref().map(|_| Choice::Ranking(pick)));
        choices.push(Choice::Offset(pick));
        choices.extend(pick.entry.is_own().then_some(Choice::Remove(pick)));
    }
    choices.extend((removed(context) > 0).then_some(Choice::Restore));
    choices.extend(
        (!context.list.problems.is_empty() || choices.is_empty()).then_some(Choice::LeftOut),
    );
    choices
}

/// How many songs could be brought back.
fn removed(Context { list, memory, .. }: &Context) -> usize {
    let entries = list.entries.iter().enumerate();
    entries
        .filter(|(place, entry)| {
            memory.removed.contains(&entry.key) && !list.replaced.contains(place)
        })
        .count()
}

impl Choice<'_> {
    fn item(self, context: &Context) -> Item {
        match self {
            Self::Practice(_) => Item::plain("Practise a part of it"),
            Self::Autoplay(_) => Item::plain("Watch the computer play it"),
            Self::Replays(_) => Item::plain("Your plays and their replays"),
            Self::Ranking(_) => Item::plain("Online ranking"),
            Self::Offset(pick) => {
                let offset = context.settings.song_offset_ms(pick.entry.offset_names());
                Item::turning(
                    "Song offset (raise it if you hit late)",
                    format!("{offset:+} ms"),
                )
            }
            Self::Remove(_) => Item::plain("Remove this song from the list"),
            Self::Restore => {
                Item::plain(format!("Bring back removed songs ({})", removed(context)))
            }
            Self::LeftOut => Item::plain(format!(
                "Files that were left out ({})",
                context.list.problems.len()
            )),
        }
    }

    fn obey(self, context: &Context, View { wishes, .. }: &mut View) {
        match self {
            Self::Practice(pick) => wishes.next = Some(Screen::Practice(pick.clone())),
            Self::Autoplay(pick) => wishes.next = Some(Screen::Play(pick.clone(), Style::Auto)),
            Self::Replays(pick) => wishes.next = Some(Screen::Replays(pick.clone())),
            Self::Ranking(pick) => wishes.next = Some(Screen::Ranking(pick.clone())),
            Self::LeftOut => wishes.next = Some(Screen::LeftOut),
            Self::Offset(_) => wishes.remark = Some("The arrows beside it change it.".into()),
            Self::Remove(pick) => {
                wishes.remember = Some(Remember::Removed(pick.entry.key.clone()));
                wishes.remark = Some(
                    "Removed. Its files and scores are kept, and More can bring it back.".into(),
                );
            }
            Self::Restore => {
                wishes.remember = Some(Remember::Restored(
                    context.memory.removed.iter().cloned().collect(),
                ));
            }
        }
    }
}

/// Each file that is not in the list, and why.
pub fn left_out() -> Wire![Context => View] {
    let shown = wire!(|context: Context| {
        let problems = &context.list.problems;
        let (rows, mut view) = step!(menu(0), (context.clone(), problems.len()))?;
        let item = |number: usize| Item::plain(problems[number].lines().next().unwrap_or_default());
        show(&mut view, &context, "Files that were left out", &rows, item);
        view.offer(&context, &[Hint::BACK], Vec::new());
        Some(view)
    });
    until(pressed(Key::Escape)) >> shown
}
