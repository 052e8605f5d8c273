//! What a reader can press or type in. Fronts without controls show the labels or nothing.

use super::change::Change;
use super::field::Field;
use super::presenter::Presenter;
use super::typed::{parse_amount, parse_count};
use crate::engine::quantity::Quantity;
use crate::engine::rules::Place;
use crate::engine::rules::fix::Fix;
use crate::text::Phrase;

#[derive(Clone, PartialEq)]
pub enum Action {
    Change(Change),
    /// Shows a place in the editor.
    Reveal(Place),
    /// Opens a rule's page in the Reference.
    Topic(String),
}

#[derive(Clone, PartialEq)]
pub struct Button {
    pub label: Phrase,
    pub action: Action,
}

#[derive(Clone, PartialEq)]
pub struct Switch {
    pub label: Phrase,
    pub on: bool,
    pub toggle: Change,
}

/// A choice of one among several.
#[derive(Clone, PartialEq)]
pub struct Picker {
    pub label: Phrase,
    pub options: Vec<(Phrase, Change)>,
    pub chosen: usize,
}

/// A field, as it stands.
#[derive(Clone, PartialEq)]
pub struct Input {
    pub field: Field,
    pub label: Phrase,
    pub text: String,
    /// What applies while it is empty.
    pub placeholder: String,
    pub is_refused: bool,
}

impl Button {
    pub(super) fn new(label: Phrase, change: Change) -> Button {
        Button {
            label,
            action: Action::Change(change),
        }
    }
}

impl Picker {
    /// None where there is nothing to choose between.
    pub(super) fn new(
        label: Phrase,
        options: Vec<(Phrase, Change)>,
        chosen: usize,
    ) -> Option<Picker> {
        if options.len() < 2 {
            return None;
        }
        Some(Picker {
            label,
            options,
            chosen,
        })
    }
}

/// The names of the sources that a fix edits.
pub fn edited_files(fix: &Fix) -> impl Iterator<Item = &str> {
    fix.edits.iter().map(|edit| edit.file.as_str())
}

impl Presenter<'_> {
    /// A field for a setting. It shows what was typed, unless the setting has changed since.
    pub(super) fn setting(self, field: Field, placeholder: &str) -> Input {
        let still_holds = |text: &&str| {
            let mut written = self.settings.clone();
            field.write(&mut written, text);
            !field.accepts(text) || written == *self.settings
        };
        let text = match self.choices.typed(&field).filter(still_holds) {
            Some(typed) => typed.to_owned(),
            None => field.read(self.settings),
        };
        self.input(field, text, placeholder)
    }

    /// A field for a what-if, which shows `usual` until something is typed.
    pub(super) fn what_if(self, field: Field, usual: &str) -> Input {
        let text = self.choices.typed(&field).unwrap_or(usual).to_owned();
        self.input(field, text, usual)
    }

    fn input(self, field: Field, text: String, placeholder: &str) -> Input {
        Input {
            label: field.label(self.language),
            is_refused: !field.accepts(&text),
            placeholder: placeholder.to_owned(),
            text,
            field,
        }
    }
}

impl Input {
    /// The text that applies; none while it is refused.
    pub(super) fn value(&self) -> Option<&str> {
        match self.text.trim() {
            _ if self.is_refused => None,
            "" => Some(&self.placeholder),
            text => Some(text),
        }
    }

    pub(super) fn count(&self) -> Option<u64> {
        parse_count(self.value()?).ok()?
    }

    pub(super) fn amount(&self) -> Option<Quantity> {
        parse_amount(self.value()?).ok()?
    }
}
