// The benchmark's patches in Faust. `faust -pn NAME` picks one.
import("stdfaust.lib");

half_life(seconds) = *(1 - 1' : + ~ *(pow(0.5, 1 / (seconds * ma.SR))));
subtract = fi.svf.lp(os.osc(2) * 800 + 1200, 2) : half_life(1.386);
// As a biquad, which is quicker than `fi.svf.bell`.
bell(hz, q, db) = fi.tf2s(1, a / q, 1, 1 / (a * q), 1, 2 * ma.PI * hz) with { a = pow(10, db / 40); };
pan(position) = _ <: *(cos(turn)), *(sin(turn)) with { turn = (position + 1) * ma.PI / 4; };

fm = os.osc(os.osc(3) * 200 + 100);
additive = sum(i, 100, os.osc(100 * (i + 1)));
subtractive = os.sawtooth(110) : subtract;
eq = no.noise : seq(i, 10, bell(1000 * (i + 1), 1, 3));
pitch(i) = 110 * pow(2, i / 24);
poly = sum(i, 64, os.sawtooth(pitch(i)) : subtract);
// For comparing spectra, and not timed. Voices an octave apart share harmonics, and Faust's saw
// starts half a cycle from ours.
poly_in_phase = sum(i, 64, os.sawtooth(pitch(i)) : de.fdelay(256, 0.5 * ma.SR / pitch(i)) : subtract);
feedback = (+(no.noise * 0.1) : fi.svf.lp(2000, 0.7) : ma.tanh) ~ *(0.8);
stereo = os.sawtooth(110) : pan(os.osc(0.5))
    : par(side, 2, + ~ (@(11999) * 0.5) : fi.svf.hp(200, 0.7) : *(0.5) : ma.tanh);
