//! Language and theme: what the user chose last time, or else what the browser prefers.

use super::bridge::Preference;
use super::state::Theme;
use crate::text::Language;

pub fn language() -> Language {
    let of_browser = || {
        let tags = web_sys::window()?.navigator().languages();
        tags.iter()
            .find_map(|tag| Language::from_tag(&tag.as_string()?))
    };
    Preference::Language
        .recall()
        .and_then(|code| Language::from_tag(&code))
        .or_else(of_browser)
        .unwrap_or_default()
}

pub fn remember_language(language: Language) {
    Preference::Language.remember(language.code());
}

/// `None` follows the browser.
pub fn theme() -> Option<Theme> {
    Theme::from_code(&Preference::Theme.recall()?)
}

/// Remembers and returns the theme that is not in view. Going back to the browser's own follows the browser again.
pub fn switch_theme(current: Option<Theme>) -> Option<Theme> {
    let dark = web_sys::window()
        .and_then(|window| window.match_media("(prefers-color-scheme: dark)").ok()?);
    let of_browser = if dark.is_some_and(|query| query.matches()) {
        Theme::Dark
    } else {
        Theme::Light
    };
    let other = if current.unwrap_or(of_browser) == Theme::Dark {
        Theme::Light
    } else {
        Theme::Dark
    };
    let chosen = (other != of_browser).then_some(other);
    Preference::Theme.remember(chosen.map_or("auto", Theme::code));
    chosen
}

/// Tells the document, whose styles and screen readers follow.
pub fn apply(language: Language, theme: Option<Theme>) -> Option<()> {
    let document = web_sys::window()?.document()?;
    document.set_title(&language.page_title().to_string());
    let root = document.document_element()?;
    root.set_attribute("lang", language.code()).ok()?;
    root.set_attribute("data-theme", theme.map_or("auto", Theme::code))
        .ok()
}
