use std::time::{Duration, Instant};

const ROUNDS: usize = 30;
/// A race that has taken this long ends after five rounds.
const PATIENCE: Duration = Duration::from_secs(15);

/// Each entrant's best time, in nanoseconds. They take turns, so that they meet the same machine.
pub fn race<const N: usize>(entrants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut entrants = entrants.map(|entrant| move || timed(&mut *entrant));
    race_self_timed(entrants.each_mut().map(|entrant| entrant as _))
}

/// The same, for entrants that say how long they took.
pub fn race_self_timed<const N: usize>(mut entrants: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    let start = Instant::now();
    for _ in (0..ROUNDS).take_while(|&round| round < 5 || start.elapsed() < PATIENCE) {
        for (entrant, best) in entrants.iter_mut().zip(&mut best) {
            *best = best.min(entrant());
        }
    }
    best
}

/// The nanoseconds that `work` takes.
pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}
