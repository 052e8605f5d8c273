//! "On this node type, N of these pods fit."

use yew::{Callback, Html, Properties, component, html};

use super::form::Form;
use super::picture;
use crate::engine::model::Pool;
use crate::engine::quantity::Amounts;
use crate::engine::report::WorkloadReport;
use crate::engine::report::nodes::{Fit, Reservation};
use crate::text::Language;
use crate::web::ui::{self, Content, el};

pub fn on_a_node(
    language: Language,
    workload: &WorkloadReport,
    pool: Pool,
    onchange: Callback<Pool>,
) -> Html {
    let (requests, replicas) = (workload.pod.requests.clone(), workload.replicas);
    html! { <OnANode {language} {requests} {pool} {onchange} replicas={replicas.max} in_rollout={replicas.peak} /> }
}

#[derive(Clone, PartialEq, Properties)]
struct Props {
    language: Language,
    requests: Amounts,
    pool: Pool,
    onchange: Callback<Pool>,
    replicas: u64,
    in_rollout: u64,
}

#[component]
fn OnANode(props: &Props) -> Html {
    let (props, say) = (props.clone(), props.language);
    let form = Form {
        say,
        pool: props.pool.clone(),
        onchange: props.onchange.clone(),
    };
    ui::fold_with_hint(say.nodes_fit_title(), say.nodes_fit_hint(), move || {
        let answer = form.pool.size().ok().map(|size| {
            let fit = Fit::new(
                say,
                &size,
                &props.requests,
                props.replicas,
                props.in_rollout,
            );
            let bars = picture::reservations(
                say,
                &Reservation::of(&size, &props.requests, fit.per_node),
                true,
            );
            let caveats = say.sentences([say.nodes_fit_daemons(), say.nodes_size_estimate()]);
            vec![ui::p(fit.message).html(), bars, ui::note(caveats).html()]
        });
        vec![
            el("div", "pool-form")
                .with(form.size_fields())
                .with(form.fault())
                .html(),
            answer.html(),
        ]
        .html()
    })
}
