use daventry_assist::{Adviser, Reply, Request};
use daventry_engine::Machine;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The class in `adviser.ts`, which passes JSON to the worker and back.
    #[wasm_bindgen(typescript_type = r#"import("../src/adviser").Adviser"#)]
    pub type PageAdviser;

    #[wasm_bindgen(method, js_name = ask)]
    fn send(this: &PageAdviser, request: &str, profile: &str, state: Vec<u8>);

    #[wasm_bindgen(method, js_name = poll)]
    fn receive(this: &PageAdviser) -> Option<String>;

    #[wasm_bindgen(method, js_name = forget)]
    fn drop_search(this: &PageAdviser);
}

impl Adviser for PageAdviser {
    fn ask(&mut self, request: Request, machine: &Machine) {
        let request = serde_json::to_string(&request).unwrap_or_default();
        self.send(&request, machine.game().profile.name, machine.save());
    }

    fn poll(&mut self) -> Option<Reply> {
        let reply = serde_json::from_slice(self.receive()?.as_bytes());
        Some(reply.unwrap_or_else(|_| Reply::Failure("the site has changed; reload it".into())))
    }

    fn forget(&mut self) {
        self.drop_search();
    }
}
