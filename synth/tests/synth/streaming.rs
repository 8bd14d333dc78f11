//! Music that is streamed through the mixer, and its playhead.

use std::f64::consts::TAU;
use std::fs;

use wirework::music::{Playhead, Status, Transport};
use wirework::prelude::*;
use wirework_synth::mixer::{Engine, Feeder, Mixer, Music, Sound};
use wirework_synth::prelude::*;

use crate::measure::*;
use crate::samples::data;

fn secs(seconds: f64) -> Time {
    Time::from_secs(seconds)
}

/// A mixer on a pretend device, with 10 ms buffers and 30 ms of latency.
struct Rig {
    mixer: Mixer,
    engine: Engine,
    feeder: Option<Feeder>,
    hz: usize,
}

impl Rig {
    fn new(music: &Music, transport: Transport, hz: u32) -> Self {
        let (mut mixer, engine) = Mixer::new(SampleRate::new(hz).unwrap(), 1);
        let feeder = mixer.play_music(music, transport, 1.0);
        Self {
            mixer,
            engine,
            feeder,
            hz: hz as usize,
        }
    }

    fn run(&mut self, seconds: f64) -> Vec<f32> {
        let (mut heard, mut frames) = (Vec::new(), vec![Stereo::default(); self.hz / 100]);
        for _ in 0..(seconds * 100.0).round() as usize {
            self.feeder.as_mut().map(Feeder::feed);
            let heard_at = self.mixer.now() + secs(0.03);
            let counted = allocation_counter::measure(|| {
                self.engine.fill(&mut frames);
                self.engine.publish(heard_at, true);
            });
            assert_eq!((counted.count_total, counted.count_current), (0, 0));
            heard.extend(frames.iter().map(|frame| frame.left));
        }
        heard
    }

    fn playhead(&mut self) -> Playhead {
        self.mixer.playhead(Time::ZERO).unwrap()
    }
}

fn tone(hz: f64) -> Music {
    Music::new(Sound::new(
        time().map(move |now| (0.5 * (TAU * hz * now).sin()) as f32),
    ))
}

#[test]
fn a_click_is_heard_when_it_should_be_in_each_format_from_any_start_at_any_speed() {
    let folder = tempfile::tempdir().unwrap();
    let wav = folder.path().join("clicks.wav");
    let flac = Sample::<f32>::load(data("clicks.flac")).unwrap();
    at(44_100).save(play_sample(&flac, 1.0), &wav).unwrap();
    for path in [
        wav,
        data("clicks.flac"),
        data("clicks.ogg"),
        data("clicks.mp3"),
    ] {
        let music = Music::open(&path).unwrap();
        for (from, click, rate) in [(-0.1, 0.25, 1.0), (0.9, 1.0, 0.5), (1.5, 1.75, 2.0)] {
            let heard = Rig::new(
                &music,
                Transport::new(1, secs(from)).with_rate(rate),
                48_000,
            )
            .run(0.4);
            let loudest = heard
                .iter()
                .position(|sample| sample.abs() == peak(&heard))
                .unwrap();
            let error = loudest as f64 / 48_000.0 - (click - from) / rate;
            assert!(
                error.abs() < 1e-4 && peak(&heard) > 0.4,
                "{path:?} from {from}: {error}"
            );
        }
    }
}

#[test]
fn the_playhead_says_what_each_buffer_holds_and_when_it_is_heard() {
    let mut rig = Rig::new(&tone(440.0), Transport::new(7, secs(-0.5)), 44_100);
    assert_eq!(rig.playhead().music, secs(-0.5)..secs(-0.5));
    assert_eq!(peak(&rig.run(0.4)), 0.0);
    rig.run(0.2);
    let Playhead {
        heard_at,
        sound,
        music,
        take,
        ..
    } = rig.playhead();
    assert_eq!(
        (heard_at, sound, music, take),
        (secs(0.62), secs(0.59)..secs(0.6), secs(0.09)..secs(0.1), 7)
    );
}

#[test]
fn a_pause_and_a_late_feeder_keep_the_place_and_a_seek_leaves_no_old_reading() {
    let (music, transport) = (tone(440.0), Transport::new(1, Time::ZERO));
    let mut rig = Rig::new(&music, transport, 48_000);
    rig.run(0.1);
    assert!(
        rig.mixer
            .play_music(&music, transport.with_paused(true), 1.0)
            .is_none()
    );
    assert!(peak(&rig.run(0.5)[12_000..]) < 1e-3);
    assert_eq!(
        rig.playhead().music,
        secs(0.11)..secs(0.11),
        "it fades for 10 ms"
    );

    let late = rig
        .mixer
        .play_music(&music, Transport::new(2, secs(3.0)), 1.0);
    assert_eq!(
        (rig.playhead().take, rig.playhead().music),
        (2, secs(3.0)..secs(3.0))
    );
    rig.run(0.1);
    assert_eq!(rig.playhead().music, secs(3.0)..secs(3.0));
    rig.feeder = late;
    assert!(peak(&rig.run(0.1)) > 0.45);
    assert_eq!(rig.playhead().music.end, secs(3.1));

    rig.mixer.stop_music();
    assert!(peak(&rig.run(0.5)[12_000..]) < 1e-3 && rig.mixer.playhead(Time::ZERO).is_none());
}

#[test]
fn seeking_in_synthesised_music_gives_the_sound_of_that_place_each_time() {
    let music = Music::new(Sound::new((noise() * 0.2) >> highpass(2000.0, 0.7)));
    let whole = Rig::new(&music, Transport::new(1, Time::ZERO), 48_000).run(1.0);
    for from in [0.5, 0.5, 0.7, 0.25] {
        let part = Rig::new(&music, Transport::new(1, secs(from)), 48_000).run(0.2);
        assert_close(
            &part[4800..],
            |index| whole[(from * 48_000.0) as usize + 4800 + index].into(),
            1e-4,
        );
    }
}

#[test]
fn speed_moves_the_pitch_and_leaves_no_alias() {
    for (hz, rate, device) in [
        (1000.0, 0.75, 48_000),
        (9000.0, 1.0, 44_100),
        (5000.0, 1.5, 96_000),
    ] {
        let transport = Transport::new(1, Time::ZERO).with_rate(rate);
        let heard = Rig::new(&tone(hz), transport, device).run(1.2);
        let mut levels = amplitudes(&heard[device as usize / 5..]);
        assert!((std::mem::take(&mut levels[(hz * rate) as usize]) - 0.5).abs() < 0.005);
        let others = levels
            .iter()
            .enumerate()
            .filter(|(bin, _)| bin.abs_diff((hz * rate) as usize) > 20);
        assert!(
            others
                .map(|(_, level)| *level)
                .all(|level| decibels(level) < -70.0)
        );
    }
    // At twice the speed this is past what 48 kHz can hold.
    let heard = Rig::new(
        &tone(18_000.0),
        Transport::new(1, Time::ZERO).with_rate(2.0),
        48_000,
    )
    .run(0.5);
    assert!(decibels(rms(&heard[12_000..])) < -70.0);
}

#[test]
fn the_playhead_runs_on_past_an_end_or_damage_and_says_which() {
    let folder = tempfile::tempdir().unwrap();
    let gone = folder.path().join("gone.ogg");
    fs::copy(data("clicks.ogg"), &gone).unwrap();
    let removed = Music::open(&gone).unwrap();
    fs::write(&gone, "not sound").unwrap();
    assert!(Music::open(&gone).is_err());

    let short = Music::new(Sound::new(sine(440.0) >> lasting(0.15)));
    let broken = Music::new(Sound::new(
        (sine(440.0) >> lasting(0.15)).then(constant(f32::NAN)),
    ));
    for (music, early, late) in [
        (short, Status::Playing, Status::Ended),
        (broken, Status::Playing, Status::Damaged),
        (removed, Status::Damaged, Status::Damaged),
    ] {
        let mut rig = Rig::new(&music, Transport::new(1, Time::ZERO), 48_000);
        rig.run(0.1);
        assert_eq!(rig.playhead().status, early);
        assert!(rig.run(0.2).iter().all(|sample| sample.is_finite()));
        assert_eq!(
            (rig.playhead().status, rig.playhead().music.end),
            (late, secs(0.3))
        );
    }
}

#[test]
fn damage_in_a_file_is_reported_and_does_not_move_what_follows() {
    let (folder, mut bytes) = (
        tempfile::tempdir().unwrap(),
        fs::read(data("clicks.flac")).unwrap(),
    );
    // In the frame that holds the first click.
    bytes[300] ^= 0xff;
    let path = folder.path().join("damaged.flac");
    fs::write(&path, bytes).unwrap();
    assert!(Sample::<f32>::load(&path).is_err());
    for from in [0.0, 0.9] {
        let music = Music::open(&path).unwrap();
        let mut rig = Rig::new(&music, Transport::new(1, secs(from)), 44_100);
        let heard = rig.run(1.2 - from);
        if from == 0.0 {
            assert_eq!(
                rig.playhead().damage.as_deref(),
                Some("at 0:00, a part is missing")
            );
        }
        let loudest = heard.iter().position(|sample| sample.abs() == peak(&heard));
        assert_eq!(loudest, Some(((1.0 - from) * 44_100.0).round() as usize));
    }
}

#[test]
#[cfg(feature = "all-formats")]
fn opus_and_mp4_keep_their_time_after_a_seek() {
    for (name, hz) in [("clicks.opus", 48_000), ("clicks.m4a", 44_100)] {
        for from in [0.5, 0.9] {
            let music = Music::open(data(name)).unwrap();
            let mut rig = Rig::new(&music, Transport::new(1, secs(from)), hz);
            let heard = rig.run(1.2 - from);
            let loudest = heard.iter().position(|sample| sample.abs() == peak(&heard));
            assert_eq!(
                loudest,
                Some(((1.0 - from) * f64::from(hz)).round() as usize),
                "{name}"
            );
            assert_eq!(rig.playhead().damage, None);
        }
    }
}
