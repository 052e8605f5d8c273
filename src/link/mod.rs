//! Links: all of the page's state in a URL's fragment, which no server sees. See docs/links.md.
//!
//! Links live in documents for years, so they are self-describing text, and what they mean today is pinned by tests.

mod packing;
mod params;
mod settings;

use crate::engine::input::Input;
use crate::engine::settings::Settings;
use crate::engine::source::{HOUSE_RULES, Source};
use crate::text::{Language, Phrase};
pub use params::Params;

/// What a fragment asks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// With those inside `share` first, so that the ones typed beside it win.
    pub params: Params,
    pub settings: Settings,
    pub rules: Option<HouseRules>,
    pub fault: Option<Fault>,
}

/// A team's policy and node pools, which apply to whatever is pasted.
#[derive(Clone, Debug, PartialEq)]
pub struct HouseRules {
    pub source: Source,
    /// When they were last known to be right, in its author's words; perhaps empty.
    pub date: String,
}

/// Why a link, or a part of it, cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Damaged,
    /// It is of a later version of the format.
    Newer,
    TooLong,
    /// This parameter has a value that it cannot have.
    BadValue(&'static str),
}

impl Link {
    pub fn parse(fragment: &str) -> Link {
        let typed = Params::parse(fragment.strip_prefix('#').unwrap_or(fragment));
        let unpacked = typed
            .get("share")
            .map_or(Ok(Params::default()), packing::unpack);
        let fault = unpacked.as_ref().err().cloned();
        let mut params = unpacked.unwrap_or_default();
        params.0.extend(typed.0);

        let mut settings = Settings::default();
        let bad_value = settings::read(&params, &mut settings).map(Fault::BadValue);
        let rules = params
            .get("rules")
            .filter(|text| !text.trim().is_empty())
            .map(|text| HouseRules {
                source: Source::new(HOUSE_RULES, text),
                date: params.get("rulesDate").unwrap_or_default().to_owned(),
            });
        Link {
            settings,
            rules,
            fault: fault.or(bad_value),
            params,
        }
    }

    /// The texts of `manifest`, `before` or `after`, each named by the `file` just ahead of it, or else after the parameter.
    pub fn sources(&self, parameter: &str) -> Vec<Source> {
        let mut file: Option<&String> = None;
        let mut sources = Vec::new();
        for (name, value) in &self.params.0 {
            if name == parameter {
                sources.push(Source::new(
                    file.cloned().unwrap_or_else(|| default_file(name)),
                    value.as_str(),
                ));
            }
            file = (name == "file").then_some(value);
        }
        sources
    }

    /// It has a `share` that could not be unpacked.
    pub fn has_lost_its_input(&self) -> bool {
        matches!(
            self.fault,
            Some(Fault::Damaged | Fault::Newer | Fault::TooLong)
        )
    }

    pub fn is_embedded(&self) -> bool {
        self.params.get("embed") == Some("1")
    }
}

/// The fragment that opens `view` on `input`. Texts are compressed; without any, the link is one that a person could type.
///
/// `form` is the calculator's fields.
pub fn fragment(
    view: &str,
    form: Params,
    input: &Input,
    rules_date: &str,
) -> Result<String, Fault> {
    let (mut typed, mut texts) = (form, Params::default());
    let after = if input.before.is_some() && view == "compare" {
        "after"
    } else {
        "manifest"
    };
    for (parameter, sources) in [
        (after, &input.sources[..]),
        ("before", input.before.as_deref().unwrap_or_default()),
    ] {
        for Source { name, text, .. } in sources.iter().filter(|source| !source.is_house_rules()) {
            texts.add(
                "file",
                if **name == default_file(parameter) {
                    ""
                } else {
                    name
                },
            );
            texts.0.push((parameter.to_owned(), text.to_string()));
        }
    }
    if let Some(rules) = input.sources.iter().find(|source| source.is_house_rules()) {
        texts.add("rules", &rules.text);
        texts.add("rulesDate", rules_date);
    }
    if texts.0.is_empty() {
        settings::write(&input.settings, &mut typed);
    } else {
        settings::write(&input.settings, &mut texts);
        typed.add("share", &packing::pack(&texts)?);
    }
    // Last, since what turns text into links takes a final `_` or `-` for punctuation.
    typed.add("view", view);
    Ok(typed.for_url())
}

fn default_file(parameter: &str) -> String {
    [parameter, ".yaml"].concat()
}

impl Fault {
    pub fn message(&self, language: Language) -> Phrase {
        match self {
            Fault::Damaged => language.link_damaged(),
            Fault::Newer => language.link_newer(),
            Fault::TooLong => language.link_too_long(),
            Fault::BadValue(parameter) => language.link_bad_value(parameter),
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
