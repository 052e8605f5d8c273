//! Bars and their legends.

use yew::prelude::*;

use crate::present::{Bar, Legend};

/// It has no text of its own, so put its figures beside it.
pub fn bar(bar: &Bar) -> Html {
    html! {
        <span class="bar">
            for (fill, percent) in &bar.parts {
                <span data-fill={fill.name()} style={format!("width:{percent}%")} />
            }
            if let Some(limit) = bar.limit {
                <span class="bar-limit" style={format!("left:{limit}%")} />
            }
        </span>
    }
}

pub fn legend(legend: &Legend) -> Html {
    html! {
        <div class="legend">
            for (fill, meaning) in legend {
                <span><i data-fill={fill.name()} />{meaning}</span>
            }
        </div>
    }
}
