//! A figure or a name, with all that goes with it.

use yew::prelude::*;

use super::bar::bar;
use super::controls::fix;
use crate::present::{Action, Cell, Change, Look};
use crate::text::Phrase;
use crate::web::answer::context::Answer;
use crate::web::ui::{self, Switch};

pub fn cell(answer: &Answer, cell: &Cell) -> Html {
    let tick = cell
        .tick
        .as_ref()
        .filter(|_| !answer.is_printed)
        .map(|tick| {
            let toggle = tick.toggle.clone();
            let ontoggle = answer.onchange().reform(move |_| toggle.clone());
            html! { <Switch label={tick.label.clone()} on={tick.on} {ontoggle} hides_label=true /> }
        });
    html! {
        <>
            if tick.is_some() || !cell.beside.is_empty() {
                <span class="beside">
                    {tick.unwrap_or_default()}
                    {text(answer, cell)}
                    for beside in &cell.beside {
                        {" "}
                        {text(answer, beside)}
                    }
                </span>
            } else {
                {text(answer, cell)}
            }
            for below in &cell.below {
                <span class="below">{text(answer, below)}</span>
            }
            if let Some(it) = &cell.bar {
                {bar(it)}
            }
            if let Some(it) = &cell.fix {
                {fix(answer, it)}
            }
        </>
    }
}

/// Side by side.
pub fn cells(answer: &Answer, cells: &[Cell]) -> Html {
    html! {
        <div class="row">
            for it in cells {
                {cell(answer, it)}
            }
        </div>
    }
}

/// The text of a cell, as a button if a click on it does something.
fn text(answer: &Answer, cell: &Cell) -> Html {
    if cell.text == Phrase::default() {
        return Html::default();
    }
    let (class, tone) = match cell.look {
        Look::Plain => ("", None),
        Look::Name => ("name", None),
        Look::Figure => ("amount", None),
        Look::Strong => ("strong", None),
        Look::Muted => ("muted amount", None),
        Look::Note => ("note", None),
        Look::Place => ("place", None),
        Look::Badge(tone) => ("badge", Some(tone.name())),
        Look::Mark(tone) => ("mark", Some(tone.name())),
        Look::Over(tone) => ("over", Some(tone.name())),
    };
    let label = match (cell.look, &cell.action) {
        // With one file, its name would say nothing.
        (Look::Place, Some(Action::Reveal(place))) if answer.analysed.input.sources.len() == 1 => {
            answer.language.answer_line(&place.line.to_string())
        }
        _ => cell.text.clone(),
    };
    let content = html! {
        <>
            {ui::text(&label)}
            if matches!(cell.look, Look::Over(_)) {
                <span class="unseen">{answer.language.quotas_over()}</span>
            }
        </>
    };
    let title = cell.tooltip.clone();
    let Some(act) = cell
        .action
        .as_ref()
        .and_then(|action| answer.onaction(action))
    else {
        return html! { <span {class} data-tone={tone} {title}>{content}</span> };
    };
    // The first click of a double click may have moved another cell under the pointer.
    let onclick = move |event: MouseEvent| {
        if event.detail() <= 1 {
            act.emit(());
        }
    };
    let opens_sheet = matches!(cell.action, Some(Action::Change(Change::Sheet(_))));
    html! {
        <button
            type="button"
            class={classes!(class, if opens_sheet { "opener" } else { "link" })}
            data-tone={tone}
            {title}
            aria-haspopup={opens_sheet.then_some("dialog")}
            {onclick}
        >
            {content}
        </button>
    }
}
