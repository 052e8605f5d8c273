//! Where an autoscaler scales, and how far for a given load.

use yew::prelude::*;

use super::inspect::Trial;
use crate::engine::report::WorkloadReport;
use crate::engine::report::runtime::{Inspection, Scaling};
use crate::text::Language;
use crate::web::ui::{self, Content, Tone, editing};

pub fn view(
    language: Language,
    workload: &WorkloadReport,
    inspection: &Inspection,
    trial: &UseStateHandle<Trial>,
) -> Html {
    let metric = |scaling: &Scaling| {
        let Some(target) = scaling.target else {
            return ui::callout(Tone::Error, &scaling.message).html();
        };
        let (resource, replicas) = (scaling.resource.as_str(), workload.replicas);
        let (load, change) = match resource {
            "cpu" => (
                trial.cpu_load,
                editing(trial, |trial, load| trial.cpu_load = load),
            ),
            _ => (
                trial.memory_load,
                editing(trial, |trial, load| trial.memory_load = load),
            ),
        };
        let load = load.unwrap_or(target.double_load(replicas.steady));
        let outcome = scaling.under(language, replicas, load);
        let field = ui::amount_input(
            language,
            language.scaling_load(resource),
            resource,
            Some(load),
            change,
        );
        ui::stack()
            .with(ui::p(&scaling.message))
            .with(ui::row().with(ui::inline_field(field)))
            .with(
                outcome.map(|own| ui::verdict(own.tone.into(), own.message).attr("role", "status")),
            )
            .html()
    };
    let several = (inspection.scaling.len() > 1).then(|| ui::note(language.scaling_several()));
    vec![
        inspection
            .scaling
            .iter()
            .map(metric)
            .collect::<Vec<_>>()
            .html(),
        several.html(),
    ]
    .html()
}
