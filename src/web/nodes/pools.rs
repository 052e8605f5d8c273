//! A pool: its nodes one by one, after their sum when they are many.

use yew::prelude::*;

use super::asked::Asked;
use super::picture::{capacity, node};
use crate::present::nodes::PoolSummary;
use crate::web::answer::{Answer, draw};
use crate::web::ui::{Fold, Note};

#[derive(PartialEq, Properties)]
pub struct PoolProps {
    pub answer: Answer,
    pub pool: PoolSummary,
}

#[component]
pub fn Pool(PoolProps { answer, pool }: &PoolProps) -> Html {
    html! {
        <Fold title={pool.name.clone()} hint={pool.hint.clone()} open={pool.starts_open}>
            {draw::cells(answer, &pool.badges)}
            {draw::notes(pool.taints.as_slice())}
            {draw::notes(pool.agents.as_slice())}
            if let Some((total, note)) = &pool.total {
                {node(answer, total)}
                <Note text={note.clone()} />
            }
            <Pictures answer={answer.clone()} pool={pool.index} from=0 />
            <Fold title={answer.language.nodes_size_title()}>
                {capacity(&pool.capacity)}
                {draw::notes(pool.caveat.as_slice())}
            </Fold>
        </Fold>
    }
}

#[derive(PartialEq, Properties)]
struct PicturesProps {
    answer: Answer,
    pool: usize,
    /// The rank of the first node, from the fullest.
    from: usize,
}

#[component]
fn Pictures(PicturesProps { answer, pool, from }: &PicturesProps) -> Html {
    html! {
        if let Some((query, next)) = answer.present().node_pictures(*pool, *from) {
            <Asked answer={answer.clone()} {query} />
            if let Some(from) = next {
                <Fold title={answer.language.nodes_show_more()}>
                    <Pictures answer={answer.clone()} pool={*pool} {from} />
                </Fold>
            }
        }
    }
}
