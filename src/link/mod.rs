//! Links: all of the page's state in a URL's fragment, which no server sees. See docs/links.md.
//!
//! Links live in documents for years, so they are self-describing text, and what they mean today
//! is pinned by tests.

mod packing;
mod params;
pub mod settings;
pub mod settings_file;
mod shape;
pub mod snippet;
mod sources;

use crate::engine::input::Input;
use crate::engine::settings::Settings;
use crate::engine::source::{HOUSE_RULES, Source};
use crate::text::{Language, Phrase};
pub use params::Params;
pub use settings::{parse_pool, pool_text};

/// The parameter of a page that an embed has opened, and will give its input to in a message.
pub const HANDOVER: &str = "handover";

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
        let (mut params, mut fault) = (Params::default(), None);
        match typed.get("share").map(packing::unpack) {
            Some(Ok(unpacked)) => params = unpacked,
            Some(Err(why)) => fault = Some(why),
            None => {}
        }
        params.0.extend(typed.0);

        let mut settings = Settings::default();
        let bad_value = settings::read(&params, &mut settings).map(Fault::BadValue);
        let rules = HouseRules::read(&params);
        Link {
            settings,
            rules,
            fault: fault.or(bad_value),
            params,
        }
    }

    /// The texts of `manifest`, `before` or `after`.
    pub fn sources(&self, parameter: &str) -> Vec<Source> {
        sources::read(&self.params, parameter)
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

/// The fragment that opens `view` on `input`. Texts are compressed; without any, the link is one
/// that a person could type.
///
/// `typed` are parameters that stay readable, such as the Calculator's fields.
pub fn fragment(
    view: &str,
    mut typed: Params,
    input: &Input,
    rules_date: &str,
) -> Result<String, Fault> {
    let mut packed = texts(view, input, rules_date);
    if packed.0.is_empty() {
        settings::write(&input.settings, &mut typed);
    } else {
        settings::write(&input.settings, &mut packed);
        typed.add("share", &packing::pack(&packed)?);
    }
    // Last, since what turns text into links takes a final `_` or `-` for punctuation.
    typed.add("view", view);
    Ok(typed.for_url())
}

/// The same for any size of input, and for [`Link::parse`] alone: it is no valid part of a URL.
pub fn uncompressed(view: &str, mut params: Params, input: &Input, rules_date: &str) -> String {
    params.0.extend(texts(view, input, rules_date).0);
    settings::write(&input.settings, &mut params);
    params.add("view", view);
    params.for_packing()
}

fn texts(view: &str, input: &Input, rules_date: &str) -> Params {
    let mut params = Params::default();
    let is_comparison = input.before.is_some() && view == "compare";
    let parameter = if is_comparison { "after" } else { "manifest" };
    sources::write(&input.sources, parameter, &mut params);
    sources::write(
        input.before.as_deref().unwrap_or_default(),
        "before",
        &mut params,
    );
    if let Some(rules) = input.sources.iter().find(|source| source.is_house_rules()) {
        params.add("rules", &rules.text);
        params.add("rulesDate", rules_date);
    }
    params
}

impl HouseRules {
    fn read(params: &Params) -> Option<HouseRules> {
        let text = params.get("rules")?;
        if text.trim().is_empty() {
            return None;
        }
        Some(HouseRules {
            source: Source::new(HOUSE_RULES, text),
            date: params.get("rulesDate").unwrap_or_default().to_owned(),
        })
    }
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
