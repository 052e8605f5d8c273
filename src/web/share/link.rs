//! The Share dialog.

use yew::prelude::*;

use super::contents::contents;
use super::prepare::{address_of, use_link};
use crate::engine::redact::Choices;
use crate::text::Language;
use crate::web::state::{TabProps, View};
use crate::web::ui::{Callout, CopyButton, Note, Switch, Tone};

/// Past this many characters, chat and mail programs start to cut links.
const LONG_LINK: usize = 4000;

#[component]
pub fn Share(props: &TabProps) -> Html {
    let language = props.page.language();
    let rename = use_state(|| false);
    let choices = Choices {
        rename: *rename,
        ..Choices::default()
    };
    let result = match use_link(props, choices) {
        Ok(prepared) => html! {
            <>
                <LinkField {language} link={address_of(&prepared.fragment)} />
                {contents(language, &prepared.redacted)}
            </>
        },
        Err(no_link) => no_link.html(language),
    };
    html! {
        <>
            if props.page.state.view == View::Calculator {
                <p>{language.share_about_form()}</p>
            } else {
                <p>{language.share_about_text()}</p>
                <Switch label={language.share_rename()} on={choices.rename} ontoggle={move |on| rename.set(on)} />
            }
            {result}
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct LinkFieldProps {
    pub language: Language,
    pub link: AttrValue,
}

#[component]
pub fn LinkField(LinkFieldProps { language, link }: &LinkFieldProps) -> Html {
    let (language, field) = (*language, use_node_ref());
    html! {
        <>
            <div class="share-link">
                <input ref={&field} aria-label={language.share_link().to_string()} readonly=true value={link} />
                <CopyButton {language} label={language.share_copy()} text={link} shown={&field} />
            </div>
            if !link.starts_with("http") {
                <Note text={language.share_local()} />
            }
            if link.len() > LONG_LINK {
                <Callout tone={Tone::Warning} text={language.share_long(link.len() as u64)} />
            }
        </>
    }
}
