//! What a link and a parent window add to the page: house rules, a word on a bad link, and an embed's verdict bar.

use gloo_events::EventListener;
use yew::prelude::*;

use super::answer::{Answer, Verdicts};
use super::bridge::{self, Analysed, HostCommand};
use super::state::{Action, Page, Theme};
use super::ui::{self, Content, Tone, el};
use crate::engine::input::Input;
use crate::engine::settings::Settings;
use crate::link::Link;

/// Answers the parent window from now on, and follows the fragment for as long as the listener is kept.
pub fn listen(page: &Page) -> Option<EventListener> {
    let state = &page.state;
    let context = Input {
        sources: state.with_rules(Vec::new()),
        before: None,
        settings: Settings {
            language: state.language,
            ..state.link.settings.clone()
        },
    };
    let obey = |command| match command {
        HostCommand::Load(text) => Action::Load(text.into()),
        HostCommand::Theme(code) => Action::Theme(Theme::from_code(&code)),
    };
    bridge::serve_host(context, page.dispatch.reform(obey));
    let follow = page
        .dispatch
        .reform(|()| Action::Follow(Link::parse(&bridge::fragment()).into()));
    Some(EventListener::new(
        web_sys::window()?.as_ref(),
        "hashchange",
        move |_| follow.emit(()),
    ))
}

/// What stands above the open tab.
pub fn notices(page: &Page, analysed: Option<&Analysed>) -> Html {
    let (link, language) = (&page.state.link, page.language());
    let fault = link
        .fault
        .as_ref()
        .map(|fault| ui::callout(Tone::Error, fault.message(language)).attr("role", "alert"));
    let rules = link
        .rules
        .clone()
        .filter(|_| analysed.is_some())
        .map(|rules| {
            let date = if rules.date.is_empty() {
                language.house_rules_undated()
            } else {
                language.house_rules_dated(&rules.date)
            };
            let fold = ui::fold_with_hint(language.house_rules_title(), date, move || {
                let text = ui::code(language, language.house_rules_text(), &rules.source.text);
                vec![ui::note(language.house_rules_about()).html(), text].html()
            });
            el("div", "house-rules").with(fold)
        });
    // In a short frame the answer would be out of sight, below the input or scrolled away from it.
    let answer = analysed
        .filter(|_| link.is_embedded())
        .and_then(|analysed| Answer::new(page, analysed));
    let bar = answer.map(|answer| {
        let worst = html! { <Verdicts answer={answer.clone()} most=2 /> };
        let headline = answer
            .report
            .review
            .as_ref()
            .map_or(&answer.report.summary, |review| &review.summary);
        el("div", "verdict-bar")
            .attr("role", "status")
            .with(el("p", "headline").with(headline))
            .with(worst)
    });
    vec![bar.html(), fault.html(), rules.html()].html()
}
