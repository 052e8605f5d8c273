//! Makes the link to the open tab, for the dialogs that give one out.

use yew::prelude::*;

use crate::engine::input::Input;
use crate::engine::redact::{Choices, MAX_INPUT, Redact, Redacted};
use crate::engine::report::nodes::pools_as_yaml;
use crate::engine::source::{HOUSE_RULES, Source};
use crate::link::{self, Params};
use crate::present::WhatIfs;
use crate::text::Language;
use crate::web::bridge::{self, use_answer};
use crate::web::state::{Page, TabProps, View};
use crate::web::ui::{Callout, Note, Tone};

pub struct Prepared {
    pub fragment: String,
    pub redacted: Redacted,
}

/// Why there is no link.
#[derive(Clone, Copy)]
pub enum NoLink {
    NotYet,
    TooLarge,
    Failed,
}

#[hook]
pub fn use_link(props: &TabProps, choices: Choices) -> Result<Prepared, NoLink> {
    let TabProps { page, analysed } = props;
    let mut input = without_form(page, &analysed.input);
    if choices.lift_policies {
        move_pools_to_rules(&mut input);
    }
    let size: usize = input.all_sources().map(|source| source.text.len()).sum();
    if size > MAX_INPUT {
        input = Input::default();
    }
    let answer = use_answer(analysed, &Redact { input, choices });
    if size > MAX_INPUT {
        return Err(NoLink::TooLarge);
    }
    if analysed.failed {
        return Err(NoLink::Failed);
    }
    let Some(answer) = answer else {
        return Err(NoLink::NotYet);
    };
    let redacted = Option::as_ref(&answer).ok_or(NoLink::TooLarge)?;
    // The last answer stays while the next is made, and one with names must not pass for one
    // without.
    if redacted.choices != choices || analysed.pending {
        return Err(NoLink::NotYet);
    }
    let date = if choices.lift_policies {
        bridge::today()
    } else {
        rules_date(page)
    };
    let typed = typed_params(page, !choices.rename);
    let fragment = link::fragment(page.state.view.code(), typed, &redacted.input, &date);
    Ok(Prepared {
        fragment: fragment.map_err(|_| NoLink::TooLarge)?,
        redacted: redacted.clone(),
    })
}

/// In a link, the Calculator's fields stand for the manifest that they make.
pub fn without_form(page: &Page, input: &Input) -> Input {
    let mut input = input.clone();
    if page.state.view == View::Calculator {
        input.sources.retain(Source::is_house_rules);
    }
    input
}

/// The Calculator's fields, and what is being tried, which may name a workload or a node.
pub fn typed_params(page: &Page, may_name: bool) -> Params {
    let mut params = Params::default();
    if page.state.view == View::Calculator {
        params.0 = page.form().params();
    }
    let what_ifs = &page.state.choices().what_ifs;
    if may_name && *what_ifs != WhatIfs::default() {
        params.add(
            "whatIf",
            &serde_json::to_string(what_ifs).unwrap_or_default(),
        );
    }
    params
}

pub fn rules_date(page: &Page) -> String {
    let rules = page.state.link.rules.as_ref();
    rules.map(|rules| rules.date.clone()).unwrap_or_default()
}

pub fn address_of(fragment: &str) -> String {
    format!("{}#{fragment}", bridge::address())
}

/// As settings, the form's pools would belong to one tab, and not to whatever a reader enters.
fn move_pools_to_rules(input: &mut Input) {
    if input.settings.pools.is_empty() {
        return;
    }
    let pools = pools_as_yaml(&std::mem::take(&mut input.settings.pools));
    for sources in std::iter::once(&mut input.sources).chain(&mut input.before) {
        let text = match sources.pop_if(|last| last.is_house_rules()) {
            Some(rules) => format!("{}\n---\n{pools}", rules.text),
            None => pools.clone(),
        };
        sources.push(Source::new(HOUSE_RULES, text));
    }
}

impl NoLink {
    pub fn html(self, language: Language) -> Html {
        match self {
            NoLink::NotYet => html! { <Note text={language.share_working()} role="status" /> },
            NoLink::TooLarge => {
                html! { <Callout tone={Tone::Warning} text={language.share_too_large()} role="alert" /> }
            }
            NoLink::Failed => {
                html! { <Callout tone={Tone::Error} text={language.share_failed()} role="alert" /> }
            }
        }
    }
}
