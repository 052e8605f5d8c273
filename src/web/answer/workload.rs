//! One workload: its name in a table, and all about it in the sheet.

use yew::prelude::*;

use super::figure::{Value, key_title};
use super::{Answer, totals};
use crate::engine::kube::charge;
use crate::engine::model::{Qos, Role, Side};
use crate::engine::report::{ContainerReport, MAIN_KEYS, MakeGuaranteed, WorkloadReport};
use crate::text::{Language, Phrase};
use crate::web::bridge::use_answer;
use crate::web::state::Detail;
use crate::web::ui::{self, Column, Content, Tag, Tone, el};

/// Its name, which opens its sheet.
pub fn link(answer: &Answer, workload: &WorkloadReport) -> Tag {
    let button = answer.opener("link name", Detail::Workload(workload.id.clone()));
    button
        .attr("title", workload.id.clone())
        .with(workload.name.as_str())
}

/// What sets it apart from a Deployment whose pods all start.
pub fn labels(language: Language, workload: &WorkloadReport) -> Vec<Html> {
    let is_refused = workload.admission.refused_by.is_some();
    let labels = [
        is_refused.then(|| (Tone::Error, language.workload_refused())),
        workload
            .temporary
            .then(|| (Tone::Neutral, language.workload_temporary())),
        workload
            .per_node
            .then(|| (Tone::Neutral, language.workload_per_node())),
    ];
    labels
        .into_iter()
        .flatten()
        .map(|(tone, label)| ui::badge(tone, label).html())
        .collect()
}

/// "2 of 3", marked if some are refused.
pub fn admitted(language: Language, workload: &WorkloadReport) -> Html {
    let counts = language.workload_admitted(workload.admission.admitted, workload.replicas.steady);
    if workload.admission.refused_by.is_some() {
        ui::badge(Tone::Error, counts).html()
    } else {
        counts.html()
    }
}

pub fn qos_badge(qos: Qos) -> Tag {
    let tone = match qos {
        Qos::Guaranteed => Tone::Good,
        Qos::Burstable => Tone::Info,
        Qos::BestEffort => Tone::Warning,
    };
    ui::badge(tone, qos.name())
}

pub fn qos_button(answer: &Answer, workload: &WorkloadReport) -> Tag {
    let button = answer.opener("", Detail::Workload(workload.id.clone()));
    button
        .attr("title", workload.qos_reason.to_string())
        .with(qos_badge(workload.qos))
}

/// The class, its reason, and how far the pod may burst.
pub fn qos(language: Language, workload: &WorkloadReport) -> Tag {
    let bursts =
        |resource: &&str| workload.pod.limits.of(resource) > workload.pod.requests.of(resource);
    let ratio = |resource| workload.ratio(Some(resource).filter(bursts)?);
    let ratios = match (ratio("cpu"), ratio("memory")) {
        (Some(cpu), Some(memory)) => Some(language.workload_ratios(cpu, memory)),
        (Some(cpu), None) => Some(language.workload_cpu_ratio(cpu)),
        (None, Some(memory)) => Some(language.workload_memory_ratio(memory)),
        (None, None) => None,
    };
    ui::p(qos_badge(workload.qos))
        .with(" ")
        .with(language.sentences([workload.qos_reason.clone()].into_iter().chain(ratios)))
}

pub fn container_name(answer: &Answer, container: &ContainerReport) -> Html {
    let role = (container.role != Role::Regular)
        .then(|| ui::badge(Tone::Neutral, role_title(answer.language, container.role)));
    vec![
        answer.reveal(container.name.as_str(), container.place.as_ref()),
        " ".html(),
        role.html(),
    ]
    .html()
}

pub fn role_title(language: Language, role: Role) -> Phrase {
    match role {
        Role::Regular => language.role_regular(),
        Role::Sidecar => language.role_sidecar(),
        Role::Init => language.role_init(),
    }
}

pub(super) fn container_value(container: &ContainerReport, key: &str) -> Value {
    match charge::resource_of(key) {
        Some((Side::Requests, resource)) => container
            .requests
            .get(resource)
            .map_or(Value::NotSet, Value::Amount),
        Some((Side::Limits, resource)) => container
            .limits
            .get(resource)
            .filter(|limit| limit.is_positive())
            .map_or(Value::Unbounded, Value::Amount),
        None => Value::NotSet,
    }
}

/// One of its amounts. One that it did not write says so, and leads to where it comes from.
pub fn container_amount(answer: &Answer, container: &ContainerReport, key: &str) -> Html {
    let language = answer.language;
    let figure = container_value(container, key).view(language, key);
    let is_this = |side: Side, resource: &str| charge::resource_of(key) == Some((side, resource));
    let Some(defaulted) = container
        .defaulted
        .iter()
        .find(|own| is_this(own.side, &own.resource))
    else {
        return figure.html();
    };
    let label = origin_label(language, defaulted.injected);
    let mark = el("span", "origin")
        .attr("title", defaulted.origin.to_string())
        .with(answer.reveal(label, defaulted.place.as_ref()));
    vec![mark.html(), figure.html()].html()
}

fn origin_label(language: Language, is_injected: bool) -> Phrase {
    if is_injected {
        language.workload_injected()
    } else {
        language.workload_implied()
    }
}

pub fn view(answer: &Answer, workload: &WorkloadReport) -> Html {
    let language = answer.language;
    let whereabouts = el("div", "row note")
        .with(el("span", "").with(language.workload_namespace(&workload.namespace)))
        .with(workload.place.as_ref().map(|place| answer.line(place)))
        .with(labels(language, workload));
    let guarantee = (workload.qos != Qos::Guaranteed)
        .then(|| html! { <Guarantee answer={answer.clone()} id={workload.id.clone()} /> });
    let parts = vec![
        whereabouts.html(),
        refusal(language, workload).html(),
        crate::web::nodes::of_workload(language, workload).html(),
        qos(language, workload).html(),
        guarantee.html(),
        containers(answer, workload),
        totals::of_workload(answer, workload),
    ];
    parts.html()
}

fn refusal(language: Language, workload: &WorkloadReport) -> Option<Tag> {
    workload.admission.refused_by?;
    let reasons: Vec<_> = workload
        .admission
        .reasons
        .iter()
        .map(|reason| ui::quote(reason).html())
        .collect();
    let sentence =
        language.workload_some_start(workload.admission.admitted, workload.replicas.steady);
    Some(ui::callout(Tone::Error, ui::p(sentence)).with(reasons))
}

fn containers(answer: &Answer, workload: &WorkloadReport) -> Html {
    let (language, keys) = (answer.language, &MAIN_KEYS[1..]);
    let mut columns = vec![Column::text(language.breakdown_container())];
    columns.extend(
        keys.iter()
            .map(|key| Column::number(key_title(language, key))),
    );
    let row = |container| {
        let amounts = keys
            .iter()
            .map(|key| container_amount(answer, container, key));
        [container_name(answer, container)]
            .into_iter()
            .chain(amounts)
            .collect()
    };
    let mut origins: Vec<Phrase> = Vec::new();
    for defaulted in workload
        .containers
        .iter()
        .flat_map(|container| &container.defaulted)
    {
        let origin = language.workload_origin(
            &origin_label(language, defaulted.injected),
            &defaulted.origin,
        );
        if !origins.contains(&origin) {
            origins.push(origin);
        }
    }
    let origins: Vec<_> = origins
        .into_iter()
        .map(|origin| ui::note(origin).html())
        .collect();
    let table = ui::grid(
        &language.breakdown_containers(),
        &columns,
        workload.containers.iter().map(row).collect(),
    );
    vec![table.html(), origins.html()].html()
}

#[derive(Properties, PartialEq)]
struct GuaranteeProps {
    answer: Answer,
    id: String,
}

#[component]
fn Guarantee(GuaranteeProps { answer, id }: &GuaranteeProps) -> Html {
    let fixes = use_answer(
        &answer.analysed,
        &MakeGuaranteed {
            workload: id.clone(),
        },
    );
    let buttons = answer.fixes(fixes.as_deref().map_or(&[], Vec::as_slice));
    vec![
        ui::row().with(buttons).html(),
        ui::note(answer.language.workload_guaranteed_price()).html(),
    ]
    .html()
}
