//! The scenarios with the nodes that each needs, and other instance types.

use yew::prelude::*;

use super::asked::Asked;
use crate::present::nodes::PoolSummary;
use crate::web::answer::Answer;
use crate::web::ui::{Fold, Note};

pub fn headroom(answer: &Answer) -> Html {
    let language = answer.language;
    let Some(scenarios) = answer.present().scenarios() else {
        return Html::default();
    };
    let title = language.nodes_headroom_title();
    html! {
        <Fold title={title.clone()} hint={scenarios.hint} open={scenarios.starts_open}>
            <div class="table wordy" role="group" tabindex="0" aria-label={title.to_string()}>
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{language.nodes_scenario()}</th>
                            <th scope="col">{language.nodes_outcome()}</th>
                            <th scope="col">{language.nodes_needed_title()}</th>
                        </tr>
                    </thead>
                    <tbody>
                        for row in scenarios.rows {
                            <tr>
                                <th scope="row">{row.title}</th>
                                <td>
                                    if let Some(outcome) = row.outcome {
                                        <span class="mark" data-tone={outcome.tone.name()}>{outcome.message}</span>
                                    } else {
                                        <Asked answer={answer.clone()} query={row.trial} />
                                    }
                                </td>
                                <td><Asked answer={answer.clone()} query={row.nodes_needed} /></td>
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
            <Note text={language.nodes_headroom_method()} />
        </Fold>
    }
}

#[derive(PartialEq, Properties)]
pub struct InstanceTypesProps {
    pub answer: Answer,
    pub pools: Vec<PoolSummary>,
}

#[component]
pub fn InstanceTypes(InstanceTypesProps { answer, pools }: &InstanceTypesProps) -> Html {
    let compared = |pool: &PoolSummary| {
        html! { <Asked answer={answer.clone()} query={pool.instance_types.clone()} /> }
    };
    html! {
        <Fold title={answer.language.nodes_types_title()}>
            if let [only] = pools.as_slice() {
                {compared(only)}
            } else {
                for pool in pools {
                    <Fold title={pool.name.clone()}>{compared(pool)}</Fold>
                }
            }
        </Fold>
    }
}
