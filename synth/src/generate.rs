use wirework::Random;

use crate::patch::three_figures;

/// A kind of game sound that can be made up from a seed.
///
/// ```
/// # use wirework_synth::{SoundKind, Patch, Render};
/// let coin = Patch::parse(&SoundKind::Coin.generate(7))?;
/// assert!(Render::new().measure(coin.mono())?.peak() <= 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundKind {
    /// Two bright notes, the second higher and ringing.
    Coin,
    /// A fast fall in pitch.
    Laser,
    /// Noise that darkens as it dies.
    Explosion,
    /// A rising warble or arpeggio.
    Powerup,
    /// A short thud with a crack of noise.
    Hit,
    /// A short rise in pitch.
    Jump,
    /// One very short note.
    Blip,
}

struct Dice(Random);

impl Dice {
    /// Evenly by ratio, as pitches and times are heard.
    fn between(&mut self, low: f64, high: f64) -> String {
        three_figures(low * libm::pow(high / low, self.0.unit()))
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.below(choices.len())]
    }

    fn tone(&mut self, pitch: &str) -> String {
        match self.pick(&["square", "pulse", "triangle", "saw"]) {
            "pulse" => format!("pulse({pitch}, {})", self.between(0.15, 0.4)),
            shape => format!("{shape}({pitch})"),
        }
    }
}

impl SoundKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Coin,
        Self::Laser,
        Self::Explosion,
        Self::Powerup,
        Self::Hit,
        Self::Jump,
        Self::Blip,
    ];

    /// The text of a short patch. It starts and ends in silence, and does not clip.
    pub fn generate(self, seed: u64) -> String {
        let dice = &mut Dice(Random::new(seed));
        let body = match self {
            Self::Coin => {
                let (base, first, ring) = (
                    dice.between(700.0, 1400.0),
                    dice.between(0.04, 0.1),
                    dice.between(0.15, 0.45),
                );
                let interval = dice.pick(&["4 / 3", "3 / 2", "5 / 4", "2"]);
                let (tone, gain) = (dice.tone("pitch"), dice.between(0.3, 0.45));
                format!(
                    "let base = {base};\nlet first = {first};\nlet pitch = (base >> lasting(first)).then(base * {interval});\n\
                     {tone} * {gain} >> fade_in(0.002) >> fade_out(first, {ring})"
                )
            }
            Self::Laser => {
                let (length, from, to) = (
                    dice.between(0.12, 0.4),
                    dice.between(900.0, 2600.0),
                    dice.between(90.0, 350.0),
                );
                let (tone, gain) = (dice.tone("pitch"), dice.between(0.35, 0.5));
                format!(
                    "let length = {length};\nlet pitch = exp_sweep({from}, {to}, length);\n{tone} * {gain} >> attack_decay(0.002, length)"
                )
            }
            Self::Explosion => {
                let (length, grain, bright) = (
                    dice.between(0.5, 1.8),
                    dice.between(1200.0, 9000.0),
                    dice.between(2500.0, 8000.0),
                );
                let (dark, drive) = (dice.between(80.0, 300.0), dice.between(1.2, 3.0));
                format!(
                    "let length = {length};\nlet rubble = chip_noise({grain}) >> lowpass(exp_sweep({bright}, {dark}, length), 0.8);\n\
                     (rubble >> saturate({drive})) * 0.9 >> half_life(length / 3) >> attack_decay(0.003, length)"
                )
            }
            Self::Powerup => {
                let (length, base, rise) = (
                    dice.between(0.35, 0.8),
                    dice.between(220.0, 520.0),
                    dice.between(2.0, 4.0),
                );
                let (wave, rate, depth) = (
                    dice.pick(&["saw", "square", "sine"]),
                    dice.between(9.0, 22.0),
                    dice.between(0.08, 0.22),
                );
                let (tone, gain) = (dice.tone("pitch"), dice.between(0.3, 0.45));
                format!(
                    "let length = {length};\nlet base = {base};\n\
                     let pitch = exp_sweep(base, base * {rise}, length) * (1 + {wave}({rate}) * {depth});\n\
                     {tone} * {gain} >> fade_in(0.005) >> fade_out(length / 2, length / 2)"
                )
            }
            Self::Hit => {
                let (length, from, to) = (
                    dice.between(0.07, 0.2),
                    dice.between(250.0, 700.0),
                    dice.between(40.0, 100.0),
                );
                let (tone, grain, crack) = (
                    dice.tone("pitch"),
                    dice.between(3000.0, 14_000.0),
                    dice.between(0.2, 0.4),
                );
                format!(
                    "let length = {length};\nlet pitch = exp_sweep({from}, {to}, length);\n\
                     let crack = chip_noise({grain}) * {crack} >> half_life(length / 6);\n\
                     {tone} * 0.45 + crack >> attack_decay(0.001, length)"
                )
            }
            Self::Jump => {
                let (length, base, rise) = (
                    dice.between(0.14, 0.35),
                    dice.between(160.0, 420.0),
                    dice.between(1.8, 3.2),
                );
                let (tone, cutoff) = (dice.tone("pitch"), dice.between(2000.0, 7000.0));
                format!(
                    "let length = {length};\nlet base = {base};\nlet pitch = exp_sweep(base, base * {rise}, length);\n\
                     {tone} * 0.45 >> lowpass({cutoff}, 0.7) >> attack_decay(0.004, length)"
                )
            }
            Self::Blip => {
                let (pitch, hold, fade) = (
                    dice.between(450.0, 1800.0),
                    dice.between(0.015, 0.05),
                    dice.between(0.015, 0.06),
                );
                let (tone, gain) = (dice.tone("pitch"), dice.between(0.3, 0.45));
                format!(
                    "let pitch = {pitch};\n{tone} * {gain} >> fade_in(0.002) >> fade_out({hold}, {fade})"
                )
            }
        };
        format!("// {self:?}, from seed {seed}.\n{body}\n")
    }
}
