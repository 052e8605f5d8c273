//! The Calculator tab: a form for one workload, and what it requests.

mod backwards;
mod converter;
mod field;
mod guarantee;
mod presets;
mod result;
mod suffixes;
mod workload;

use yew::prelude::*;

use super::shell::PhoneHeadline;
use super::state::{Action, Page, TabProps, View};
use super::ui::{self, Button, Look};
use converter::Converter;
use result::Results;
use workload::WorkloadForm;

#[component]
pub fn Calculator(props: &TabProps) -> Html {
    let page = &props.page;
    html! {
        <>
            if !page.state.link.is_embedded() {
                <Welcome ..page.clone() />
            }
            <div class="panes calculator">
                <div class="form-column">
                    <Converter
                        language={page.language()}
                        typed={page.form().convert.clone()}
                        oninput={page.edit_form(|form, text| form.convert = text)}
                    />
                    <PhoneHeadline ..props.clone() />
                    <WorkloadForm ..page.clone() />
                </div>
                <Results ..props.clone() />
            </div>
        </>
    }
}

#[component]
fn Welcome(page: &Page) -> Html {
    let language = page.language();
    let onclick = page.act(Action::Show(View::Manifest));
    html! {
        <div class="welcome">
            <p>{ui::text(&language.welcome_text())}</p>
            <Button look={Look::Primary} label={language.welcome_manifest()} {onclick} />
        </div>
    }
}
