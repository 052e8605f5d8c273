//! The page: one reducer in `state`, and views that draw it with the parts in `ui`.

mod answer;
mod app;
pub mod bridge;
mod calculator;
mod compare;
mod embed;
mod examples;
mod manifest;
mod nodes;
mod pastes;
mod preferences;
mod reference;
mod runtime;
mod share;
mod shell;
mod source;
mod state;
mod ui;

pub fn start() {
    yew::Renderer::<app::App>::new().render();
}
