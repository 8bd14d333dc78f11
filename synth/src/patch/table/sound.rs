use super::{process, table};
use crate::patch::build::{Signal, Value};
use crate::prelude::*;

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
        Function pulse(hz: "Hz", width: ""), Shortest,
            "A band-limited pulse wave; width is from 0 to 1",
            "pulse(110, sine(1) * 0.3 + 0.5) * 0.5 >> decay(2)"
            => Ok(Value::of(pulse(a.control()?, a.control()?)));
        Function phase_mod(hz: "Hz", radians: ""), Shortest,
            "A sine whose phase is pushed, as in FM synthesis",
            "phase_mod(440, sine(616) * 3 >> half_life(0.2)) >> decay(1)"
            => Ok(Value::of(phase_mod(a.control()?, a.control()?)));
        Function operator(hz: "Hz", radians: "", feedback: ""), Shortest,
            "phase_mod that also pushes itself; feedback of 1.3 is near a saw",
            "operator(110, operator(220, 0, 1.2) * 2 >> half_life(0.1), 0) >> decay(1)"
            => Ok(Value::of(operator(a.control()?, a.control()?, a.control()?)));
        Function hard_sync(hz: "Hz", synced: "Hz"), Shortest,
            "A band-limited saw of pitch synced, restarted hz times a second",
            "hard_sync(110, exp_sweep(900, 150, 1)) * 0.5 >> decay(1)"
            => Ok(Value::of(hard_sync(a.control()?, a.control()?)));
        Function pink_noise(), Shortest,
            "Noise that falls by 3 dB an octave",
            "pink_noise() >> decay(1)"
            => Ok(Value::of(pink_noise()));
        Function brown_noise(), Shortest,
            "Noise that falls by 6 dB an octave",
            "brown_noise() >> decay(1)"
            => Ok(Value::of(brown_noise()));
        Function chip_noise(hz: "Hz"), Shortest,
            "The noise of an old console; lower is deeper",
            "chip_noise(4000) * 0.5 >> decay(0.3)"
            => Ok(Value::of(chip_noise(a.control()?)));
        Function pluck(hz: "Hz", duration: "s"), Unknown,
            "A plucked string, which dies away and ends",
            "pluck(196, 2)"
            => {
                a.reserve(0.05)?;
                Ok(Value::of(pluck(a.control()?, a.control()?)))
            };
        Function linear_sweep(from: "", to: "", duration: "s"), Shortest,
            "Goes from one value to another in a line, and stays",
            "sine(linear_sweep(200, 800, 0.5)) >> decay(1)"
            => Ok(Value::of(linear_sweep(a.control()?, a.control()?, a.control()?)));
        Function exp_sweep(from: "", to: "", duration: "s"), Shortest,
            "The same by equal ratios, which suits pitch",
            "sine(exp_sweep(1600, 100, 0.3)) >> decay(0.3)"
            => Ok(Value::of(exp_sweep(a.control()?, a.control()?, a.control()?)));
    }
    "Envelopes" {
        Function attack_decay(attack: "s", decay: "s"), AsGiven,
            "Fades in and out, and ends the sound",
            "sine(440) >> attack_decay(0.01, 0.4)"
            => process!(a, attack_decay(a.control()?, a.control()?));
        Function adsr(gate: "", attack: "s", decay: "s", sustain: "", release: "s"), Shortest,
            "A note for as long as gate is above 0; ends after a gate that ends",
            "sine(440) >> adsr(1 >> lasting(0.5), 0.01, 0.1, 0.6, 0.3)"
            => process!(a, adsr(a.control()?, a.control()?, a.control()?, a.control()?, a.control()?));
        Function fade_in(duration: "s"), Shortest,
            "Fades in from silence",
            "noise() >> fade_in(1) >> lasting(1)"
            => process!(a, fade_in(a.control()?));
        Function fade_out(start: "s", duration: "s"), AsGiven,
            "Fades out from start on, and ends the sound",
            "sine(440) >> fade_out(0.5, 0.1)"
            => process!(a, fade_out(a.control()?, a.control()?));
        Function decay(duration: "s"), AsGiven,
            "Fades out in a straight line, and ends the sound",
            "sine(880) >> decay(0.3)"
            => process!(a, decay(a.control()?));
        Function half_life(duration: "s"), Shortest,
            "Halves the gain every duration; never ends the sound",
            "sine(880) >> half_life(0.1) >> lasting(1)"
            => process!(a, half_life(a.control()?));
    }
    "Processors" {
        Function lowpass(hz: "Hz", q: ""), Shortest,
            "Keeps what is below hz; a q above 0.707 rings",
            "noise() >> lowpass(800, 1) >> decay(1)"
            => process!(a, lowpass(a.control()?, a.control()?));
        Function ladder(hz: "Hz", resonance: ""), Shortest,
            "A steep, warm low-pass; it sings from a resonance of 1",
            "saw(55) >> ladder(exp_sweep(3000, 150, 0.5), 0.8) >> decay(1)"
            => process!(a, ladder(a.control()?, a.control()?));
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
        Function notch(hz: "Hz", q: ""), Shortest,
            "Removes a band hz / q wide",
            "noise() * 0.5 >> notch(1000, 0.5) >> decay(1)"
            => process!(a, notch(a.control()?, a.control()?));
        Function low_shelf(hz: "Hz", q: "", db: "dB"), Shortest,
            "Boosts or cuts what is below hz",
            "saw(55) * 0.2 >> low_shelf(200, 0.7, 9) >> decay(1)"
            => process!(a, low_shelf(a.control()?, a.control()?, a.control()?));
        Function high_shelf(hz: "Hz", q: "", db: "dB"), Shortest,
            "Boosts or cuts what is above hz",
            "noise() >> high_shelf(2000, 0.7, -18) >> decay(1)"
            => process!(a, high_shelf(a.control()?, a.control()?, a.control()?));
        Function dc_block(), Shortest,
            "Removes an offset from zero",
            "pulse(110, 0.1) * 0.4 >> dc_block() >> decay(1)"
            => process!(a, dc_block());
        Function saturate(drive: ""), Shortest,
            "Rounds off peaks: tanh(drive × sample)",
            "sine(55) >> decay(1) >> saturate(5)"
            => process!(a, saturate(a.control()?));
        Function overdrive(drive: ""), Shortest,
            "saturate, oversampled so that hard drive does not alias",
            "(pluck(330, 2) >> overdrive(20)) * 0.5"
            => process!(a, overdrive(a.control()?));
        Function sidechain(key: "", threshold: "dB", ratio: "", attack: "s", release: "s"), Shortest,
            "Turns the sound down while another, the key, is above the threshold",
            "saw(110) * 0.5 >> sidechain((sine(60) >> decay(0.25)).forever(), -30, 4, 0.002, 0.05) >> decay(2)"
            => process!(a, sidechain(a.key()?, a.control()?, a.control()?, a.control()?, a.control()?));
        Function compress(threshold: "dB", ratio: "", attack: "s", release: "s"), Shortest,
            "Turns down what is above the threshold",
            "pluck(110, 2) >> compress(-30, 4, 0.005, 0.1)"
            => process!(a, compress(a.control()?, a.control()?, a.control()?, a.control()?));
        Function limit(level: ""), Shortest,
            "Keeps a sound within ±level by turning it down",
            "(sine(220) + sine(222)) * 2 >> limit(0.9) >> lasting(1)"
            => process!(a, limit(a.control()?));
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
