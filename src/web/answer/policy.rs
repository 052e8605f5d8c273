//! The suggested ResourceQuota and LimitRange, the choices behind them, and why they are this large.

use yew::prelude::*;

use super::figure::{Value, key_title, rollout_badge};
use super::{Answer, plain, rollout, section_with, summary};
use crate::engine::quantity::{Amounts, Key, Quantity};
use crate::engine::report::{Alternative, Figure, NamespaceReport, Scope, WhyThisMuch};
use crate::engine::settings::Sizing;
use crate::text::{Language, Phrase, Style};
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Column, Content, Tag, Tone, el};

/// The keys by which a quota is summed up.
const TELLING_KEYS: [&str; 3] = ["pods", "requests.cpu", "requests.memory"];

const SECTION_ID: &str = "suggested-quota";

fn has_policy(namespace: &&NamespaceReport) -> bool {
    !namespace.suggested_policy.is_empty()
}

pub fn section(answer: &Answer) -> Option<Html> {
    let names: Vec<_> = answer
        .report
        .namespaces
        .iter()
        .filter(has_policy)
        .map(|it| plain(&it.name))
        .collect();
    names.first()?;
    let answer = answer.clone();
    Some(ui::chooser(
        answer.language.policy_namespace(),
        names,
        move |index, control| {
            let at = answer
                .report
                .namespaces
                .iter()
                .enumerate()
                .filter(|(_, it)| has_policy(it))
                .nth(index)
                .map(|(at, _)| at);
            let card = section_with(answer.language.policy_title(), control)
                .attr("id", SECTION_ID)
                .attr("tabindex", "-1");
            card.with(at.map(|at| view(&answer, at))).html()
        },
    ))
}

/// A line for the top of the answer, which leads down to the section.
pub fn pointer(answer: &Answer) -> Option<Tag> {
    let (language, mut namespaces) = (
        answer.language,
        answer.report.namespaces.iter().filter(has_policy),
    );
    let first = namespaces.next()?;
    let sentence = match namespaces.count() as u64 {
        0 => language.policy_pointer(&in_brief(language, &first.suggested.hard)),
        others => language.policy_pointer_several(others + 1),
    };
    Some(ui::p(sentence).with(" ").with(ui::link_button(
        language.policy_see(),
        ui::go_to(SECTION_ID),
    )))
}

/// "7 pods, 0.7 CPU and 896Mi".
pub fn in_brief(language: Language, hard: &Amounts) -> Phrase {
    let [pods, cpu, memory] = TELLING_KEYS.map(|key| hard.of(key));
    language.policy_brief(("pods", pods), cpu, memory)
}

/// For the namespace at `index` in the report.
pub fn view(answer: &Answer, index: usize) -> Html {
    let (language, namespace) = (answer.language, &answer.report.namespaces[index]);
    let brief = in_brief(language, &namespace.suggested.hard);
    let has_limit_range = !namespace.suggested.default_requests.is_empty()
        || !namespace.suggested.default_limits.is_empty();
    let title = if has_limit_range {
        language.policy_both()
    } else {
        language.policy_quota_alone()
    };
    let (explaining, choosing) = (answer.clone(), answer.clone());
    let why = move || html! { <Why answer={explaining.clone()} {index} /> };
    let parts = vec![
        ui::p(language.policy_sentence(&brief, &namespace.name)).html(),
        (!answer.report.complete)
            .then(|| ui::callout(Tone::Warning, language.policy_incomplete()))
            .html(),
        share_of_defaults(answer, namespace).html(),
        ui::code(language, title, &namespace.suggested_policy),
        ui::fold_with_hint(language.policy_why(), language.policy_why_hint(), why),
        ui::fold_with_hint(
            language.policy_choices(),
            language.policy_choices_hint(),
            move || choices(&choosing, index),
        ),
    ];
    parts.html()
}

/// Says how much of the quota is only the LimitRange's defaults.
fn share_of_defaults(answer: &Answer, namespace: &NamespaceReport) -> Option<Tag> {
    let language = answer.language;
    let share = |(key, _): (&Key, Quantity)| {
        Some(language.policy_share(namespace.share_of_defaults(key)?, key))
    };
    let shares: Vec<_> = namespace
        .suggested
        .from_defaults
        .iter()
        .filter_map(share)
        .collect();
    shares.first()?;
    Some(
        summary::provisional(answer, &language.policy_defaults(&language.list(shares)))
            .with(default_requests(answer)),
    )
}

fn default_requests(answer: &Answer) -> Html {
    let cpu = default(
        answer,
        answer.language.policy_default_cpu(),
        "cpu",
        |sizing| &mut sizing.default_cpu_request,
    );
    let memory = default(
        answer,
        answer.language.policy_default_memory(),
        "memory",
        |sizing| &mut sizing.default_memory_request,
    );
    ui::row().with(cpu).with(memory).html()
}

/// A field for one of the LimitRange's defaults. Emptied, it is podfit's own again.
fn default(
    answer: &Answer,
    name: Phrase,
    resource: &str,
    field: fn(&mut Sizing) -> &mut Quantity,
) -> Html {
    let change = answer.change(move |settings, amount: Option<Quantity>| {
        *field(&mut settings.sizing) = amount.unwrap_or(*field(&mut Sizing::default()));
    });
    let value = *field(&mut answer.settings.sizing.clone());
    ui::inline_field(ui::amount_input(
        answer.language,
        name,
        resource,
        Some(value),
        change,
    ))
    .html()
}

fn choices(answer: &Answer, index: usize) -> Html {
    let (language, settings, suggested) = (
        answer.language,
        &answer.settings,
        &answer.report.namespaces[index].suggested,
    );
    let margin = answer.change(|settings, percent: Option<u64>| {
        settings.sizing.margin_percent = percent.unwrap_or(0)
    });
    let margin = ui::number_input(
        language,
        language.policy_margin(),
        Some(settings.sizing.margin_percent),
        margin,
    );
    let at_once = answer.change(|settings, count: Option<u64>| {
        settings.rolling_at_once = count.filter(|count| *count > 0)
    });
    let at_once = ui::number_input(
        language,
        language.policy_at_once(),
        settings.rolling_at_once,
        at_once,
    );
    let at_once = (answer.report.workloads.len() > 1)
        .then(|| ui::inline_field(at_once.placeholder(language.policy_all().to_string())));

    let names = |names: &[String]| {
        (!names.is_empty()).then(|| language.names(names.iter().map(String::as_str)))
    };
    let caps_memory = settings
        .sizing
        .cap_memory
        .unwrap_or(suggested.hard.has("limits.memory"));
    let cap_memory = answer.change(|settings, on| settings.sizing.cap_memory = Some(on));
    let memory_effect = names(&suggested.without_memory_limit).map(|names| match caps_memory {
        true => {
            let limit = default(
                answer,
                language.policy_default_memory_limit(),
                "memory",
                |sizing| &mut sizing.default_memory_limit,
            );
            ui::callout(Tone::Warning, ui::p(language.policy_memory_capped(&names))).with(limit)
        }
        false => ui::note(language.policy_memory_uncapped(&names)),
    });
    let cap_cpu = answer.change(|settings, on| settings.sizing.cap_cpu = on);
    let cpu_effect = if settings.sizing.cap_cpu {
        let throttled =
            names(&suggested.without_cpu_limit).map(|names| language.policy_cpu_throttled(&names));
        let limit = default(
            answer,
            language.policy_default_cpu_limit(),
            "cpu",
            |sizing| &mut sizing.default_cpu_limit,
        );
        let sentences =
            language.sentences([language.policy_cpu_capped()].into_iter().chain(throttled));
        ui::callout(Tone::Warning, ui::p(sentences)).with(limit)
    } else {
        ui::note(language.policy_cpu_uncapped())
    };
    let defaults_are_elsewhere =
        suggested.default_requests.is_empty() || !suggested.from_defaults.is_empty();
    let parts = vec![
        ui::row()
            .with(ui::inline_field(margin))
            .with(at_once)
            .html(),
        rollout::times(answer).html(),
        (!defaults_are_elsewhere)
            .then(|| default_requests(answer))
            .html(),
        el("div", "choice")
            .with(ui::switch(
                language.policy_cap("limits.memory"),
                caps_memory,
                cap_memory,
            ))
            .with(memory_effect)
            .html(),
        el("div", "choice")
            .with(ui::switch(
                language.policy_cap("limits.cpu"),
                settings.sizing.cap_cpu,
                cap_cpu,
            ))
            .with(cpu_effect)
            .html(),
    ];
    parts.html()
}

#[derive(Properties, PartialEq)]
struct WhyProps {
    answer: Answer,
    index: usize,
}

#[component]
fn Why(WhyProps { answer, index }: &WhyProps) -> Html {
    let (language, namespace) = (answer.language, &answer.report.namespaces[*index]);
    let alternatives = use_answer(
        &answer.analysed,
        &WhyThisMuch {
            namespace: namespace.name.clone(),
        },
    );

    let mut columns = vec![Column::text(language.policy_method())];
    columns.extend(TELLING_KEYS.map(|key| Column::number(key_title(language, key))));
    columns.push(Column::number(language.quotas_rollout()));
    let row = |it: &Alternative| {
        let method = vec![
            el("b", "").with(&it.method).html(),
            ui::note(&it.consequence).html(),
        ];
        let amounts = TELLING_KEYS.map(|key| {
            Value::new(key, it.quota.get(key), &[])
                .view(language, key)
                .html()
        });
        [method.html()]
            .into_iter()
            .chain(amounts)
            .chain([rollout_badge(language, it.verdict).html()])
            .collect()
    };
    let methods = alternatives.map(|all| {
        ui::grid(
            &language.policy_method(),
            &columns,
            all.iter().map(row).collect(),
        )
    });

    let scope = Scope::Namespace(namespace.name.clone());
    let columns = [
        Column::text(language.quotas_key()),
        Column::number(language.level_suggested()),
        Column::number(language.policy_filed()),
    ];
    let row = |(key, exact): (&Key, Quantity)| {
        let filed = ui::amount(language, key, namespace.suggested.hard.of(key));
        vec![
            Phrase::styled(Style::Code, key).html(),
            answer.figure(Value::Amount(exact), &scope, Figure::Suggested, key),
            filed.html(),
        ]
    };
    let keys = ui::grid(
        &language.level_suggested(),
        &columns,
        namespace.suggested_quota.iter().map(row).collect(),
    );
    vec![
        ui::p(language.policy_terminating()).html(),
        methods.html(),
        ui::p(language.policy_rounding()).html(),
        keys.html(),
    ]
    .html()
}
