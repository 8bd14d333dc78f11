//! Requests to a ranking, by way of the page's `ranking.js`.

use futures::channel::oneshot;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = wireworkFetch)]
    fn start_fetch(url: &str, token: Option<String>, body: Option<Vec<u8>>, answer: Answer);
    #[wasm_bindgen(js_name = wireworkRanking, catch)]
    fn read_setting(name: &str) -> Result<Option<String>, JsValue>;
}

#[wasm_bindgen]
pub struct Answer(oneshot::Sender<Result<(u16, Vec<u8>), String>>);

#[wasm_bindgen]
impl Answer {
    pub fn give(self, status: u16, body: Vec<u8>) {
        self.0.send(Ok((status, body))).ok();
    }

    pub fn fail(self, cause: String) {
        self.0.send(Err(cause)).ok();
    }
}

/// Gives the status and the body. With a body it is a POST.
pub fn fetch(
    url: String,
    token: Option<String>,
    body: Option<Vec<u8>>,
) -> oneshot::Receiver<Result<(u16, Vec<u8>), String>> {
    let (sender, receiver) = oneshot::channel();
    start_fetch(&url, token, body, Answer(sender));
    receiver
}

/// The audio worklet has none.
pub fn page_setting(name: &str) -> Option<String> {
    read_setting(name).ok()?
}
