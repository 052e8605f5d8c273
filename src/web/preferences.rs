//! Language and theme: what the user chose last time, or else what the browser prefers.

use gloo_utils::{document, document_element, window};

use super::bridge::{self, Preference};
use crate::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    pub fn code(self) -> &'static str {
        match self {
            Theme::Light => "light",
            Theme::Dark => "dark",
        }
    }

    pub fn from_code(code: &str) -> Option<Theme> {
        [Theme::Light, Theme::Dark]
            .into_iter()
            .find(|theme| theme.code() == code)
    }
}

pub fn language() -> Language {
    let of_browser = window().navigator().languages();
    let of_browser = of_browser.iter().filter_map(|tag| tag.as_string());
    let mut tags = Preference::Language.recall().into_iter().chain(of_browser);
    tags.find_map(|tag| Language::from_tag(&tag))
        .unwrap_or_default()
}

pub fn remember_language(language: Language) {
    Preference::Language.remember(language.code());
}

/// `None` follows the browser.
pub fn theme() -> Option<Theme> {
    Theme::from_code(&Preference::Theme.recall()?)
}

/// Remembers and returns the theme that is not in view. Going back to the browser's own follows
/// the browser again.
pub fn switch_theme(current: Option<Theme>) -> Option<Theme> {
    let (of_browser, other) = if bridge::matches_media("(prefers-color-scheme: dark)") {
        (Theme::Dark, Theme::Light)
    } else {
        (Theme::Light, Theme::Dark)
    };
    let chosen = if current.unwrap_or(of_browser) == of_browser {
        Some(other)
    } else {
        None
    };
    Preference::Theme.remember(chosen.map_or("auto", Theme::code));
    chosen
}

/// Tells the document, whose styles and screen readers follow.
pub fn apply(language: Language, theme: Option<Theme>) {
    document().set_title(&language.page_title().to_string());
    let root = document_element();
    _ = root.set_attribute("lang", language.code());
    _ = root.set_attribute("data-theme", theme.map_or("auto", Theme::code));
}
