//! The Manifest tab: texts on one side, and what they ask for on the other.

mod editor;
mod input;
mod sections;

use yew::prelude::*;

pub use input::too_large;

use super::answer::{self, Answer};
use super::bridge::Analysed;
use super::state::Page;
use super::ui::{self, Content, el};

pub fn view(page: &Page, analysed: &Analysed) -> Html {
    let language = page.language();
    let answer = Answer::new(page, analysed);
    let progress = analysed.percent.map(|percent| {
        let bar = el("progress", "")
            .attr("max", "100")
            .attr("value", percent.to_string());
        el("label", "card progress")
            .with(language.manifest_reading(percent.into()))
            .with(bar)
    });
    let content = match &answer {
        _ if page.state.files.is_blank() => el("section", "card")
            .with(ui::p(language.manifest_blank()))
            .html(),
        Some(answer) => html! { <sections::Sections ..answer.clone() /> },
        None => Html::default(),
    };
    let output = el("div", "stack answer")
        .state("aria-busy", analysed.percent.is_some())
        .with(progress)
        .with(answer::failure(language, analysed))
        .with(content)
        .with(answer.map(|answer| answer::detail(page, &answer)));
    el("div", "panes manifest")
        .with(input::view(page, analysed))
        .with(output)
        .html()
}
