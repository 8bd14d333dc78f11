use wirework::prelude::*;

use super::table;
use crate::math;
use crate::param::Control;
use crate::patch::build::{Signal, Value, with_wire};

macro_rules! passing {
    ($arguments:ident, $wire:expr) => {{
        let wire = $wire;
        $arguments.passing(wire)
    }};
}

/// A function of numbers is a number.
macro_rules! function {
    ($function:ident, $plain:ident, $($name:ident = $control:expr),*) => {
        Ok(match ($($control,)*) {
            ($(Control::Fixed($name),)*) => Value::Number(math::$plain([$($name),*])),
            ($($name,)*) => Value::of(math::$function($($name),*)),
        })
    };
}

table! { a:
    "Timing" {
        Function lasting(duration: "s"), AsGiven,
            "Passes its input for the duration, and then ends",
            "sine(440) >> lasting(0.5)"
            => passing!(a, lasting(a.number()?));
        Function after(duration: "s"), Unknown,
            "Inhibits for the duration, and then passes its input",
            "(after(0.25) >> sine(440)).or(0) >> lasting(1)"
            => passing!(a, after(a.number()?));
        Function periodically(period: "s"), Unknown,
            "Passes its input for one sample in each period",
            "sine((noise() >> periodically(0.1)).hold(0) * 300 + 600) >> lasting(1)"
            => passing!(a, periodically(a.number()?));
        Function lasting_steps(count: ""), Unknown,
            "Passes its input for so many samples",
            "noise() >> lasting_steps(64)"
            => passing!(a, lasting_steps(a.count()?));
        Function after_steps(count: ""), Unknown,
            "Inhibits for so many samples",
            "(after_steps(64) >> noise()).or(0) >> lasting(0.1)"
            => passing!(a, after_steps(a.count()?));
        Function once(), Unknown,
            "Passes its input for one sample",
            "(once() >> 1).or(0) >> bandpass(900, 40) >> lasting(0.2)"
            => a.passing(once());
        Function chance(probability: ""), Unknown,
            "Passes each sample with the probability",
            "(noise() >> chance(0.002)).or(0) >> lasting(1)"
            => passing!(a, chance(a.number()?));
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
            => a.passing(identity());
        Function keep(), Shortest,
            "Its first input, for good",
            "sine((noise() >> keep()) * 200 + 600) >> decay(0.3)"
            => a.passing(keep());
        Function knob(index: ""), Shortest,
            "One of four numbers that a game sets while the sound plays; otherwise 0",
            "sine(440 + knob(0) * 440) >> decay(1)"
            => Ok(Value::of(crate::mixer::knob(a.count()?)));
        Function with_random(low: "", high: "", sound: ""), Shortest,
            "Draws one number each time that the sound starts; the sound is a function of it",
            "with_random(200, 300, |hz| sine(hz) + sine(hz * 1.5)) / 2 >> decay(1)"
            => {
                let (low, high, (drawn, sound)) = (a.number()?, a.number()?, a.of_drawn()?);
                Ok(with_wire!(sound, sound => Value::of(drawn.around(low, high, sound))))
            };
        Function pow(base: "", exponent: ""), Shortest,
            "base to the power of exponent",
            "sine(440 * pow(2, sine(6) / 12)) >> decay(1)"
            => function!(pow, POW, base = a.control::<I>()?, exponent = a.control::<I>()?);
        Function abs(value: ""), Shortest,
            "The value without its sign",
            "noise() * abs(sine(2)) >> decay(1)"
            => function!(abs, ABS, value = a.control::<I>()?);
        Function min(a: "", b: ""), Shortest,
            "The lesser of two values",
            "sine(min(200 + time() * 2000, 800)) >> decay(1)"
            => function!(min, MIN, first = a.control::<I>()?, second = a.control::<I>()?);
        Function max(a: "", b: ""), Shortest,
            "The greater of two values",
            "sine(440) * max(sine(3), 0) >> decay(1)"
            => function!(max, MAX, first = a.control::<I>()?, second = a.control::<I>()?);
        Function never(), Unknown,
            "Always inhibits",
            "never().or(sine(440)) >> decay(1)"
            => Ok(Value::of(never::<I, f64>()));
    }
}
