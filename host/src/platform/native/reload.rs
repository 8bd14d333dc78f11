use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use wirework_synth::PatchWatcher;
use wirework_synth::mixer::Sound;

use super::warn;
use crate::Sounds;

/// Each watched sound, whenever its file is saved. A broken edit is a warning, and the old sound stays.
pub fn changes(sounds: &Sounds) -> Receiver<(&'static str, Sound)> {
    let (sender, changes) = mpsc::channel();
    if let Some(folder) = &sounds.folder {
        let watch = |&(name, knobs)| {
            (
                name,
                knobs,
                PatchWatcher::new(folder.join(format!("{name}.wire"))),
            )
        };
        let mut watched: Vec<(&str, &[&str], _)> = sounds.patches.iter().map(watch).collect();
        thread::spawn(move || {
            loop {
                for (name, knobs, watcher) in &mut watched {
                    match watcher
                        .poll()
                        .map(|patch| Ok::<_, wirework_synth::PatchFileError>(patch?.driven(knobs)?))
                    {
                        Some(Ok(patch)) if sender.send((*name, patch.sound())).is_err() => return,
                        Some(Err(error)) => warn(error),
                        _ => {}
                    }
                }
                thread::sleep(Duration::from_millis(50));
            }
        });
    }
    changes
}
