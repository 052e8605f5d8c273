//! How views read the state and ask for changes to it.

use std::rc::Rc;

use yew::prelude::*;

use super::{Action, State};
use crate::engine::settings::Settings;
use crate::text::Language;

/// What every view is drawn from. It is also the props of a view that needs hooks.
#[derive(Clone, Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub dispatch: Callback<Action>,
}

impl Page {
    pub fn language(&self) -> Language {
        self.state.settings.language
    }

    #[inline(never)]
    pub fn act(&self, action: Action) -> Callback<()> {
        self.dispatch.reform(move |()| action.clone())
    }

    /// A callback that changes the settings.
    pub fn change<T: 'static>(&self, change: impl Fn(&mut Settings, T) + 'static) -> Callback<T> {
        changing(&self.state.settings, &self.dispatch, Box::new(change))
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Page) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

/// Sets a part of `Whole`. It is boxed, so that what takes it is compiled once for each type of value and not for each caller.
pub type Setter<Whole, T> = Box<dyn Fn(&mut Whole, T)>;

#[inline(never)]
pub fn changing<T: 'static>(
    settings: &Rc<Settings>,
    dispatch: &Callback<Action>,
    change: Setter<Settings, T>,
) -> Callback<T> {
    let settings = settings.clone();
    dispatch.reform(move |value| {
        let mut changed = settings.clone();
        change(Rc::make_mut(&mut changed), value);
        Action::Settings(changed)
    })
}
