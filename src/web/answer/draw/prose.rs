//! Sentences and text to copy.

use yew::prelude::*;

use super::cell::cell;
use super::controls::fix;
use crate::present::{self, Remark, Statement};
use crate::text::Phrase;
use crate::web::answer::context::Answer;
use crate::web::ui::{self, Code, Note};

/// A conclusion, after its tone's sign.
pub fn statement(statement: &Statement) -> Html {
    html! { <p class="verdict" data-tone={statement.tone.name()}>{&statement.message}</p> }
}

pub fn notes(notes: &[Phrase]) -> Html {
    html! {
        for note in notes {
            <Note text={note.clone()} />
        }
    }
}

pub fn bullets(items: &[Phrase]) -> Html {
    html! {
        if !items.is_empty() {
            <ul>
                for item in items {
                    <li>{item}</li>
                }
            </ul>
        }
    }
}

/// Kubernetes' own sentences.
pub fn quotes(sentences: &[String]) -> Html {
    html! {
        for sentence in sentences {
            <samp class="quote" lang="en">{sentence.clone()}</samp>
        }
    }
}

pub fn remark(answer: &Answer, remark: &Remark) -> Html {
    html! {
        <div class="remark">
            <p>
                {ui::text(&remark.message)}
                if let Some(place) = &remark.place {
                    {" "}
                    {cell(answer, place)}
                }
            </p>
            {quotes(&remark.reasons)}
            <div class="row">
                for it in &remark.fixes {
                    {fix(answer, it)}
                }
            </div>
        </div>
    }
}

pub fn code(answer: &Answer, code: &present::Code) -> Html {
    html! { <Code language={answer.language} title={code.title.clone()} text={code.text.clone()} /> }
}
