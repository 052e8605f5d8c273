//! The buttons and keys of the page's one history.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_utils::document;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::intake::is_within;
use crate::web::state::{Action, Page};
use crate::web::ui::{Button, Look};

/// Fields whose text is not in the state, and which the browser undoes by itself.
const OWN_HISTORY: &str = "dialog:not(.sheet), .cm-panels, .file-list";

#[component]
pub fn UndoButtons(page: &Page) -> Html {
    let (history, language) = (&page.state.history, page.language());
    html! {
        <div class="undo-buttons">
            <Button
                label={language.shell_undo()}
                disabled={history.last().is_none()}
                repeats=true
                onclick={page.act(Action::Undo)}
            />
            <Button
                look={Look::Icon("↷")}
                label={language.shell_redo()}
                disabled={!history.can_redo()}
                repeats=true
                onclick={page.act(Action::Redo)}
            />
        </div>
    }
}

/// Ctrl+Z and the browser's own Undo command reach the history from anywhere on the page.
#[hook]
pub fn use_undo_keys(page: &Page) {
    use_memo(page.dispatch.clone(), |dispatch| {
        let listen = |kind: &'static str, action_of: fn(&Event) -> Option<Action>| {
            let dispatch = dispatch.clone();
            // The editor lets no key bubble.
            let options = EventListenerOptions {
                phase: EventListenerPhase::Capture,
                passive: false,
            };
            EventListener::new_with_options(&document(), kind, options, move |event| {
                if let Some(action) = action_of(event)
                    && !is_within(event, OWN_HISTORY)
                {
                    event.prevent_default();
                    dispatch.emit(action);
                }
            })
        };
        [listen("keydown", of_key), listen("beforeinput", of_command)]
    });
}

fn of_key(event: &Event) -> Option<Action> {
    let event = event.dyn_ref::<KeyboardEvent>()?;
    if event.alt_key() || !(event.ctrl_key() || event.meta_key()) {
        return None;
    }
    match event.key().to_lowercase().as_str() {
        "z" if event.shift_key() => Some(Action::Redo),
        "z" => Some(Action::Undo),
        "y" if event.ctrl_key() => Some(Action::Redo),
        _ => None,
    }
}

fn of_command(event: &Event) -> Option<Action> {
    match event.dyn_ref::<InputEvent>()?.input_type().as_str() {
        "historyUndo" => Some(Action::Undo),
        "historyRedo" => Some(Action::Redo),
        _ => None,
    }
}
