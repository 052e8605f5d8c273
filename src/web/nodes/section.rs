//! The Nodes section.

use yew::prelude::*;

use super::asked::Asked;
use super::cost::{cost, quota_promises};
use super::drains::drains;
use super::form::{add_pool, pool_forms};
use super::headroom::{InstanceTypes, headroom};
use super::plan::plan;
use super::pools::Pool;
use crate::web::answer::{Answer, draw};
use crate::web::ui::{Callout, Fold, Note, Tone};

#[component]
pub fn Nodes(answer: &Answer) -> Html {
    // The forms keep their place, and so the focus, while the answer below them comes and goes.
    html! {
        <>
            {pool_forms(answer)}
            {placement(answer)}
            {cost(answer)}
            {add_pool(answer)}
            {plan(answer.language, Some(answer), true)}
        </>
    }
}

fn placement(answer: &Answer) -> Html {
    let language = answer.language;
    let Some(nodes) = answer.present().nodes() else {
        return Html::default();
    };
    html! {
        <>
            for pending in &nodes.pending {
                <Callout tone={Tone::Error} text={pending.message.clone()}>
                    {draw::quotes(pending.quote.as_slice())}
                    if let Some(preemption) = &pending.preemption {
                        <p>{preemption}</p>
                    }
                    <div class="stack"><Asked answer={answer.clone()} query={pending.remedies.clone()} /></div>
                </Callout>
            }
            if let Some(text) = nodes.more_pending {
                <Note {text} />
            }
            for text in nodes.notes {
                <Callout tone={Tone::Info} {text} />
            }
            for pool in &nodes.pools {
                <Pool answer={answer.clone()} pool={pool.clone()} />
            }
            <Fold title={language.nodes_grid_title()} open={!nodes.pending.is_empty()}>
                <div class="stack wordy"><Asked answer={answer.clone()} query={nodes.grid} /></div>
            </Fold>
            {headroom(answer)}
            {drains(answer)}
            <InstanceTypes answer={answer.clone()} pools={nodes.pools} />
            {quota_promises(answer)}
        </>
    }
}
