use serde::{Deserialize, Serialize};

use crate::Wire;
use crate::prelude::{Input, scan};

/// The actions that a player holds in a step, up to eight: an [`Input`] in a form that can be sent
/// and guessed. [`inputs`] turns it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held<A>([Option<A>; 8]);

impl<A: Copy> Default for Held<A> {
    fn default() -> Self {
        Self([None; 8])
    }
}

impl<A: Copy + PartialEq> FromIterator<A> for Held<A> {
    fn from_iter<T: IntoIterator<Item = A>>(actions: T) -> Self {
        let mut held = Self::default();
        for action in actions.into_iter().map(Some) {
            let free = |slot: &&mut Option<A>| slot.is_none() || **slot == action;
            if let Some(slot) = held.0.iter_mut().find(free) {
                *slot = action;
            }
        }
        held
    }
}

impl<A: Copy + PartialEq> From<&Input<A>> for Held<A> {
    fn from(input: &Input<A>) -> Self {
        input.all_held().collect()
    }
}

/// Each player's [`Input`], from what they hold. A change is a press or a release at the start of
/// its step.
///
/// ```
/// # use wirework::{prelude::*, rollback::*};
/// let jumping = [Held::from_iter(["jump"])];
/// let pressed = inputs().map(|[input]: [Input<&str>; 1]| input.pressed("jump"));
/// assert_eq!(pressed.trace(0.1, [jumping; 2]), [Some(true), Some(false)]);
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn inputs<A: Copy + PartialEq + Send + Sync + 'static, const PLAYERS: usize>()
-> Wire![[Held<A>; PLAYERS] => [Input<A>; PLAYERS]] {
    let idle: [Input<A>; PLAYERS] = std::array::from_fn(|_| Input::default());
    scan(idle, |last, held: [Held<A>; PLAYERS]| {
        std::array::from_fn(|player| {
            last[player].then_holding(held[player].0.into_iter().flatten())
        })
    })
}
