//! A list of any length: its first few items, and the rest behind folds.

use std::ops::Range;

use yew::prelude::*;

use crate::text::Language;
use crate::web::ui::Fold;

/// How many items each fold holds.
const PAGE: usize = 50;

#[derive(PartialEq, Properties)]
pub struct PagedProps {
    pub language: Language,
    pub items: Range<usize>,
    /// How many are in view at first.
    pub shown: usize,
    /// Draws one. It is called only for those in view.
    pub item: Callback<usize, Html>,
}

#[component]
pub fn Paged(props: &PagedProps) -> Html {
    let PagedProps {
        language,
        items,
        shown,
        item,
    } = props;
    let rest = items.end.min(items.start + shown)..items.end;
    html! {
        <>
            for index in items.start..rest.start {
                {item.emit(index)}
            }
            if !rest.is_empty() {
                <Fold title={language.findings_more(rest.len() as u64)}>
                    <Paged language={*language} items={rest} shown={PAGE} item={item.clone()} />
                </Fold>
            }
        </>
    }
}
