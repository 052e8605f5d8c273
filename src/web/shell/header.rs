//! The name, the tabs, and the choice of language and theme.

use yew::prelude::*;

use crate::text::{Language, Phrase, Style};
use crate::web::preferences;
use crate::web::state::{Action, Page, View};
use crate::web::ui::{Button, Look, Select, Tabs};

/// Each in its own words, in the order of [`Language::ALL`].
const LANGUAGE_NAMES: [&str; 3] = ["English", "Français", "中文"];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub tools: Html,
}

#[component]
pub fn Header(Props { page, tools }: &Props) -> Html {
    let (language, theme) = (page.language(), page.state.theme);
    let tabs = View::ALL.map(|view| (view.code(), html! { {view.title(language)} }));
    let show = page
        .dispatch
        .reform(|index: usize| Action::Show(View::ALL[index]));
    let choose_language = page.dispatch.reform(|index: usize| {
        preferences::remember_language(Language::ALL[index]);
        Action::Language(Language::ALL[index])
    });
    let switch_theme = page
        .dispatch
        .reform(move |()| Action::Theme(preferences::switch_theme(theme)));
    html! {
        <header class="masthead">
            <h1>{"podfit"}<span class="tagline">{language.shell_tagline()}</span></h1>
            <Tabs
                name={language.shell_tabs()}
                tabs={Vec::from(tabs)}
                chosen={page.state.view as usize}
                onchoose={show}
            />
            <div class="tools">
                {tools.clone()}
                <Select
                    name={language.page_language()}
                    options={Vec::from(LANGUAGE_NAMES.map(|name| Phrase::styled(Style::Plain, name)))}
                    chosen={Language::ALL.iter().position(|own| *own == language).unwrap_or(0)}
                    onchoose={choose_language}
                />
                <Button look={Look::Icon("◐")} label={language.page_theme()} onclick={switch_theme} repeats=true />
            </div>
        </header>
    }
}
