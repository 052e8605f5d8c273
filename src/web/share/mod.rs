//! The ways out of the page: a link, an embed and an export.

mod contents;
mod export;
mod full_page;
mod link;
mod prepare;
mod snippet;

use yew::prelude::*;

use super::state::TabProps;
use super::ui::{Button, Dialog};
use export::Export;
use full_page::FullPageLink;
use link::Share;
use snippet::Embed;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Share,
    Embed,
    Export,
}

/// The header's buttons, and the dialog that one has opened.
#[component]
pub fn Tools(props: &TabProps) -> Html {
    let language = props.page.language();
    let is_embedded = props.page.state.link.is_embedded();
    let open_tool = use_state(|| None);
    let open = |tool: Option<Tool>| {
        let open_tool = open_tool.clone();
        Callback::from(move |()| open_tool.set(tool))
    };
    let dialog = open_tool.map(|tool| {
        let (title, content) = match tool {
            Tool::Share => (language.share_title(), html! { <Share ..props.clone() /> }),
            Tool::Embed => (language.embed_title(), html! { <Embed ..props.clone() /> }),
            Tool::Export => (
                language.export_button(),
                html! { <Export ..props.clone() /> },
            ),
        };
        html! { <Dialog {language} {title} onclose={open(None)}>{content}</Dialog> }
    });
    html! {
        <>
            <Button label={language.share_button()} onclick={open(Some(Tool::Share))} opens_dialog=true />
            if !is_embedded {
                <Button label={language.embed_button()} onclick={open(Some(Tool::Embed))} opens_dialog=true />
            }
            <Button label={language.export_button()} onclick={open(Some(Tool::Export))} opens_dialog=true />
            if is_embedded {
                <FullPageLink ..props.clone() />
            }
            {dialog.unwrap_or_default()}
        </>
    }
}
