//! A browser. The scripts of `wirework-web` load the game twice: the page drives a `Page`, and an
//! audio worklet a `SoundRenderer`, so that a slow frame cannot hold the sound up.

#[cfg(feature = "system-fonts")]
pub mod fonts;
#[cfg(feature = "ranking")]
pub mod http;
#[cfg(feature = "window")]
mod link;
#[cfg(feature = "window")]
mod page;
#[cfg(feature = "window")]
mod relay;
#[cfg(feature = "window")]
mod renderer;
pub mod store;

#[cfg(feature = "rollback")]
compile_error!("a browser has no UDP, so build for the web without the `rollback` feature");

use std::fmt::Display;

#[cfg(feature = "window")]
pub use page::run;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = warn)]
    fn console_warn(message: &str);
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

pub fn warn(message: impl Display) {
    console_warn(&message.to_string());
}

/// Readies the host. It comes before `main`, which may read files.
#[wasm_bindgen(js_name = prepareHost)]
pub fn prepare() {
    std::panic::set_hook(Box::new(|panic| console_error(&panic.to_string())));
    wirework::disk::mount(&store::Browser);
}

#[cfg(feature = "window")]
pub fn fresh_seed() -> u64 {
    (random() * (1_u64 << 53) as f64) as u64
}
