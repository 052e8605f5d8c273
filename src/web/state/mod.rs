//! All that the user has typed and chosen, and the one reducer that changes it.

mod action;
mod files;
mod following;
mod page;
mod view;

use std::rc::Rc;

use yew::prelude::*;

pub use action::Action;
pub use files::{File, Files};
pub use page::{Page, Setter, changing};
pub use view::{Theme, View};

use super::bridge::{FileError, OpenedFile};
use super::calculator::Form;
use super::compare;
use super::examples::EXAMPLES;
use super::preferences;
use crate::engine::input::Input;
use crate::engine::report::Explain;
use crate::engine::rules::Place;
use crate::engine::rules::fix::Fix;
use crate::engine::settings::{Install, Settings};
use crate::engine::source::Source;
use crate::link::Link;
use crate::text::Phrase;

#[derive(Clone)]
pub struct State {
    /// The link that the page was opened with, for its house rules and any fault in it.
    pub link: Rc<Link>,
    pub view: View,
    /// None follows the browser.
    pub theme: Option<Theme>,
    pub settings: Rc<Settings>,
    pub form: Rc<Form>,
    pub files: Rc<Files>,
    /// The older manifest: Compare's first side, and what an upgrade replaces.
    pub before: File,
    /// Compare's second side.
    pub after: File,
    /// The open page of the Reference: a topic's name, or a rule's.
    pub topic: Option<Rc<str>>,
    /// What is open in the sheet over the answer.
    pub detail: Option<Rc<Detail>>,
    /// What the editor was last asked to show.
    pub revealed: Option<Rc<Place>>,
    /// The last change to `files`, unless the user has typed since.
    pub undo: Option<Undo>,
    /// Files that were given and could not be read.
    pub unread: Rc<Vec<(String, FileError)>>,
}

#[derive(PartialEq)]
pub enum Detail {
    /// A figure's sum, and its title.
    Sum(Explain, Phrase),
    /// A workload, by its id.
    Workload(String),
}

#[derive(Clone)]
pub struct Undo {
    pub change: Change,
    files: Rc<Files>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Fixed,
    Replaced,
    /// Files took the place of the user's own text, to which they can be added instead.
    Opened,
    Removed,
}

impl State {
    pub fn new(link: Link) -> State {
        let settings = Settings {
            language: preferences::language(),
            ..Settings::default()
        };
        let mut state = State {
            link: Rc::default(),
            view: View::default(),
            theme: preferences::theme(),
            settings: Rc::new(settings),
            form: Rc::default(),
            files: Rc::new(Files::pasted(EXAMPLES[0].text)),
            before: File::new(Source::new("before", "")),
            after: File::new(Source::new("after", "")),
            topic: None,
            detail: None,
            revealed: None,
            undo: None,
            unread: Rc::default(),
        };
        state.follow(link);
        state
    }

    /// `sources`, and after them any house rules.
    pub fn with_rules(&self, mut sources: Vec<Source>) -> Vec<Source> {
        sources.extend(self.link.rules.iter().map(|rules| rules.source.clone()));
        sources
    }

    pub fn manifest_input(&self) -> Input {
        let before = (self.settings.install == Install::Upgrade)
            .then(|| self.with_rules(vec![self.before.source.clone()]));
        Input {
            sources: self.with_rules(self.files.sources()),
            before,
            settings: (*self.settings).clone(),
        }
    }

    pub fn compare_input(&self) -> Input {
        let [before, after] =
            [&self.before, &self.after].map(|file| self.with_rules(vec![file.source.clone()]));
        Input {
            sources: after,
            before: Some(before),
            settings: (*self.settings).clone(),
        }
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Show(view) => self.show(view),
            Action::Follow(link) => self.follow(Rc::unwrap_or_clone(link)),
            Action::Language(language) => {
                Rc::make_mut(&mut self.settings).language = language;
                self.detail = None;
            }
            Action::Theme(theme) => self.theme = theme,
            Action::Settings(settings) => self.settings = settings,
            Action::Form(form) => self.form = form,
            Action::Type(text) => {
                Rc::make_mut(&mut self.files).type_in(text);
                self.undo = None;
            }
            Action::TypeBefore(text) => self.before.type_in(text),
            Action::TypeAfter(text) => self.after.type_in(text),
            Action::SwapVersions => self
                .compare([&self.after, &self.before].map(|file| file.source.text.as_str().into())),
            Action::CompareManifest => {
                let texts: Vec<&str> = self
                    .files
                    .list()
                    .iter()
                    .map(|file| file.source.text.as_str())
                    .collect();
                let text: Rc<str> = texts.join("\n---\n").into();
                self.compare([text.clone(), text]);
            }
            Action::Load(text) => self.replace(Files::pasted(&text), Change::Replaced),
            Action::Open(opened) => self.open(Rc::unwrap_or_clone(opened)),
            Action::ShowFile(index) => Rc::make_mut(&mut self.files).show(index),
            Action::RemoveFile => self.change(Change::Removed).remove_current(),
            Action::Fix(fix, input) => self.fix(&fix, &input),
            Action::Undo => {
                self.files = self
                    .undo
                    .take()
                    .map_or_else(|| self.files.clone(), |undo| undo.files)
            }
            Action::KeepBoth => {
                let opened = self.files.clone();
                self.apply(Action::Undo);
                Rc::make_mut(&mut self.files).append(&opened);
            }
            Action::Reveal(place) => self.reveal(place),
            Action::Detail(detail) => self.detail = detail,
            Action::Topic(topic) => {
                self.show(View::Reference);
                self.topic = topic;
            }
        }
    }

    fn show(&mut self, view: View) {
        (self.view, self.detail, self.revealed) = (view, None, None);
        // Compare opens on an example, which must not stay behind to pass for an upgrade's older manifest.
        let (from, to) = if view == View::Compare {
            ([""; 2], compare::EXAMPLE)
        } else {
            (compare::EXAMPLE, [""; 2])
        };
        if [&self.before, &self.after].map(|file| file.source.text.as_str()) == from {
            self.compare(to.map(Rc::from));
        }
    }

    fn compare(&mut self, [before, after]: [Rc<str>; 2]) {
        self.before.type_in(before);
        self.after.type_in(after);
    }

    /// The files, for a change that can be undone.
    fn change(&mut self, change: Change) -> &mut Files {
        self.undo = Some(Undo {
            change,
            files: self.files.clone(),
        });
        Rc::make_mut(&mut self.files)
    }

    fn replace(&mut self, files: Files, change: Change) {
        let is_example = |file: &File| {
            EXAMPLES
                .iter()
                .any(|example| example.text == *file.source.text)
        };
        let loses_nothing = self.files.is_blank() || self.files.list().iter().all(is_example);
        *self.change(change) = files;
        self.undo.take_if(|_| loses_nothing);
        self.unread = Rc::default();
        self.show(View::Manifest);
    }

    fn open(&mut self, opened: Vec<OpenedFile>) {
        let (mut sources, mut unread) = (Vec::new(), Vec::new());
        for OpenedFile { name, text } in opened {
            match text {
                Ok(text) => sources.push(Source::new(name, text)),
                Err(error) => unread.push((name, error)),
            }
        }
        if !sources.is_empty() {
            self.replace(Files::of(sources), Change::Opened);
        }
        self.unread = Rc::new(unread);
        self.show(View::Manifest);
    }

    /// A fix holds offsets, so it is dropped if the text has changed since it was made.
    fn fix(&mut self, fix: &Fix, made_for: &Input) {
        if !self.files.are_among(&made_for.sources) {
            return;
        }
        let files = self.change(Change::Fixed);
        for index in 0..files.list().len() {
            let file = &files.list()[index];
            let is_touched = fix.edits.iter().any(|edit| edit.file == file.name());
            if let Some(text) = is_touched
                .then(|| fix.apply(file.name(), &file.source.text))
                .flatten()
            {
                files.rewrite(index, text);
            }
        }
        if let Some(edit) = fix.edits.first() {
            let (file, start) = (edit.file.as_str().into(), edit.start);
            self.reveal(Rc::new(Place {
                file,
                line: 0,
                start,
                end: start + edit.text.len(),
            }));
        }
    }

    fn reveal(&mut self, place: Rc<Place>) {
        if let Some(index) = self.files.position(&place.file) {
            Rc::make_mut(&mut self.files).show(index);
            self.revealed = Some(place);
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<State>, action: Action) -> Rc<State> {
        let mut next = State::clone(&self);
        next.apply(action);
        Rc::new(next)
    }
}
