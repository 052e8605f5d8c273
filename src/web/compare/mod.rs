//! The Compare tab: two versions of an input, and what the change does.

mod review;
mod targets;

use yew::prelude::*;

use super::answer::{Answer, Failure};
use super::bridge::Analysed;
use super::shell::{PhoneHeadline, UndoButtons};
use super::source::{
    ClusterFields, FileBar, HelmOptions, Notice, OpenButtons, OtherSettings, SourceEditor,
};
use super::state::{Action, Page, Side, TabProps};
use super::ui::Button;
use crate::engine::settings::Settings;
use review::Reviewed;
use targets::TargetChoice;

#[component]
pub fn Compare(props: &TabProps) -> Html {
    let TabProps { page, analysed } = props;
    let (tab, language) = (page.state.tab(), page.language());
    let visible: fn(&Settings) -> Settings = |settings| Settings {
        namespace: settings.namespace.clone(),
        render: settings.render.clone(),
        targets: settings.targets.clone(),
        ..Settings::default()
    };
    html! {
        <div class="panes compare">
            <div class="card source">
                <PhoneHeadline ..props.clone() />
                <div class="row toolbar">
                    <Button label={language.compare_from_manifest()} onclick={page.act(Action::CompareManifest)} />
                    <Button label={language.compare_swap()} onclick={page.act(Action::SwapSides)} />
                    <div class="far"><UndoButtons ..page.clone() /></div>
                </div>
                <Version page={page.clone()} side={Side::Before} analysed={None} />
                <Version page={page.clone()} side={Side::After} analysed={analysed.clone()} />
                <HelmOptions ..page.clone() />
                <div class="row toolbar foot"><ClusterFields ..page.clone() /></div>
            </div>
            <div class="stack answer" aria-busy={analysed.percent.is_some().to_string()}>
                <Failure {language} analysed={analysed.clone()} />
                if !page.state.has_answer() {
                    <section class="card"><p>{language.files_compare_blank()}</p></section>
                }
                <TargetChoice ..props.clone() />
                if let Some(answer) = Answer::new(page, analysed) {
                    <Reviewed ..answer />
                }
                if tab.files.is_example() && tab.before.is_example() {
                    <p class="note">{language.files_is_example()}</p>
                }
                <OtherSettings page={page.clone()} {visible} />
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct VersionProps {
    page: Page,
    side: Side,
    analysed: Option<Analysed>,
}

#[component]
fn Version(
    VersionProps {
        page,
        side,
        analysed,
    }: &VersionProps,
) -> Html {
    let (side, language) = (*side, page.language());
    let (code, title, names) = match side {
        Side::Before => (
            "before",
            language.compare_before(),
            [language.files_open_before(), language.files_folder_before()],
        ),
        Side::After => (
            "after",
            language.compare_after(),
            [language.files_open_after(), language.files_folder_after()],
        ),
    };
    html! {
        <div class="side" data-side={code}>
            <div class="row toolbar">
                <h2>{&title}</h2>
                <OpenButtons page={page.clone()} {side} {names} />
            </div>
            <FileBar page={page.clone()} {side} />
            <SourceEditor
                page={page.clone()}
                {side}
                label={title}
                placeholder={language.manifest_placeholder()}
                analysed={analysed.clone()}
            />
            <Notice page={page.clone()} {side} />
        </div>
    }
}
