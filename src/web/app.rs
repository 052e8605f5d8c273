//! The root: the state, the analyses that follow it, and the view that is open.

use std::rc::Rc;

use yew::prelude::*;

use super::bridge::{self, use_report};
use super::share::{Subject, Tools};
use super::state::{Page, State, View};
use super::ui::{Content, el};
use super::{calculator, compare, embed, header, intake, manifest, preferences, reference};
use crate::engine::session::Slot;
use crate::link::Link;

#[component]
pub fn App() -> Html {
    let reducer = use_reducer(|| State::new(Link::parse(&bridge::fragment())));
    let dispatcher = reducer.dispatcher();
    let dispatch = use_callback((), move |action, ()| dispatcher.dispatch(action));
    let page = Page {
        state: Rc::new((*reducer).clone()),
        dispatch,
    };
    let (state, language) = (&page.state, page.language());

    use_effect_with((language, state.theme), |&(language, theme)| {
        _ = preferences::apply(language, theme)
    });
    use_memo((), |()| {
        (intake::listen(&page.dispatch), embed::listen(&page))
    });
    let calculated = use_report(Slot::Calculator, &calculator::input(state));
    let analysed = use_report(Slot::Manifest, &state.manifest_input());
    let compared = use_report(Slot::Compare, &state.compare_input());

    let content = match state.view {
        View::Calculator => calculator::view(&page, &calculated),
        View::Manifest => manifest::view(&page, &analysed),
        View::Compare => compare::view(&page, &compared),
        View::Reference => reference::view(&page),
    };
    let shown = match state.view {
        View::Calculator => Some(&calculated),
        View::Manifest => Some(&analysed),
        View::Compare => Some(&compared),
        View::Reference => None,
    };
    let tools = shown
        .map(|analysed| html! { <Tools ..Subject::new(&page, analysed) /> })
        .html();
    let panel = el("div", "")
        .attr("role", "tabpanel")
        .attr("aria-labelledby", header::tab_id(state.view));
    let main = el("main", "")
        .with(embed::notices(&page, shown))
        .with(vec![panel.key(state.view.code()).with(content).html()]);
    let footer = el("footer", "colophon").with(language.page_footer(env!("CARGO_PKG_VERSION")));
    el(
        "div",
        if state.link.is_embedded() {
            "embedded"
        } else {
            ""
        },
    )
    .with(header::view(&page, tools))
    .with(main)
    .with(footer)
    .html()
}
