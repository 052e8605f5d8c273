//! The Share dialog, and the one that an embed falls back to when it may not open a tab.

use yew::prelude::*;

use super::linking::Prepared;
use super::{Context, link_to};
use crate::text::Language;
use crate::web::ui::{self, Content, Tag, Tone, el};

/// Past this many characters, chat and mail programs start to cut links.
const LONG_LINK: usize = 4000;

pub fn share(context: &Context, prepared: Result<Prepared, Tag>, shown: &NodeRef) -> Html {
    let language = context.language;
    let promise = if context.subject.form.is_some() {
        language.share_about_form()
    } else {
        language.share_about_text()
    };
    let result =
        prepared.map(|own| vec![link_field(language, &own, shown), own.contents(language)].html());
    vec![
        ui::p(promise).html(),
        context.rename_switch(),
        result.unwrap_or_else(Content::html),
    ]
    .html()
}

pub fn leave(language: Language, prepared: Result<Prepared, Tag>, shown: &NodeRef) -> Html {
    let blocked = |own| {
        vec![
            ui::p(language.embed_tab_blocked()).html(),
            link_field(language, &own, shown),
        ]
        .html()
    };
    prepared.map_or_else(Content::html, blocked)
}

fn link_field(language: Language, prepared: &Prepared, shown: &NodeRef) -> Html {
    let link = link_to(&prepared.fragment);
    let is_local = !link.starts_with("http");
    let caveats = [
        is_local.then(|| ui::note(language.share_local())),
        (link.len() > LONG_LINK)
            .then(|| ui::callout(Tone::Warning, language.share_long(link.len() as u64))),
    ];
    let copy = ui::copy_button(language, language.share_copy(), &link, shown);
    let field = el("input", "")
        .label(&language.share_link())
        .flag("readonly", true)
        .attr("value", link)
        .node(shown);
    let mut parts = vec![el("div", "share-link").with(field).with(copy).html()];
    parts.extend(caveats.map(Content::html));
    parts.html()
}
