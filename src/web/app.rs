//! The root: the state, the analyses that follow it, and the view that is open.

use std::rc::Rc;

use yew::prelude::*;

use super::bridge::use_report;
use super::state::{Page, State, View};
use super::ui::{Content, el};
use super::{calculator, compare, header, intake, manifest, preferences, reference};
use crate::engine::session::Slot;

#[component]
pub fn App() -> Html {
    let reducer = use_reducer(State::new);
    let dispatcher = reducer.dispatcher();
    let dispatch = use_callback((), move |action, ()| dispatcher.dispatch(action));
    let page = Page { state: Rc::new((*reducer).clone()), dispatch };
    let (state, language) = (&page.state, page.language());

    use_effect_with((language, state.theme), |&(language, theme)| _ = preferences::apply(language, theme));
    use_memo((), |()| intake::listen(&page.dispatch));
    let calculated = use_report(Slot::Calculator, &calculator::input(state));
    let analysed = use_report(Slot::Manifest, &state.manifest_input());

    let content = match state.view {
        View::Calculator => calculator::view(&page, &calculated),
        View::Manifest => manifest::view(&page, &analysed),
        View::Compare => html! { <compare::Compare ..page.clone() /> },
        View::Reference => reference::view(&page),
    };
    let tools = Html::default();
    let panel = el("div", "").attr("role", "tabpanel").attr("aria-labelledby", header::tab_id(state.view));
    let main = el("main", "").with(panel.key(state.view.code()).with(content));
    let footer = el("footer", "colophon").with(language.page_footer(env!("CARGO_PKG_VERSION")));
    vec![header::view(&page, tools), main.html(), footer.html()].html()
}
