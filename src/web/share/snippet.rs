//! The Embed dialog: the HTML that puts the open tab into another page.

use yew::prelude::*;

use super::contents::contents;
use super::prepare::use_link;
use crate::engine::redact::Choices;
use crate::link::snippet;
use crate::web::bridge;
use crate::web::state::{TabProps, View};
use crate::web::ui::{Code, Layout, Note, Segmented, Switch, TextField};

/// What a page that was opened from a file offers as its address.
const SOME_ADDRESS: &str = "https://docs.example.com/podfit/";

#[component]
pub fn Embed(props: &TabProps) -> Html {
    let language = props.page.language();
    let is_element = use_state(|| false);
    let address = use_state(own_address);
    let choices = use_state(|| Choices {
        drop_namespaces: true,
        ..Choices::default()
    });
    let prepared = use_link(props, *choices);

    // The switches stay while the next link is made, or they would lose the focus.
    let policies = use_mut_ref(|| (false, Vec::new()));
    if let Ok(prepared) = &prepared {
        let redacted = &prepared.redacted;
        policies.replace((redacted.has_policies, redacted.policy_namespaces.clone()));
    }
    let (has_policies, namespaces) = policies.borrow().clone();
    let can_lift = has_policies || !props.page.state.settings().pools.is_empty();
    let named = language.names(namespaces.iter().map(String::as_str));

    let choose = |change: fn(&mut Choices, bool)| {
        let choices = choices.clone();
        Callback::from(move |on| {
            let mut changed = *choices;
            change(&mut changed, on);
            choices.set(changed);
        })
    };
    let (write, about): (fn(&str, &str) -> String, _) = if *is_element {
        (snippet::element, language.embed_about_element())
    } else {
        (snippet::frame, language.embed_about_frame())
    };
    let result = match prepared {
        Ok(prepared) => html! {
            <>
                <Code {language} title={language.embed_snippet()} text={write(address.trim(), &prepared.fragment)} />
                {contents(language, &prepared.redacted)}
            </>
        },
        Err(no_link) => no_link.html(language),
    };
    let (set_is_element, set_address) = (is_element.setter(), address.setter());
    html! {
        <>
            <div class="row">
                <Segmented
                    name={language.embed_kind()}
                    options={vec![language.embed_as_frame(), language.embed_as_element()]}
                    chosen={usize::from(*is_element)}
                    onchoose={move |index| set_is_element.set(index == 1)}
                />
            </div>
            <Note text={about} />
            <TextField
                {language}
                label={language.embed_address()}
                layout={Layout::Wide}
                value={address.to_string()}
                oninput={move |text| set_address.set(text)}
            />
            if can_lift {
                <Switch
                    label={language.embed_lift()}
                    on={choices.lift_policies}
                    ontoggle={choose(|choices, on| choices.lift_policies = on)}
                />
            }
            if choices.lift_policies && !namespaces.is_empty() {
                <Switch
                    label={language.embed_drop_namespaces(&named)}
                    on={choices.drop_namespaces}
                    ontoggle={choose(|choices, on| choices.drop_namespaces = on)}
                />
            }
            if props.page.state.view != View::Calculator {
                <Switch
                    label={language.share_rename()}
                    on={choices.rename}
                    ontoggle={choose(|choices, on| choices.rename = on)}
                />
            }
            {result}
        </>
    }
}

fn own_address() -> String {
    let address = bridge::address();
    if address.starts_with("http") {
        address
    } else {
        SOME_ADDRESS.to_owned()
    }
}
