//! The editor of one side's current file.

use std::rc::Rc;

use yew::prelude::*;

use super::annotations::annotations;
use crate::engine::quantity::Quantity;
use crate::engine::source::{Provenance, Source, Unreadable};
use crate::text::{Language, Phrase};
use crate::web::bridge::{Analysed, Editor, EditorHandle};
use crate::web::state::{Action, Page, Side};
use crate::web::ui;

/// The whole text is copied on every key, which past this many bytes would be felt.
const MAX_SHOWN_BYTES: usize = 8_000_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub side: Side,
    pub label: Phrase,
    #[prop_or_default]
    pub placeholder: Phrase,
    /// The analysis of this side, if there is one.
    #[prop_or_default]
    pub analysed: Option<Analysed>,
    #[prop_or_default]
    pub handle: Option<EditorHandle>,
}

#[component]
pub fn SourceEditor(props: &Props) -> Html {
    let (page, side, language) = (&props.page, props.side, props.page.language());
    let file = page.state.tab().side(side).current();
    let own_handle = use_memo((), |()| EditorHandle::default());
    let handle = props.handle.as_ref().unwrap_or(&own_handle).clone();

    // While a newer report is on its way, the editor keeps the annotations that it has.
    let settled = match &props.analysed {
        Some(analysed) if !analysed.pending => Some(analysed.clone()),
        _ => None,
    };
    let dispatch = page.dispatch.clone();
    let annotations = use_memo((settled, file.name.clone()), move |(analysed, name)| {
        let Analysed { report, input, .. } = analysed.clone()?;
        let found = report.map(|report| annotations(report, input, name.clone(), dispatch));
        Some(Rc::new(found.unwrap_or_default()))
    });

    let (place, revealing) = (page.state.revealed.clone(), handle.clone());
    use_effect_with(place.as_ref().map(Rc::as_ptr), move |_| {
        if let (Some(place), Side::After) = (place, side) {
            revealing.reveal(place.start as u32, place.end as u32);
        }
    });

    if let Some(reason) = why_not_shown(language, file) {
        return html! { <div class="unshown stack"><p>{ui::text(&reason)}</p></div> };
    }
    html! {
        <Editor
            key={&*file.name}
            {language}
            label={props.label.to_string()}
            placeholder={props.placeholder.to_string()}
            value={file.text.clone()}
            onchange={page.dispatch.reform(move |(text, kind)| Action::Edit(side, text, kind))}
            annotations={(*annotations).clone()}
            {handle}
        />
    }
}

pub fn is_shown(file: &Source) -> bool {
    why_not_shown(Language::default(), file).is_none()
}

fn why_not_shown(language: Language, file: &Source) -> Option<Phrase> {
    match &file.provenance {
        Provenance::Unreadable(Unreadable::Failed(reason)) => {
            Some(language.files_failed(&file.name, reason))
        }
        Provenance::Unreadable(_) => Some(language.files_too_large(&file.name)),
        _ if file.text.len() > MAX_SHOWN_BYTES => {
            let size = Quantity::from_bytes(file.text.len() as i128);
            Some(language.manifest_not_shown(&file.name, size))
        }
        _ => None,
    }
}
