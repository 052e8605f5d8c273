//! What a link and a parent window add to the page: house rules, a word on a bad link, and an
//! embed's verdict bar.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use yew::prelude::*;

use super::answer::{Answer, Verdicts};
use super::bridge::{self, HostCommand};
use super::preferences::Theme;
use super::state::{Action, Page, TabProps, View};
use super::ui::{Callout, Code, Fold, Note, Tone};
use crate::engine::input::Input;
use crate::engine::rules::{Finding, Severity};
use crate::engine::settings::Settings;
use crate::engine::source::HOUSE_RULES;
use crate::link::{HANDOVER, Link};
use crate::text::Language;

/// How long the full page waits for the embed that opened it, before it says that nothing came.
const HANDOVER_MILLISECONDS: u32 = 3000;

/// Answers the parent window from now on, and follows the fragment while the listener is kept.
pub fn listen(page: &Page) -> EventListener {
    let state = &page.state;
    let context = Input {
        sources: state.with_rules(Vec::new()),
        before: None,
        settings: Settings {
            language: state.language,
            ..state.link.settings.clone()
        },
    };
    let obey = page.dispatch.reform(|command| match command {
        HostCommand::Load(text) => Action::Load(text.into()),
        HostCommand::Theme(code) => Action::Theme(Theme::from_code(&code)),
    });
    bridge::serve_host(context, obey);

    let follow = page
        .dispatch
        .reform(|fragment: String| Action::Follow(Link::parse(&fragment).into()));
    if state.link.params.get(HANDOVER).is_some() {
        bridge::await_handover(follow.clone());
    }
    EventListener::new(&window(), "hashchange", move |_| {
        follow.emit(bridge::fragment())
    })
}

/// What stands above the open tab.
#[component]
pub fn Notices(props: &TabProps) -> Html {
    let (link, language) = (&props.page.state.link, props.page.language());
    let takes_input = props.page.state.view != View::Reference;
    html! {
        <>
            if link.is_embedded() && takes_input {
                {verdict_bar(props)}
            }
            if let Some(fault) = &link.fault {
                <Callout tone={Tone::Error} text={fault.message(language)} role="alert" />
            }
            if link.params.get(HANDOVER).is_some() {
                <MissedHandover {language} />
            }
            if takes_input {
                {house_rules(props)}
            }
        </>
    }
}

/// In a short frame the answer would be out of sight, below the input or scrolled away from it.
fn verdict_bar(TabProps { page, analysed }: &TabProps) -> Html {
    let Some(answer) = Answer::new(page, analysed) else {
        return Html::default();
    };
    let headline = match &answer.report.review {
        Some(review) if page.state.view == View::Compare => &review.summary,
        _ => answer.present().headline(),
    };
    html! {
        <div class="verdict-bar" role="status">
            <p class="headline">{headline}</p>
            <Verdicts answer={answer.clone()} most=1 />
        </div>
    }
}

fn house_rules(TabProps { page, analysed }: &TabProps) -> Html {
    let language = page.language();
    let Some(rules) = &page.state.link.rules else {
        return Html::default();
    };
    let hint = match rules.date.as_str() {
        "" => language.house_rules_undated(),
        date => language.house_rules_dated(date),
    };
    // A finding about a workload may point at the policy that refuses it, which is no mistake.
    let is_mistake = |finding: &&Finding| {
        finding.file.as_deref() == Some(HOUSE_RULES)
            && finding.workload.is_none()
            && finding.severity == Severity::Error
            && !finding.rule.starts_with("quota-")
    };
    let mut findings = analysed.report.iter().flat_map(|report| &report.findings);
    let mistake = findings.find(is_mistake).map(|finding| {
        language.house_rules_mistake(finding.line.unwrap_or(1) as u64, &finding.message)
    });
    html! {
        <div class="house-rules">
            <Fold title={language.house_rules_title()} {hint}>
                <Note text={language.house_rules_about()} />
                <Code {language} title={language.house_rules_text()} text={rules.source.text.to_string()} />
            </Fold>
            if let Some(text) = mistake {
                <Callout tone={Tone::Warning} {text} role="alert" />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct MissedHandoverProps {
    language: Language,
}

/// What is handed over replaces the link that asks for it, and so removes this.
#[component]
fn MissedHandover(props: &MissedHandoverProps) -> Html {
    let is_late = use_state(|| false);
    let set_late = is_late.setter();
    use_memo((), |()| {
        Timeout::new(HANDOVER_MILLISECONDS, move || set_late.set(true))
    });
    html! {
        if *is_late {
            <Callout tone={Tone::Warning} text={props.language.embed_left_behind()} role="alert" />
        }
    }
}
