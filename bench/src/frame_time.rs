//! Prints the mean time of a frame of the small game. `scripts/bench-debug` builds it as a user would.

#[path = "pictures/scenes.rs"]
mod scenes;

fn main() {
    const FRAMES: u32 = 200;
    let cells = scenes::cells();
    let mut draw = scenes::drawing(|number| scenes::small_game_frame(&cells, number));
    let start = std::time::Instant::now();
    (0..FRAMES).for_each(|_| draw());
    println!("{:.1?}", start.elapsed() / FRAMES);
}
