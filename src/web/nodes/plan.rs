//! Which nodes to buy. Nothing is worked out until a provider is chosen.

use yew::prelude::*;

use crate::engine::model::Provider;
use crate::present::Picker;
use crate::text::Language;
use crate::web::answer::{Answer, draw};
use crate::web::state::Page;
use crate::web::ui::{Button, Fold, Note, Select};

/// The fold stays while there is no answer. With `can_adopt`, the tab has a form for pools.
pub fn plan(language: Language, answer: Option<&Answer>, can_adopt: bool) -> Html {
    let open = answer.is_some_and(|answer| answer.settings.plan.is_wanted());
    html! {
        <Fold title={language.plan_title()} hint={language.plan_hint()} {open}>
            if let Some(answer) = answer.cloned() {
                <Plan {answer} {can_adopt} />
            } else {
                <Note text={language.form_waiting()} />
            }
        </Fold>
    }
}

/// It stays in view, since the plan may have been asked for far down the page.
pub fn plan_progress(page: &Page, percent: Option<u8>) -> Html {
    let language = page.language();
    html! {
        if let Some(percent) = percent.filter(|_| page.state.settings().plan.is_wanted()) {
            <div class="card progress planning">
                <label>
                    {language.plan_progress(percent.into())}
                    <progress max="100" value={percent.to_string()} />
                </label>
                <Button
                    label={language.plan_cancel()}
                    onclick={page.change(|settings, ()| settings.plan.provider = Provider::None)}
                />
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
struct PlanProps {
    answer: Answer,
    can_adopt: bool,
}

#[component]
fn Plan(PlanProps { answer, can_adopt }: &PlanProps) -> Html {
    let (language, present) = (answer.language, answer.present());
    let controls = present.plan_controls();
    let shown = use_state(|| 0_usize);
    let result = match present.plan(*can_adopt) {
        _ if !controls.is_wanted => Html::default(),
        None => html! { <Note text={language.nodes_working()} /> },
        Some(plan) => {
            let chosen = if *shown < plan.pools.len() { *shown } else { 0 };
            let options: Vec<_> = plan.pools.iter().map(|(name, _)| name.clone()).collect();
            html! {
                <>
                    <div class="stack" role="status">{for plan.statements.iter().map(draw::statement)}</div>
                    for table in [&plan.options, &plan.other_pools] {
                        if !table.rows.is_empty() {
                            {draw::table(answer, table, "plan")}
                        }
                    }
                    {draw::notes(&plan.notes)}
                    if let Some((_, yaml)) = plan.pools.get(chosen) {
                        <label class="inline-field">
                            {language.plan_shown_pool()}
                            <Select name={language.plan_shown_pool()} {options} {chosen} onchoose={move |it| shown.set(it)} />
                        </label>
                        {draw::code(answer, yaml)}
                    }
                </>
            }
        }
    };
    html! {
        <>
            <div class="pool-form">
                <div class="row">
                    {labelled(answer, &controls.provider)}
                    if controls.is_wanted {
                        {for controls.goals.iter().map(|it| labelled(answer, it))}
                    }
                </div>
                if controls.is_wanted {
                    <div class="row">{for controls.types.iter().map(|it| draw::switch(answer, it))}</div>
                    <div class="row">{for controls.inputs.iter().map(|it| draw::input(answer, it))}</div>
                }
            </div>
            <div class="stack">{result}</div>
        </>
    }
}

/// The control has the label as its name already.
fn labelled(answer: &Answer, picker: &Picker) -> Html {
    html! {
        <div class="field">
            <span aria-hidden="true">{&picker.label}</span>
            {draw::picker(answer, picker)}
        </div>
    }
}
