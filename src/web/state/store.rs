//! The state, and what follows from it.

use std::rc::Rc;

use foldhash::HashMap;

use super::files::Files;
use super::history::{Change, History};
use super::route::{Route, View};
use super::tab::{Side, Tab};
use crate::engine::input::Input;
use crate::engine::rules::Place;
use crate::engine::settings::{Install, Settings};
use crate::engine::source::Source;
use crate::link::Link;
use crate::present::Choices;
use crate::text::Language;
use crate::web::preferences::Theme;

#[derive(Clone)]
pub struct State {
    /// The link that the page was opened with, for its house rules and any fault in it.
    pub link: Rc<Link>,
    pub view: View,
    /// The page that the Reference is open at.
    pub(super) topic: &'static str,
    pub language: Language,
    /// None follows the browser.
    pub theme: Option<Theme>,
    /// It holds the open one, and all that were open before.
    pub(super) tabs: HashMap<Route, Tab>,
    pub history: Rc<History>,
    /// What was just done to one side of the open tab, where that is worth a word.
    pub notice: Option<(Side, Change)>,
    /// What became of a settings file that was just opened. An error says why it does not apply.
    pub settings_file: Option<Result<(), String>>,
    /// What the editor was last asked to show.
    pub revealed: Option<Rc<Place>>,
    /// The user has typed or pasted something, which leaving the page would lose.
    pub has_typed: bool,
}

impl State {
    pub(super) fn blank(language: Language, theme: Option<Theme>) -> State {
        let tabs = View::ALL.map(|view| (view.into(), Tab::new(view.into())));
        State {
            link: Rc::default(),
            view: View::default(),
            topic: "",
            language,
            theme,
            tabs: HashMap::from_iter(tabs),
            history: Rc::default(),
            notice: None,
            settings_file: None,
            revealed: None,
            has_typed: false,
        }
    }

    pub fn route(&self) -> Route {
        Route::new(self.view, self.topic)
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[&self.route()]
    }

    pub fn settings(&self) -> &Rc<Settings> {
        &self.tab().settings
    }

    pub fn choices(&self) -> &Rc<Choices> {
        &self.tab().choices
    }

    /// `sources`, and after them any house rules.
    pub fn with_rules(&self, mut sources: Vec<Source>) -> Vec<Source> {
        sources.extend(self.link.rules.iter().map(|rules| rules.source.clone()));
        sources
    }

    /// What the open tab gives the engine.
    pub fn input(&self) -> Input {
        let tab = self.tab();
        let sources = |files: &Files| self.with_rules(files.sources().to_vec());
        let (sources, before) = match self.view {
            View::Calculator => {
                let form = Source::new("calculator", tab.form.manifest());
                (self.with_rules(vec![form]), None)
            }
            View::Manifest if tab.settings.install != Install::Upgrade => {
                (sources(&tab.files), None)
            }
            View::Manifest | View::Compare => (sources(&tab.files), Some(sources(&tab.before))),
            // House rules could hide what the example is there to show.
            View::Reference => (tab.files.sources().to_vec(), None),
        };
        Input {
            sources,
            before,
            settings: Settings::clone(&tab.settings),
        }
    }

    /// False while the open tab is empty, or has a field that does not parse.
    pub fn has_answer(&self) -> bool {
        let tab = self.tab();
        match self.view {
            View::Calculator => !tab.form.is_lost && tab.form.refused_fields().is_empty(),
            _ => !tab.files.is_blank(),
        }
    }

    pub(super) fn tab_mut(&mut self, route: Route) -> &mut Tab {
        self.tabs.entry(route).or_insert_with(|| Tab::new(route))
    }

    /// Gives the open tab's settings the page's language.
    pub(super) fn pass_on_language(&mut self) {
        let language = self.language;
        let settings = &mut self.tab_mut(self.route()).settings;
        if settings.language != language {
            Rc::make_mut(settings).language = language;
        }
    }

    pub(super) fn visit(&mut self, route: Route) {
        if route != self.route() {
            (self.notice, self.settings_file, self.revealed) = (None, None, None);
        }
        self.view = route.view;
        if route.view == View::Reference {
            self.topic = route.topic();
        }
        self.tab_mut(route);
    }
}
