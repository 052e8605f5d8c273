//! What is pasted or dropped anywhere on the page goes to Manifest, or to the side it fell on.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::document;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, Element};
use yew::prelude::*;

use crate::web::bridge;
use crate::web::state::{Action, Page, Side, View};

#[hook]
pub fn use_intake(page: &Page) {
    let page = page.clone();
    use_effect_with((page.state.view, page.language()), move |_| {
        let listen = |kind: &'static str, handle: fn(&Event, &Page)| {
            let (page, options) = (page.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&document(), kind, options, move |event| {
                handle(event, &page)
            })
        };
        let listeners = [
            listen("paste", paste),
            listen("dragover", drag_over),
            listen("drop", drop_files),
        ];
        move || drop(listeners)
    });
}

fn paste(event: &Event, page: &Page) {
    if event.default_prevented() || is_within(event, ".editor, textarea, dialog") {
        return;
    }
    let Some(clipboard) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() else {
        return;
    };
    let text = clipboard.get_data("text/plain").unwrap_or_default();
    // A cluster's error is one line, and far longer than anything that a field takes.
    if text.trim().contains('\n') || text.split_whitespace().nth(5).is_some() {
        event.prevent_default();
        page.dispatch.emit(Action::Load(text.into()));
    }
}

fn drag_over(event: &Event, _: &Page) {
    if dragged_files(event).is_some() {
        event.prevent_default();
    }
}

fn drop_files(event: &Event, page: &Page) {
    let Some(transfer) = dragged_files(event) else {
        return;
    };
    event.prevent_default();
    let (view, side) = if is_within(event, "[data-side=before]") {
        (page.state.view, Side::Before)
    } else if is_within(event, "[data-side=after]") {
        (page.state.view, Side::After)
    } else {
        (View::Manifest, Side::After)
    };
    let open = page
        .dispatch
        .reform(move |files| Action::Open(view, side, Rc::new(files)));
    bridge::read_dropped(page.language(), &transfer, open);
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    let transfer = event.unchecked_ref::<DragEvent>().data_transfer()?;
    transfer
        .types()
        .includes(&"Files".into(), 0)
        .then_some(transfer)
}

pub(super) fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target_dyn_into::<Element>();
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}
