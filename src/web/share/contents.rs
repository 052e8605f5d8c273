//! All the text that a link holds, after anything that its sender should know.

use yew::prelude::*;

use crate::engine::redact::Redacted;
use crate::engine::source::Source;
use crate::text::{Language, Phrase};
use crate::web::ui::{Callout, Code, Tone};

pub fn contents(language: Language, redacted: &Redacted) -> Html {
    let mut texts: Vec<(Phrase, &Source)> = Vec::new();
    for source in &redacted.input.sources {
        texts.push((title(language, source), source));
    }
    for source in redacted.input.before.iter().flatten() {
        if !source.is_house_rules() {
            texts.push((language.share_holds_before(), source));
        }
    }
    texts.retain(|(_, source)| !source.text.is_empty());
    let kept_names = language.codes(redacted.kept_names.iter().map(String::as_str));
    html! {
        <>
            if !redacted.is_faithful {
                <Callout tone={Tone::Warning} text={language.share_unfaithful()} role="alert" />
            }
            if !redacted.kept_names.is_empty() {
                <Callout tone={Tone::Info} text={language.share_kept_names(&kept_names)} />
            }
            for (title, source) in texts {
                <Code {language} {title} text={source.text.to_string()} />
            }
        </>
    }
}

fn title(language: Language, source: &Source) -> Phrase {
    if source.is_house_rules() {
        language.share_holds_rules()
    } else if source.name.is_empty() {
        language.share_holds()
    } else {
        language.share_holds_file(&source.name)
    }
}
