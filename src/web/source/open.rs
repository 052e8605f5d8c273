//! The buttons that open the browser's file dialogs.

use std::rc::Rc;

use yew::prelude::*;

use crate::text::Phrase;
use crate::web::bridge;
use crate::web::state::{Action, Page, Side};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub side: Side,
    /// Of the two buttons, for a screen reader, where there is a pair for each side.
    #[prop_or_default]
    pub names: Option<[Phrase; 2]>,
}

#[component]
pub fn OpenButtons(Props { page, side, names }: &Props) -> Html {
    let (view, side, language) = (page.state.view, *side, page.language());
    let open = page
        .dispatch
        .reform(move |files| Action::Open(view, side, Rc::new(files)));
    let onchange = Callback::from(move |event: Event| {
        bridge::read_chosen(language, &event.target_unchecked_into(), open.clone())
    });
    let name = |index: usize| names.as_ref().map(|names| names[index].to_string());
    html! {
        <>
            <label class="button">
                {language.manifest_open_files()}
                <input class="unseen" type="file" multiple=true aria-label={name(0)} onchange={&onchange} />
            </label>
            <label class="button">
                {language.manifest_open_folder()}
                <input class="unseen" type="file" webkitdirectory=true aria-label={name(1)} {onchange} />
            </label>
        </>
    }
}
