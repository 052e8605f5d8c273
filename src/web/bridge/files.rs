//! Files and folders in, and downloads out.

use foldhash::{HashMap, HashSet};
use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use gloo_utils::document;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DataTransfer, File, HtmlAnchorElement, HtmlInputElement};
use yew::Callback;

use crate::engine::model::Limit;
use crate::engine::render::archive;
use crate::engine::source::{Provenance, Source, Unreadable, folder};
use crate::text::Language;

/// How long a download has to start.
const DOWNLOAD_MILLISECONDS: u32 = 60_000;

/// Reads what was chosen in an `<input type="file">`, and clears the input.
pub fn read_chosen(language: Language, input: &HtmlInputElement, done: Callback<Vec<Source>>) {
    let listed = list_chosen(input);
    // Otherwise choosing the same file again would be no change.
    input.set_value("");
    spawn_local(async move { deliver(language, &listed, done).await });
}

/// Reads what was dropped. Call it inside the drop event.
pub fn read_dropped(language: Language, transfer: &DataTransfer, done: Callback<Vec<Source>>) {
    let is_skipped =
        Closure::<dyn Fn(String) -> bool>::new(|name: String| folder::is_skipped_folder(&name));
    let listing = JsFuture::from(list_dropped(transfer, &is_skipped));
    spawn_local(async move {
        let listed = listing.await.unwrap_or_else(|_| Array::new().into());
        drop(is_skipped);
        deliver(language, listed.unchecked_ref(), done).await;
    });
}

async fn deliver(language: Language, listed: &Array, done: Callback<Vec<Source>>) {
    if listed.length() > 0 {
        let listed = listed.iter().map(JsCast::unchecked_into).collect();
        done.emit(read(language, chosen(listed)).await);
    }
}

/// The files to read, in the order of their paths. One that was given by itself is always read.
fn chosen(mut listed: Vec<Listed>) -> Vec<Listed> {
    listed.sort_by_cached_key(Listed::path);
    let paths: Vec<String> = listed.iter().map(Listed::path).collect();
    let mut folders = HashMap::<&str, Vec<&str>>::default();
    for (top, below) in paths.iter().filter_map(|path| path.split_once('/')) {
        folders.entry(top).or_default().push(below);
    }
    let mut wanted = HashSet::default();
    for (top, paths) in &folders {
        wanted.extend(folder::choose(paths).into_iter().map(|below| (*top, below)));
    }
    listed.retain(|file| match file.path().split_once('/') {
        Some(path) => file.file().is_none() || wanted.contains(&path),
        None => true,
    });
    listed
}

/// No file is loaded that would take the input past its size limit.
async fn read(language: Language, files: Vec<Listed>) -> Vec<Source> {
    let mut room = Limit::Size.max() as f64;
    // The browser reads them side by side.
    let mut readings = Vec::new();
    for listed in files {
        let path = listed.path();
        let reading = match listed.file() {
            None => Err(Unreadable::Failed(listed.error())),
            Some(file) if file.size() > room => Err(Unreadable::TooLarge),
            Some(file) => {
                room -= file.size();
                let is_archive = path.ends_with(archive::EXTENSION);
                Ok(JsFuture::from(if is_archive {
                    file.array_buffer()
                } else {
                    read_text(&file)
                }))
            }
        };
        readings.push((path, reading));
    }

    let mut sources = Vec::new();
    for (path, reading) in readings {
        let content = match reading {
            Ok(reading) => reading.await.map_err(|error| {
                Unreadable::Failed(error.unchecked_into::<js_sys::Error>().message().into())
            }),
            Err(why) => Err(why),
        };
        match content.and_then(|content| sources_of(language, &path, &content, &mut room)) {
            Ok(read) => sources.extend(read),
            Err(why) => sources.push(Source::unreadable(path, why)),
        }
    }
    sources
}

/// `content` is a file's text, or an archive's bytes. What that unpacks to is taken from `room`.
fn sources_of(
    language: Language,
    path: &str,
    content: &JsValue,
    room: &mut f64,
) -> Result<Vec<Source>, Unreadable> {
    let Some(text) = content.as_string() else {
        let unpacked = archive::unpack(path, &Uint8Array::new(content).to_vec())
            .map_err(|error| Unreadable::Failed(error.message(language).to_string()))?;
        let size = unpacked
            .iter()
            .map(|source| source.text.len())
            .sum::<usize>() as f64;
        if size > *room {
            return Err(Unreadable::TooLarge);
        }
        *room -= size;
        return Ok(unpacked);
    };
    let source = if path.contains('/') {
        Source::in_folder(path, text)
    } else {
        Source::new(path, text)
    };
    if source.provenance == Provenance::Given && source.text.contains('\0') {
        return Err(Unreadable::Failed(language.files_not_text().to_string()));
    }
    Ok(vec![source])
}

/// Saves `text` as a file. A frame without `allow-downloads` ignores this, and gives no sign of it.
pub fn download(name: &str, media_type: &str, text: &str) {
    let media_type = format!("{media_type};charset=utf-8");
    let address = ObjectUrl::from(Blob::new_with_options(text, Some(&media_type)));
    let Ok(link) = document().create_element("a") else {
        return;
    };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    Timeout::new(DOWNLOAD_MILLISECONDS, move || drop(address)).forget();
}

#[wasm_bindgen(js_namespace = podfitBridge)]
extern "C" {
    /// A file that has not been read yet.
    type Listed;
    /// From the folder that was given, that folder's name included; or else its name.
    #[wasm_bindgen(method, getter)]
    fn path(listed: &Listed) -> String;
    #[wasm_bindgen(method, getter)]
    fn file(listed: &Listed) -> Option<File>;
    /// Why there is no file.
    #[wasm_bindgen(method, getter)]
    fn error(listed: &Listed) -> String;

    #[wasm_bindgen(js_name = listChosen)]
    fn list_chosen(input: &HtmlInputElement) -> Array;
    #[wasm_bindgen(js_name = listDropped)]
    fn list_dropped(
        transfer: &DataTransfer,
        is_skipped: &Closure<dyn Fn(String) -> bool>,
    ) -> Promise;
    #[wasm_bindgen(js_name = readText)]
    fn read_text(file: &File) -> Promise;
}
