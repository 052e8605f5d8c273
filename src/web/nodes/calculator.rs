//! "On this node type, N of these pods fit."

use yew::prelude::*;

use super::form::{size, type_search};
use super::picture::capacity;
use crate::present::nodes::{Pool, PoolEdit, PoolForm};
use crate::text::Language;
use crate::web::answer::Answer;
use crate::web::ui::Note;

#[derive(PartialEq, Properties)]
pub struct OnANodeProps {
    pub language: Language,
    /// Its first workload is the one that is placed. The fields stay while there is no answer.
    pub answer: Option<Answer>,
    pub pool: Pool,
    pub onchange: Callback<Pool>,
}

#[component]
pub fn OnANode(props: &OnANodeProps) -> Html {
    let (language, pool) = (props.language, props.pool.clone());
    let form = PoolForm::new(language, &pool);
    let fit = props
        .answer
        .as_ref()
        .and_then(|answer| answer.present().on_a_node(0, &pool));
    let onedit = props
        .onchange
        .reform(move |edit: PoolEdit| edit.apply(pool.clone()));
    html! {
        <>
            <div class="pool-form">
                <div class="row">{size(language, &form, &onedit)}</div>
                {type_search(language, &onedit)}
            </div>
            if let Some((sentence, node)) = fit {
                <p>{sentence}</p>
                {capacity(&node)}
                <Note text={language.sentences([language.nodes_fit_daemons(), language.nodes_size_estimate()])} />
            }
        </>
    }
}
