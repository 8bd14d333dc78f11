//! Makes `docs/every-wire.md` by running each wire. With `UPDATE` set, it writes the page.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use wirework::prelude::*;

const HEAD: &str = "# Every wire

Each was run for eight steps of one second, and `.` is an inhibition. [Wires](wires.md) and [Wires for games](games.md) have the rules; sound wires are in the [patch reference](patch-reference.md), and those for rhythm in [Rhythm](rhythm.md). `UPDATE=1 cargo test -p wirework-test gallery` makes this page.
";

/// Wires whose inputs or outputs do not fit on a line. The API docs have an example of each.
const OTHERS: &str = "\n`ask`, `then_ask`, `cached` and `from_stream` wait for [tasks](games.md#tasks), `inputs` is for [rollback](rollback.md), `recorded` and `rerun` for [replays](games.md#replays), and `checkpointed` for [recordings](editing.md#checkpoints), so they have no timeline of their own. Nor have those for [cameras, bodies and menus](worlds.md).\n";

struct Page(String);

impl Page {
    fn section(&mut self, title: &str, input: [f64; 8], rows: &[(&str, Vec<String>)]) {
        let rows = [&[("input", input.map(|value| short(&value)).into())], rows].concat();
        let width = |step: usize| {
            rows.iter()
                .map(|(_, cells)| cells[step].len())
                .max()
                .unwrap()
        };
        self.0 += &format!("\n## {title}\n\n```text\n");
        for (code, cells) in &rows {
            let cells: String = cells
                .iter()
                .enumerate()
                .map(|(step, cell)| format!("{cell:>0$}  ", width(step)))
                .collect();
            self.0 += &format!(
                "{cells}{}\n",
                code.split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
                    .replace(" .", ".")
            );
        }
        self.0 += "```\n";
    }
}

fn short(value: &dyn Debug) -> String {
    let text = format!("{value:.2?}").replace(".00", "").replace(' ', "");
    if text.contains('.') && text.ends_with('0') {
        text[..text.len() - 1].into()
    } else {
        text
    }
}

macro_rules! section {
    ($page:ident, $title:literal, $input:expr; $($wire:expr,)*) => {
        let input = $input.map(f64::from);
        let cells = |outputs: Vec<Option<String>>| outputs.into_iter().map(|output| output.unwrap_or(".".into())).collect();
        $page.section($title, input, &[$((stringify!($wire), cells((identity::<f64>() >> $wire).map(|output| short(&output)).trace(1.0, input)))),*]);
    };
}

fn big(x: &f64) -> bool {
    *x > 4.0
}

#[rustfmt::skip]
fn page() -> String {
    let mut page = Page(HEAD.into());
    section!(page, "Values", [3, 1, 4, 4, 5, 9, 2, 6];
        identity(), constant(7), never::<_, ()>(), time(), delta_time(), on(|x: &f64| x * 2.0), delay(0.0), keep(),
        high_peak(), low_peak(), scan(0.0, |sum, x: f64| sum + x), scan_mut(Vec::new(), |all, x: f64| { all.push(x); all.len() }), random(|random| random.below(100)),
    );
    section!(page, "Timers", [1, 2, 3, 4, 5, 6, 7, 8];
        after(2.0), lasting(2.0), periodically(3.0), after_steps(3), lasting_steps(3), once(), not_yet(), chance(0.5), randomly(2.0),
        after_varying(on(|x: &f64| 6.0 - x)), lasting_varying(on(|x: &f64| 6.0 - x)), periodically_varying(on(|x: &f64| 8.0 / x)),
        deadline(2.5).map(Time::as_secs), deadlines(1.5).map(|times| times[0].as_secs()),
    );
    section!(page, "Tests, where `big` is over 4", [5, 5, 1, 7, 8, 2, 2, 9];
        when(big), unless(big), edge(big), becomes(big), as_soon_as(|x| !big(x)), as_long_as(big), until(|x| *x == 7.0), up_to(|x| *x == 7.0), until_next(|x| *x == 5.0), changed(),
    );
    section!(page, "Events", [1, 5, 6, 7, 1, 1, 1, 9];
        when(big), when(big).hold(0.0), when(big).hold_last(), when(big).hold_for(2.0), when(big).count(), when(big).throttle(2.0),
        when(big).debounce(2.0), when(big).timestamped().map(|(at, _)| at.as_secs()), when(big).optional().map(|x| x.is_some() as u8),
        identity().filter_map(|x: f64| (x < 5.0).then_some(-x)), time().sample(when(big)), merge(when(big), periodically(3.0) * 0.0),
    );
    section!(page, "Joining", [1, 5, 6, 7, 1, 1, 1, 9];
        when(big) >> time(), when(big).or(time() * -1.0), when(big) + time(), sum([when(big).boxed(), time().boxed()]), when(big).mix(time()),
        mix([when(big).boxed(), once().boxed()]), multicast((when(big), time())).map(|(x, t)| x * t), time().time_scaled(2.0), time().with_input().map(|(x, t)| x + t),
        feedback(0.0, on(|(x, last): &(f64, f64)| (x - last, *x))),
        wire!(|x: f64| if big(&x) { step!(time(), ()) } else { Some(0.0) }),
        circuit(time(), (), |clock, (), dt, x: f64| if big(&x) { clock.step(dt, ()) } else { Some(0.0) }),
        on(|x: &f64| (big(x).then_some(3.0), ())) >> pool(lasting::<()>).map(|alive| alive.len()),
    );
    section!(page, "Switching", [1, 1, 1, 5, 1, 6, 7, 1];
        until(big).then(time()), (time() >> lasting(2.0)).then_with(|last| constant(last * 5.0)), (time() >> lasting(3.0)).forever(),
        after(2.0).rearm(), identity().rearm_after(when(big)), constant(0.0).switch(when(big).map(constant)),
        constant(0.0).switch_on(edge(big), time()), time().rewind_when(9.0, big),
        on(|x: &f64| (big(x).then_some(*x), 1.0)) >> respawning(0.0, integral),
        repeat_with(1.0, |last| constant(last * 2.0) >> lasting(3.0)),
    );
    section!(page, "Motion", [0, 4, 4, 4, 4, 0, 0, 0];
        integral(0.0), integral_with(0.0, |x: f64| x.min(9.0)), derivative(), integral(0.0) >> wrap(0.0, 10.0), integral(0.0) >> bounce(0.0, 10.0),
        smooth(1.0), spring(0.0, 0.25, 0.5), drag(Body { at: 0.0, velocity: 0.0 }, 1.0).map(|body| body.velocity),
        Tween::from(0.0).to(8.0, 4.0, Ease::In(Curve::Quad)).wait(1.0).play(), Tween::from(0.0).to(6.0, 3.0, Ease::Linear).looped(),
        sequence([(1, 2.0), (2, 3.0)]), cycle([(1, 2.0), (2, 1.0)]), trail::<f64, 3>().map(|last| last.iter().sum::<f64>()),
        on(|x: &f64| (*x > 0.0).then_some(Nozzle::from(Vec2::ZERO))) >> Particles::living(2.0..2.0).bursts(5..=5).map(|cloud| cloud.len()),
        on(|x: &f64| (*x > 0.0).then_some(Nozzle::from(Vec2::ZERO))) >> Particles::living(2.0..2.0).emitter(3.0).map(|cloud| cloud.len()),
    );
    page.0 + OTHERS
}

#[test]
fn the_gallery_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/every-wire.md");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, page()).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page(),
        "run this test with UPDATE=1"
    );
}

/// Each function that makes a wire records its caller, which is how they are found.
#[test]
fn the_gallery_leaves_no_wire_out() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (mut paths, page, mut found) = (
        vec![root.join("core/src"), root.join("wires/src")],
        page(),
        0,
    );
    while let Some(path) = paths.pop() {
        paths.extend(
            fs::read_dir(&path)
                .into_iter()
                .flatten()
                .map(|entry| entry.unwrap().path()),
        );
        for marked in fs::read_to_string(&path)
            .unwrap_or_default()
            .split("track_caller)]")
            .skip(1)
        {
            let (before, after) = marked.split_once("fn ").unwrap();
            let name = after.split(['(', '<']).next().unwrap();
            let is_plumbing = before.contains("pub(")
                || [
                    "new",
                    "of",
                    "from_fn",
                    "__wire_may_leave",
                    "here",
                    "wire",
                    "watch",
                    "shr",
                    "neg",
                ]
                .contains(&name)
                || name.starts_with('$');
            assert!(
                is_plumbing
                    || ["(", "::<", "`"]
                        .iter()
                        .any(|after| page.contains(&format!("{name}{after}"))),
                "{name} in {path:?}"
            );
            found += 1;
        }
    }
    assert!(found > 60);
}
