//! The parts of Manifest's answer.

use yew::prelude::*;

use crate::web::answer::{self, Answer};
use crate::web::nodes;
use crate::web::pastes;
use crate::web::runtime;
use crate::web::ui::Content;

/// From top to bottom. Each gives `None` unless the input gives it something to say.
const SECTIONS: &[fn(&Answer) -> Option<Html>] = &[
    pastes::errors,
    answer::summary::section,
    runtime::memory::diagnoses,
    answer::findings::section,
    runtime::eviction::section,
    runtime::rightsize::section,
    pastes::services,
    answer::quotas::section,
    answer::environments::section,
    nodes::of_the_input,
    answer::breakdown::section,
    answer::policy::section,
    answer::rollout::section,
    nodes::of_the_form,
    runtime::section,
];

/// It is drawn again only for a new report or new settings, and not for each key that is typed.
#[component]
pub fn Sections(answer: &Answer) -> Html {
    SECTIONS
        .iter()
        .map(|section| section(answer).html())
        .collect::<Vec<_>>()
        .html()
}
