//! sfxr's sliders as a patch, in Hz and seconds. What a sound does not use is left out.

use std::f64::consts::{LN_2, TAU};

use libm::log2;

use super::Settings;

/// sfxr moves its pitch and envelope at this rate, and runs its oscillator and filters at eight times it.
const RATE: f64 = 44_100.0;
const FINE_RATE: f64 = 8.0 * RATE;

#[derive(Default)]
struct Lets(String);

impl Lets {
    fn number(&mut self, name: &str, value: f64, unit: &str) {
        let comment = if unit.is_empty() {
            String::new()
        } else {
            format!("  // {unit}")
        };
        self.0 += &format!("let {name} = {};{comment}\n", figures(value));
    }

    fn wire(&mut self, name: &str, expression: &str) {
        self.0 += &format!("let {name} = {expression};\n");
    }

    /// A frequency, and how fast it moves. Gives their expression.
    fn swept(&mut self, name: &str, hz: f64, octaves: f64) -> String {
        self.number(name, hz, "Hz");
        if octaves == 0.0 {
            return name.into();
        }
        self.number(&format!("{name}_sweep"), octaves, "octaves a second");
        format!("{name} * pow(2, {name}_sweep * time())")
    }
}

fn figures(value: f64) -> String {
    (format!("{value:.4e}").parse().unwrap_or(value) + 0.0).to_string()
}

/// How the period moves, in sfxr's own steps.
struct Pitch {
    period: f64,
    longest: f64,
    growth: f64,
    bend: f64,
    /// When the period changes, and by what factor.
    jump: Option<(usize, f64)>,
    repeat: Option<usize>,
}

impl Settings {
    pub fn patch(&self) -> String {
        let mut lets = Lets(format!(
            "// Imported from {}.\n",
            if self.is_original { "sfxr" } else { "jsfxr" }
        ));
        let steps = ["env_attack", "env_sustain", "env_decay"]
            .map(|name| (libm::pow(self.get(name), 2.0) * 100_000.0).floor());
        let pitch = self.pitch();
        let lowest_at = self.reaches_lowest(&pitch, steps.iter().sum::<f64>() as usize);
        let stops_at = lowest_at.filter(|_| self.get("freq_limit") > 0.0);

        let clock = self.write_pitch(&mut lets, &pitch, lowest_at.filter(|_| stops_at.is_none()));
        lets.0.push('\n');
        let tone = self.write_tone(&mut lets, clock);
        if !lets.0.ends_with("\n\n") {
            lets.0.push('\n');
        }
        self.write_envelope(&mut lets, steps.map(|steps| steps / RATE));
        let volume = self.get("sound_vol");
        lets.number(
            "gain",
            if self.is_original {
                0.4 * volume
            } else {
                libm::expm1(volume)
            },
            "",
        );
        let stop = stops_at.map_or(String::new(), |step| {
            format!(" >> lasting({})", figures(step as f64 / RATE))
        });
        format!(
            "{}\nsfxr(\"{}\", pitch, {tone}) * envelope * gain{stop}\n",
            lets.0, self.wave
        )
    }

    fn pitch(&self) -> Pitch {
        let period = |name| 100.0 / (libm::pow(self.get(name), 2.0) + 0.001);
        let steps = |name| (libm::pow(1.0 - self.get(name), 2.0) * 20_000.0 + 32.0) as usize;
        let change = self.get("arp_mod");
        let factor = 1.0 + change * change * if change >= 0.0 { -0.9 } else { 10.0 };
        Pitch {
            period: period("base_freq"),
            longest: period("freq_limit"),
            growth: 1.0 - libm::pow(self.get("freq_ramp"), 3.0) * 0.01,
            bend: -libm::pow(self.get("freq_dramp"), 3.0) * 1e-6,
            jump: (change != 0.0 && self.get("arp_speed") != 1.0)
                .then(|| (steps("arp_speed"), factor.max(1e-3))),
            repeat: (self.get("repeat_speed") != 0.0).then(|| steps("repeat_speed")),
        }
    }

    /// The first step on which the pitch falls to its limit.
    fn reaches_lowest(&self, pitch: &Pitch, steps: usize) -> Option<usize> {
        (0..steps).find(|&step| {
            let since = pitch.repeat.map_or(step, |repeat| step % repeat);
            let (age, clock) = (
                since as f64 + 1.0,
                if self.is_original { since } else { step },
            );
            let jump = pitch
                .jump
                .filter(|&(at, _)| clock >= at)
                .map_or(1.0, |(_, factor)| factor);
            let octaves =
                age * log2(pitch.growth) + age * age * pitch.bend / (2.0 * pitch.growth * LN_2);
            pitch.period * jump * libm::exp2(octaves) > pitch.longest
        })
    }

    /// Gives the expression of the time since the last repeat.
    fn write_pitch(
        &self,
        lets: &mut Lets,
        pitch: &Pitch,
        lowest_at: Option<usize>,
    ) -> &'static str {
        lets.number("hz", FINE_RATE / pitch.period, "");
        let clock = pitch.repeat.map_or("time()", |steps| {
            lets.number("repeat", steps as f64 / RATE, "s");
            lets.wire("clock", "time() % repeat");
            "clock"
        });
        let (slide, bend) = (
            -log2(pitch.growth) * RATE,
            -pitch.bend / (2.0 * pitch.growth * LN_2) * RATE * RATE,
        );
        let mut octaves = Vec::new();
        if slide != 0.0 {
            lets.number("slide", slide, "octaves a second");
            octaves.push(format!("slide * {clock}"));
        }
        if bend != 0.0 {
            lets.number("bend", bend, "octaves in the first second");
            octaves.push(format!("bend * {clock} * {clock}"));
        }
        let mut wire = if octaves.is_empty() {
            "hz".into()
        } else {
            format!("hz * pow(2, {})", octaves.join(" + "))
        };
        if let Some((steps, factor)) = pitch.jump {
            lets.number("jump_at", steps as f64 / RATE, "s");
            lets.number("jump", 1.0 / factor, "");
            wire += match self.is_original && pitch.repeat.is_some() {
                true => " * ((1 >> lasting(jump_at)).then(jump) >> lasting(repeat)).forever()",
                false => " * (1 >> lasting(jump_at)).then(jump)",
            };
        }
        if lowest_at.is_some() {
            lets.number("lowest", FINE_RATE / pitch.longest, "Hz");
            // A pitch that is held at its limit rises from there when the slide turns.
            wire = match bend > 0.0 {
                true => format!(
                    "max({wire}, lowest * pow(2, bend * pow(max({clock} - {}, 0), 2)))",
                    figures((-slide / (2.0 * bend)).max(0.0))
                ),
                false => format!("max({wire}, lowest)"),
            };
        }
        if self.get("vib_strength") > 0.0 && self.get("vib_speed") != 0.0 {
            lets.number(
                "vibrato_hz",
                libm::pow(self.get("vib_speed"), 2.0) * 0.01 * RATE / TAU,
                "",
            );
            lets.number("vibrato", self.get("vib_strength") * 0.5, "");
            wire += " / (1 + sine(vibrato_hz) * vibrato)";
        }
        lets.wire("pitch", &wire);
        clock
    }

    /// Gives the arguments of `sfxr` that follow the pitch.
    fn write_tone(&self, lets: &mut Lets, clock: &str) -> String {
        let hz = |radians: f64| radians * FINE_RATE / TAU;
        let mut moving = |name: &str, value: f64, speed: f64, unit: &str, clock: &str| {
            lets.number(name, value, unit);
            if speed == 0.0 {
                return name.to_owned();
            }
            lets.number(&format!("{name}_sweep"), speed, "in a second");
            format!("{name} + {name}_sweep * {clock}")
        };
        let duty = match self.wave == "square" || (self.wave == "saw" && !self.is_original) {
            true => moving(
                "duty",
                (0.5 - self.get("duty") * 0.5).clamp(0.0, 0.5),
                -self.get("duty_ramp") * 5e-5 * RATE,
                "",
                clock,
            ),
            false => "0".into(),
        };
        let [offset, speed] =
            ["pha_offset", "pha_ramp"].map(|name| self.get(name) * self.get(name).abs());
        let offset = match offset != 0.0 || speed != 0.0 {
            true => moving(
                "phaser",
                offset * 1020.0 / FINE_RATE,
                speed / 8.0,
                "s",
                "time()",
            ),
            false => "0".into(),
        };
        let low = if self.get("lpf_freq") == 1.0 {
            "20000, 0".into()
        } else {
            let (pull, octaves) = (
                libm::pow(self.get("lpf_freq"), 3.0) * 0.1,
                log2(1.0 + self.get("lpf_ramp") * 1e-4) * FINE_RATE / 2.0,
            );
            let low = lets.swept("low", hz(pull.clamp(0.0, 0.1).sqrt()), octaves);
            let drag =
                5.0 / (1.0 + libm::pow(self.get("lpf_resonance"), 2.0) * 20.0) * (0.01 + pull);
            lets.number("damping", hz(drag.clamp(0.0, 0.8)), "Hz");
            if octaves > 0.0 {
                format!("min({low}, 18000), damping")
            } else {
                format!("{low}, damping")
            }
        };
        let high = if self.get("hpf_freq") == 0.0 && self.get("hpf_ramp") <= 0.0 {
            "0".into()
        } else {
            let leak = (libm::pow(self.get("hpf_freq"), 2.0) * 0.1).clamp(1e-5, 0.1);
            lets.swept(
                "high",
                hz(leak),
                log2(1.0 + self.get("hpf_ramp") * 3e-4) * RATE,
            )
        };
        format!("{duty}, {low}, {high}, {offset}")
    }

    fn write_envelope(&self, lets: &mut Lets, [attack, sustain, fade]: [f64; 3]) {
        let mut parts = Vec::new();
        if attack > 0.0 {
            lets.number("attack", attack, "s");
            parts.push("1 >> fade_in(attack) >> lasting(attack)");
        }
        lets.number("sustain", sustain, "s");
        if self.get("env_punch") == 0.0 {
            parts.push("1 >> lasting(sustain)");
        } else {
            lets.number("punch", 1.0 + 2.0 * self.get("env_punch"), "");
            parts.push("linear_sweep(punch, 1, sustain) >> lasting(sustain)");
        }
        lets.number("fade", fade, "s");
        lets.wire(
            "envelope",
            &format!("({}).then(1 >> decay(fade))", parts.join(").then(")),
        );
    }
}
