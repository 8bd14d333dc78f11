/// A filter's memory of one channel: its band-pass and low-pass integrators.
pub type State = [f32; 2];

/// Silences a state that has died away, before it reaches the slow denormal numbers.
#[inline(always)]
pub fn settle(state: &mut State) {
    if state[0].abs() + state[1].abs() < 1e-20 {
        rarely();
        *state = [0.0; 2];
    }
}

/// Keeps the test a branch. As a selection, it would lengthen the path from state to state.
#[cold]
fn rarely() {}
