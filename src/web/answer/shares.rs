//! Who takes the most, as stacked bars.

use yew::prelude::*;

use super::context::Answer;
use super::draw;

pub fn shares(answer: &Answer) -> Html {
    let Some(shares) = answer.present().shares() else {
        return Html::default();
    };
    html! {
        <figure class="shares" aria-label={answer.language.shares_title().to_string()}>
            for stack in &shares.stacks {
                <span class="note">{&stack.title}</span>
                <div class="stacked" role="img" aria-label={stack.description.to_string()}>
                    for part in &stack.parts {
                        <span
                            data-paint={paint(part.paint)}
                            style={format!("flex-grow:{}", part.percent)}
                            title={part.description.to_string()}
                        />
                    }
                </div>
            }
            <div class="legend">
                for (colour, name) in &shares.legend {
                    <span><i data-paint={paint(*colour)} />{draw::cell(answer, name)}</span>
                }
            </div>
        </figure>
    }
}

fn paint(colour: Option<usize>) -> String {
    match colour {
        Some(colour) => colour.to_string(),
        None => "others".to_owned(),
    }
}
