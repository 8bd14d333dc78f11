//! Wires that make a value with a closure.

use std::marker::PhantomData;

use crate::{Description, Node, Random, Setup, Time, Wire, clone_in_place};

/// Picks something out of the input, for the wire that follows.
///
/// ```
/// # use wirework::prelude::*;
/// let distance = on(|(speed, _): &(f64, char)| *speed) >> integral(0.0);
/// assert_eq!(distance.trace(1.0, [(2.0, 'a'), (3.0, 'b')]), [2.0, 5.0].map(Some));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn on<A, B, F: Fn(&A) -> B>(pick: F) -> Wire<On<A, F>> {
    Wire::new(On {
        pick,
        types: PhantomData,
    })
}

/// Keeps a state, which `update` makes anew from each input, and produces it.
///
/// ```
/// # use wirework::prelude::*;
/// let paused = scan(false, |paused, pressed: bool| paused != pressed);
/// assert_eq!(paused.trace(1.0, [true, false, true]), [true, true, false].map(Some));
/// ```
#[doc(alias = "accum", alias = "fold", alias = "sscan")]
#[doc(alias = "accumHoldBy")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn scan<A, S: Clone + 'static, F: Fn(S, A) -> S>(initial: S, update: F) -> Wire<Scan<A, S, F>> {
    Wire::new(Scan {
        state: initial,
        update,
        types: PhantomData,
    })
}

/// Keeps a state, which `update` changes in place, and produces what `update` returns. Unlike with
/// [`scan`], the state is never copied.
///
/// ```
/// # use wirework::prelude::*;
/// let typed = scan_mut(String::new(), |text, letter: char| {
///     text.push(letter);
///     text.len()
/// });
/// assert_eq!(typed.trace(1.0, ['h', 'i']), [1, 2].map(Some));
/// ```
#[doc(alias = "mapAccum")]
#[cfg_attr(feature = "inspect", track_caller)]
pub fn scan_mut<A, B, S: Clone + 'static, F: Fn(&mut S, A) -> B>(
    initial: S,
    update: F,
) -> Wire<ScanMut<A, S, F>> {
    Wire::new(ScanMut {
        state: initial,
        update,
        types: PhantomData,
    })
}

/// A value that `draw` makes once, as the wire starts, and that is then constant. Each fresh
/// copy, such as each member of a pool, draws its own.
///
/// ```
/// # use wirework::prelude::*;
/// let sizes = random(|random| random.range(20.0..40.0)).trace(1.0, [(); 2]);
/// assert_eq!(sizes[0], sizes[1]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn random<A, B: Clone + 'static, F: Fn(&mut Random) -> B>(draw: F) -> Wire<Drawn<A, B, F>> {
    Wire::new(Drawn {
        draw,
        value: None,
        types: PhantomData,
    })
}

/// The node of [`on`].
pub struct On<A, F> {
    pick: F,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A, F: Clone] On<A, F> { pick, types });

impl<A, B, F: Fn(&A) -> B> Node for On<A, F> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, _: Time, input: A) -> Option<B> {
        Some((self.pick)(&input))
    }

    fn describe(&self) -> Description {
        Description::new("on")
    }
}

/// The node of [`scan`].
pub struct Scan<A, S, F> {
    state: S,
    update: F,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A, S: Clone, F: Clone] Scan<A, S, F> { state, update, types });

impl<A, S: Clone + 'static, F: Fn(S, A) -> S> Node for Scan<A, S, F> {
    type In = A;
    type Out = S;

    #[inline]
    fn step(&mut self, _: Time, input: A) -> Option<S> {
        self.state = (self.update)(self.state.clone(), input);
        Some(self.state.clone())
    }

    fn describe(&self) -> Description {
        Description::new("scan").value("state", &self.state)
    }
}

/// The node of [`scan_mut`].
pub struct ScanMut<A, S, F> {
    state: S,
    update: F,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A, S: Clone, F: Clone] ScanMut<A, S, F> { state, update, types });

impl<A, B, S: 'static, F: Fn(&mut S, A) -> B> Node for ScanMut<A, S, F> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, _: Time, input: A) -> Option<B> {
        Some((self.update)(&mut self.state, input))
    }

    fn describe(&self) -> Description {
        Description::new("scan_mut").value("state", &self.state)
    }
}

/// The node of [`random`].
pub struct Drawn<A, B, F> {
    draw: F,
    value: Option<B>,
    types: PhantomData<fn(A)>,
}

clone_in_place!([A, B: Clone, F: Clone] Drawn<A, B, F> { draw, value, types });

impl<A, B: Clone + 'static, F: Fn(&mut Random) -> B> Node for Drawn<A, B, F> {
    type In = A;
    type Out = B;

    #[inline]
    fn step(&mut self, _: Time, _: A) -> Option<B> {
        Some(
            self.value
                .get_or_insert_with(|| (self.draw)(&mut Random::default()))
                .clone(),
        )
    }

    fn start(&mut self, setup: &mut Setup) {
        self.value = Some((self.draw)(&mut setup.random()));
    }

    fn describe(&self) -> Description {
        self.value
            .iter()
            .fold(Description::new("random"), |node, value| {
                node.value("value", value)
            })
    }
}
