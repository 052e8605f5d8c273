//! The first screen: the verdict, the totals, who takes the most, and what is missing.

use yew::prelude::*;

use super::context::Answer;
use super::draw;
use super::paged::Paged;
use super::shares::shares;
use super::verdicts::{Headline, verdict};
use crate::present::{Gap, Premise};
use crate::web::ui::{self, Badge, Note};

/// How many guesses, or things that are not counted, are in view at first.
const FIRST_SHOWN: usize = 2;

#[component]
pub fn Overview(answer: &Answer) -> Html {
    let present = answer.present();
    let verdicts = present.verdicts_and_alerts();
    html! {
        <section class="card overview" aria-label={answer.language.answer_title().to_string()}>
            <div class="stack" role="status">
                for it in &verdicts.shown {
                    {verdict(answer, it, present.has_sections())}
                }
                if let Some(text) = verdicts.rest {
                    <Note {text} />
                }
                <Headline ..answer.clone() />
            </div>
            {tiles(answer)}
            {shares(answer)}
            {asides(answer)}
            <Gaps ..answer.clone() />
            if let Some(targets) = present.targets() {
                {draw::table(answer, &targets, "targets")}
            }
            {premises(answer)}
        </section>
    }
}

fn tiles(answer: &Answer) -> Html {
    let tiles = answer.present().tiles();
    html! {
        if !tiles.is_empty() {
            <dl class="tiles">
                for tile in &tiles {
                    <div>
                        <dt>{&tile.title}</dt>
                        <dd class="main">{draw::cell(answer, &tile.figure)}</dd>
                        for line in &tile.lines {
                            <dd>{draw::cell(answer, line)}</dd>
                        }
                    </div>
                }
            </dl>
        }
    }
}

/// What the tiles and the picture cannot show.
fn asides(answer: &Answer) -> Html {
    let present = answer.present();
    html! {
        <>
            <div class="row note">
                for (title, total) in present.other_totals() {
                    <span>{ui::text(&title)}{" "}<span class="strong">{draw::cell(answer, &total)}</span></span>
                }
                if let Some(sentence) = present.pods_without_requests() {
                    <span class="mark" data-tone="warning">{sentence}</span>
                }
            </div>
            if let Some(text) = present.taken_for() {
                <Note {text} />
            }
        </>
    }
}

/// What is not counted, and what is guessed.
#[component]
pub fn Gaps(answer: &Answer) -> Html {
    let gap = |gap: Gap| {
        let (owned, count, remarks) = (answer.clone(), gap.remarks.len(), gap.remarks);
        let item = move |index: usize| draw::remark(&owned, &remarks[index]);
        html! {
            <div class="gap" role="group" aria-label={gap.title.message.to_string()}>
                <Badge tone={gap.title.tone} text={gap.title.message} />
                <div class="stack">
                    <Paged language={answer.language} items={0..count} shown={FIRST_SHOWN} {item} />
                </div>
            </div>
        }
    };
    answer.present().gaps().into_iter().map(gap).collect()
}

fn premises(answer: &Answer) -> Html {
    let premises = answer.present().premises();
    let (owned, count) = (answer.clone(), premises.len());
    let item = move |index: usize| premise(&owned, &premises[index]);
    html! {
        if count > 0 {
            <div class="stack premises">
                <Paged language={answer.language} items={0..count} shown={FIRST_SHOWN + 1} {item} />
            </div>
        }
    }
}

/// A guess or a choice, and beside it the control that changes it.
fn premise(answer: &Answer, premise: &Premise) -> Html {
    html! {
        <div class="row premise" role="group" aria-label={premise.message.to_string()}>
            <p>{&premise.message}</p>
            if let Some(input) = &premise.input {
                {draw::input(answer, input)}
            }
            if let Some(button) = &premise.button {
                {draw::button(answer, button)}
            }
            if let Some(picker) = &premise.picker {
                {draw::picker(answer, picker)}
            }
        </div>
    }
}
