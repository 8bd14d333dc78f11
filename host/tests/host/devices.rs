use wirework::input::{Device, Event, InputQueue, Raw, TouchPhase};
use wirework::prelude::*;
use wirework_host::prelude::*;
use wirework_host::{Button, DeviceReport, Devices, Pad, PadReading};

struct Rig(Devices, InputQueue<Button, &'static str>);

impl Rig {
    fn new() -> Self {
        let bindings = [
            (Pad::LeftStickLeft.into(), "left"),
            (Pad::LeftStickRight.into(), "right"),
            (Key::KeyD.into(), "right"),
            (Pad::Up.into(), "up"),
            (Pad::RightTrigger.into(), "fire"),
            (Pad::South.of(0), "one"),
            (Pad::South.of(1), "two"),
            (MouseButton::Left.into(), "click"),
        ];
        Self(Devices::new(0.2), InputQueue::new(bindings))
    }

    fn step(&mut self, reports: impl IntoIterator<Item = DeviceReport>) -> Input<&'static str> {
        for event in reports.into_iter().flat_map(|report| self.0.take(report)) {
            self.1.push(Time::ZERO, event);
        }
        self.1.take(Time::ZERO..STEP)
    }
}

fn pad(id: usize, set: impl FnOnce(&mut PadReading)) -> DeviceReport {
    let mut reading = PadReading::default();
    set(&mut reading);
    DeviceReport::Pad(id, Some(reading))
}

fn stick(x: f32) -> DeviceReport {
    pad(0, |pad| pad.left_stick.x = x)
}

fn has(input: &Input<&'static str>, wanted: Event<&'static str>) -> bool {
    input.events().iter().any(|(_, event)| *event == wanted)
}

#[test]
fn a_stick_runs_from_its_dead_zone_and_does_not_chatter() {
    let mut rig = Rig::new();
    let mut at = |x| {
        rig.step([stick(x)]);
        let later = rig.step([]);
        (later.axis("left", "right"), later.held("right"))
    };
    let expected = [
        (0.0, false),
        (-0.25, false),
        (0.375, false),
        (0.5, true),
        (0.375, true),
        (0.25, false),
        (1.0, true),
        (0.0, false),
    ];
    assert_eq!(
        [0.19, -0.4, 0.5, 0.6, 0.5, 0.4, 1.2, f32::NAN].map(&mut at),
        expected
    );
    assert_eq!(
        rig.step([stick(0.4), DeviceReport::Raw(Raw::Down(Key::KeyD.into()))])
            .amount("right"),
        1.0
    );
}

#[test]
fn unplugging_or_losing_focus_releases_everything() {
    for loss in [
        DeviceReport::Pad(0, None),
        DeviceReport::Raw(Raw::FocusLost),
    ] {
        let mut rig = Rig::new();
        assert!(rig.step([stick(0.8)]).held("right"));
        let input = rig.step([loss]);
        assert!(
            input.released("right")
                && input.amount("right") == 0.0
                && rig.step([]).events().is_empty()
        );
    }
    let mut rig = Rig::new();
    assert!(
        !rig.step([DeviceReport::Raw(Raw::FocusLost), stick(0.9)])
            .held("right")
    );
    assert!(
        rig.step([DeviceReport::FocusGained, stick(0.9)])
            .held("right")
    );
}

#[test]
fn a_cross_of_two_axes_is_four_buttons() {
    let buttons = Rig::new().step([pad(0, |pad| pad.buttons[Pad::Up as usize] = 1.0)]);
    let axes = Rig::new().step([pad(0, |pad| pad.cross.y = -1.0)]);
    assert!(axes.pressed("up") && axes == buttons);
}

#[test]
fn a_trigger_that_rests_at_half_is_no_press_and_no_use_of_the_pad() {
    let (mut rig, trigger) = (Rig::new(), |level| {
        pad(0, |pad| pad.buttons[Pad::RightTrigger as usize] = level)
    });
    let resting = rig.step([0.0, 0.5, 0.49, 0.51].map(trigger));
    assert_eq!(resting.events(), [(Time::ZERO, Event::Plugged(0))]);
    let pulled = rig.step([trigger(1.0)]);
    assert!(pulled.pressed("fire") && pulled.new_device() == Some(Device::Pad));
    assert!(rig.step([trigger(0.5)]).released("fire"));
    // An ordinary one, once it has been let go, is down at half.
    assert!(rig.step([0.0, 0.5].map(trigger)).pressed("fire"));
}

#[test]
fn two_players_keep_their_numbers_as_pads_come_and_go() {
    let (mut rig, south) = (Rig::new(), |id| pad(id, |pad| pad.buttons[0] = 1.0));
    let second = rig.step([pad(5, |_| ()), south(2)]);
    assert!(second.pressed("two") && !second.held("one"));
    let gone = rig.step([DeviceReport::Pad(5, None)]);
    assert!(has(&gone, Event::Unplugged(0)) && gone.held("two"));
    let back = rig.step([south(9)]);
    assert!(has(&back, Event::Plugged(0)) && back.pressed("one"));
}

#[test]
fn fingers_last_from_step_to_step_and_the_first_is_the_mouse() {
    let (mut rig, touch) = (Rig::new(), |id, phase, x| {
        DeviceReport::Touch(id, phase, vec2(x, 0.0))
    });
    let fingers = |input: Input<_>| {
        input
            .touches()
            .map(|touch| (touch.finger, touch.phase, touch.at.x))
            .collect::<Vec<_>>()
    };
    let began = rig.step([
        touch(70, TouchPhase::Began, 1.0),
        touch(71, TouchPhase::Began, 5.0),
        touch(71, TouchPhase::Held, 6.0),
    ]);
    assert!(
        began.pressed("click")
            && began.pointer().x == 1.0
            && began.new_device() == Some(Device::Touch)
    );
    assert_eq!(
        fingers(rig.step([])),
        [(0, TouchPhase::Held, 1.0), (1, TouchPhase::Held, 6.0)]
    );
    assert!(
        rig.step([touch(70, TouchPhase::Ended, 1.0)])
            .released("click")
    );
    assert_eq!(
        fingers(rig.step([DeviceReport::Raw(Raw::FocusLost)])),
        [(1, TouchPhase::Cancelled, 6.0)]
    );
    assert_eq!(fingers(rig.step([touch(71, TouchPhase::Held, 7.0)])), []);
}

#[test]
fn sticks_and_fingers_come_back_from_a_replay() {
    use wirework::replay::{Playback, Recorder, Replay};
    let game = || on(|input: &Input<u8>| input.amount(5) + input.touches().count() as f32);
    let mut rig = Rig::new();
    let (mut runner, mut recorder) = (Runner::new(game()), Recorder::new("test", 0, STEP));
    for reports in [
        vec![stick(0.6)],
        vec![],
        vec![DeviceReport::Touch(1, TouchPhase::Began, Vec2::ZERO)],
        vec![],
    ] {
        let input = rig.step(reports).map_actions(|name| Some(name.len() as u8));
        recorder.record(&input, runner.step(STEP, input.clone()).as_ref());
    }
    let replay = Replay::from_bytes("test", &recorder.finish().to_bytes()).unwrap();
    let outputs: Vec<_> = Playback::new(&replay, game()).map(Result::unwrap).collect();
    assert_eq!(outputs, [0.5, 0.5, 1.5, 1.5].map(Some));
}
