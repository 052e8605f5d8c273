//! What the page says about input that is no plain manifest.

mod commands;
mod errors;
mod statement;

use std::ops::Range;

use yew::Html;

pub use commands::commands;
pub use errors::{errors, is_only_errors};
pub use statement::statement;

use super::answer::Answer;
use super::ui::{self, Content};

/// Each Compose service's sizes, as Kubernetes writes them.
pub fn services(answer: &Answer) -> Option<Html> {
    let language = answer.language;
    answer.report.input.services.first()?;
    let blocks = some_then_more(
        answer,
        answer.report.input.services.len(),
        |answer, index| {
            let service = &answer.report.input.services[index];
            ui::code(
                answer.language,
                answer.language.pastes_service(&service.name),
                &service.resources,
            )
        },
    );
    Some(ui::section(language.pastes_services()).with(blocks).html())
}

/// The first few of `count` items, and the rest behind folds.
fn some_then_more(answer: &Answer, count: usize, item: fn(&Answer, usize) -> Html) -> Html {
    const FIRST_SHOWN: usize = 4;
    page_of(answer, 0..count, FIRST_SHOWN, item)
}

fn page_of(
    answer: &Answer,
    range: Range<usize>,
    shown: usize,
    item: fn(&Answer, usize) -> Html,
) -> Html {
    const NEXT_SHOWN: usize = 50;
    let rest = range.end.min(range.start + shown)..range.end;
    let items: Vec<Html> = (range.start..rest.start)
        .map(|index| item(answer, index))
        .collect();
    let more = (!rest.is_empty()).then(|| {
        let (owned, title) = (
            answer.clone(),
            answer.language.pastes_more(rest.len() as u64),
        );
        ui::fold(title, move || {
            page_of(&owned, rest.clone(), NEXT_SHOWN, item)
        })
    });
    ui::stack().with(items).with(more).html()
}
