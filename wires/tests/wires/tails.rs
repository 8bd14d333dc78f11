//! A wire that rings on after its input has ended, inside each combinator.

use wirework::prelude::*;

#[derive(Clone)]
struct Ringing {
    steps: usize,
    left: usize,
    last: f64,
}

impl Node for Ringing {
    type In = f64;
    type Out = f64;

    fn step(&mut self, _: Time, input: f64) -> Option<f64> {
        (self.left, self.last) = (self.steps, input);
        Some(input)
    }

    fn tail(&mut self, _: Time) -> Option<f64> {
        self.left = self.left.checked_sub(1)?;
        self.last /= 2.0;
        Some(self.last)
    }
}

/// Passes its input, and then halves the last one for so many steps.
pub fn ringing(steps: usize) -> Wire![f64 => f64] {
    Wire::new(Ringing {
        steps,
        left: 0,
        last: 0.0,
    })
}

#[test]
fn combinators_forward_the_tail() {
    let ring = || ringing(2);
    let wires = [
        ring().boxed(),
        (ring() >> identity()).boxed(),
        (identity() >> ring()).boxed(),
        ring().map(|x| x).boxed(),
        (ring() * 1.0).boxed(),
        (ring() * 0.5 + ring() * 0.5).boxed(),
        (ring() * 0.0).mix(ring()).boxed(),
        mix([(identity() * 0.0).boxed(), ring().boxed()]).boxed(),
        multicast([ring(), ring()]).map(|[a, _]| a).boxed(),
        never().or(ring()).boxed(),
        never().then(ring()).boxed(),
        ring().forever().boxed(),
        ring().hold(9.0).boxed(),
        ring().time_scaled(2.0).boxed(),
        never().switch_on(once(), ring()).boxed(),
        never().switch(once().map(move |_| ring())).boxed(),
        feedback((), identity().map(|(x, ())| x) >> ring().map(|x| (x, ()))).boxed(),
    ];
    for wire in wires {
        let rung = (once() >> wire.clone()).trace(1.0, [8.0; 4]);
        assert_eq!(rung, [Some(8.0), Some(4.0), Some(2.0), None], "{wire:?}");
    }
}
