//! The vectorised path against single steps, which use no vector instructions.

use wirework::prelude::*;
use wirework::{Block, MAX_BLOCK, Random, Setup};
use wirework_synth::Signature;
use wirework_synth::prelude::*;

use crate::measure::*;
use crate::random_patches::{any_sound, bits, pick};

#[test]
fn blocks_equal_single_steps_wherever_they_are_cut() {
    let mut audible = 0;
    for seed in 0..3000 {
        let random = &mut Random::new(seed);
        let text = any_sound(random, 4);
        let mut dt = SampleRate::default().step();
        let patch = match Patch::parse(&text) {
            Err(error) if error.message() == "a parameter is mono, and this is stereo" => continue,
            other => other.unwrap(),
        };
        let mut stepped = Runner::with_setup(patch.mono(), Setup::new(seed).with_step(dt));
        let mut blocked = stepped.clone();
        let mut out = Block::new();
        for _ in 0..10 {
            if random.chance(0.05) {
                dt = Time::from_ticks(pick(random, &[0, 7350, 16_000, i64::MAX]));
                blocked = blocked.clone();
            }
            let lens = [1, random.below(20), random.below(MAX_BLOCK), MAX_BLOCK];
            let len = pick(random, &lens);
            blocked.block(dt, &mut Block::repeat((), len), &mut out);
            audible += out
                .values()
                .iter()
                .filter(|sample| sample.abs() > 1e-3)
                .count();
            let expected = (0..len).map(|_| bits(stepped.step(dt, ())));
            assert!(
                out.drain().map(bits).eq(expected),
                "seed {seed}, dt {dt:?}: {text}"
            );
        }
    }
    assert!(audible > 500_000, "the cases are mostly silent: {audible}");
}

#[test]
fn a_running_patch_allocates_nothing() {
    for text in Signature::all()
        .map(Signature::example)
        .map(with_real_sample)
    {
        let looped = parsed(&format!("({text}).time_scaled(20).forever()"));
        let dt = SampleRate::default().step();
        let mut runner = Runner::with_setup(looped, Setup::new(0).with_step(dt));
        let counted = allocation_counter::measure(|| {
            for _ in 0..200 {
                runner.block(dt, &mut Block::repeat((), MAX_BLOCK), &mut Block::new());
            }
        });
        assert_eq!(
            (counted.count_total, counted.count_current),
            (0, 0),
            "{text}"
        );
    }
}
