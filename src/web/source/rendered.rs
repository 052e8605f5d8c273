//! The YAML that charts and overlays were rendered to.

use std::sync::Arc;

use yew::prelude::*;

use crate::engine::report::RenderedYaml;
use crate::web::bridge::{Editor, EditorHandle, use_answer};
use crate::web::state::TabProps;
use crate::web::ui::CopyButton;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tab: TabProps,
    pub handle: EditorHandle,
}

#[component]
pub fn RenderedEditor(Props { tab, handle }: &Props) -> Html {
    let (language, shown) = (tab.page.language(), use_node_ref());
    let targets = use_answer(&tab.analysed, &RenderedYaml);
    let text = use_memo(targets.clone(), |targets| {
        match targets.as_deref().map(Vec::as_slice) {
            None => Arc::default(),
            Some([(_, text)]) => Arc::new(text.clone()),
            Some(targets) => {
                let titled: Vec<_> = targets
                    .iter()
                    .map(|(name, text)| format!("# {name:?}\n{text}"))
                    .collect();
                Arc::new(titled.join("\n---\n"))
            }
        }
    });
    let is_empty = targets.is_some() && text.trim().is_empty();
    html! {
        <div class="side" ref={&shown}>
            if is_empty {
                <div class="unshown stack"><p>{language.chart_nothing_rendered()}</p></div>
            } else {
                <div class="row toolbar note">
                    <span>{language.chart_read_only()}</span>
                    <div class="far">
                        <CopyButton {language} label={language.ui_copy()} text={text.to_string()} shown={&shown} />
                    </div>
                </div>
                <Editor
                    {language}
                    label={language.chart_rendered().to_string()}
                    value={Arc::clone(&text)}
                    is_read_only=true
                    handle={handle.clone()}
                />
            }
        </div>
    }
}
