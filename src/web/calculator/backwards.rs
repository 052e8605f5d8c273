//! The calculation backwards: given a quota, how many of these pods fit and can still roll.

use yew::prelude::*;

use crate::engine::report::HowManyFit;
use crate::web::answer::{PartProps, QuotaTables};
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Card};

/// `index` is that of a namespace with a quota.
#[component]
pub fn Capacity(PartProps { answer, index }: &PartProps) -> Html {
    let (language, report) = (answer.language, &answer.report);
    let workload = report.workloads.first().map(|app| app.id.clone());
    let capacity = use_answer(
        &answer.analysed,
        &HowManyFit {
            workload: workload.unwrap_or_default(),
        },
    );
    let mut sentences = Vec::new();
    if let Some(Some(capacity)) = capacity.as_deref() {
        sentences.push(language.backwards_fit(capacity.fit, &capacity.key));
        match (capacity.fit, capacity.roll, capacity.roll_slowly) {
            (0, ..) => {}
            (_, _, 0) => sentences.push(language.backwards_none_roll()),
            (_, 0, slowly) => sentences.push(language.backwards_only_slowly(slowly)),
            (_, freely, slowly) if slowly > freely => {
                sentences.push(language.backwards_roll_or_slowly(freely, slowly))
            }
            (_, freely, _) => sentences.push(language.backwards_roll(freely)),
        }
    }
    html! {
        <Card title={language.form_under_quota()}>
            <p>{ui::text(&language.sentences(sentences))}</p>
            <QuotaTables answer={answer.clone()} index={*index} />
        </Card>
    }
}
