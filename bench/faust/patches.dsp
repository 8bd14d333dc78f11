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

// The first chord. Its sines come from a table, as `os.osc`'s do.
turned(cycles) = rdtable(65536, os.sinwaveform(65536), int(ma.frac(cycles) * 65536) & 65535);
operator(hz, radians) = turned(os.lf_sawpos(hz) + radians / (2 * ma.PI));
fed_back(hz, 0) = os.osc(hz);
fed_back(hz, back) = operator(hz) ~ (_ <: (_ + _') * back / 2);
stack(hz, carrier, modulator, back, depth, fall) = operator(hz * carrier, fed_back(hz * modulator, back) * depth : half_life(fall));
six(hz) = stack(hz, 1, 2, 0, 1.5, 0.4) + stack(hz, 1.003, 14, 0, 0.3, 0.1) + stack(hz, 0.997, 1, 0.9, 1, 0.6) : half_life(0.8);
operators = six(130.813) + six(164.814) + six(195.998) + six(246.942);

pluck(hz) = no.noise * 0.9 * (ba.time < ma.SR / hz) : si.smooth(exp(-2 * ma.PI * 4000 / ma.SR))
    : + ~ (de.fdelay(1024, ma.SR / hz - 1.5) <: (_ + _') / 2 * pow(10, -3 / (4 * hz))) : fi.dcblockerat(20);
strings = pluck(82.4) + pluck(110) + pluck(146.8) + pluck(196) + pluck(246.9) + pluck(329.6);

// The seconds since a drum was last hit.
since(period, first) = ((ba.time + int((period - first) * 48000)) % int(period * 48000)) / 48000;
decay(t, length) = *(max(0, 1 - t / length));
kick = turned((+(160 * pow(46 / 160, min(t / 0.07, 1)) / ma.SR) : *(t > 0)) ~ _) : decay(t, 0.25) with { t = since(0.5, 0); };
snare = (no.noise : fi.svf.hp(1400, 0.7)) * 0.6 + os.osc(190) * 0.4 : decay(since(0.5, 0.25), 0.2);
hat = no.noise : fi.svf.hp(8000, 0.8) : decay(since(0.125, 0), 0.05);
compress(threshold, ratio, attack, release, x) = x * ba.db2linear(-applied) with {
    excess = max(0, ba.linear2db(abs(x)) - threshold) * (1 - 1 / ratio);
    wanted = (\(last).(max(excess, last + (excess - last) * (1 - ba.tau2pole(release))))) ~ _;
    applied = wanted : si.smooth(ba.tau2pole(attack));
};
drums = kick + snare + hat * 0.3 : fi.svf.ls(100, 0.707, 3) : compress(-14, 2.5, 0.01, 0.15) : *(1.5) : ma.tanh;
