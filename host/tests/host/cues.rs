use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::{Conductor, STEP};
use wirework_synth::mixer::Mixer;
use wirework_synth::prelude::*;

/// How many voices there are after each step's cues, and 20 ms of sound.
fn voices(steps: &[(u64, &[Cue])]) -> Vec<usize> {
    let mut conductor = Conductor::new(Sounds::new().with("hum", Sound::new(sine(100.0))));
    let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 16);
    let play = |&(step, cues): &(u64, &[Cue])| {
        conductor.conduct(&mut mixer, step, Time::ZERO, cues);
        engine.fill(&mut [Stereo::default(); 960]);
        mixer.active()
    };
    steps.iter().map(play).collect()
}

#[test]
fn a_step_that_is_run_again_neither_repeats_nor_loses_a_sound() {
    let hum = Cue::once("hum");
    assert_eq!(
        voices(&[
            (5, &[hum]),
            (6, &[]),
            (5, &[hum, hum]),
            (6, &[hum]),
            (6, &[hum])
        ]),
        [1, 1, 2, 3, 3]
    );
    assert_eq!(
        voices(&[
            (1, &[hum.id(7)]),
            (2, &[hum.id(7)]),
            (300, &[]),
            (301, &[hum.id(7)])
        ]),
        [1, 1, 1, 2]
    );
}

#[test]
fn a_held_cue_sounds_while_it_is_listed() {
    let (hum, other) = (Cue::held("hum"), Cue::held("hum").id(1));
    assert_eq!(
        voices(&[
            (1, &[hum]),
            (2, &[hum, other]),
            (3, &[other]),
            (4, &[Cue::once("typo")]),
            (5, &[hum])
        ]),
        [1, 2, 1, 0, 1]
    );
}

#[test]
fn a_soundtrack_follows_a_held_cues_knobs_and_pan() {
    let mut track = Soundtrack::new(Sounds::new().with("hum", Sound::new(sine(1000.0) * knob(0))));
    for step in 0..30 {
        let cue = Cue::held("hum")
            .knobs([if step < 10 { 0.1 } else { 0.5 }; 4])
            .pan(-1.0);
        track.add(&Frame::drawn(BLACK, |frame| {
            if step < 20 {
                frame.play(cue);
            }
        }));
    }
    let frames = Render::new().samples(track.wire()).unwrap();
    assert_eq!(
        SampleRate::default().step() * frames.len() as i64,
        STEP * 30
    );
    let peak = |step: usize| {
        frames[step * 400..][..400]
            .iter()
            .fold(0.0_f32, |peak, frame| peak.max(frame.left))
    };
    for (step, knob) in [(5, 0.1), (15, 0.5), (25, 0.0)] {
        assert!(
            (peak(step) - knob * 2.0_f32.sqrt()).abs() < 0.01,
            "{}",
            peak(step)
        );
    }
    assert!(frames.iter().all(|frame| frame.right == 0.0));
}

/// Steps 5 to 7 are conducted from a guess, and then corrected. It gives the level of the sound
/// at each crest after that, where one playing is 0.1.
fn levels_after_rollback(guessed: [&[Cue]; 3], happened: [&[Cue]; 3]) -> Vec<f32> {
    let mut conductor =
        Conductor::new(Sounds::new().with("tone", Sound::new(sine(12_000.0) * 0.1)));
    let (mut mixer, mut engine) = Mixer::new(SampleRate::default(), 16);
    let mut frames = [Stereo::default(); 960];
    for (step, cues) in (5..).zip(guessed) {
        conductor.conduct(&mut mixer, step, Time::ZERO, cues);
        engine.fill(&mut frames);
    }
    let redone: Vec<_> = (5..).zip(happened).collect();
    // A second rollback over the same steps must change nothing more.
    conductor.correct(&mut mixer, Time::ZERO, &redone);
    conductor.correct(&mut mixer, Time::ZERO, &redone);
    engine.fill(&mut frames);
    frames.iter().step_by(4).map(|frame| frame.left).collect()
}

/// The tolerance is for the mixer's DC blocker.
#[track_caller]
fn assert_levels(levels: Vec<f32>, at_frame: impl Fn(f32) -> f32) {
    for (frame, level) in (0_u16..).step_by(4).zip(levels) {
        let wanted = at_frame(frame.into());
        assert!((level - wanted).abs() < 5e-4, "{level} at {frame}");
    }
}

#[test]
fn a_guessed_sound_that_happened_plays_once_even_if_its_step_moved() {
    let tone: &[Cue] = &[Cue::once("tone")];
    assert_levels(
        levels_after_rollback([&[], tone, &[]], [&[], tone, &[]]),
        |_| 0.1,
    );
    assert_levels(
        levels_after_rollback([tone, &[], &[]], [&[], &[], tone]),
        |_| 0.1,
    );
}

#[test]
fn a_guessed_sound_that_did_not_happen_fades_out() {
    let levels = levels_after_rollback([&[], &[Cue::once("tone")], &[]], [&[]; 3]);
    assert_levels(levels, |frame| 0.1 * (1.0 - (frame + 1.0) / 480.0).max(0.0));
}

#[test]
fn a_sound_that_is_found_late_still_plays() {
    let tone: &[Cue] = &[Cue::once("tone")];
    assert_levels(levels_after_rollback([&[]; 3], [tone, &[], &[]]), |_| 0.1);
    assert_levels(
        levels_after_rollback([&[], tone, &[]], [tone, tone, &[]]),
        |_| 0.2,
    );
}

#[test]
fn a_soundtrack_has_the_music_for_as_long_as_frames_ask() {
    let music = Music::new(Sound::new(sine(1000.0) * time() / 10.0));
    let mut track = Soundtrack::new(Sounds::new());
    for step in 0..480 {
        track.add(&Frame::drawn(BLACK, |frame| {
            if (120..360).contains(&step) {
                frame.play_music(&music, wirework::music::Transport::new(1, Time::ZERO), 0.5);
            }
        }));
    }
    let frames = Render::new().samples(track.wire()).unwrap();
    for (seconds, level) in [(0.9, 0.0), (1.5, 0.025), (2.9, 0.095), (3.1, 0.0)] {
        let cycle = &frames[(seconds * 48_000.0) as usize..][..48];
        let found = cycle.iter().map(|frame| frame.left).fold(0.0, f32::max);
        assert!((found - level).abs() < 1e-3, "{seconds}: {found}");
    }
}

#[test]
fn a_recording_is_played_once_or_for_as_long_as_it_is_held() {
    let (wav, _) = Render::new()
        .wav(constant(0.25_f32) >> lasting(0.1))
        .unwrap();
    let files = vec![("sounds/hum.WAV", &*wav.leak())].leak();
    let assets = wirework_host::Assets::built_in(files);
    assert!(Sounds::new().with_recordings(&assets, "music").is_err());
    let sounds = Sounds::new().with_recordings(&assets, "sounds").unwrap();
    for (cue, cued_steps, heard_frames) in
        [(Cue::once("hum"), 1, 4800), (Cue::held("hum"), 60, 24_000)]
    {
        let mut track = Soundtrack::new(sounds.clone());
        for step in 0..60 {
            track.add(&Frame::drawn(BLACK, |frame| {
                if step < cued_steps {
                    frame.play(cue);
                }
            }));
        }
        let frames = Render::new().samples(track.wire()).unwrap();
        assert_eq!(
            frames.iter().filter(|frame| frame.left > 0.0).count(),
            heard_frames
        );
    }
}
