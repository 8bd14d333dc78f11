//! Plain stand-ins for General MIDI's instruments, which the patch's owner will want to replace.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instrument {
    pub name: &'static str,
    pub function: &'static str,
    pub has_pitch: bool,
    pub has_length: bool,
}

impl Instrument {
    /// Programs come in families of eight.
    pub fn of_program(program: u8) -> Self {
        let (name, function) = match program / 8 {
            0 => (
                "piano",
                "|hz, length| triangle(hz) >> half_life(0.8) >> attack_decay(0.001, length + 0.05)",
            ),
            1 | 14 => (
                "chime",
                "|hz, length| phase_mod(hz, sine(hz * 3.5) >> half_life(0.1)) >> attack_decay(0.001, length + 0.2)",
            ),
            3 | 13 => (
                "guitar",
                "|hz, length| saw(hz) >> lowpass(exp_sweep(4000, 700, 0.3), 0.7) >> attack_decay(0.001, length + 0.05)",
            ),
            4 => (
                "bass",
                "|hz, length| saw(hz) >> lowpass(700, 1) >> fade_in(0.001) >> fade_out(length, 0.03)",
            ),
            5..=7 | 11 => (
                "strings",
                "|hz, length| saw(hz) * 0.7 >> lowpass(2200, 0.7) >> fade_in(0.003) >> fade_out(length, 0.12)",
            ),
            2 | 9 => (
                "flute",
                "|hz, length| triangle(hz) >> fade_in(0.002) >> fade_out(length, 0.04)",
            ),
            _ => (
                "lead",
                "|hz, length| square(hz) * 0.5 >> lowpass(3500, 0.7) >> fade_in(0.001) >> fade_out(length, 0.04)",
            ),
        };
        Self {
            name,
            function,
            has_pitch: true,
            has_length: true,
        }
    }

    pub fn of_drum(key: u8) -> Self {
        let (name, function) = match key {
            35 | 36 => (
                "kick",
                "|hz| sine(exp_sweep(160, 45, 0.07)) * 1.5 >> decay(0.22)",
            ),
            38..=40 => (
                "snare",
                "|hz| (noise() >> highpass(1200, 0.7)) * 0.8 + triangle(190) * 0.5 >> half_life(0.04) >> decay(0.18)",
            ),
            42 | 44 | 54 | 69 | 70 => (
                "hat",
                "|hz| noise() * 0.4 >> highpass(7500, 0.8) >> decay(0.05)",
            ),
            46 => (
                "open_hat",
                "|hz| noise() * 0.4 >> highpass(7000, 0.8) >> decay(0.3)",
            ),
            49 | 51..=53 | 55 | 57 | 59 => (
                "cymbal",
                "|hz| noise() * 0.4 >> highpass(4500, 0.7) >> half_life(0.25) >> decay(1.2)",
            ),
            41 | 43 | 45 | 47 | 48 | 50 | 60..=66 => (
                "tom",
                "|hz| sine(exp_sweep(hz * 1.6, hz, 0.06)) >> decay(0.25)",
            ),
            _ => (
                "block",
                "|hz| triangle(1100) * 0.6 >> half_life(0.01) >> decay(0.06)",
            ),
        };
        Self {
            name,
            function,
            has_pitch: name == "tom",
            has_length: false,
        }
    }
}
