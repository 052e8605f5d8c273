//! The editor, with the findings of its file underlined.

use std::rc::Rc;

use yew::prelude::*;

use crate::engine::rules::Finding;
use crate::web::bridge::{Analysed, Editor, EditorHandle, Mark};
use crate::web::state::{Action, Page};
use crate::web::ui::Tone;

/// Findings come worst first, and past this many an underline tells nobody anything.
const MAX_MARKS: usize = 1000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub analysed: Analysed,
}

#[component]
pub fn MarkedEditor(Props { page, analysed }: &Props) -> Html {
    let (file, language) = (page.state.files.current(), page.language());
    let handle = use_memo((), |()| EditorHandle::default());

    // While a newer report is on its way the editor keeps the marks that it has, which follow the text.
    let marked = use_mut_ref(|| None::<(Analysed, String, Rc<Vec<Mark>>)>);
    let mut marked = marked.borrow_mut();
    marked
        .take_if(|(from, name, _)| name != file.name() || (!analysed.pending && from != analysed));
    let (from, name, marks) = marked.get_or_insert_with(|| {
        let marks = findings_in(analysed, file.name()).map(mark).collect();
        (analysed.clone(), file.name().to_owned(), Rc::new(marks))
    });
    let (from, name, dispatch) = (from.clone(), name.clone(), page.dispatch.clone());
    let onaction = Callback::from(move |(mark, action): (usize, usize)| {
        if let Some(fix) = findings_in(&from, &name)
            .nth(mark)
            .and_then(|finding| finding.fixes.get(action))
        {
            dispatch.emit(Action::Fix(Rc::new(fix.clone()), from.input.clone()));
        }
    });

    let (place, revealing) = (page.state.revealed.clone(), handle.clone());
    use_effect_with(place.as_ref().map(Rc::as_ptr), move |_| {
        place
            .iter()
            .for_each(|place| revealing.reveal(place.start as u32, place.end as u32));
    });
    html! {
        <Editor
            key={file.name()}
            label={language.page_manifest().to_string()}
            placeholder={language.manifest_placeholder().to_string()}
            value={file.shown.clone().unwrap_or_default()}
            onchange={page.dispatch.reform(Action::Type)}
            marks={marks.clone()}
            {onaction}
            handle={(*handle).clone()}
        />
    }
}

fn findings_in<'a>(analysed: &'a Analysed, file: &'a str) -> impl Iterator<Item = &'a Finding> {
    let findings = analysed
        .report
        .iter()
        .filter(|_| !analysed.pending)
        .flat_map(|report| &report.findings);
    findings
        .filter(move |finding| finding.file.as_deref() == Some(file))
        .take(MAX_MARKS)
}

fn mark(finding: &Finding) -> Mark {
    Mark {
        start: finding.start as u32,
        end: finding.end as u32,
        severity: Tone::from(finding.severity).name(),
        message: finding.message(),
        actions: finding
            .fixes
            .iter()
            .map(|fix| fix.title.to_string())
            .collect(),
    }
}
