//! A report, drawn. Manifest shows all of these parts, and the Calculator some.

pub mod breakdown;
pub mod environments;
mod figure;
pub mod findings;
pub mod policy;
pub mod quotas;
pub mod rollout;
mod sum;
pub mod summary;
pub mod totals;
pub mod workload;

use std::rc::Rc;

use yew::prelude::*;

pub use figure::key_title;

use super::bridge::Analysed;
use super::state::{Action, Detail, Page, changing};
use super::ui::{self, Content, Tag, Tone, el};
use crate::engine::report::Report;
use crate::engine::rules::Place;
use crate::engine::rules::fix::Fix;
use crate::engine::session::Slot;
use crate::engine::settings::Settings;
use crate::engine::source::HOUSE_RULES;
use crate::present::Choices;
use crate::text::{Language, Phrase, Style};

/// What a section is drawn from. It is cheap to clone into a closure, and is the props of a section that needs hooks.
#[derive(Clone, Properties)]
pub struct Answer {
    pub language: Language,
    pub report: Rc<Report>,
    /// As they are now, which may be ahead of the report.
    pub settings: Rc<Settings>,
    pub choices: Rc<Choices>,
    /// For [`use_answer`](super::bridge::use_answer).
    pub analysed: Analysed,
    pub dispatch: Callback<Action>,
}

impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        Rc::ptr_eq(&self.report, &other.report)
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
        })
    }

    #[inline(never)]
    pub fn act(&self, action: Action) -> Callback<()> {
        self.dispatch.reform(move |()| action.clone())
    }

    /// A callback that changes the settings.
    pub fn change<T: 'static>(&self, change: impl Fn(&mut Settings, T) + 'static) -> Callback<T> {
        changing(&self.settings, &self.dispatch, Box::new(change))
    }

    /// `label` as a link to its place in the editor; plain where there is no such place.
    pub fn reveal(&self, label: impl Content, place: Option<&Place>) -> Html {
        self.link_to(label.html(), place)
    }

    /// "Line 12" as such a link, with the file's name where there are several.
    pub fn line(&self, place: &Place) -> Html {
        let (language, line) = (self.language, place.line.to_string());
        let has_others = self.analysed.input.sources.len() > 1;
        let label = if has_others {
            language.answer_file_line(&place.file, &line)
        } else {
            language.answer_line(&line)
        };
        self.reveal(label, Some(place))
    }

    /// A button for each fix that can be applied in the editor.
    pub fn fixes(&self, fixes: &[Fix]) -> Vec<Html> {
        let apply = |fix: &Fix| {
            self.act(Action::Fix(
                Rc::new(fix.clone()),
                self.analysed.input.clone(),
            ))
        };
        let usable = fixes
            .iter()
            .filter(|fix| fix.edits.iter().all(|edit| self.is_in_editor(&edit.file)));
        usable
            .map(|fix| ui::button(&fix.title, apply(fix)).html())
            .collect()
    }

    /// A button that opens `detail` in the sheet.
    fn opener(&self, class: &'static str, detail: Detail) -> Tag {
        let open = self.act(Action::Detail(Some(Rc::new(detail))));
        el("button", class)
            .attr("type", "button")
            .attr("aria-haspopup", "dialog")
            .onclick(open)
    }

    #[inline(never)]
    fn link_to(&self, label: Html, place: Option<&Place>) -> Html {
        match place.filter(|place| self.is_in_editor(&place.file)) {
            Some(place) => {
                ui::link_button(label, self.act(Action::Reveal(Rc::new(place.clone())))).html()
            }
            None => label,
        }
    }

    fn is_in_editor(&self, file: &str) -> bool {
        self.analysed.slot == Slot::Manifest && file != HOUSE_RULES
    }
}

/// What is said when the engine has stopped without a report.
pub fn failure(language: Language, analysed: &Analysed) -> Option<Tag> {
    analysed
        .failed
        .then(|| ui::callout(Tone::Error, language.manifest_failed()).attr("role", "alert"))
}

/// The sheet with the sum or the workload that the user has opened.
pub fn detail(page: &Page, answer: &Answer) -> Option<Html> {
    let detail = page.state.detail.as_ref()?;
    let (title, content) = match &**detail {
        Detail::Sum(query, title) => (title.clone(), sum::view(answer, query)),
        Detail::Workload(id) => {
            let workload = answer
                .report
                .workloads
                .iter()
                .find(|workload| workload.id == *id)?;
            (
                answer
                    .language
                    .workload_title(&workload.kind, &workload.name),
                workload::view(answer, workload),
            )
        }
    };
    let sheet = ui::sheet(
        answer.language,
        title,
        content,
        answer.act(Action::Detail(None)),
    );
    // A new key is a new sheet, which takes the focus and shows nothing of the last one.
    Some(
        el("div", "sheet-holder")
            .key(&(Rc::as_ptr(detail) as usize).to_string())
            .with(sheet)
            .html(),
    )
}

/// A name from the input, as an option or a heading.
fn plain(name: &str) -> Phrase {
    Phrase::styled(Style::Plain, name)
}

/// A card whose title has controls beside it.
fn section_with(title: Phrase, controls: Html) -> Tag {
    let heading = ui::row()
        .with(el("h2", "").with(&title))
        .with(el("div", "row far").with(controls));
    el("section", "card").label(&title).with(heading)
}
