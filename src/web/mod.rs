//! The page.

pub mod bridge;
mod ui;

use std::rc::Rc;

use yew::prelude::*;

pub fn start() {
    yew::Renderer::<App>::new().render();
}

#[component]
fn App() -> Html {
    let text = use_state(|| Rc::<str>::from(""));
    let setter = text.setter();
    html! { <bridge::Editor label="Manifest" value={(*text).clone()} onchange={move |typed| setter.set(typed)} /> }
}
