//! Requests and limits that suit the measurements, and how to get measurements.

use yew::prelude::*;

use crate::engine::advise::rightsize::Aim;
use crate::engine::report::runtime::{RightSize, RightSizing, Suggestion};
use crate::text::Language;
use crate::web::answer::Answer;
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Column, Content, Tone, editing, el};

/// The exports have them all.
const MAX_ROWS: usize = 100;

const KUBECTL: &str = "\
for i in $(seq 10); do kubectl top pods --containers; sleep 60; done
kubectl get verticalpodautoscalers -o yaml
";

const PROMETHEUS: &str = r#"for query in \
  'max by (namespace, pod, container) (rate(container_cpu_usage_seconds_total{namespace="default", container!=""}[5m]))' \
  'max by (namespace, pod, container) (max_over_time(container_memory_working_set_bytes{namespace="default", container!=""}[5m]))'
do
  echo ---; now=$(date +%s)
  curl -s "$PROMETHEUS/api/v1/query_range" --data-urlencode "query=$query" -d start=$((now - 604800)) -d end=$now -d step=5m; echo
done
"#;

pub fn section(answer: &Answer) -> Option<Html> {
    answer
        .report
        .observed
        .right_sizing
        .as_ref()
        .map(|_| html! { <Sizing ..answer.clone() /> })
}

pub(super) fn sources(language: Language) -> Html {
    let parts = vec![
        ui::p(language.rightsize_paste()).html(),
        ui::code(language, language.rightsize_kubectl(), KUBECTL),
        ui::code(language, language.rightsize_prometheus(), PROMETHEUS),
    ];
    parts.html()
}

#[component]
fn Sizing(answer: &Answer) -> Html {
    let language = answer.language;
    let aim = use_state(Aim::default);
    let asked = use_answer(&answer.analysed, &RightSize(*aim));
    // The report's own fixes are sure to be for the report's text.
    let asked = asked
        .as_deref()
        .and_then(Option::as_ref)
        .filter(|_| *aim != Aim::default());
    let Some(sizing) = asked.or(answer.report.observed.right_sizing.as_ref()) else {
        return Html::default();
    };

    let change_margin = editing(&aim, |aim, margin: Option<u64>| {
        aim.margin_percent = margin.unwrap_or_default()
    });
    let controls = ui::row()
        .with(ui::inline_field(ui::number_input(
            language,
            language.rightsize_margin(),
            Some(aim.margin_percent),
            change_margin,
        )))
        .with(ui::switch(
            language.rightsize_guaranteed(),
            aim.guaranteed,
            editing(&aim, |aim, on| aim.guaranteed = on),
        ))
        .with(answer.fixes(sizing.fix.as_slice()));
    let rest = sizing.containers.iter().skip(MAX_ROWS).count() as u64;
    ui::section(language.rightsize_title())
        .with(ui::p(&sizing.summary).attr("role", "status"))
        .with(el("div", "sizing").with(table(answer, sizing)))
        .with((rest > 0).then(|| ui::note(language.runtime_more(rest))))
        .with(controls)
        .with(
            sizing
                .caveats
                .iter()
                .map(|caveat| ui::verdict(Tone::Warning, caveat).html())
                .collect::<Vec<_>>(),
        )
        .with(ui::fold(language.rightsize_how(), move || {
            sources(language)
        }))
        .html()
}

fn table(answer: &Answer, sizing: &RightSizing) -> Html {
    let language = answer.language;
    let [name, _, amounts @ ..] = RightSizing::headings(language);
    // The CPU limit is nearly always left alone, and is then not worth a column.
    let is_shown = |key: &&str| {
        *key != "limits.cpu"
            || sizing
                .containers
                .iter()
                .any(|own| own.now.get(key) != own.suggested.get(key))
    };
    let (keys, amounts): (Vec<_>, Vec<_>) = Suggestion::KEYS
        .into_iter()
        .zip(amounts)
        .filter(|(key, _)| is_shown(key))
        .unzip();
    let columns: Vec<_> = [Column::text(name)]
        .into_iter()
        .chain(amounts.into_iter().map(Column::number))
        .collect();
    let row = |own: &Suggestion| {
        let apply = answer.fixes(own.fix.as_slice());
        let name = vec![
            el("b", "").with(own.name.as_str()).html(),
            ui::note(&own.evidence).html(),
            apply.html(),
        ];
        let cell = |key: &str| {
            let say = match key {
                "requests.cpu" => Language::rightsize_p95,
                "requests.memory" => Language::rightsize_median,
                _ => Language::rightsize_peak,
            };
            let measured = own
                .measured
                .get(key)
                .map(|amount| ui::note(say(language, amount)));
            vec![own.step(language, key).html(), measured.html()].html()
        };
        [name.html()]
            .into_iter()
            .chain(keys.iter().copied().map(cell))
            .collect()
    };
    ui::grid(
        &language.rightsize_title(),
        &columns,
        sizing.containers.iter().take(MAX_ROWS).map(row).collect(),
    )
    .html()
}
