//! Where on the page the user is.

use crate::engine::session::Slot;
use crate::text::{Language, Phrase};
use crate::web::examples::reference_page;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    pub fn from_code(code: &str) -> Option<View> {
        View::ALL.into_iter().find(|view| view.code() == code)
    }

    pub fn slot(self) -> Slot {
        match self {
            View::Calculator => Slot::Calculator,
            View::Manifest => Slot::Manifest,
            View::Compare => Slot::Compare,
            View::Reference => Slot::Example,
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

/// What Back and Forward move between: a tab, or a page of the Reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub view: View,
    /// Empty outside the Reference.
    topic: &'static str,
}

impl Route {
    /// An unknown topic is the Reference's first page.
    pub fn new(view: View, topic: &str) -> Route {
        let topic = match view {
            View::Reference => reference_page(topic).name,
            _ => "",
        };
        Route { view, topic }
    }

    pub fn topic(self) -> &'static str {
        self.topic
    }

    pub fn code(self) -> String {
        format!("{}/{}", self.view.code(), self.topic)
    }

    pub fn from_code(code: &str) -> Option<Route> {
        let (view, topic) = code.split_once('/')?;
        Some(Route::new(View::from_code(view)?, topic))
    }
}

impl From<View> for Route {
    fn from(view: View) -> Route {
        Route::new(view, "")
    }
}
