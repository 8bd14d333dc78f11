use std::fs;

use futures::executor::LocalPool;
use wirework::prelude::*;
use wirework::task::{Replies, Tasks};
use wirework_host::prelude::*;
use wirework_host::{Assets, Font, Loaded};

/// Gives a function that runs a loader for a second, and says what it has then.
fn running<T: 'static>(loader: Wire![Replies => Loaded<T>]) -> impl FnMut() -> Loaded<T> {
    let mut executor = LocalPool::new();
    let (mut loader, mut tasks) = (Runner::new(loader), Tasks::new(executor.spawner()));
    move || {
        let step = |_| {
            let loaded = loader.step(STEP, tasks.finished()).unwrap();
            tasks.want(&loaded.request);
            executor.run_until_stalled();
            loaded
        };
        (0..120).map(step).collect::<Vec<_>>().pop().unwrap()
    }
}

#[test]
fn an_asset_is_reloaded_when_it_is_saved_and_only_then() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("words.txt");
    let mut later =
        running(Assets::folder(folder.path()).load(|assets| assets.get::<String>("words.txt")));
    let missing = later();
    assert_eq!(
        (missing.value, missing.problem.as_deref()),
        (None, Some("words.txt: there is no such file"))
    );

    fs::write(&file, "\u{feff}one").unwrap();
    let (first, again) = (later().value.unwrap(), later());
    assert!(
        *first == "one"
            && std::sync::Arc::ptr_eq(&first, &again.value.unwrap())
            && again.problem.is_none()
    );
    fs::write(&file, "two").unwrap();
    assert_eq!(*later().value.unwrap(), "two");

    fs::remove_file(&file).unwrap();
    let mut frame = Frame::new(BLACK);
    assert_eq!(*frame.loaded(later()).unwrap(), "two");
    assert!(frame.notices()[0].starts_with("words.txt"));
    assert_ne!(
        Picture::of(&frame, vec2(480.0, 270.0), 1.0).pixel(470, 5),
        Some([0; 3])
    );
}

#[test]
fn a_damaged_asset_is_named() {
    let assets = Assets::built_in(&[
        ("art/hero.png", b"\x89PNG"),
        ("a.ttf", b""),
        ("sounds/zap.wire", b"sien(1)"),
    ]);
    let messages = [
        assets.get::<Image>(r"maps/..\art/./hero.png").unwrap_err(),
        assets.get::<Font>("a.ttf").unwrap_err(),
        Sounds::new().with_folder(&assets, "sounds").unwrap_err(),
    ];
    let starts = [
        "maps/../art/./hero.png: cannot read the image",
        "a.ttf: it is not",
        "sounds/zap.wire: ",
    ];
    for (message, start) in messages.iter().zip(starts) {
        assert!(
            message.to_string().replace(r"\\", "/").starts_with(start),
            "{message}"
        );
    }
}

#[test]
fn a_value_that_would_not_open_again_does_not_replace_a_file() {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Best {
        seconds: f64,
    }
    let folder = tempfile::tempdir().unwrap();
    let save = |seconds| {
        wirework_host::files::update(folder.path().join("a.json"), 1, |best: &mut Best| {
            best.seconds += seconds
        })
    };
    save(3.0).unwrap();
    assert!(save(f64::INFINITY).is_err_and(|error| error.to_string().contains("infinity")));
    assert_eq!(save(1.0).unwrap().value.seconds, 4.0);
}
