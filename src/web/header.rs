//! The name, the tabs, and the choice of language and theme.

use wasm_bindgen::JsCast;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::preferences;
use super::state::{Action, Page, View};
use super::ui::{self, Content, Tag, el};
use crate::text::Language;

/// Each in its own words, in the order of [`Language::ALL`].
const LANGUAGE_NAMES: [&str; 3] = ["English", "Français", "中文"];

pub fn view(page: &Page, tools: Html) -> Html {
    let language = page.language();
    let choose_language = page.dispatch.reform(|index: usize| {
        let language = Language::ALL.get(index).copied().unwrap_or_default();
        preferences::remember_language(language);
        Action::Language(language)
    });
    let chosen = Language::ALL.iter().position(|known| *known == language);
    let languages = ui::select(
        &language.page_language(),
        LANGUAGE_NAMES.map(Into::into).into(),
        chosen,
        choose_language,
    );
    let theme = page.state.theme;
    let switch_theme = page
        .dispatch
        .reform(move |()| Action::Theme(preferences::switch_theme(theme)));
    let tools = el("div", "tools")
        .with(tools)
        .with(languages)
        .with(ui::icon_button("◐", &language.page_theme(), switch_theme));
    el("header", "masthead")
        .with(el("h1", "").with("podfit"))
        .with(tabs(page))
        .with(tools)
        .html()
}

pub fn tab_id(view: View) -> String {
    format!("tab-{}", view.code())
}

fn tabs(page: &Page) -> Tag {
    let (current, dispatch) = (page.state.view, page.dispatch.clone());
    let onkeydown = Callback::from(move |event: Event| {
        let Some(next) = neighbour(current, &event.unchecked_ref::<KeyboardEvent>().key()) else {
            return;
        };
        event.prevent_default();
        dispatch.emit(Action::Show(next));
        ui::focus(&tab_id(next));
    });
    let tab = |view: View| {
        el("button", "")
            .attr("role", "tab")
            .attr("id", tab_id(view))
            .attr("tabindex", if view == current { "0" } else { "-1" })
            .state("aria-selected", view == current)
            .onclick(page.act(Action::Show(view)))
            .with(view.title(page.language()))
            .html()
    };
    el("div", "tabs")
        .attr("role", "tablist")
        .on(ListenerKind::onkeydown, onkeydown)
        .with(Vec::from(View::ALL.map(tab)))
}

/// Where a key leads in the row of tabs.
fn neighbour(view: View, key: &str) -> Option<View> {
    let (at, count) = (view as usize, View::ALL.len());
    let next = match key {
        "ArrowRight" => at + 1,
        "ArrowLeft" => at + count - 1,
        "Home" => 0,
        "End" => count - 1,
        _ => return None,
    };
    Some(View::ALL[next % count])
}
