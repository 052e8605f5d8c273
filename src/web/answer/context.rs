//! What every view of an answer is drawn from, and how it asks for changes.

use std::rc::Rc;

use yew::prelude::*;

use crate::present::{self, Change, Choices, Fix, Presenter, Report, Settings};
use crate::text::Language;
use crate::web::bridge::Analysed;
use crate::web::state::{Action, Page};
use crate::web::ui::{Callout, Tone};

/// It is cheap to clone and to compare.
#[derive(Clone, Properties)]
pub struct Answer {
    pub language: Language,
    pub report: Rc<Report>,
    /// As they are now, which may be ahead of the report.
    pub settings: Rc<Settings>,
    pub choices: Rc<Choices>,
    /// For [`use_answer`](crate::web::bridge::use_answer).
    pub analysed: Analysed,
    pub dispatch: Callback<Action>,
    /// It is drawn for paper, where nothing can be pressed.
    pub is_printed: bool,
}

/// For a view of one workload or one namespace, by its index in the report.
#[derive(PartialEq, Properties)]
pub struct PartProps {
    pub answer: Answer,
    pub index: usize,
}

impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        self.language == other.language
            && Rc::ptr_eq(&self.report, &other.report)
            && Rc::ptr_eq(&self.settings, &other.settings)
            && Rc::ptr_eq(&self.choices, &other.choices)
    }
}

impl Answer {
    /// None until the first report.
    pub fn new(page: &Page, analysed: &Analysed) -> Option<Answer> {
        Some(Answer {
            language: page.language(),
            report: analysed.report.clone()?,
            settings: page.state.settings().clone(),
            choices: page.state.choices().clone(),
            // Whether a newer report is on its way is left out, so that typing draws nothing again.
            analysed: Analysed {
                pending: false,
                percent: None,
                ..analysed.clone()
            },
            dispatch: page.dispatch.clone(),
            is_printed: false,
        })
    }

    pub fn present(&self) -> Presenter<'_> {
        Presenter::new(&self.report, &self.settings, &self.choices).in_language(self.language)
    }

    pub fn onchange(&self) -> Callback<Change> {
        let (settings, choices) = (self.settings.clone(), self.choices.clone());
        let dispatch = self.dispatch.clone();
        Callback::from(move |change: Change| {
            let (mut new_settings, mut new_choices) = ((*settings).clone(), (*choices).clone());
            change.apply(&mut new_settings, &mut new_choices);
            if new_settings != *settings {
                dispatch.emit(Action::Settings(Rc::new(new_settings)));
            }
            if new_choices != *choices {
                dispatch.emit(Action::Choices(Rc::new(new_choices)));
            }
        })
    }

    /// None where it cannot be done from here.
    pub fn onaction(&self, action: &present::Action) -> Option<Callback<()>> {
        if self.is_printed {
            return None;
        }
        let action = match action.clone() {
            present::Action::Change(change) => {
                return Some(self.onchange().reform(move |()| change.clone()));
            }
            present::Action::Reveal(place) if !self.analysed.is_in_editor(&place.file) => {
                return None;
            }
            present::Action::Reveal(place) => Action::Reveal(Rc::new(place)),
            present::Action::Topic(rule) => Action::Topic(Some(rule.into())),
        };
        Some(self.dispatch.reform(move |()| action.clone()))
    }

    /// None unless all that it edits is in the editor.
    pub fn onfix(&self, fix: &Fix) -> Option<Callback<()>> {
        let is_editable = present::edited_files(fix).all(|file| self.analysed.is_in_editor(file));
        if self.is_printed || !is_editable {
            return None;
        }
        let action = Action::Fix(Rc::new(fix.clone()), self.analysed.input.clone());
        Some(self.dispatch.reform(move |()| action.clone()))
    }
}

#[derive(PartialEq, Properties)]
pub struct FailureProps {
    pub language: Language,
    pub analysed: Analysed,
}

/// What is said when the engine has stopped without a report.
#[component]
pub fn Failure(props: &FailureProps) -> Html {
    html! {
        if props.analysed.failed {
            <Callout tone={Tone::Error} role="alert" text={props.language.manifest_failed()} />
        }
    }
}
