//! Files and folders in, and downloads out.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, HtmlInputElement};
use yew::Callback;

use super::promise::Promise;

/// The engine's limit on input. A file past it is not even loaded.
const MAX_BYTES: u32 = 200_000_000;

/// One file that the user gave. Of a folder, only the YAML and JSON files outside hidden folders are given.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenedFile {
    /// Its path from the folder that was given, or else its name.
    pub name: String,
    pub text: Result<String, FileError>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileError {
    TooLarge,
    NotText,
    Unreadable,
}

/// Reads what was chosen in an `<input type="file">`, in name order, and clears the input.
pub fn read_chosen(input: &HtmlInputElement, done: Callback<Vec<OpenedFile>>) {
    deliver(&read_input(input, MAX_BYTES), done);
}

/// Reads what was dropped, in name order. Call it inside the drop event.
pub fn read_dropped(transfer: &DataTransfer, done: Callback<Vec<OpenedFile>>) {
    deliver(&read_transfer(transfer, MAX_BYTES), done);
}

fn deliver(reading: &Promise, done: Callback<Vec<OpenedFile>>) {
    reading.then(Box::new(move |files| {
        done.emit(files.unchecked_into::<Array>().iter().map(opened).collect())
    }));
}

fn opened(file: JsValue) -> OpenedFile {
    let field = |index| {
        file.unchecked_ref::<Array>()
            .get(index)
            .as_string()
            .unwrap_or_default()
    };
    let text = match field(1).as_str() {
        "text" => Ok(field(2)),
        "too-large" => Err(FileError::TooLarge),
        "not-text" => Err(FileError::NotText),
        _ => Err(FileError::Unreadable),
    };
    OpenedFile {
        name: field(0),
        text,
    }
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    /// Saves `text` as a file. A frame without `allow-downloads` ignores this, and gives no sign that it did.
    pub fn download(name: &str, media_type: &str, text: &str);

    #[wasm_bindgen(js_name = readChosen)]
    fn read_input(input: &HtmlInputElement, limit: u32) -> Promise;
    #[wasm_bindgen(js_name = readDropped)]
    fn read_transfer(transfer: &DataTransfer, limit: u32) -> Promise;
}
