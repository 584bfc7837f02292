//! The page's calls as WebAssembly, for `web/worker.js`.

use std::ops::ControlFlow;
use std::sync::Arc;

use wasm_bindgen::prelude::wasm_bindgen;

use super::{Desk, Message, Outbox};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, stage: &str);

    #[wasm_bindgen(js_name = sendMessage)]
    fn send_message(json: &str);
}

#[wasm_bindgen]
#[derive(Default)]
pub struct WasmDesk(Desk);

#[wasm_bindgen]
impl WasmDesk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Work is cancelled by ending the worker, so every message is wanted.
    pub fn answer(&mut self, question: &str, state: &str, bytes: &[u8]) {
        let outbox: Outbox = Arc::new(|message| {
            match message {
                Message::Progress { done, stage } => report_progress(done, stage),
                other => send_message(&other.to_json()),
            }
            ControlFlow::Continue(())
        });
        let reply = match question {
            #[cfg(feature = "examine")]
            "check" => {
                super::program::check(&super::program::pyodide::Pyodide, state, bytes, &outbox)
            }
            _ => self.0.answer(question, state, bytes, &outbox),
        };
        let _ = outbox(Message::Reply(reply));
    }
}
