//! How views read the state and ask for changes to it.

use std::rc::Rc;

use yew::prelude::*;

use super::action::Action;
use super::form::Form;
use super::store::State;
use crate::engine::settings::Settings;
use crate::text::Language;
use crate::web::bridge::Analysed;

/// What every view is drawn from. It is also the props of a view that needs nothing else.
#[derive(Clone, Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub dispatch: Callback<Action>,
}

impl Page {
    pub fn language(&self) -> Language {
        self.state.language
    }

    pub fn form(&self) -> &Form {
        &self.state.tab().form
    }

    pub fn act(&self, action: Action) -> Callback<()> {
        self.dispatch.reform(move |()| action.clone())
    }

    /// A callback that changes the open tab's settings.
    pub fn change<T: 'static>(&self, change: impl Fn(&mut Settings, T) + 'static) -> Callback<T> {
        let settings = self.state.settings().clone();
        self.dispatch.reform(move |value| {
            let mut changed = Settings::clone(&settings);
            change(&mut changed, value);
            Action::Settings(Rc::new(changed))
        })
    }

    /// A callback that changes the Calculator's form.
    pub fn edit_form<T: 'static>(&self, edit: impl Fn(&mut Form, T) + 'static) -> Callback<T> {
        let form = self.state.tab().form.clone();
        self.dispatch.reform(move |value| {
            let mut edited = Form::clone(&form);
            edit(&mut edited, value);
            edited.is_lost = false;
            Action::Form(Rc::new(edited))
        })
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Page) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

/// The props of a view of the open tab.
#[derive(Clone, PartialEq, Properties)]
pub struct TabProps {
    pub page: Page,
    pub analysed: Analysed,
}
