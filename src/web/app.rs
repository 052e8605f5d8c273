//! The root: the state, the analysis that follows it, and the tab that is open.

use std::rc::Rc;

use js_sys::Date;
use yew::prelude::*;

use super::bridge::{self, Analysed, use_report};
use super::calculator::Calculator;
use super::compare::Compare;
use super::manifest::Manifest;
use super::reference::Reference;
use super::share::Tools;
use super::shell::{Header, use_intake, use_navigation, use_undo_keys};
use super::state::{Dispatched, Page, State, View};
use super::{embed, preferences, ui};
use crate::link::Link;

#[component]
pub fn App() -> Html {
    let page = use_page();
    let (state, language) = (&page.state, page.language());
    use_effect_with((language, state.theme), |&(language, theme)| {
        preferences::apply(language, theme)
    });
    use_memo((), |()| embed::listen(&page));
    use_navigation(&page);
    use_intake(&page);
    use_undo_keys(&page);

    let latest = use_report(state.view.slot(), &state.input());
    let mut analysed = latest.clone();
    if !state.has_answer() {
        analysed.report = None;
    }
    let is_held_back = use_first_answer_pending(state.view, &latest);
    let is_reference = state.view == View::Reference;
    let tools = html! {
        if !is_reference {
            <Tools page={page.clone()} analysed={latest} />
        }
    };
    let is_embedded = state.link.is_embedded();
    html! {
        <div class={is_embedded.then_some("embedded")} hidden={is_held_back}>
            <Header page={page.clone()} {tools} />
            <main>
                <embed::Notices page={page.clone()} analysed={analysed.clone()} />
                <div role="tabpanel" aria-labelledby={ui::tab_id(state.view.code())}>
                    {open_tab(page.clone(), analysed)}
                </div>
            </main>
            <footer class="colophon">{language.page_footer(env!("CARGO_PKG_VERSION"))}</footer>
        </div>
    }
}

fn open_tab(page: Page, analysed: Analysed) -> Html {
    match page.state.view {
        View::Calculator => html! { <Calculator {page} {analysed} /> },
        View::Manifest => html! { <Manifest {page} {analysed} /> },
        View::Compare => html! { <Compare {page} {analysed} /> },
        View::Reference => html! { <Reference {page} {analysed} /> },
    }
}

/// The Calculator's answer is a moment behind its form. Showing the two at once spares a layout,
/// and nothing jumps. An answer that takes longer reports progress, which ends the wait.
#[hook]
fn use_first_answer_pending(view: View, analysed: &Analysed) -> bool {
    let is_pending = use_mut_ref(|| view == View::Calculator);
    *is_pending.borrow_mut() &= analysed.pending && analysed.percent.is_none();
    *is_pending.borrow()
}

#[hook]
fn use_page() -> Page {
    let reducer = use_reducer(|| {
        let link = Link::parse(&bridge::fragment());
        State::new(link, preferences::language(), preferences::theme())
    });
    let dispatcher = reducer.dispatcher();
    let dispatch = use_callback((), move |action, ()| {
        dispatcher.dispatch(Dispatched {
            action,
            time: Date::now(),
            field: ui::focused_field(),
        })
    });
    Page {
        state: Rc::new(State::clone(&reducer)),
        dispatch,
    }
}
