//! Agreement with traces recorded from Netwire.

mod expressions;

use serde_json::Value;
use wirework::prelude::*;

use crate::notation::{Keys, is_shooting};

fn cases(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn check(case: &Value, wire: BoxWire<f64, f64>) {
    let column = |name: &str| case[name].as_array().unwrap().iter().map(Value::as_f64);
    let mut runner = Runner::new(wire);
    let steps = column("dt").flatten().zip(column("input").flatten());
    let outputs: Vec<_> = steps
        .map(|(dt, input)| runner.step(Time::from_secs(dt), input))
        .collect();
    assert_eq!(
        outputs,
        column("expect").collect::<Vec<_>>(),
        "{}",
        case["id"]
    );
}

#[test]
fn every_trace_matches() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let cases = cases(include_str!("../data/traces.jsonl"));
    assert_eq!(cases.len(), 229);
    for case in cases {
        let text = squeezed(case["expr"].as_str().unwrap());
        let found = expressions::EXPRESSIONS
            .iter()
            .find(|(known, _)| squeezed(known) == text);
        let (_, build) = found.unwrap_or_else(|| panic!("{text} is not in expressions.rs"));
        check(&case, build());
    }
}

#[test]
fn shooting_matches() {
    let cases = cases(include_str!("../data/shooting.jsonl"));
    assert_eq!(cases.len(), 8);
    for case in cases {
        // At these cases' step of 1/64 s, the cool-down of 0.05 s rounds up to their 0.0625 s.
        let keys = identity().map(|held: f64| Keys { fire: held == 1.0 });
        check(&case, (keys >> is_shooting() >> constant(1.0)).boxed());
    }
}
