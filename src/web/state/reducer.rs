//! What each action does.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use yew::Reducible;

use super::action::{Action, Dispatched};
use super::files::Files;
use super::history::{Change, Step};
use super::route::{Route, View};
use super::settings_file;
use super::store::State;
use super::tab::{Side, Tab};
use crate::engine::input::Input;
use crate::engine::rules::Place;
use crate::engine::rules::fix::Fix;
use crate::engine::source::{ReadAs, Source, folder};
use crate::web::bridge::EditKind;
use crate::web::examples::EXAMPLES;

impl Reducible for State {
    type Action = Dispatched;

    fn reduce(self: Rc<State>, dispatched: Dispatched) -> Rc<State> {
        let mut next = Rc::unwrap_or_clone(self);
        next.apply(dispatched);
        Rc::new(next)
    }
}

impl State {
    pub(super) fn apply(
        &mut self,
        Dispatched {
            action,
            time,
            field,
        }: Dispatched,
    ) {
        match action {
            Action::Show(view) => self.visit(Route::new(view, self.topic)),
            Action::Topic(topic) => {
                self.visit(Route::new(View::Reference, &topic.unwrap_or_default()))
            }
            Action::Visit(route) => self.visit(route),
            Action::Follow(link) => self.follow_undoably(Rc::unwrap_or_clone(link)),
            Action::Language(language) => self.language = language,
            Action::Theme(theme) => self.theme = theme,

            Action::Settings(settings) if settings == *self.settings() => {}
            Action::Settings(settings) => {
                self.has_typed |= field.is_some();
                self.type_in(field, time, Change::Settings, |tab| tab.settings = settings)
            }
            Action::Choices(choices) => self.tab_mut(self.route()).choices = choices,
            Action::Form(form) => {
                // A value to convert is not work to be warned about.
                self.has_typed |= field.is_some() && form.convert == self.tab().form.convert;
                self.type_in(field, time, Change::Edited, |tab| tab.form = form);
            }

            Action::Edit(side, text, kind) => self.edit(side, text, kind, time),
            Action::Load(text) => self.load(Files::pasted(&text), |_| {}),
            Action::LoadExample(index) => self.load(Files::of_example(&EXAMPLES[index]), |_| {}),
            Action::OpenInManifest => self.open_in_manifest(),
            Action::NewValues => self.new_values(),
            Action::Open(view, side, sources) => {
                self.open(view, side, Rc::unwrap_or_clone(sources))
            }
            Action::KeepBoth(side) => self.keep_both(side),
            Action::ShowFile(side, name) => {
                self.tab_mut(self.route()).side_mut(side).show(&name);
            }
            Action::RemoveFile(side) => {
                self.change(Change::Removed, |tab| {
                    tab.side_mut(side).remove_current();
                    tab.forget_missing_values();
                });
                self.notice = Some((side, Change::Removed));
            }
            Action::ReadAs(format) => self.change(Change::Settings, |tab| {
                tab.side_mut(Side::After).current_mut().read_as = format;
            }),
            Action::Fix(fix, input) => self.fix(&fix, &input),
            Action::Reveal(place) => self.reveal(place),

            Action::SwapSides => self.change(Change::Replaced, |tab| {
                mem::swap(&mut tab.before, &mut tab.files);
            }),
            Action::CompareManifest => self.compare_manifest(),

            Action::Undo => {
                let mut history = mem::take(&mut self.history);
                Rc::make_mut(&mut history).undo(|step| self.swap(step));
                self.history = history;
            }
            Action::Redo => {
                let mut history = mem::take(&mut self.history);
                Rc::make_mut(&mut history).redo(|step| self.swap(step));
                self.history = history;
            }
        }
        self.pass_on_language();
    }

    /// Changes the open tab, as one step of the history.
    fn change(&mut self, change: Change, edit: impl FnOnce(&mut Tab)) {
        self.type_in(None, 0.0, change, edit);
    }

    /// The same, but it continues the last step if that was typing in the same place just now.
    fn type_in(
        &mut self,
        typed_in: Option<String>,
        time: f64,
        change: Change,
        edit: impl FnOnce(&mut Tab),
    ) {
        let route = self.route();
        let tab = self.tab_mut(route);
        let old = tab.clone();
        edit(tab);
        let step = Step {
            change,
            route,
            bytes: old.bytes_not_in(tab),
            tabs: vec![(route, old)],
            typed_in,
            time,
        };
        Rc::make_mut(&mut self.history).record(step);
        (self.notice, self.settings_file) = (None, None);
    }

    fn swap(&mut self, step: &mut Step) {
        self.visit(step.route);
        (self.notice, self.settings_file, self.revealed) = (None, None, None);
        for (route, other) in &mut step.tabs {
            let tab = self.tab_mut(*route);
            mem::swap(tab, other);
            if matches!(step.change, Change::Edited | Change::Fixed) {
                // What is being looked at still applies to the text.
                tab.choices = other.choices.clone();
                tab.side_mut(Side::After).show_change_from(&other.files);
                tab.side_mut(Side::Before).show_change_from(&other.before);
            }
        }
    }

    fn edit(&mut self, side: Side, text: Arc<String>, kind: EditKind, time: f64) {
        self.has_typed = true;
        let (view, files) = (self.view, self.tab().side(side).clone());
        if kind == EditKind::ReplacedAll && files.sources().len() == 1 {
            let mut source = Source::new(&files.current().name, "");
            source.text = text;
            let files = Files::new(vec![source]);
            return self.change(Change::Replaced, |tab| tab.replace(view, side, files));
        }
        let typed_in = match kind {
            EditKind::Typed => Some(format!("{side:?} {}", files.current().name)),
            EditKind::Pasted | EditKind::ReplacedAll => None,
        };
        self.type_in(typed_in, time, Change::Edited, |tab| {
            tab.side_mut(side).current_mut().text = text;
        });
    }

    /// Shows `files` in Manifest.
    fn load(&mut self, files: Files, then: impl FnOnce(&mut Tab)) {
        self.visit(View::Manifest.into());
        self.has_typed |= files.are_the_users();
        let is_missed = self.tab().files.are_the_users();
        self.change(Change::Replaced, |tab| {
            tab.replace(View::Manifest, Side::After, files);
            then(tab);
        });
        if is_missed {
            self.notice = Some((Side::After, Change::Replaced));
        }
    }

    fn open_in_manifest(&mut self) {
        let from = self.tab().clone();
        let files = match self.view {
            View::Calculator => Files::pasted(&from.form.manifest()),
            _ => Files::clone(&from.files),
        };
        self.load(files, |tab| tab.settings = from.settings);
    }

    fn new_values(&mut self) {
        let files = &self.tab().files;
        let mut names = (1..).map(|number| format!("my-values-{number}.yaml"));
        let name = names.find(|name| files.get(name).is_none());
        let mut source = Source::new(name.unwrap_or_default(), "");
        source.read_as = Some(ReadAs::HelmValues);
        let view = self.view;
        self.change(Change::Opened, |tab| {
            tab.add_to_chart(view, Side::After, vec![source])
        });
    }

    fn open(&mut self, view: View, side: Side, mut sources: Vec<Source>) {
        self.visit(view.into());
        let opened = settings_file::take(&mut sources);
        let is_alone = opened.is_some() && sources.is_empty();
        if !is_alone {
            self.open_texts(view, side, sources);
        }
        // Both versions are analysed with the settings of the newer.
        let Some(opened) = opened.filter(|_| side == Side::After || is_alone) else {
            return;
        };
        let mut tab = self.tab().clone();
        let outcome = opened.and_then(|opened| tab.configure(opened));
        if !is_alone {
            // It is undone with the folder that it came in.
            *self.tab_mut(self.route()) = tab;
        } else if outcome.is_ok() {
            self.change(Change::Settings, |own| *own = tab);
        }
        self.settings_file = Some(outcome);
    }

    fn open_texts(&mut self, view: View, side: Side, sources: Vec<Source>) {
        if sources.is_empty() {
            self.notice = Some((side, Change::Nothing));
            return;
        }
        // Single files are a chart's values or its quota, and not something in place of it.
        let files = self.tab().side(side);
        let is_single =
            |source: &Source| !source.name.contains('/') && !folder::starts_project(&source.name);
        let is_manifest = |source: &Source| source.text.contains("apiVersion");
        let replaces_example = files.is_example() && sources.iter().any(is_manifest);
        if files.has_chart() && !replaces_example && sources.iter().all(is_single) {
            self.change(Change::Opened, |tab| tab.add_to_chart(view, side, sources));
            self.notice = Some((side, Change::Added));
            return;
        }
        let is_missed = self.tab().side(side).are_the_users();
        self.change(Change::Opened, |tab| {
            tab.replace(view, side, Files::new(sources))
        });
        if is_missed {
            self.notice = Some((side, Change::Opened));
        }
    }

    fn keep_both(&mut self, side: Side) {
        let Some(step) = self.history.last() else {
            return;
        };
        if self.notice != Some((side, Change::Opened)) {
            return;
        }
        let (_, mut both) = step.tabs[0].clone();
        both.side_mut(side)
            .add(self.tab().side(side).sources().to_vec());
        self.change(Change::Opened, |tab| *tab = both);
    }

    /// A fix holds offsets, so it is dropped if a text has changed since it was made.
    fn fix(&mut self, fix: &Fix, made_for: &Input) {
        let files = &self.tab().files;
        if !made_for.sources.starts_with(files.sources()) {
            return;
        }
        let Some(fixed) = files.with_fix(fix) else {
            return;
        };
        self.change(Change::Fixed, |tab| tab.files = Rc::new(fixed));
        (self.has_typed, self.notice) = (true, Some((Side::After, Change::Fixed)));
        if let Some(edit) = fix.edits.first() {
            self.reveal(Rc::new(Place {
                file: edit.file.as_str().into(),
                line: 0,
                start: edit.start,
                end: edit.start + edit.text.len(),
            }));
        }
    }

    fn reveal(&mut self, place: Rc<Place>) {
        if self
            .tab_mut(self.route())
            .side_mut(Side::After)
            .show(&place.file)
        {
            self.revealed = Some(Rc::new(Place::clone(&place)));
        }
    }

    fn compare_manifest(&mut self) {
        let manifest = self.tab_mut(View::Manifest.into()).clone();
        self.visit(View::Compare.into());
        self.change(Change::Replaced, |tab| {
            (tab.before, tab.files) = (manifest.files.clone(), manifest.files);
            tab.forget_input();
            let settings = Rc::make_mut(&mut tab.settings);
            settings.namespace.clone_from(&manifest.settings.namespace);
            settings.render.clone_from(&manifest.settings.render);
            settings.targets.clone_from(&manifest.settings.targets);
        });
    }
}
