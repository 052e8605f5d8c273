//! A page's example: an editor, and what podfit says about the text in it.

use std::rc::Rc;

use yew::prelude::*;

use super::topics;
use crate::engine::rules::fix::Fix;
use crate::web::answer::{Answer, Failure, Sheet};
use crate::web::shell::UndoButtons;
use crate::web::source::SourceEditor;
use crate::web::state::{Action, Side, TabProps};
use crate::web::ui::{self, Button, Callout, Card, Look, Note, Tone};

/// Enough for an example, whatever is pasted over it.
const MAX_FINDINGS: usize = 20;

#[component]
pub fn LiveExample(TabProps { page, analysed }: &TabProps) -> Html {
    let (language, route) = (page.language(), page.state.route());
    // The last report may be of another page's example.
    let answered = use_mut_ref(|| None);
    if !analysed.pending {
        answered.replace(Some(route));
    }
    let is_own = *answered.borrow() == Some(route);
    let answer = if is_own {
        Answer::new(page, analysed)
    } else {
        None
    };
    let view = topics::named(route.topic()).and_then(|topic| topic.view);
    let open = page.act(Action::OpenInManifest);
    html! {
        <Card title={language.reference_example()} tools={html! { <UndoButtons ..page.clone() /> }}>
            <div class="row">
                <Note text={language.reference_try()} />
                <Button look={Look::Link} label={language.reference_open()} onclick={open} />
            </div>
            <div class="live-example">
                <SourceEditor
                    page={page.clone()}
                    side={Side::After}
                    label={language.reference_example()}
                    analysed={analysed.clone()}
                />
                if let Some(answer) = answer {
                    <div class="stack">
                        <p class="headline" role="status">{ui::text(&answer.report.summary)}</p>
                        if let Some(view) = view {
                            {view(&answer)}
                        }
                        <Findings ..answer.clone() />
                        <Sheet ..answer.clone() />
                    </div>
                }
            </div>
            <Failure {language} analysed={analysed.clone()} />
        </Card>
    }
}

#[component]
fn Findings(answer: &Answer) -> Html {
    let apply = |fix: &Fix| {
        let action = Action::Fix(Rc::new(fix.clone()), answer.analysed.input.clone());
        answer.dispatch.reform(move |()| action.clone())
    };
    html! {
        for finding in answer.report.findings.iter().take(MAX_FINDINGS) {
            <Callout tone={Tone::from(finding.severity)} text={finding.message.clone()}>
                <div class="row">
                    for fix in &finding.fixes {
                        <Button label={fix.title.clone()} onclick={apply(fix)} />
                    }
                </div>
            </Callout>
        }
    }
}
