//! Whether the nodes can be drained.

use yew::prelude::*;

use crate::web::answer::{Answer, draw};
use crate::web::ui::Fold;

pub fn drains(answer: &Answer) -> Html {
    let Some(drains) = answer.present().drains() else {
        return Html::default();
    };
    let has_trouble = !drains.nodes.rows.is_empty();
    html! {
        <Fold title={answer.language.drains_title()} hint={drains.summary.message} open={has_trouble}>
            if has_trouble {
                {draw::table(answer, &drains.nodes, "wordy")}
            }
            {draw::table(answer, &drains.budgets, "")}
            {draw::notes(&drains.notes)}
        </Fold>
    }
}
