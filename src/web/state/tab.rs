//! All that belongs to one tab, or to one page of the Reference.

use std::rc::Rc;

use super::files::Files;
use super::form::Form;
use super::route::{Route, View};
use super::values::{self, Use};
use crate::engine::settings::{Install, RenderSettings, Settings};
use crate::engine::source::Source;
use crate::link::settings_file::Repository;
use crate::present::Choices;
use crate::web::examples::{AFTER, BEFORE, EXAMPLES, reference_page};

/// It is cheap to clone, so the history keeps whole copies.
#[derive(Clone, Default)]
pub struct Tab {
    /// The Calculator's input.
    pub form: Rc<Form>,
    /// The other tabs' input.
    pub files: Rc<Files>,
    /// What `files` are a change from: Compare's first side, or what an upgrade replaces.
    pub before: Rc<Files>,
    /// Their language follows the whole page's while the tab is open.
    pub settings: Rc<Settings>,
    pub choices: Rc<Choices>,
    /// What else the opened folder's settings file says, which an export gives back.
    pub repository: Rc<Repository>,
}

/// One of a tab's two editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

impl Side {
    pub fn other(self) -> Side {
        match self {
            Side::Before => Side::After,
            Side::After => Side::Before,
        }
    }
}

impl Tab {
    /// As it is on a first visit.
    pub fn new(route: Route) -> Tab {
        let named = |name, text| Files::new(vec![Source::new(name, text)]);
        let (before, files) = match route.view {
            View::Calculator => (Files::default(), Files::default()),
            View::Manifest => (Files::default(), Files::pasted(EXAMPLES[0].text)),
            View::Compare => (Files::pasted(BEFORE), Files::pasted(AFTER)),
            View::Reference => {
                let page = reference_page(route.topic());
                (Files::default(), named(page.file, page.example))
            }
        };
        Tab {
            files: Rc::new(files),
            before: Rc::new(before),
            ..Tab::default()
        }
    }

    pub fn side(&self, side: Side) -> &Rc<Files> {
        match side {
            Side::Before => &self.before,
            Side::After => &self.files,
        }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut Files {
        Rc::make_mut(match side {
            Side::Before => &mut self.before,
            Side::After => &mut self.files,
        })
    }

    /// Puts other texts on one side, and drops what was only meant for the old ones.
    pub fn replace(&mut self, view: View, side: Side, files: Files) {
        // Half of Compare's example must not pass for the user's other version.
        let shows_example = self.before.is_example() && self.files.is_example();
        if view == View::Compare && shows_example && !files.is_example() {
            *self.side_mut(side.other()) = Files::default();
        }
        if side == Side::After {
            self.forget_input();
            if files.is_example() {
                Rc::make_mut(&mut self.settings).install = Install::New;
            }
        }
        *self.side_mut(side) = files;
        self.forget_missing_values();
    }

    /// Adds files to a chart. Values among them go on top of the stack.
    pub fn add_to_chart(&mut self, view: View, side: Side, sources: Vec<Source>) {
        self.side_mut(side).update(sources);
        // Until the user has chosen a stack, the engine takes all values that were opened.
        if view == View::Manifest && side == Side::After && !self.settings.render.values.is_empty()
        {
            let opened = values::list(&self.files, &Settings::default());
            let render = &mut Rc::make_mut(&mut self.settings).render;
            for file in opened {
                let is_known =
                    render.values.contains(&file.name) || render.environments.contains(&file.name);
                if file.used_as == Use::Stacked && !is_known {
                    render.values.push(file.name);
                }
            }
        } else if view == View::Compare {
            Rc::make_mut(&mut self.settings).render.values.clear();
        }
    }

    /// A setting must not name a values file that is gone from a side with a chart.
    pub fn forget_missing_values(&mut self) {
        let (files, before) = (&self.files, &self.before);
        let is_there = |name: &String| {
            files.get(name).is_some() && (!before.has_chart() || before.get(name).is_some())
        };
        let render = &mut Rc::make_mut(&mut self.settings).render;
        render.values.retain(is_there);
        render.environments.retain(is_there);
        render
            .charts
            .retain(|chart| chart.values.iter().all(is_there));
    }

    pub fn forget_input(&mut self) {
        Rc::make_mut(&mut self.choices).forget_input();
        self.repository = Rc::default();
        let settings = Rc::make_mut(&mut self.settings);
        settings.left_out.clear();
        settings.counted_tests.clear();
        settings.runs.clear();
        settings.replicas.clear();
        settings.targets.clear();
        settings.render = RenderSettings {
            kube_version: settings.render.kube_version.take(),
            ..RenderSettings::default()
        };
    }

    /// How many bytes of text only this version of the tab holds.
    pub fn bytes_not_in(&self, other: &Tab) -> usize {
        self.files.bytes_not_in(&other.files) + self.before.bytes_not_in(&other.before)
    }
}
