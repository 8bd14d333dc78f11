use std::time::Instant;

const ROUNDS: usize = 30;

/// Each entrant's best time, in nanoseconds. They take turns, so that they meet the same machine.
pub fn race<const N: usize>(mut entrants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (entrant, best) in entrants.iter_mut().zip(&mut best) {
            let start = Instant::now();
            entrant();
            *best = best.min(start.elapsed().as_secs_f64() * 1e9);
        }
    }
    best
}
