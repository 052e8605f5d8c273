//! Manifest's input: the editor, and the ways to fill it.

use std::rc::Rc;

use yew::prelude::*;

use crate::engine::settings::Install;
use crate::engine::source::{Provenance, folder};
use crate::web::bridge::EditorHandle;
use crate::web::examples::EXAMPLES;
use crate::web::pastes;
use crate::web::shell::{PhoneHeadline, UndoButtons};
use crate::web::source::{
    ClusterFields, FileBar, HelmOptions, Notice, OpenButtons, ReadAsChoice, RenderedEditor,
    SourceEditor,
};
use crate::web::state::{Action, Page, Side, TabProps};
use crate::web::ui::{Button, Menu, Segmented};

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
    let load = page.dispatch.reform(Action::LoadExample);

    // Going to a line, or to another file, leaves the rendered YAML.
    let wants_rendered = use_state_eq(|| false);
    let show_rendered = wants_rendered.setter();
    let looked_at = (
        page.state.revealed.as_ref().map(Rc::as_ptr),
        tab.files.current().name.clone(),
    );
    use_effect_with(looked_at, move |_| show_rendered.set(false));
    let can_render = tab
        .files
        .sources()
        .iter()
        .any(|source| folder::starts_project(&source.name));
    let is_rendered = can_render && *wants_rendered;
    html! {
        <section class="card source" aria-label={language.manifest_input().to_string()}>
            <PhoneHeadline ..props.clone() />
            <div class="row toolbar">
                <Menu label={language.manifest_examples()} items={examples} onchoose={load} />
                <OpenButtons page={page.clone()} side={Side::After} />
                <Button label={language.editor_search()} onclick={move |()| searched.open_search()} />
                <div class="far"><UndoButtons ..page.clone() /></div>
            </div>
            if is_rendered {
                <RenderedEditor tab={props.clone()} {handle} />
            } else {
                <div class="side" data-side="after">
                    <FileBar page={page.clone()} side={Side::After} analysed={analysed.clone()} />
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
            }
            <HelmOptions ..page.clone() />
            if tab.settings.install == Install::Upgrade {
                <OlderManifest ..page.clone() />
            }
            <div class="row toolbar foot">
                <ClusterFields ..page.clone() />
                if can_render {
                    <Segmented
                        name={language.chart_shown()}
                        options={vec![language.chart_sources(), language.chart_rendered()]}
                        chosen={usize::from(is_rendered)}
                        onchoose={move |index| wants_rendered.set(index == 1)}
                    />
                }
                if !can_render || tab.files.current().provenance == Provenance::Given {
                    <ReadAsChoice ..props.clone() />
                }
            </div>
            if !can_render {
                <div class="commands"><pastes::Commands {language} /></div>
            }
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
