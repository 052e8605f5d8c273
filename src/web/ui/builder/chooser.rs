//! A choice of what to look at, which nothing else depends on.

use yew::prelude::*;

use super::{Content, segmented, select};
use crate::text::Phrase;

/// More options than this go into a drop-down list.
const MAX_IN_VIEW: usize = 3;

/// Keeps the choice among `options`. `content` is given its index, and the control to place, which is empty for one option.
pub fn chooser(
    name: Phrase,
    options: Vec<Phrase>,
    content: impl Fn(usize, Html) -> Html + 'static,
) -> Html {
    choosing(name, options, Box::new(content))
}

#[inline(never)]
fn choosing(name: Phrase, options: Vec<Phrase>, content: Box<dyn Fn(usize, Html) -> Html>) -> Html {
    html! { <Chooser ..Choice { name, options, content } /> }
}

#[derive(Properties)]
struct Choice {
    name: Phrase,
    options: Vec<Phrase>,
    content: Box<dyn Fn(usize, Html) -> Html>,
}

/// The content is a new closure every time.
impl PartialEq for Choice {
    fn eq(&self, _: &Choice) -> bool {
        false
    }
}

#[component]
fn Chooser(choice: &Choice) -> Html {
    // The option itself is kept and not its index, which an edit of the input may shift.
    let chosen = use_state(Phrase::default);
    let index = choice
        .options
        .iter()
        .position(|option| *option == *chosen)
        .unwrap_or(0);
    let options = choice.options.clone();
    let onchoose = Callback::from(move |index: usize| {
        chosen.set(options.get(index).cloned().unwrap_or_default())
    });
    let control = match choice.options.len() {
        0 => return Html::default(),
        1 => Html::default(),
        2..=MAX_IN_VIEW => segmented(&choice.name, choice.options.clone(), index, onchoose).html(),
        _ => select(
            &choice.name,
            choice.options.iter().map(Phrase::to_string).collect(),
            Some(index),
            onchoose,
        )
        .html(),
    };
    (choice.content)(index, control)
}
