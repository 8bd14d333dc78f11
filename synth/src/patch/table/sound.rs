use super::table;
use crate::patch::build::{Signal, Value};
use crate::prelude::*;

/// A processor, on whatever frame reaches it.
macro_rules! process {
    ($arguments:ident, $processor:expr) => {{
        let processor = $processor.boxed();
        $arguments.process(processor)
    }};
}

table! { a:
    "Sources" {
        Function sine(hz: "Hz"), Shortest,
            "A sine wave",
            "sine(440) >> decay(1)"
            => Ok(Value::of(sine(a.control()?)));
        Function saw(hz: "Hz"), Shortest,
            "A band-limited sawtooth",
            "saw(110) * 0.5 >> decay(1)"
            => Ok(Value::of(saw(a.control()?)));
        Function square(hz: "Hz"), Shortest,
            "A band-limited square wave",
            "square(220) * 0.5 >> decay(1)"
            => Ok(Value::of(square(a.control()?)));
        Function triangle(hz: "Hz"), Shortest,
            "A band-limited triangle wave",
            "triangle(220) >> decay(1)"
            => Ok(Value::of(triangle(a.control()?)));
        Function noise(), Shortest,
            "White noise; each one is different",
            "noise() >> decay(0.2)"
            => Ok(Value::of(noise()));
    }
    "Processors" {
        Function decay(duration: "s"), AsGiven,
            "Fades out in a straight line, and ends the sound",
            "sine(880) >> decay(0.3)"
            => process!(a, decay(a.control()?));
        Function half_life(duration: "s"), Shortest,
            "Halves the gain every duration; never ends the sound",
            "sine(880) >> half_life(0.1) >> lasting(1)"
            => process!(a, half_life(a.control()?));
        Function lowpass(hz: "Hz", q: ""), Shortest,
            "Keeps what is below hz; a q above 0.707 rings",
            "noise() >> lowpass(800, 1) >> decay(1)"
            => process!(a, lowpass(a.control()?, a.control()?));
        Function highpass(hz: "Hz", q: ""), Shortest,
            "Keeps what is above hz",
            "noise() * 0.5 >> highpass(6000, 1) >> decay(0.1)"
            => process!(a, highpass(a.control()?, a.control()?));
        Function bandpass(hz: "Hz", q: ""), Shortest,
            "Keeps a band hz / q wide",
            "noise() >> bandpass(1200, 4) >> decay(1)"
            => process!(a, bandpass(a.control()?, a.control()?));
        Function bell(hz: "Hz", q: "", db: "dB"), Shortest,
            "Boosts or cuts a band, and leaves the rest",
            "noise() * 0.3 >> bell(2000, 2, 12) >> decay(1)"
            => process!(a, bell(a.control()?, a.control()?, a.control()?));
        Function quantize(step: ""), Shortest,
            "Rounds each sample down to a multiple of step",
            "sine(220) >> quantize(0.25) >> decay(1)"
            => process!(a, quantize(a.control()?));
        Function rate_reduce(hz: "Hz"), Shortest,
            "Takes a sample hz times a second, and holds it",
            "noise() >> rate_reduce(500) >> decay(1)"
            => process!(a, rate_reduce(a.control()?));
        Function gate(level: ""), Shortest,
            "Passes samples at or above level; the rest become 0",
            "noise() >> gate(0.9) >> decay(1)"
            => process!(a, gate(a.control()?));
        Function clip(level: ""), Shortest,
            "Limits each sample to ±level",
            "sine(110) * 4 >> clip(0.5) >> decay(1)"
            => process!(a, clip(a.control()?));
    }
}
