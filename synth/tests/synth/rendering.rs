use std::fs;
use std::ops::ControlFlow;

use hound::WavReader;
use wirework::prelude::*;
use wirework_synth::prelude::*;
use wirework_synth::{RenderError, WavFormat};

use crate::measure::*;

#[test]
fn integer_formats_round_to_nearest_and_clip() {
    let levels = [0.0, 0.5, -0.5, 1.0, -1.0, 7.0, -7.0, 0.3, -0.3];
    let steps = move || time().map(move |now| levels[(now as usize - 1) % 9]) >> lasting(9.0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels.wav");
    for (format, full) in [(WavFormat::S16, 1 << 15), (WavFormat::S24, 1 << 23)] {
        let summary = at(1).format(format).save(steps(), &path).unwrap();
        assert_eq!((summary.peak(), summary.clipped()), (7.0, 2));
        let stored = WavReader::open(&path)
            .unwrap()
            .into_samples::<i32>()
            .map(Result::unwrap);
        let expected = levels.map(|level: f32| {
            ((f64::from(level) * f64::from(full)).round() as i32).clamp(-full, full - 1)
        });
        assert_eq!(stored.collect::<Vec<_>>(), expected);
    }
    at(1).format(WavFormat::F32).save(steps(), &path).unwrap();
    assert!(
        WavReader::open(&path)
            .unwrap()
            .into_samples::<f32>()
            .map(Result::unwrap)
            .eq(levels)
    );
}

#[test]
fn stereo_is_interleaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.wav");
    at(8000)
        .save(
            constant(Stereo {
                left: 0.5,
                right: -0.25,
            }) >> lasting_steps(2),
            &path,
        )
        .unwrap();
    let wav = WavReader::open(&path).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate), (2, 8000));
    assert!(
        wav.into_samples::<i16>()
            .map(Result::unwrap)
            .eq([16_384, -8192, 16_384, -8192])
    );
}

#[test]
fn a_sound_ends_at_its_first_gap_and_seconds_is_an_upper_bound() {
    assert_eq!(
        second(parsed("(1 >> lasting_steps(5)).mix(after_steps(6) >> 1)")),
        [1.0; 5]
    );
    let frames = |seconds| {
        at(100)
            .seconds(seconds)
            .measure(noise() >> lasting(3.0))
            .unwrap()
            .frames()
    };
    assert_eq!([0.0, 0.019, 2.56, 9.0].map(frames), [0, 1, 256, 300]);
}

#[test]
fn only_a_sound_of_over_ten_minutes_is_endless() {
    assert_eq!(
        at(100).measure(noise() >> lasting(600.0)).unwrap().frames(),
        60_000
    );
    assert!(matches!(
        at(100).measure(noise() >> lasting(600.01)),
        Err(RenderError::Endless)
    ));
}

#[test]
fn a_fault_is_reported_at_its_sample_through_any_wire() {
    let fault = "(0 >> lasting_steps(1003)).then(0 / 0)";
    let uses = [
        "1 / (1 >> lasting_steps(1003)).then(0) >> lowpass(800, 1)",
        "FAULT",
        "sine(FAULT)",
        "saw(FAULT)",
        "FAULT >> bell(800, 1, 3) >> gate(0.5) >> clip(1) >> quantize(0.1) >> decay(9)",
        "noise() >> lowpass(FAULT, 1)",
        "noise() >> bell(800, 1, FAULT)",
        "noise() >> clip(FAULT)",
        "noise() >> gate(FAULT)",
        "noise() >> quantize(FAULT)",
        "noise() >> rate_reduce(FAULT)",
        "noise() >> decay(FAULT + 1)",
    ];
    for text in uses {
        let error = Render::new()
            .seconds(1.0)
            .measure(parsed(&text.replace("FAULT", fault)));
        assert!(
            matches!(error, Err(RenderError::NotFinite { frame: 1003, .. })),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.wav");
    fs::write(&path, "old").unwrap();
    let stop = |_: &_| ControlFlow::Break(());
    assert!(matches!(
        at(100).save(noise(), &path),
        Err(RenderError::Endless)
    ));
    assert!(matches!(
        at(100).save_watched(noise(), &path, stop),
        Err(RenderError::Cancelled)
    ));
    assert!(matches!(
        at(100).seconds(1e8).save(noise(), &path),
        Err(RenderError::TooLong { .. })
    ));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_and_its_files_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file.wav", "link.wav"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    at(100).seconds(1.0).save(noise(), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(WavReader::open(&file).unwrap().len(), 100);
    assert_eq!(
        fs::metadata(&file).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn a_seed_gives_the_same_samples_whatever_ran_between() {
    let hiss = |seed| {
        Render::new()
            .seed(seed)
            .samples(parsed("(noise() >> decay(0.01)).forever() >> lasting(0.1)"))
            .unwrap()
    };
    let (first, other) = (hiss(7), hiss(8));
    assert_eq!(hiss(7), first);
    assert_ne!(other, first);
}

#[test]
fn an_odd_sized_wav_has_a_pad_byte() {
    let render = Render::new().format(wirework_synth::WavFormat::S24);
    let (bytes, _) = render.wav(constant(0.5_f32) >> lasting_steps(7)).unwrap();
    let size = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let data = bytes.windows(4).position(|name| name == b"data").unwrap() + 8;
    assert_eq!(
        (size(data - 4), bytes.len() - data, size(4)),
        (21, 22, bytes.len() - 8)
    );
}

#[test]
fn a_name_of_another_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (name, is_written) in [
        ("a.OGG", false),
        ("a.aiff", false),
        ("a.WAV", true),
        ("a", true),
        ("a.wav.part", true),
    ] {
        let path = folder.path().join(name);
        let saved = Render::new().save(sine(440.0) >> decay(0.01), &path);
        assert_eq!(
            (saved.is_ok(), path.exists()),
            (is_written, is_written),
            "{name}"
        );
    }
}
