//! The pitches of notes, in Hz. A sharp is written with an `s`.
//!
//! ```
//! # use wirework_synth::prelude::*;
//! use wirework_synth::notes::*;
//!
//! assert_eq!([A4, A2, Fs3], [440.0, 110.0, Gb3]);
//! assert!((C4 - note("C4").unwrap()).abs() < 1e-12);
//! ```
#![expect(non_upper_case_globals, reason = "`Bb3` is how a flat is written")]

const fn hz(name: &str) -> f64 {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, b's', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        [letter, octave] => (letter, 0, octave),
        _ => unreachable!(),
    };
    let from_a: i32 = [0, 2, -9, -7, -5, -4, -2][(letter - b'A') as usize] + shift;
    // A constant cannot call `exp2`, so this sums its series.
    let (x, mut ratio, mut terms) = (from_a as f64 / 12.0 * std::f64::consts::LN_2, 1.0, 20);
    while terms > 0 {
        ratio = 1.0 + ratio * x / terms as f64;
        terms -= 1;
    }
    27.5 * (1 << (octave - b'0')) as f64 * ratio
}

macro_rules! notes {
    ($($name:ident)*) => {$(
        #[doc = concat!("The pitch of ", stringify!($name), ".")]
        pub const $name: f64 = hz(stringify!($name));
    )*};
}

notes! {
    C0 Cs0 Db0 D0 Ds0 Eb0 E0 F0 Fs0 Gb0 G0 Gs0 Ab0 A0 As0 Bb0 B0
    C1 Cs1 Db1 D1 Ds1 Eb1 E1 F1 Fs1 Gb1 G1 Gs1 Ab1 A1 As1 Bb1 B1
    C2 Cs2 Db2 D2 Ds2 Eb2 E2 F2 Fs2 Gb2 G2 Gs2 Ab2 A2 As2 Bb2 B2
    C3 Cs3 Db3 D3 Ds3 Eb3 E3 F3 Fs3 Gb3 G3 Gs3 Ab3 A3 As3 Bb3 B3
    C4 Cs4 Db4 D4 Ds4 Eb4 E4 F4 Fs4 Gb4 G4 Gs4 Ab4 A4 As4 Bb4 B4
    C5 Cs5 Db5 D5 Ds5 Eb5 E5 F5 Fs5 Gb5 G5 Gs5 Ab5 A5 As5 Bb5 B5
    C6 Cs6 Db6 D6 Ds6 Eb6 E6 F6 Fs6 Gb6 G6 Gs6 Ab6 A6 As6 Bb6 B6
    C7 Cs7 Db7 D7 Ds7 Eb7 E7 F7 Fs7 Gb7 G7 Gs7 Ab7 A7 As7 Bb7 B7
    C8 Cs8 Db8 D8 Ds8 Eb8 E8 F8 Fs8 Gb8 G8 Gs8 Ab8 A8 As8 Bb8 B8
    C9 Cs9 Db9 D9 Ds9 Eb9 E9 F9 Fs9 Gb9 G9 Gs9 Ab9 A9 As9 Bb9 B9
}
