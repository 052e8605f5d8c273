//! What the nodes cost, and what the quotas promise of them.

use yew::prelude::*;

use super::form::{inputs, onedit};
use crate::present::nodes::PoolForm;
use crate::web::answer::{Answer, draw};
use crate::web::ui::{Fold, Note};

pub fn quota_promises(answer: &Answer) -> Html {
    let language = answer.language;
    html! {
        if let Some(quotas) = answer.present().quota_promises() {
            <Fold title={language.nodes_quotas_title()} hint={quotas.verdict}>
                for (message, bar) in &quotas.promises {
                    <div class="exceeded"><p>{message}</p>{draw::bar(bar)}</div>
                }
                {draw::legend(&quotas.legend)}
                <Note text={language.nodes_quotas_caveat()} />
            </Fold>
        }
    }
}

pub fn cost(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let (pools, bill) = (present.priced_pools(), present.bill());
    if pools.is_empty() && bill.is_none() {
        return Html::default();
    }
    let hint = bill
        .as_ref()
        .map(|bill| bill.total.clone())
        .unwrap_or_default();
    html! {
        <Fold title={language.nodes_cost_title()} {hint}>
            for (index, pool) in &pools {
                <div class="pool-form" role="group" aria-label={language.nodes_pool_prices(&pool.name).to_string()}>
                    <b>{pool.name.clone()}</b>
                    <div class="row">
                        {inputs(language, &PoolForm::new(language, pool).prices, &onedit(answer, *index, pool))}
                    </div>
                </div>
            }
            if let Some(bill) = &bill {
                <div class="row">{for bill.inputs.iter().map(|it| draw::input(answer, it))}</div>
                <p>{&bill.summary}</p>
                <>{for bill.tables.iter().map(|table| draw::table(answer, table, "bill"))}</>
                <Note text={language.nodes_cost_method()} />
            } else {
                <Note text={language.nodes_cost_none()} />
            }
        </Fold>
    }
}
