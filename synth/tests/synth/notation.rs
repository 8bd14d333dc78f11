//! Expressions that must compile with no annotations, and are patches too.

use wirework::prelude::*;
use wirework_synth::prelude::*;

use crate::measure::*;

/// Checks that each expression gives the same samples in Rust as its own text does as a patch.
macro_rules! same_as_a_patch {
    ($($expression:expr;)*) => {$({
        fn sound() -> Wire![() => f32] {
            $expression
        }
        let (compiled, text) = (second(sound()), stringify!($expression));
        assert!(peak(&compiled) > 0.01, "{text} is silent");
        assert!(compiled == second(parsed(text)), "{text} differs");
    })*};
}

#[test]
#[allow(clippy::precedence, reason = "the patches must parse as Rust does")]
fn rust_and_patches_give_the_same_samples() {
    same_as_a_patch! {
        sine(sine(3.0) * 200.0 + 100.0) >> lasting(1.0 / 3.0);
        noise() >> quantize(0.2) >> rate_reduce(500.0) >> gate(0.4) >> decay(2.0);
        sine(time() * 100.0 + 200.0);
        -sine(440.0);
        0.1 + 0.2 - saw(55.0) / 3.0 - 0.7 + square(110.0) * -0.3;
        time() * 0.1 + 0.3 - time() + sine(440.0) - time() / 7.0 + noise();
        2.0 / (1.5 + triangle(3.0)) * time() * noise() >> highpass(noise() * 50.0 + 900.0, 1.0);
        constant(220.0) >> sine(identity() * 2.0) >> bandpass(400.0, 2.0) >> half_life(0.2);
        (noise() >> decay(0.1)).then(saw(220.0) >> lasting(0.1)).then(noise() >> decay(0.05)).forever();
        sine((noise() >> periodically(0.1)).hold(0.5) * 300.0 + 600.0) >> clip(0.5);
        (after(0.25) >> noise()).or(periodically(0.01) >> noise()).or(sine(100.0));
        mix([sine(440.0) >> decay(0.2), sine(550.0) >> decay(0.5)]).mix(noise() >> decay(0.1));
        noise().switch_on(chance(0.0002), noise() >> bell(900.0, 3.0, 12.0)).time_scaled(0.5);
    }
}

#[test]
fn a_function_can_be_a_parameter() {
    fn sweep() -> Wire![() => f32] {
        sine(2.0) * 800.0 + 1200.0
    }
    let swept = noise() >> lowpass(sweep(), 2.0);
    let text = "let sweep = sine(2) * 800 + 1200; noise() >> lowpass(sweep, 2)";
    assert_eq!(second(swept), second(parsed(text)));
}

#[test]
fn a_sound_describes_its_parameters() {
    let wire = saw::<()>(110.0) >> lowpass(sine(2.0), 0.5);
    let tree = ">>\n  saw(hz: 110.0)\n  lowpass(hz: <wire>, q: 0.5)\n    sine(hz: 2.0)";
    assert_eq!(format!("{wire:?}"), tree);
}

#[cfg(feature = "inspect")]
#[test]
fn a_sound_knows_where_it_was_written() {
    let (tree, line) = (lowpass::<f32>(time(), 0.5).describe(), line!());
    for node in std::iter::successors(Some(&tree), |node| node.children().first()) {
        assert_eq!(
            node.location().map(|place| (place.file(), place.line())),
            Some((file!(), line))
        );
    }
}
