//! Manifest's input: the editor, and the ways to fill it.

use std::rc::Rc;

use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::editor::MarkedEditor;
use crate::engine::quantity::Quantity;
use crate::engine::settings::Install;
use crate::text::{Language, Phrase};
use crate::web::bridge::{self, Analysed, Editor, FileError};
use crate::web::examples::EXAMPLES;
use crate::web::pastes;
use crate::web::state::{Action, Change, File, Page};
use crate::web::ui::{self, Content, Input, Tag, Tone, el};

pub fn view(page: &Page, analysed: &Analysed) -> Tag {
    let (state, language) = (&page.state, page.language());
    let editor = match state.files.current().shown {
        Some(_) => html! { <MarkedEditor page={page.clone()} analysed={analysed.clone()} /> },
        None => too_large(language, state.files.current()),
    };
    el("section", "card source")
        .label(&language.manifest_input())
        .with(toolbar(page))
        .with(
            (state.files.are_named() || state.files.current().shown.is_none())
                .then(|| file_choice(page)),
        )
        .with(unread(page))
        .with(editor)
        .with((state.settings.install == Install::Upgrade).then(|| older(page)))
        .with(el("div", "").attr("role", "status").with(undo(page)))
        .with(el("div", "commands").with(pastes::commands(language)))
}

fn toolbar(page: &Page) -> Tag {
    let language = page.language();
    let titles = EXAMPLES
        .iter()
        .map(|example| (example.title)(language).to_string())
        .collect();
    let load = page
        .dispatch
        .reform(|index: usize| Action::Load(EXAMPLES.get(index).map_or("", |it| it.text).into()));
    let rename = page.change(|settings, name: String| {
        settings.namespace = Some(name.trim().into()).filter(|name: &String| !name.is_empty())
    });
    let namespace = Input::new(
        language.manifest_install_into(),
        page.state.settings.namespace.as_deref().unwrap_or(""),
        rename,
    );
    let namespace = Input {
        class: "short",
        ..namespace.placeholder("default".into())
    };
    el("div", "row toolbar")
        .with(ui::select(
            &language.manifest_examples(),
            titles,
            None,
            load,
        ))
        .with(opener(page, language.manifest_open_files(), "multiple"))
        .with(opener(
            page,
            language.manifest_open_folder(),
            "webkitdirectory",
        ))
        .with(
            el("label", "inline-field far")
                .with(language.manifest_install_into())
                .with(namespace),
        )
}

/// A button that opens the browser's file dialog, of the kind that the attribute `kind` asks for.
fn opener(page: &Page, label: Phrase, kind: &'static str) -> Tag {
    let opened = page.dispatch.reform(|files| Action::Open(Rc::new(files)));
    let onchange = Callback::from(move |event: Event| {
        bridge::read_chosen(&event.target_unchecked_into(), opened.clone())
    });
    let input = el("input", "unseen")
        .attr("type", "file")
        .flag(kind, true)
        .on(ListenerKind::onchange, onchange);
    el("label", "button").with(label).with(input)
}

fn file_choice(page: &Page) -> Tag {
    let (files, language) = (&page.state.files, page.language());
    let names = files
        .list()
        .iter()
        .map(|file| file.name().to_owned())
        .collect();
    let choose = page.dispatch.reform(Action::ShowFile);
    el("div", "row toolbar files")
        .with(ui::select(
            &language.manifest_file(),
            names,
            Some(files.current_index()),
            choose,
        ))
        .with(ui::note(
            language.manifest_file_count(files.list().len() as u64),
        ))
        .with(ui::link_button(
            language.manifest_remove_file(),
            page.act(Action::RemoveFile),
        ))
}

fn unread(page: &Page) -> Vec<Html> {
    let language = page.language();
    let pasted_error = |error: FileError| {
        let mut names = page
            .state
            .unread
            .iter()
            .filter(|(_, own)| *own == error)
            .map(|(name, _)| name.as_str())
            .peekable();
        names.peek()?;
        let names = language.names(names);
        let sentence = match error {
            FileError::TooLarge => language.manifest_file_too_large(&names),
            FileError::NotText => language.manifest_file_not_text(&names),
            FileError::Unreadable => language.manifest_file_unreadable(&names),
        };
        Some(
            ui::callout(Tone::Error, sentence)
                .attr("role", "alert")
                .html(),
        )
    };
    [
        FileError::TooLarge,
        FileError::NotText,
        FileError::Unreadable,
    ]
    .into_iter()
    .filter_map(pasted_error)
    .collect()
}

pub fn too_large(language: Language, file: &File) -> Html {
    let size = Quantity::from_bytes(file.source.text.len() as i128);
    el("div", "unshown stack")
        .with(ui::p(language.manifest_not_shown(file.name(), size)))
        .html()
}

fn older(page: &Page) -> Html {
    let (language, before) = (page.language(), &page.state.before);
    let editor = match before.shown.clone() {
        Some(value) => {
            let (label, placeholder) = (
                language.manifest_older().to_string(),
                language.manifest_older_hint().to_string(),
            );
            html! { <Editor {label} {placeholder} {value} onchange={page.dispatch.reform(Action::TypeBefore)} /> }
        }
        None => too_large(language, before),
    };
    vec![
        el("h2", "toolbar").with(language.manifest_older()).html(),
        editor,
    ]
    .html()
}

fn undo(page: &Page) -> Option<Tag> {
    let (change, language) = (page.state.undo.as_ref()?.change, page.language());
    let said = match change {
        Change::Fixed => language.manifest_fixed(),
        Change::Replaced | Change::Opened => language.manifest_replaced(),
        Change::Removed => language.manifest_removed(),
    };
    let keep_both = (change == Change::Opened)
        .then(|| ui::button(language.manifest_keep_both(), page.act(Action::KeepBoth)));
    let undo = ui::button(language.manifest_undo(), page.act(Action::Undo));
    Some(
        el("div", "row toolbar undo")
            .with(ui::p(said))
            .with(undo)
            .with(keep_both),
    )
}
