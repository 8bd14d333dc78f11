use wirework::prelude::*;
use wirework_rhythm::lanes::{LaneKind, LaneNote, Windows};
use wirework_rhythm::prelude::*;
use wirework_rhythm::{
    Group, NoteId, Placed, Recording, RecordingError, Scroll, ScrollChange, ScrollTrack,
};

use crate::tools::*;

/// The verdicts before the finish.
fn verdicts(rules: &Lanes, presses: &[Press]) -> Vec<Verdict> {
    let all: Vec<_> = played(Play::new(rules), presses, 60)
        .1
        .iter()
        .map(|event| event.verdict)
        .collect();
    assert_eq!(all.last(), Some(&Verdict::Finished));
    all[..all.len() - 1].into()
}

const FIRST: NoteId = NoteId(0);
const ON_TIME: Verdict = Verdict::Hit(FIRST, Judgement::Perfect, Time::ZERO);

#[test]
fn a_windows_edge_is_inside_it_live_and_from_a_saved_replay() {
    use Judgement::*;
    let rules = four_lanes([tap(0, 1.0)]);
    let cases = [
        (44.7, Some(Perfect)),
        (45.0, Some(Perfect)),
        (45.3, Some(Great)),
        (90.0, Some(Great)),
        (90.3, Some(Good)),
        (134.7, Some(Good)),
        (135.0, Some(Good)),
        (135.3, None),
    ];
    for (millis, judgement) in cases {
        for late in [millis / 1000.0, -millis / 1000.0] {
            let presses = [press(0, 1.0 + late, true)];
            let expected = judgement.map_or(Verdict::Miss(FIRST), |judgement| {
                Verdict::Hit(FIRST, judgement, secs(late))
            });
            assert_eq!(verdicts(&rules, &presses).last(), Some(&expected));

            let saved =
                Recording::from_json(Recording::new(&rules, presses).to_json().as_bytes()).unwrap();
            let tally = saved.verify(&rules).unwrap();
            let (score, life) = judgement.map_or((0, 44.0), |judgement| {
                [(1_000_000, 51.5), (700_000, 51.0), (400_000, 50.25)][judgement as usize]
            });
            assert_eq!(
                (tally.score, played(Play::new(&rules), &presses, 30).0.life),
                (score, life)
            );
            let off = matches!(judgement, Some(Great | Good));
            assert_eq!(
                (tally.counts.early, tally.counts.late),
                ((off && late < 0.0).into(), (off && late > 0.0).into())
            );
        }
    }
}

#[test]
fn the_oldest_note_in_reach_gets_the_press_and_otherwise_it_is_a_free_ghost() {
    let rules = four_lanes([tap(0, 1.0), tap(0, 1.1)]);
    let presses = [
        stroke(1, 0.5, 0.6),
        stroke(0, 0.7, 0.8),
        stroke(0, 1.1, 1.15),
    ]
    .concat();
    let expected = [
        Verdict::Ghost(1),
        Verdict::Ghost(0),
        Verdict::Hit(FIRST, Judgement::Good, secs(0.1)),
        Verdict::Miss(NoteId(1)),
    ];
    assert_eq!(verdicts(&rules, &presses), expected);
    assert_eq!(
        played(Play::new(&rules), &presses, 60).0.life,
        50.0 + 0.25 - 6.0
    );
}

#[test]
fn a_hold_scores_twice_and_may_be_let_go_120_ms_early() {
    let rules = four_lanes([hold(2, 1.0, 2.0)]);
    for (up, end, score, combo) in [
        (1.8797, Verdict::Ng(FIRST), 500_000, 0),
        (1.88, Verdict::Ok(FIRST), 1_000_000, 1),
        (9.0, Verdict::Ok(FIRST), 1_000_000, 1),
    ] {
        assert_eq!(
            verdicts(&rules, &stroke(2, 1.0, up)),
            [ON_TIME, Verdict::HoldStart(FIRST), end]
        );
        let tally = played(Play::new(&rules), &stroke(2, 1.0, up), 60).0.tally;
        assert_eq!(
            (tally.score, tally.combo, tally.full_combo),
            (score, combo, combo > 0)
        );
    }
    assert_eq!(
        verdicts(&rules, &[]),
        [Verdict::Miss(FIRST), Verdict::Ng(FIRST)]
    );
}

#[test]
fn a_roll_needs_a_fresh_press_every_half_second() {
    let rules = four_lanes([as_kind(LaneKind::Roll, hold(0, 1.0, 2.4))]);
    let drummed = |times: &[f64]| {
        verdicts(
            &rules,
            &times
                .iter()
                .flat_map(|&at| stroke(0, at, at + 0.05))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(
        drummed(&[1.0, 1.5, 2.0]),
        [ON_TIME, Verdict::HoldStart(FIRST), Verdict::Ok(FIRST)]
    );
    assert_eq!(
        drummed(&[1.0, 1.501])[2..],
        [Verdict::Ng(FIRST), Verdict::Ghost(0)]
    );
    assert_eq!(
        verdicts(&rules, &stroke(0, 1.0, 3.0))[2],
        Verdict::Ng(FIRST)
    );
}

#[test]
fn a_mine_costs_life_and_no_points_and_a_fake_does_nothing() {
    let rules = four_lanes([
        tap(0, 1.0),
        as_kind(LaneKind::Mine, tap(0, 1.5)),
        as_kind(LaneKind::Fake, tap(1, 1.2)),
    ]);
    for (up, life) in [(1.49, 51.5), (1.51, 45.5)] {
        let state = played(Play::new(&rules), &stroke(0, 1.0, up), 7).0;
        assert_eq!(
            (state.life, state.tally.score, state.tally.combo),
            (life, 1_000_000, 1)
        );
    }
}

#[test]
fn grades_follow_accuracy_and_life_stops_at_100() {
    let rules = four_lanes((0..100).map(|index| tap(0, f64::from(index))));
    // Missing the last so many costs 1% each.
    for (hit, grade) in [
        (100, "S+"),
        (99, "S"),
        (95, "S"),
        (94, "A"),
        (90, "A"),
        (89, "B"),
        (80, "B"),
        (79, "C"),
        (70, "C"),
        (69, "D"),
    ] {
        let presses: Vec<_> = (0..hit)
            .flat_map(|index| stroke(0, f64::from(index) + 0.01, f64::from(index) + 0.1))
            .collect();
        let (state, events) = played(Play::new(&rules).with_failing(false), &presses, 2);
        assert_eq!(
            (
                state.tally.grade.to_string(),
                state.tally.score,
                state.tally.max_combo
            ),
            (grade.into(), hit * 10_000, hit)
        );
        assert_eq!(
            (state.life, state.tally.mean_offset()),
            ((100.0 - 6.0 * f64::from(100 - hit)).max(0.0), secs(0.01))
        );
        let milestones = events
            .iter()
            .filter(|event| matches!(event.verdict, Verdict::Combo(_)));
        assert!(
            milestones
                .map(|event| event.verdict)
                .eq((1..=hit / 50).map(|count| Verdict::Combo(50 * count)))
        );
    }
}

#[test]
fn the_ninth_miss_fails_the_play_and_nothing_after_it_counts() {
    let rules = four_lanes((0..20).map(|index| tap(0, f64::from(index) / 100.0)));
    let (state, events) = played(Play::new(&rules), &stroke(0, 0.3, 0.31), 1);
    assert_eq!(
        (
            state.outcome,
            state.tally.counts.miss,
            state.tally.counts.good,
            state.tally.grade
        ),
        (Some(Outcome::Failed), 9, 0, Grade::D)
    );
    assert_eq!(
        events.last().map(|event| (event.time, event.verdict)),
        Some((secs(0.08 + 0.135), Verdict::Failed))
    );
}

#[test]
fn autoplayers_earn_what_their_skill_should() {
    for seed in 0..10 {
        let rules = crowded(seed, 400);
        let perfect = auto(&rules, 0.0, 0, seed);
        assert_eq!(
            (
                perfect.score,
                perfect.grade,
                perfect.counts.mine,
                perfect.counts.ghost
            ),
            (1_000_000, Grade::SPlus, 0, 0)
        );
        let loose = auto(&rules, 0.07, 0, seed);
        assert!(
            (600_000..=990_000).contains(&loose.score)
                && loose.full_combo
                && loose.counts.mine == 0,
            "{loose:?}"
        );
        assert!(auto(&rules, 0.0, 3, seed).failed);
    }
}

#[test]
fn every_event_is_the_same_at_any_frame_rate() {
    for seed in 0..6 {
        let rules = crowded(seed, 150);
        let mut presses = rules.autoplay(Skill::new(secs(0.16), 11), &mut Random::new(seed));
        // On a grid, many presses share an instant with each other and with the ends of steps.
        presses
            .iter_mut()
            .for_each(|press| press.time = secs((press.time.as_secs() * 100.0).round() / 100.0));
        let at = |fps| played(Play::new(&rules).with_failing(seed % 2 == 0), &presses, fps);
        let (slow, slow_events) = at(30);
        for (state, events) in [at(1), at(1000)] {
            assert_eq!(
                (state.tally, state.life, &events),
                (slow.tally, slow.life, &slow_events)
            );
        }
    }
}

#[test]
fn a_game_sees_the_notes_within_the_look_ahead_and_how_they_stand() {
    let rules = four_lanes([
        tap(0, 0.5),
        hold(1, 0.8, 9.0),
        tap(2, 0.95),
        tap(3, 3.5),
        tap(3, 3.501),
    ]);
    let game = replayed([press(0, 0.5, true), press(1, 0.8, true)]) >> Play::new(&rules).wire();
    let state = Runner::new(game).step(Time::ZERO, secs(1.0)).unwrap();
    let seen: Vec<_> = state
        .notes
        .iter()
        .map(|note| {
            (
                note.id.0,
                note.kind.lane,
                note.starts_in,
                note.tail,
                note.held,
            )
        })
        .collect();
    assert_eq!(
        seen,
        [
            (1, 1, secs(-0.2), Scroll::new(8.0), true),
            (2, 2, secs(-0.05), Scroll::new(-0.05), false),
            (3, 3, secs(2.5), Scroll::new(2.5), false)
        ]
    );
    assert_eq!(
        ([0, 1, 2].map(|lane| state.is_down(lane)), state.meter.beat),
        ([true, true, false], Beat::new(2.0))
    );
}

#[test]
fn notes_of_many_groups_are_seen_wherever_their_scrolls_put_them() {
    let mut seen = 0;
    for seed in 0..30 {
        let random = &mut Random::new(seed);
        let groups: Vec<_> = (0..6)
            .map(|_| {
                let changes = (0..4).map(|_| {
                    let speed = [1.0, 0.0, -2.0, 0.1, 9.0][random.below(5)];
                    ScrollChange::step(secs(random.unit() * 20.0 - 1.0), speed)
                });
                Group::default().with_scroll(ScrollTrack::new(changes))
            })
            .collect();
        // Fakes are never judged, so only the scroll hides them.
        let fake = LaneNote {
            lane: 0,
            kind: LaneKind::Fake,
        };
        let notes = (0..30).map(|_| {
            let start = random.unit() * 20.0;
            Note::long(secs(start), secs(start + 0.1 + random.unit()), fake)
                .with_group(random.below(6))
        });
        let rules = Lanes::new(1, Chart::new(groups, notes).unwrap()).unwrap();
        let (chart, mut play) = (rules.chart(), Runner::new(Play::new(&rules).wire()));
        for now in (-60..420).map(|twentieths| secs(f64::from(twentieths) / 20.0)) {
            let is_in_sight = |note: &Placed<LaneNote>| {
                let here = chart.groups()[note.group()].scroll.position_at(now);
                now <= note.end() + secs(0.3)
                    && note.head().min(note.tail()) <= here + Scroll::new(2.5)
                    && note.head().max(note.tail()) >= here - Scroll::new(0.3)
            };
            let expected: Vec<_> = chart
                .iter()
                .filter(is_in_sight)
                .map(|note| note.id())
                .collect();
            let state = play.step(Time::ZERO, Moment::at(now)).unwrap();
            let mut found: Vec<_> = state.notes.iter().map(|note| note.id).collect();
            found.sort();
            assert_eq!(found, expected, "seed {seed}, at {now:?}");
            seen += found.len();
        }
    }
    assert!(seen > 10_000, "{seen}");
}

#[test]
fn a_snapshot_does_not_grow_with_the_chart() {
    let bytes = |count| {
        let mut stage = Runner::new(stage());
        let rules = crowded(0, count);
        stage.step(
            Time::ZERO,
            Controls::default().with(Order::watch(
                Play::new(&rules),
                autoplayer(&rules, Skill::default()),
            )),
        );
        (0..100).for_each(|_| _ = stage.step(secs(0.1), Controls::default()));
        allocation_counter::measure(|| drop(stage.clone())).bytes_total
    };
    assert!(bytes(20_000) <= bytes(200) && bytes(200) < 10_000);
}

#[test]
fn a_replay_is_refused_on_another_chart_or_with_a_score_that_it_did_not_earn() {
    let rules = four_lanes([tap(0, 1.0), tap(1, 2.0)]);
    let text = Recording::new(&rules, stroke(0, 1.0, 1.1)).to_json();
    let verify = |text: &str, rules: &Lanes| {
        Recording::from_json(text.as_bytes())
            .and_then(|saved| saved.verify(rules))
            .map(|tally| tally.score)
    };
    assert_eq!(
        verify(&text, &four_lanes([tap(1, 2.0), tap(0, 1.0)])),
        Ok(500_000)
    );
    assert_eq!(
        verify(&text, &four_lanes([tap(0, 1.0), tap(1, 2.001)])),
        Err(RecordingError::OtherChart)
    );
    assert_eq!(
        verify(&text.replace("lanes 1", "lanes 0"), &rules),
        Err(RecordingError::OtherRules {
            found: "lanes 0".into(),
            expected: "lanes 1".into()
        })
    );
    let mut lenient = Windows::default();
    lenient.roll = secs(9.0);
    assert_eq!(
        verify(&text, &rules.clone().with_windows(lenient)),
        Err(RecordingError::OtherChart)
    );
    assert_eq!(
        verify(&text.replace("500000", "900000"), &rules),
        Err(RecordingError::NotEarned {
            stated: 900_000,
            earned: 500_000
        })
    );
    assert!(matches!(
        verify(&text.replace("\"D\"", "\"S+\""), &rules),
        Err(RecordingError::NotEarned { .. })
    ));
    assert_eq!(
        verify(&text.replace("\"version\":1", "\"version\":2"), &rules),
        Err(RecordingError::Newer(2))
    );
    assert!(matches!(
        verify(&text[..text.len() - 9], &rules),
        Err(RecordingError::Unreadable(_))
    ));
}
