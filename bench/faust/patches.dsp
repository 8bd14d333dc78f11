// The benchmark's patches in Faust. `faust -pn NAME` picks one.
import("stdfaust.lib");

half_life(seconds) = *(1 - 1' : + ~ *(pow(0.5, 1 / (seconds * ma.SR))));
// Faust's saw starts on its edge and ours half a cycle before it, which no spectrum shows.
voice(hz) = os.sawtooth(hz) : fi.svf.lp(os.osc(2) * 800 + 1200, 2) : half_life(1.386);
// As a biquad, which is quicker than `fi.svf.bell`.
bell(hz, q, db) = fi.tf2s(1, a / q, 1, 1 / (a * q), 1, 2 * ma.PI * hz) with { a = pow(10, db / 40); };
pan(position) = _ <: *(cos(turn)), *(sin(turn)) with { turn = (position + 1) * ma.PI / 4; };

fm = os.osc(os.osc(3) * 200 + 100);
additive = sum(i, 100, os.osc(100 * (i + 1)));
subtractive = voice(110);
eq = no.noise : seq(i, 10, bell(1000 * (i + 1), 1, 3));
poly = sum(i, 64, voice(110 * pow(2, i / 24)));
feedback = (+(no.noise * 0.1) : fi.svf.lp(2000, 0.7) : ma.tanh) ~ *(0.8);
stereo = os.sawtooth(110) : pan(os.osc(0.5))
    : par(side, 2, + ~ (@(11999) * 0.5) : fi.svf.hp(200, 0.7) : *(0.5) : ma.tanh);
