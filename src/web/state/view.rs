//! The tabs and the themes.

use crate::text::{Language, Phrase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Calculator,
    Manifest,
    Compare,
    Reference,
}

impl View {
    pub const ALL: [View; 4] = [
        View::Calculator,
        View::Manifest,
        View::Compare,
        View::Reference,
    ];

    /// Its name in links and ids.
    pub fn code(self) -> &'static str {
        match self {
            View::Calculator => "calculator",
            View::Manifest => "manifest",
            View::Compare => "compare",
            View::Reference => "reference",
        }
    }

    pub fn title(self, language: Language) -> Phrase {
        match self {
            View::Calculator => language.page_calculator(),
            View::Manifest => language.page_manifest(),
            View::Compare => language.page_compare(),
            View::Reference => language.page_reference(),
        }
    }
}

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
