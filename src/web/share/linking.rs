//! A link to what is on screen, for the dialogs that give one out.

use yew::prelude::*;

use super::Subject;
use crate::engine::redact::{Choices, MAX_INPUT, Redact, Redacted};
use crate::engine::source::HOUSE_RULES;
use crate::link::{self, Params};
use crate::text::Language;
use crate::web::bridge::use_answer;
use crate::web::ui::{self, Content, Tag, Tone};

pub struct Prepared {
    pub fragment: String,
    pub redacted: Redacted,
}

/// The link, or what to show in its place. Without `choices` no link is wanted, and no work is done on one.
#[hook]
pub fn use_link(subject: &Subject, choices: Option<Choices>) -> Result<Prepared, Tag> {
    let (input, language) = (subject.input(), subject.language);
    let is_too_large = input
        .all_sources()
        .map(|source| source.text.len())
        .sum::<usize>()
        > MAX_INPUT;
    let query = choices
        .filter(|_| !is_too_large)
        .map(|choices| Redact { input, choices });
    let answer = use_answer(&subject.analysed, &query.unwrap_or_default());
    let too_large = || ui::callout(Tone::Warning, language.share_too_large()).attr("role", "alert");
    match answer.as_deref() {
        _ if is_too_large => Err(too_large()),
        _ if subject.analysed.failed => Err(ui::callout(Tone::Error, language.share_failed())),
        Some(None) => Err(too_large()),
        // The last answer stays while the next is made, and a link with names must not pass for one without.
        Some(Some(redacted)) if Some(redacted.choices) == choices && !subject.analysed.pending => {
            let form = Params(subject.form.clone().unwrap_or_default());
            let fragment = link::fragment(subject.view, form, &redacted.input, &subject.rules_date);
            fragment
                .map(|fragment| Prepared {
                    fragment,
                    redacted: redacted.clone(),
                })
                .map_err(|_| too_large())
        }
        _ => Err(ui::note(language.share_working()).attr("role", "status")),
    }
}

impl Prepared {
    /// All the text that the link holds, after anything that its sender should know.
    pub fn contents(&self, language: Language) -> Html {
        let Redacted {
            input,
            is_faithful,
            kept_names,
            ..
        } = &self.redacted;
        let kept =
            || language.share_kept_names(&language.codes(kept_names.iter().map(String::as_str)));
        let warnings = [
            (!is_faithful).then(|| language.share_unfaithful()),
            (!kept_names.is_empty()).then(kept),
        ];
        let mut parts: Vec<_> = warnings
            .map(|warning| warning.map(|text| ui::callout(Tone::Warning, text)).html())
            .into();
        for (index, source) in input
            .all_sources()
            .enumerate()
            .filter(|(_, source)| !source.text.is_empty())
        {
            let title = match &*source.name {
                HOUSE_RULES => language.share_holds_rules(),
                _ if index >= input.sources.len() => language.share_holds_before(),
                "" => language.share_holds(),
                name => language.share_holds_file(name),
            };
            parts.push(ui::code(language, title, &source.text));
        }
        parts.html()
    }
}
