use wirework_host::prelude::*;
use wirework_rhythm::{Events, Verdict};

const PATCHES: [(&str, &str); 5] = [
    (
        "hit",
        "(noise() >> highpass(3000, 0.8)) * 0.4 + sine(1800) * 0.3 >> half_life(0.008) >> decay(0.05)",
    ),
    (
        "mine",
        "noise() * 0.9 >> lowpass(exp_sweep(3000, 150, 0.25), 1.5) >> decay(0.3)",
    ),
    (
        "combo",
        "sine(exp_sweep(1300, 2600, 0.08)) * 0.25 >> attack_decay(0.005, 0.25)",
    ),
    (
        "failed",
        "saw(exp_sweep(220, 40, 0.9)) * 0.5 >> lowpass(900, 1) >> decay(1)",
    ),
    ("move", "triangle(880) * 0.3 >> attack_decay(0.002, 0.04)"),
];

/// The sounds that the game's cues name.
pub fn sounds() -> Sounds {
    let sounds = PATCHES
        .into_iter()
        .try_fold(Sounds::new(), |sounds, (name, text)| {
            sounds.with_patch(name, text, &[])
        });
    sounds.expect("the tests play the built-in patches")
}

/// The sounds of a step's events. A chord sounds once.
pub fn hit_sounds(events: &Events) -> impl Iterator<Item = &'static str> {
    let sound = |verdict| match verdict {
        Verdict::Hit(..) | Verdict::Bonus(_) => "hit",
        Verdict::Mine(_) => "mine",
        Verdict::Combo(_) => "combo",
        Verdict::Failed => "failed",
        _ => "",
    };
    PATCHES
        .into_iter()
        .map(|(name, _)| name)
        .filter(move |name| events.iter().any(|event| sound(event.verdict) == *name))
}
