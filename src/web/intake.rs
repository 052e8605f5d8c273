//! What is pasted or dropped anywhere on the page goes to Manifest.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, Element};
use yew::prelude::*;

use super::bridge;
use super::state::Action;

type Handler = fn(&Event, &Callback<Action>) -> Option<()>;

/// It listens for as long as the listeners are kept.
pub fn listen(dispatch: &Callback<Action>) -> Option<[EventListener; 3]> {
    let document = web_sys::window()?.document()?;
    let handlers: [(&str, Handler); 3] = [
        ("paste", paste),
        ("dragover", drag_over),
        ("drop", drop_files),
    ];
    Some(handlers.map(|(kind, handle)| {
        let (dispatch, options) = (
            dispatch.clone(),
            EventListenerOptions::enable_prevent_default(),
        );
        EventListener::new_with_options(&document, kind, options, move |event| {
            if handle(event, &dispatch).is_some() {
                event.prevent_default();
            }
        })
    }))
}

fn paste(event: &Event, dispatch: &Callback<Action>) -> Option<()> {
    let target = event.target_dyn_into::<Element>();
    let is_taken = target
        .is_some_and(|target| matches!(target.closest(".editor, textarea, dialog"), Ok(Some(_))));
    if is_taken || event.default_prevented() {
        return None;
    }
    let text = event
        .unchecked_ref::<ClipboardEvent>()
        .clipboard_data()?
        .get_data("text/plain")
        .ok()?;
    // A cluster's error is one line, and far longer than anything that a field takes.
    (text.trim().contains('\n') || text.split_whitespace().nth(5).is_some())
        .then(|| dispatch.emit(Action::Load(text.into())))
}

fn drag_over(event: &Event, _: &Callback<Action>) -> Option<()> {
    dragged_files(event).map(drop)
}

fn drop_files(event: &Event, dispatch: &Callback<Action>) -> Option<()> {
    bridge::read_dropped(
        &dragged_files(event)?,
        dispatch.reform(|files| Action::Open(Rc::new(files))),
    );
    Some(())
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    event
        .unchecked_ref::<DragEvent>()
        .data_transfer()
        .filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}
