//! Everything that can happen to the state. An action that names no tab is for the open one.

use std::rc::Rc;
use std::sync::Arc;

use super::form::Form;
use super::route::{Route, View};
use super::tab::Side;
use crate::engine::input::Input;
use crate::engine::rules::Place;
use crate::engine::rules::fix::Fix;
use crate::engine::settings::Settings;
use crate::engine::source::{ReadAs, Source};
use crate::link::Link;
use crate::present::Choices;
use crate::text::Language;
use crate::web::bridge::EditKind;
use crate::web::preferences::Theme;

#[derive(Clone)]
pub enum Action {
    Show(View),
    /// Opens a page of the Reference.
    Topic(Option<Rc<str>>),
    /// The user went Back or Forward.
    Visit(Route),
    /// The address's fragment has changed.
    Follow(Rc<Link>),
    Language(Language),
    Theme(Option<Theme>),

    Settings(Rc<Settings>),
    /// It is no step in the history. Send it after the settings that go with it.
    Choices(Rc<Choices>),
    Form(Rc<Form>),

    /// The user changed the text in an editor.
    Edit(Side, Arc<String>, EditKind),
    /// Shows a text in Manifest, in place of what is there.
    Load(Rc<str>),
    /// The same, for one of the examples by its index.
    LoadExample(usize),
    /// The same, for the Calculator's form or a page's example.
    OpenInManifest,
    /// Adds an empty values file to the chart.
    NewValues,
    Open(View, Side, Rc<Vec<Source>>),
    /// Brings back the files that were just replaced, beside the new ones.
    KeepBoth(Side),
    ShowFile(Side, Arc<str>),
    RemoveFile(Side),
    ReadAs(Option<ReadAs>),
    /// A fix, and the input that it was made for.
    Fix(Rc<Fix>, Rc<Input>),
    Reveal(Rc<Place>),

    SwapSides,
    /// Puts what is in Manifest on both sides of Compare.
    CompareManifest,

    Undo,
    Redo,
}

/// An action, with what decides whether it continues the last step of the history.
pub struct Dispatched {
    pub action: Action,
    /// In milliseconds.
    pub time: f64,
    /// The name of the field that had the focus.
    pub field: Option<String>,
}
