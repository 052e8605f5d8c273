//! Everything that can happen to the state.

use std::rc::Rc;

use super::{Detail, Theme, View};
use crate::engine::input::Input;
use crate::engine::rules::Place;
use crate::engine::rules::fix::Fix;
use crate::engine::settings::Settings;
use crate::link::Link;
use crate::text::Language;
use crate::web::bridge::OpenedFile;
use crate::web::calculator::Form;

#[derive(Clone)]
pub enum Action {
    Show(View),
    /// The address's fragment has changed.
    Follow(Rc<Link>),
    Language(Language),
    Theme(Option<Theme>),
    Settings(Rc<Settings>),
    Form(Rc<Form>),
    /// The user typed in Manifest's editor.
    Type(Rc<str>),
    TypeBefore(Rc<str>),
    TypeAfter(Rc<str>),
    SwapVersions,
    /// Puts what is in Manifest on both sides of Compare.
    CompareManifest,
    /// Shows a text in Manifest, in place of what is there.
    Load(Rc<str>),
    Open(Rc<Vec<OpenedFile>>),
    ShowFile(usize),
    RemoveFile,
    /// A fix, and the input that it was made for.
    Fix(Rc<Fix>, Rc<Input>),
    Undo,
    /// Brings back the files that were just replaced, beside the new ones.
    KeepBoth,
    Reveal(Rc<Place>),
    Detail(Option<Rc<Detail>>),
    /// Opens a page of the Reference.
    Topic(Option<Rc<str>>),
}
