use wirework::prelude::*;

use super::table;
use crate::patch::build::{Signal, Value};

table! { a:
    "Timing" {
        Function lasting(duration: "s"), AsGiven,
            "Passes its input for the duration, and then ends",
            "sine(440) >> lasting(0.5)"
            => Ok(Value::of(lasting(a.number()?)));
        Function after(duration: "s"), Unknown,
            "Inhibits for the duration, and then passes its input",
            "(after(0.25) >> sine(440)).or(0) >> lasting(1)"
            => Ok(Value::of(after(a.number()?)));
        Function periodically(period: "s"), Unknown,
            "Passes its input for one sample in each period",
            "sine((noise() >> periodically(0.1)).hold(0) * 300 + 600) >> lasting(1)"
            => Ok(Value::of(periodically(a.number()?)));
        Function lasting_steps(count: ""), Unknown,
            "Passes its input for so many samples",
            "noise() >> lasting_steps(64)"
            => Ok(Value::of(lasting_steps(a.count()?)));
        Function after_steps(count: ""), Unknown,
            "Inhibits for so many samples",
            "(after_steps(64) >> noise()).or(0) >> lasting(0.1)"
            => Ok(Value::of(after_steps(a.count()?)));
        Function once(), Unknown,
            "Passes its input for one sample",
            "(once() >> 1).or(0) >> bandpass(900, 40) >> lasting(0.2)"
            => Ok(Value::of(once()));
        Function chance(probability: ""), Unknown,
            "Passes each sample with the probability",
            "(noise() >> chance(0.002)).or(0) >> lasting(1)"
            => Ok(Value::of(chance(a.number()?)));
    }
    "Values" {
        Function time(), Shortest,
            "The seconds since it started",
            "sine(200 + time() * 800) >> decay(1)"
            => Ok(Value::of(time()));
        Function constant(value: ""), Shortest,
            "Always the value; in a patch, the bare number does too",
            "constant(0) >> lasting(1)"
            => Ok(Value::of(constant(a.number()?)));
        Function identity(), Shortest,
            "Its input, unchanged",
            "220 >> (sine(identity()) + sine(identity() * 1.5)) / 2 >> decay(1)"
            => Ok(Value::of(identity()));
        Function keep(), Shortest,
            "Its first input, for good",
            "sine((noise() >> keep()) * 200 + 600) >> decay(0.3)"
            => Ok(Value::of(keep()));
        Function knob(index: ""), Shortest,
            "One of four numbers that a game sets while the sound plays; otherwise 0",
            "sine(440 + knob(0) * 440) >> decay(1)"
            => Ok(Value::of(crate::mixer::knob(a.count()?)));
        Function never(), Unknown,
            "Always inhibits",
            "never().or(sine(440)) >> decay(1)"
            => Ok(Value::of(never::<I, f64>()));
    }
}
