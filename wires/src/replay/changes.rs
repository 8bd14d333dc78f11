use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Each change of input, as its step and then the input. They stay encoded, since an input is
/// many times larger once it is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes(Vec<u8>);

impl Changes {
    pub fn push(&mut self, step: u64, encoded: &[u8]) {
        self.0.extend(encode(&step));
        self.0.extend(encoded);
    }

    /// Moves later changes to its end.
    pub fn append(&mut self, later: &mut Self) {
        self.0.append(&mut later.0);
    }

    /// The step and the input of the change at this byte, and the byte of the next.
    fn read<I: DeserializeOwned>(&self, at: usize) -> Option<(u64, I, usize)> {
        let ((step, input), rest) = postcard::take_from_bytes(&self.0[at..]).ok()?;
        Some((step, input, self.0.len() - rest.len()))
    }

    /// The input of a step. `at` is its change, and is moved on to that of the step after.
    pub fn input<I: DeserializeOwned>(&self, step: u64, at: &mut usize) -> Option<I> {
        let (_, input, next) = self.read(*at)?;
        if self
            .read::<()>(next)
            .is_some_and(|(from, ..)| from == step + 1)
        {
            *at = next;
        }
        Some(input)
    }

    /// Whether all can be read, are in order, and give an input to each of so many steps.
    pub fn cover<I: DeserializeOwned>(&self, steps: u64) -> bool {
        let (mut at, mut allowed) = (0, 0..steps.min(1));
        while let Some((step, _, next)) = self.read::<I>(at)
            && allowed.contains(&step)
        {
            (at, allowed) = (next, step + 1..steps);
        }
        at == self.0.len() && (at > 0) == (steps > 0)
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("an input must suit postcard")
}
