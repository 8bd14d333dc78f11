use wirework::input::{InputQueue, Raw};
use wirework::prelude::*;
use wirework_rhythm::prelude::*;
use wirework_rhythm::{Calibration, Recording};

use crate::device::{SLOW_FRAMES, Scenario};
use crate::tools::*;

/// A stage with no music, and keys that are pressed at times on the game's own clock.
struct Rig<N> {
    stage: Runner<N>,
    keys: InputQueue<u8, u8>,
    now: Time,
    offset: Time,
    fps: u32,
}

fn rig(
    fps: u32,
    presses: &[Press],
) -> Rig<impl Node<In = Controls<Lanes>, Out = Stage<Lanes>> + use<>> {
    let mut keys = InputQueue::new((0..4).map(|lane| (lane, lane)));
    presses.iter().for_each(|press| {
        keys.push(
            press.time,
            if press.down {
                Raw::Down(press.button)
            } else {
                Raw::Up(press.button)
            },
        )
    });
    Rig {
        stage: Runner::new(stage()),
        keys,
        now: Time::ZERO,
        offset: Time::ZERO,
        fps,
    }
}

impl<N: Node<In = Controls<Lanes>, Out = Stage<Lanes>>> Rig<N> {
    /// Gives an order, and then lets whole seconds pass.
    fn run(&mut self, order: Order<Lanes>, seconds: u32) -> Stage<Lanes> {
        let mut last = self.stage.step(
            Time::ZERO,
            Controls::default().with(order).with_offset(self.offset),
        );
        for dt in Time::frames(self.fps).take((seconds * self.fps) as usize) {
            let input = self.keys.take(self.now..self.now + dt);
            self.now += dt;
            last = self
                .stage
                .step(dt, Controls::new(&input, Some).with_offset(self.offset));
        }
        last.unwrap()
    }
}

fn tally(stage: &Stage<Lanes>) -> Tally {
    stage.play.as_ref().unwrap().tally
}

#[test]
fn keys_give_the_same_result_at_30_and_1000_frames_a_second_and_in_their_replay() {
    let rules = crowded(1, 100);
    let lead_in = Play::new(&rules).lead_in();
    let presses = rules.autoplay(Skill::new(secs(0.1), 20), &mut Random::new(0));
    let keys: Vec<_> = presses
        .iter()
        .map(|press| Press {
            time: press.time - lead_in,
            ..*press
        })
        .collect();
    let [slow, fast] =
        [30, 1000].map(|fps| rig(fps, &keys).run(Order::play(Play::new(&rules)), 30));
    assert_eq!(
        (&slow.phase, tally(&slow)),
        (&Phase::Finished, tally(&fast))
    );
    assert_eq!(
        tally(&slow),
        played(Play::new(&rules), &presses, 60).0.tally
    );
    assert_eq!(Recording::new(&rules, slow.presses()).tally(), tally(&slow));
}

#[test]
fn with_a_slow_frame_clock_a_perfect_player_is_perfect_and_each_beat_comes_once() {
    for stamps_too in [false, true] {
        let scenario = Scenario {
            frame_stall: 1.3,
            stamps_too,
            ..SLOW_FRAMES
        };
        let rules = four_lanes((0..100).map(|index| tap(index % 4, 2.5 + f64::from(index) * 0.26)));
        let mut keys = InputQueue::new((0..4).map(|lane| (lane, lane)));
        for press in rules.autoplay(Skill::default(), &mut Random::new(0)) {
            let at = secs(scenario.time_of(press.time.as_secs()) * scenario.frame_clock);
            keys.push(
                at,
                if press.down {
                    Raw::Down(press.button)
                } else {
                    Raw::Up(press.button)
                },
            );
        }
        let mut stage = Runner::new(stage());
        let mut last = stage
            .step(
                Time::ZERO,
                Controls::default().with(Order::play(Play::new(&rules))),
            )
            .unwrap();
        let (mut now, mut events) = (Time::ZERO, last.play.as_ref().unwrap().events.to_vec());
        for frame in scenario.frames(0, last.transport.unwrap().take, 0.0) {
            let input = keys
                .take(now..now + frame.dt)
                .with_playhead(Some(frame.playhead));
            now += frame.dt;
            last = stage.step(frame.dt, Controls::new(&input, Some)).unwrap();
            events.extend(&last.play.as_ref().unwrap().events);
        }
        assert_eq!(
            (tally(&last).counts.perfect, tally(&last).grade),
            (100, Grade::SPlus)
        );
        assert!(events.iter().all(|event| !matches!(event.verdict, Verdict::Hit(_, _, late) if late.as_secs().abs() > 0.002)));
        let beats = events.iter().filter_map(|event| {
            if let Verdict::Beat(pulse) = event.verdict {
                Some(pulse.beat)
            } else {
                None
            }
        });
        assert!(beats.eq(0..60));
    }
}

#[test]
fn the_offset_moves_judgements_and_notes_alike_in_real_time() {
    for (rate, song) in [(0.75, 0.075), (1.0, 0.1), (1.5, 0.15)] {
        let mut rig = rig(60, &[press(0, 3.0 / rate + 0.1, true)]);
        rig.offset = secs(0.1);
        rig.run(Order::Rate(rate), 0);
        let early = rig.run(Order::play(Play::new(&four_lanes([tap(0, 3.0)]))), 1);
        assert_eq!(
            early.play.unwrap().notes[0].starts_in,
            secs(3.0 - rate + song)
        );
        let late = tally(&rig.run(Order::Resume, 4));
        assert!(
            late.counts.perfect == 1 && late.mean_offset().ticks().abs() < 5,
            "{late:?}"
        );
    }
}

#[test]
fn a_pause_stands_still_and_a_hold_survives_it_if_the_key_is_down_again() {
    let rules = four_lanes([hold(0, 2.5, 4.0)]);
    let let_go = stroke(0, 2.5, 3.5);
    for (presses, score) in [
        (&let_go[..], 500_000),
        (&[let_go, stroke(0, 7.0, 20.0)].concat(), 1_000_000),
    ] {
        let mut rig = rig(60, presses);
        rig.run(Order::play(Play::new(&rules)), 3);
        let paused = rig.run(Order::Pause, 5);
        assert_eq!(
            (
                &paused.phase,
                paused.heard.time,
                paused.transport.unwrap().paused
            ),
            (&Phase::Paused, secs(3.0), true)
        );
        let end = rig.run(Order::Resume, 2);
        assert_eq!(
            (
                tally(&end).score,
                Recording::new(&rules, end.presses()).tally().score
            ),
            (score, score)
        );
    }
}

#[test]
fn a_replay_can_be_sought_either_way() {
    let rules = crowded(2, 200);
    let presses = rules.autoplay(Skill::new(secs(0.1), 0), &mut Random::new(0));
    let straight = |time| {
        Runner::new(replayed(presses.clone()) >> Play::new(&rules).wire())
            .step(Time::ZERO, secs(time))
            .unwrap()
    };
    let mut rig = rig(60, &[]);
    let mut take = rig
        .run(
            Order::watch(Play::new(&rules), replayed(presses.clone())),
            1,
        )
        .transport
        .unwrap()
        .take;
    for time in [12.0, 3.0, 100.0, 7.0] {
        let stage = rig.run(Order::Seek(secs(time)), 1);
        assert_ne!(
            std::mem::replace(&mut take, stage.transport.unwrap().take),
            take
        );
        let (sought, straight) = (stage.play.unwrap(), straight(time + 1.0));
        assert_eq!(
            (sought.tally, sought.life, sought.outcome, sought.notes),
            (
                straight.tally,
                straight.life,
                straight.outcome,
                straight.notes
            )
        );
    }
}

#[test]
fn orders_and_endings_set_the_phase() {
    let mut rig = rig(10, &[]);
    assert_eq!(rig.run(Order::Resume, 1).phase, Phase::Idle);
    assert_eq!(rig.run(Order::Load, 1).phase, Phase::Loading);
    assert_eq!(
        rig.run(Order::Error("no audio".into()), 1).phase,
        Phase::Error("no audio".into())
    );
    assert_eq!(
        rig.run(Order::play(Play::new(&crowded(0, 100))), 1).phase,
        Phase::Playing
    );
    let failed = rig.run(Order::Resume, 30);
    assert!(
        failed.phase == Phase::Failed && tally(&failed).failed && failed.transport.unwrap().paused
    );
    assert_eq!(
        rig.run(Order::Calibrate(Bpm::default()), 1).phase,
        Phase::Calibrating
    );
    assert!(rig.run(Order::Stop, 1).transport.is_none());
}

#[test]
fn calibration_finds_the_offset_among_stray_taps() {
    for (seed, offset) in [(0, -0.06), (1, 0.0), (2, 0.04), (3, 0.2)] {
        let mut random = Random::new(seed);
        // Every fifth tap is a stray. The click starts a second in, with 0.6 s to a beat.
        let slips: Vec<_> = (0..30)
            .map(|beat| {
                if beat % 5 == 1 {
                    -0.25
                } else {
                    (random.unit() - 0.5) * 0.02
                }
            })
            .collect();
        let mean = offset + slips.iter().filter(|slip| **slip != -0.25).sum::<f64>() / 24.0;
        let taps = (0..)
            .zip(&slips)
            .map(|(beat, slip)| 1.0 + 0.6 * f64::from(beat) + offset + slip);
        let mut rig = rig(
            60,
            &taps
                .flat_map(|at| stroke(0, at, at + 0.05))
                .collect::<Vec<_>>(),
        );
        rig.offset = secs(0.05);
        rig.run(Order::Rate(1.5), 0);
        assert_eq!(
            rig.run(Order::Calibrate(bpm(100.0)), 4)
                .calibration
                .unwrap()
                .offset,
            None
        );
        let Calibration {
            offset: found,
            agreeing,
            ..
        } = rig.run(Order::Resume, 16).calibration.unwrap();
        assert!(
            agreeing == 24 && (found.unwrap().as_secs() - mean).abs() < 1e-6,
            "{found:?} from {agreeing}"
        );
    }
}

#[test]
fn a_snapshot_is_restored_without_allocating() {
    let rules = crowded(3, 400);
    let mut stage = Runner::new(stage());
    let start = Order::watch(Play::new(&rules), autoplayer(&rules, Skill::default()));
    let first = stage.step(Time::ZERO, Controls::default().with(start));
    let take = first.unwrap().transport.unwrap().take;
    let buffer = |step: i64| secs(0.1) * step..secs(0.1) * (step + 1);
    for step in 0..100 {
        let playhead =
            wirework::music::Playhead::new(take, secs(0.1) * step, buffer(step), buffer(step));
        let input = Input::<u8>::default().with_playhead(Some(playhead.with_now(secs(0.1) * step)));
        stage.step(secs(0.1), Controls::new(&input, Some));
    }
    let mut snapshot = stage.clone();
    let restoring = allocation_counter::measure(|| snapshot.clone_from(&stage));
    assert_eq!(restoring.count_total, 0);
}

#[test]
fn taps_at_random_are_uneven_and_give_no_offset() {
    for seed in 0..50 {
        let mut random = Random::new(seed);
        let tap = |beat| Press {
            time: secs(0.6 * (f64::from(beat) + random.unit())),
            button: 0,
            down: true,
        };
        let taps: Vec<_> = (0..32).map(tap).collect();
        let found = (replayed(taps) >> calibration(bpm(100.0))).trace(1.0, [secs(30.0)]);
        let found = found[0].as_ref().unwrap();
        assert!(found.is_uneven() && found.offset.is_none(), "{found:?}");
    }
}
