//! From an embed to the full page.

use yew::prelude::*;

use super::link::LinkField;
use super::prepare::{address_of, rules_date, typed_params, use_link, without_form};
use crate::engine::redact::Choices;
use crate::link::{self, Params};
use crate::web::bridge;
use crate::web::state::{Page, TabProps, View};
use crate::web::ui::{Callout, Dialog, Tone};

/// A click hands the open tab over, whole. The address, for other ways of following the link, is
/// what the embed opened on.
#[component]
pub fn FullPageLink(props: &TabProps) -> Html {
    let language = props.page.language();
    let is_blocked = use_state(|| false);
    let mut start = Params::parse(&bridge::fragment());
    start
        .0
        .retain(|(name, _)| name != "embed" && name != "lang");
    start.add("lang", language.code());
    let href = address_of(&start.for_url());

    let (page, set_blocked) = (props.page.clone(), is_blocked.setter());
    let onclick = move |event: MouseEvent| {
        event.prevent_default();
        let mut waiting = reader_params(&page);
        waiting.add(link::HANDOVER, "1");
        let is_open = bridge::open_full_page(&address_of(&waiting.for_url()), &whole_tab(&page));
        set_blocked.set(!is_open);
    };
    let close = is_blocked.setter();
    html! {
        <>
            <a class="way-out" {href} target="_blank" {onclick}>{language.embed_way_out()}</a>
            if *is_blocked {
                <Dialog {language} title={language.embed_way_out()} onclose={move |()| close.set(false)}>
                    <LinkToCopy ..props.clone() />
                </Dialog>
            }
        </>
    }
}

/// Where no tab may be opened. What is copied may be passed on, so it is trimmed as for Share.
#[component]
fn LinkToCopy(props: &TabProps) -> Html {
    let language = props.page.language();
    let prepared = match use_link(props, Choices::default()) {
        Ok(prepared) => prepared,
        Err(no_link) => return no_link.html(language),
    };
    let link = address_of(&format!("lang={}&{}", language.code(), prepared.fragment));
    html! {
        <>
            <p>{language.embed_tab_blocked()}</p>
            <LinkField {language} {link} />
            if props.page.state.view != View::Calculator {
                <Callout tone={Tone::Info} text={language.embed_link_is_trimmed()} />
            }
            if !prepared.redacted.is_faithful {
                <Callout tone={Tone::Warning} text={language.share_unfaithful()} />
            }
        </>
    }
}

fn reader_params(page: &Page) -> Params {
    let mut params = Params::default();
    params.add("lang", page.language().code());
    params.add("theme", page.state.theme.map_or("", |theme| theme.code()));
    params
}

/// A fragment with every text as it was typed. It never stands in an address.
fn whole_tab(page: &Page) -> String {
    let mut params = reader_params(page);
    params.0.extend(typed_params(page, true).0);
    let input = without_form(page, &page.state.input());
    link::uncompressed(page.state.view.code(), params, &input, &rules_date(page))
}
