//! Manifest's input: the editor, and the ways to fill it.

use yew::prelude::*;

use crate::engine::settings::Install;
use crate::web::bridge::EditorHandle;
use crate::web::examples::EXAMPLES;
use crate::web::pastes;
use crate::web::shell::UndoButtons;
use crate::web::source::{
    FileBar, NamespaceField, Notice, OpenButtons, ReadAsChoice, SourceEditor,
};
use crate::web::state::{Action, Page, Side, TabProps};
use crate::web::ui::{Button, Look, Menu};

#[component]
pub fn InputPane(props: &TabProps) -> Html {
    let TabProps { page, analysed } = props;
    let (tab, language) = (page.state.tab(), page.language());
    let handle = EditorHandle::clone(&use_memo((), |()| EditorHandle::default()));
    let searched = handle.clone();
    let examples: Vec<_> = EXAMPLES
        .iter()
        .map(|example| (example.title)(language))
        .collect();
    let load = page
        .dispatch
        .reform(|index: usize| Action::Load(EXAMPLES[index].text.into()));
    html! {
        <section class="card source" aria-label={language.manifest_input().to_string()}>
            <div class="row toolbar">
                <Menu label={language.manifest_examples()} items={examples} onchoose={load} />
                <OpenButtons page={page.clone()} side={Side::After} />
                <div class="far"><UndoButtons ..page.clone() /></div>
            </div>
            <div class="side" data-side="after">
                <FileBar page={page.clone()} side={Side::After} report={analysed.report.clone()} />
                if tab.files.is_example() {
                    <p class="toolbar note">{language.files_is_example()}</p>
                }
                <SourceEditor
                    page={page.clone()}
                    side={Side::After}
                    label={language.page_manifest()}
                    placeholder={language.manifest_placeholder()}
                    analysed={analysed.clone()}
                    {handle}
                />
                <Notice page={page.clone()} side={Side::After} />
            </div>
            if tab.settings.install == Install::Upgrade {
                <OlderManifest ..page.clone() />
            }
            <div class="row toolbar foot">
                <NamespaceField ..page.clone() />
                <ReadAsChoice ..props.clone() />
                <div class="far">
                    <Button
                        look={Look::Link}
                        label={language.editor_search()}
                        onclick={move |()| searched.open_search()}
                    />
                </div>
            </div>
            <div class="commands"><pastes::Commands {language} /></div>
        </section>
    }
}

/// What an upgrade replaces.
#[component]
fn OlderManifest(page: &Page) -> Html {
    let language = page.language();
    let names = [language.files_open_before(), language.files_folder_before()];
    html! {
        <div class="side" data-side="before">
            <div class="row toolbar">
                <h2>{language.manifest_older()}</h2>
                <OpenButtons page={page.clone()} side={Side::Before} {names} />
            </div>
            <FileBar page={page.clone()} side={Side::Before} />
            <SourceEditor
                page={page.clone()}
                side={Side::Before}
                label={language.manifest_older()}
                placeholder={language.manifest_older_hint()}
            />
            <Notice page={page.clone()} side={Side::Before} />
        </div>
    }
}
