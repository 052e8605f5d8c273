//! What a link does to the state: when the page opens, and whenever its fragment is changed.

use std::rc::Rc;

use super::files::Files;
use super::form::Form;
use super::history::{Change, Step};
use super::route::{Route, View};
use super::store::State;
use super::tab::Side;
use crate::engine::rules;
use crate::engine::settings::{Install, Settings};
use crate::link::{Fault, Link};
use crate::text::Language;
use crate::web::examples::example;
use crate::web::preferences::Theme;

/// The tabs that a link can fill.
const TABS: [View; 3] = [View::Calculator, View::Manifest, View::Compare];

impl State {
    /// `language` and `theme` are the reader's own, unless the link chooses.
    pub fn new(link: Link, language: Language, theme: Option<Theme>) -> State {
        let mut state = State::blank(language, theme);
        state.follow(link);
        state.pass_on_language();
        state
    }

    pub(super) fn follow_undoably(&mut self, link: Link) {
        let step = Step {
            change: Change::Replaced,
            route: self.route(),
            tabs: Vec::from(TABS.map(|view| (view.into(), self.tab_mut(view.into()).clone()))),
            typed_in: None,
            time: 0.0,
            bytes: 0,
        };
        Rc::make_mut(&mut self.history).record(step);
        self.follow(link);
    }

    /// Texts that the link does not give stay as they are.
    fn follow(&mut self, mut link: Link) {
        if let Some(language) = link.params.get("lang").and_then(Language::from_tag) {
            self.language = language;
        }
        if let Some(theme) = link.params.get("theme").and_then(Theme::from_code) {
            self.theme = Some(theme);
        }
        let view = view_of(&link);
        self.visit(Route::new(
            view,
            link.params.get("topic").unwrap_or_default(),
        ));
        if link.has_lost_its_input() {
            self.clear_examples();
        } else {
            self.take_texts(&link, view);
            self.take_settings(&link, view);
        }
        link.fault = link.fault.take().or(unknown_name(&link));
        self.link = Rc::new(link);
    }

    /// No example may pass for what a damaged link was meant to show.
    fn clear_examples(&mut self) {
        for view in TABS {
            let tab = self.tab_mut(view.into());
            (tab.before, tab.files) = Default::default();
            tab.form = Rc::new(Form::lost());
        }
    }

    fn take_texts(&mut self, link: &Link, view: View) {
        if let Some(form) = Form::from_params(&link.params.0) {
            self.tab_mut(View::Calculator.into()).form = Rc::new(form);
        }
        let named = link.params.get("example").and_then(example);
        let manifest = match (link.sources("manifest"), named) {
            (sources, _) if !sources.is_empty() => Some(Files::new(sources)),
            (_, named) => named.map(Files::of_example),
        };
        let mut put =
            |view: View, side, files| self.tab_mut(view.into()).replace(view, side, files);
        if let Some(files) = manifest {
            put(View::Manifest, Side::After, files);
        }
        let (before, after) = (link.sources("before"), link.sources("after"));
        if !before.is_empty() {
            let is_for_upgrade = view == View::Manifest && after.is_empty();
            if is_for_upgrade || link.settings.install == Install::Upgrade {
                put(View::Manifest, Side::Before, Files::new(before.clone()));
            }
            if !is_for_upgrade {
                put(View::Compare, Side::Before, Files::new(before));
            }
        }
        if !after.is_empty() {
            put(View::Compare, Side::After, Files::new(after));
        }
    }

    /// A link that was shared from a tab is about that tab. One that was typed, or that carries
    /// house rules, sets up the whole page.
    fn take_settings(&mut self, link: &Link, opened: View) {
        let is_shared = link.params.get("share").is_some() || link.params.get("cpu").is_some();
        let is_for_one_tab = is_shared && link.params.get("view").is_some() && link.rules.is_none();
        for view in TABS {
            let tab = self.tab_mut(view.into());
            if view == opened {
                tab.settings = Rc::new(link.settings.clone());
                if let Some(Ok(what_ifs)) = link.params.get("whatIf").map(serde_json::from_str) {
                    Rc::make_mut(&mut tab.choices).what_ifs = what_ifs;
                }
            } else if !is_for_one_tab && link.settings != Settings::default() {
                tab.settings = Rc::new(link.settings.clone());
                // Workloads' ids can only be meant for the input that the link opens or gives.
                if view != View::Manifest || opened == View::Compare {
                    tab.forget_input();
                    Rc::make_mut(&mut tab.settings).install = Install::New;
                }
            }
        }
        let calculator = self.tab_mut(View::Calculator.into());
        calculator.settings = Rc::new(for_calculator(&calculator.settings));
    }
}

/// Those that the Calculator has a use for.
fn for_calculator(settings: &Settings) -> Settings {
    Settings {
        namespace: settings.namespace.clone(),
        start_seconds: settings.start_seconds,
        stop_seconds: settings.stop_seconds,
        sizing: settings.sizing.clone(),
        plan: settings.plan.clone(),
        pricing: settings.pricing.clone(),
        ..Settings::default()
    }
}

/// The tab that the link names, or else the one that shows what it gives.
fn view_of(link: &Link) -> View {
    let has = |name| link.params.get(name).is_some();
    match link.params.get("view").and_then(View::from_code) {
        Some(view) => view,
        None if has("after") => View::Compare,
        None if has("manifest") || has("example") || link.has_lost_its_input() => View::Manifest,
        None if has("topic") => View::Reference,
        None => View::Calculator,
    }
}

/// A parameter that names something that podfit does not have.
fn unknown_name(link: &Link) -> Option<Fault> {
    let value = |name| link.params.get(name);
    let parameter = if value("example").is_some_and(|name| example(name).is_none()) {
        "example"
    } else if value("view").is_some_and(|code| View::from_code(code).is_none()) {
        "view"
    } else if link
        .settings
        .ignore
        .iter()
        .any(|name| rules::named(name).is_none())
    {
        "ignore"
    } else {
        return None;
    };
    Some(Fault::BadValue(parameter))
}
