//! Patches through Bevy's asset server.

use std::fs;

use bevy_app::prelude::*;
use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle, LoadState};
use bevy_audio::{AudioPlugin, Decodable};
use wirework_bevy::{WireAudio, WireAudioPlugin};
use wirework_synth::{Patch, Render};

fn eventually(app: &mut App, holds: impl Fn(&App) -> bool) {
    for _ in 0..3000 {
        app.update();
        if holds(app) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

#[test]
fn a_patch_is_loaded_with_what_it_uses_is_reloaded_and_names_its_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::write(
        file("beep.wire"),
        "use \"pitch.wire\"\nsine(pitch) >> decay(0.1)",
    )
    .unwrap();
    fs::write(file("bad.wire"), "sine(440) >> dekay(1)").unwrap();
    let assets = AssetPlugin {
        file_path: folder.path().display().to_string(),
        ..AssetPlugin::default()
    };
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        assets,
        AudioPlugin::default(),
        WireAudioPlugin,
    ));
    let server = app.world().resource::<AssetServer>().clone();

    fs::write(file("pitch.wire"), "let pitch = 440;").unwrap();
    let beep: Handle<WireAudio> = server.load("beep.wire");
    for pitch in [440, 660] {
        let patch = Patch::parse(&format!("sine({pitch}) >> decay(0.1)")).unwrap();
        let rendered = Render::new().samples(patch.mono()).unwrap();
        eventually(&mut app, |app| {
            let audio = app.world().resource::<Assets<WireAudio>>().get(&beep);
            audio.is_some_and(|audio| audio.decoder().step_by(2).eq(rendered.iter().copied()))
        });
        fs::write(file("pitch.wire"), "let pitch = 660;").unwrap();
        server.reload("beep.wire");
    }

    let bad: Handle<WireAudio> = server.load("bad.wire");
    eventually(
        &mut app,
        |_| matches!(server.load_state(&bad), LoadState::Failed(error) if error.to_string().contains("dekay")),
    );
}
