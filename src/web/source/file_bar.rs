//! Which file is in the editor, and the list to choose another from.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::editor::is_shown;
use crate::engine::report::Report;
use crate::engine::rules::Severity;
use crate::engine::source::{Provenance, Source, path};
use crate::text::Language;
use crate::web::bridge::Analysed;
use crate::web::state::{Action, Files, Page, Side};
use crate::web::ui::{Badge, Button, Layout, Look, Note, TextField, Tone};

/// The filter finds the rest.
const MAX_LISTED: usize = 300;

/// A longer list has a filter.
const MAX_UNFILTERED: usize = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub side: Side,
    #[prop_or_default]
    pub analysed: Option<Analysed>,
}

#[component]
pub fn FileBar(
    Props {
        page,
        side,
        analysed,
    }: &Props,
) -> Html {
    let (side, language) = (*side, page.language());
    let files = page.state.tab().side(side);
    let (is_open, button) = (use_state_eq(|| false), use_node_ref());
    if !files.are_named() && is_shown(files.current()) {
        return Html::default();
    }
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    let onclose = {
        let (is_open, button, dispatch) = (is_open.setter(), button.clone(), page.dispatch.clone());
        Callback::from(move |chosen: Option<Arc<str>>| {
            if let Some(button) = button.cast::<HtmlElement>() {
                _ = button.focus();
            }
            is_open.set(false);
            if let Some(name) = chosen {
                dispatch.emit(Action::ShowFile(side, name));
            }
        })
    };
    let name = &*files.current().name;
    html! {
        <>
            <div class="toolbar file-bar">
                <button
                    type="button"
                    class="button file-name"
                    ref={button}
                    title={name.to_owned()}
                    aria-expanded={is_open.to_string()}
                    onclick={toggle}
                >
                    <span class="muted">{&name[..name.len() - path::file_name(name).len()]}</span>
                    <b>{path::file_name(name)}</b>
                    <span class="muted far">{language.files_count(files.sources().len() as u64)}</span>
                </button>
                <Button
                    look={Look::Icon("×")}
                    label={language.manifest_remove_file()}
                    onclick={page.act(Action::RemoveFile(side))}
                />
            </div>
            if *is_open {
                <FileList {language} files={files.clone()} analysed={analysed.clone()} {onclose} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    language: Language,
    files: Rc<Files>,
    analysed: Option<Analysed>,
    /// With the name of the file that was chosen, if one was.
    onclose: Callback<Option<Arc<str>>>,
}

#[component]
fn FileList(props: &ListProps) -> Html {
    let (language, filter) = (props.language, use_state(String::new));
    let words: Vec<_> = filter.split_whitespace().map(str::to_lowercase).collect();
    let mut matching: Vec<&Source> = props.files.sources().iter().collect();
    matching.retain(|file| {
        words
            .iter()
            .all(|word| file.name.to_lowercase().contains(word))
    });
    // A folder's own files come before its subfolders'.
    matching.sort_by_cached_key(|file| path::parent(&file.name));
    let unlisted = matching.len().saturating_sub(MAX_LISTED);
    matching.truncate(MAX_LISTED);
    let findings = findings_by_file(props.analysed.as_ref().and_then(|it| it.report.as_deref()));

    let (onclose, first) = (
        props.onclose.clone(),
        matching.first().map(|file| file.name.clone()),
    );
    let onkeydown = move |event: KeyboardEvent| {
        let is_in_filter = event
            .target_dyn_into::<web_sys::HtmlInputElement>()
            .is_some();
        match event.key().as_str() {
            "Escape" => onclose.emit(None),
            "Enter" if is_in_filter => {
                event.prevent_default();
                onclose.emit(first.clone());
            }
            _ => {}
        }
    };
    let entry = |file: &Source| {
        let name = file.name.clone();
        html! {
            <button
                type="button"
                aria-current={(file.name == props.files.current().name).to_string()}
                onclick={props.onclose.reform(move |_| Some(name.clone()))}
            >
                {path::file_name(&file.name)}
                if let Provenance::Unreadable(_) = file.provenance {
                    <Badge tone={Tone::Error} text={language.files_not_read()} />
                } else if let Some(&(worst, count)) = findings.get(&*file.name) {
                    <Badge tone={Tone::from(worst)} text={language.files_findings(count)} />
                }
            </button>
        }
    };
    let set_filter = filter.setter();
    html! {
        <div class="file-list" role="group" aria-label={language.manifest_file().to_string()} {onkeydown}>
            if props.files.sources().len() > MAX_UNFILTERED {
                <TextField
                    {language}
                    layout={Layout::Bare}
                    label={language.files_filter()}
                    placeholder={language.files_filter().to_string()}
                    value={(*filter).clone()}
                    oninput={move |text| set_filter.set(text)}
                />
            }
            for folder in matching.chunk_by(|a, b| path::parent(&a.name) == path::parent(&b.name)) {
                <div role="group" aria-label={path::parent(&folder[0].name).to_owned()}>
                    <p class="note">{path::parent(&folder[0].name)}</p>
                    for file in folder {
                        {entry(file)}
                    }
                </div>
            }
            if matching.is_empty() {
                <Note text={language.files_none_match()} />
            } else if unlisted > 0 {
                <Note text={language.files_more(unlisted as u64)} />
            }
        </div>
    }
}

/// The worst severity in each file, and how many findings it has.
fn findings_by_file(report: Option<&Report>) -> HashMap<&str, (Severity, u64)> {
    let mut by_file = HashMap::default();
    for finding in report.iter().flat_map(|report| &report.findings) {
        if let Some(file) = finding.file.as_deref() {
            // Findings come worst first.
            by_file.entry(file).or_insert((finding.severity, 0)).1 += 1;
        }
    }
    by_file
}
