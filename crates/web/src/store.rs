use std::io;

use daventry_player::{Store, entries_of};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The class in `store.ts`. It learns of a failure only later, and reports that itself.
    #[wasm_bindgen(typescript_type = r#"import("../src/store").Store"#)]
    pub type PageStore;

    #[wasm_bindgen(method, js_name = list)]
    fn keys_in(this: &PageStore, folder: &str) -> Vec<String>;

    #[wasm_bindgen(method, js_name = read)]
    fn get(this: &PageStore, key: &str) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, js_name = write)]
    fn set(this: &PageStore, key: &str, data: Option<&[u8]>);
}

impl Store for PageStore {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(entries_of(folder, &self.keys_in(folder)))
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        self.get(key).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, key: &str, data: &[u8]) -> io::Result<()> {
        self.set(key, Some(data));
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.set(key, None);
        Ok(())
    }
}
