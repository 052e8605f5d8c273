//! The Calculator tab: a form for one workload, and what it asks for.

mod backwards;
mod converter;
mod fields;
mod form;
mod manifest;
mod meaning;
mod result;
mod suffixes;

use std::rc::Rc;

use yew::prelude::*;

pub use form::Form;

use super::answer::{self, Answer};
use super::bridge::Analysed;
use super::state::{Action, Page, Setter, State};
use super::ui::{self, Content, el};
use crate::engine::input::Input;
use crate::engine::settings::Settings;
use crate::engine::source::Source;

/// The form as the engine's input. It shares the choices behind a quota with Manifest, and nothing that is about a manifest.
pub fn input(state: &State) -> Input {
    let Settings {
        language,
        start_seconds,
        stop_seconds,
        ..
    } = *state.settings;
    let (namespace, sizing) = (
        state.settings.namespace.clone(),
        state.settings.sizing.clone(),
    );
    let settings = Settings {
        language,
        namespace,
        start_seconds,
        stop_seconds,
        sizing,
        ..Settings::default()
    };
    Input {
        sources: state.with_rules(vec![Source::new("calculator", state.form.manifest())]),
        before: None,
        settings,
    }
}

pub fn view(page: &Page, analysed: &Analysed) -> Html {
    let (form, language) = (&page.state.form, page.language());
    let converter = converter::view(
        language,
        &form.convert,
        edit(page, |form, text| form.convert = text),
    );
    let result = Answer::new(page, analysed).map(|answer| {
        vec![
            result::view(page, &answer),
            answer::detail(page, &answer).html(),
        ]
    });
    el("div", "panes calculator")
        .with(ui::stack().with(converter).with(fields::view(page)))
        .with(
            el("div", "stack answer")
                .with(answer::failure(language, analysed))
                .with(result),
        )
        .html()
}

/// A callback that changes the form.
fn edit<T: 'static>(page: &Page, change: impl Fn(&mut Form, T) + 'static) -> Callback<T> {
    editing(page, Box::new(change))
}

#[inline(never)]
fn editing<T: 'static>(page: &Page, change: Setter<Form, T>) -> Callback<T> {
    let form = page.state.form.clone();
    page.dispatch.reform(move |value| {
        let mut changed = form.clone();
        change(Rc::make_mut(&mut changed), value);
        Action::Form(changed)
    })
}
