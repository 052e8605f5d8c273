//! The short form for pools.

use yew::prelude::*;

use super::search::TypeSearch;
use crate::present::Change;
use crate::present::nodes::{Pool, PoolEdit, PoolForm, PoolInput, PoolSelect, usual_types};
use crate::text::Language;
use crate::web::answer::Answer;
use crate::web::ui::{
    AmountField, Button, Code, Fold, Layout, Look, Meaning, Menu, Note, Select, Switch, TextField,
    Tone,
};

pub fn pool_forms(answer: &Answer) -> Html {
    html! {
        for (index, pool) in answer.present().described_pools() {
            {form(answer, index, &pool)}
        }
    }
}

pub fn add_pool(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let owned = answer.clone();
    let onchoose = answer
        .onchange()
        .reform(move |name| owned.present().add_pool(name));
    let (items, names): (Vec<_>, Vec<_>) = usual_types(language, None).into_iter().unzip();
    let onchoose_usual = onchoose.reform(move |index: usize| names[index]);
    let is_first = !present.has_nodes();
    let label = if is_first {
        language.nodes_choose_type()
    } else {
        language.nodes_add_pool()
    };
    html! {
        <>
            if is_first {
                <p>{language.nodes_invite()}</p>
            }
            if let Some(text) = present.pools_as_yaml() {
                <Fold title={language.nodes_form_as_text()}>
                    <Note text={language.nodes_form_as_text_help()} />
                    <Code {language} title={language.nodes_form_file()} {text} />
                </Fold>
            }
            <div class="row"><Menu {label} {items} onchoose={onchoose_usual} /></div>
            <TypeSearch {language} label={language.types_search_new()} {onchoose} />
        </>
    }
}

fn form(answer: &Answer, index: usize, pool: &Pool) -> Html {
    let language = answer.language;
    let (form, onedit) = (PoolForm::new(language, pool), onedit(answer, index, pool));
    html! {
        <div class="pool-form" role="group" aria-label={language.nodes_pool_named(&pool.name).to_string()}>
            <div class="row">
                {size(language, &form, &onedit)}
                {inputs(language, &form.count, &onedit)}
                <Button
                    look={Look::Icon("✕")}
                    label={language.nodes_remove_pool(&pool.name)}
                    onclick={answer.onchange().reform(move |()| Change::RemovePool(index))}
                />
            </div>
            {type_search(language, &onedit)}
            <Fold title={language.nodes_form_more()} hint={form.name.clone()} open={form.has_hidden_fault}>
                <div class="row">{inputs(language, &form.naming, &onedit)}</div>
                <div class="row">
                    {inputs(language, &form.hardware, &onedit)}
                    if form.size.is_empty() {
                        {select(&form.provider, &onedit)}
                    }
                </div>
                <div class="row">{input(language, &form.agents, &onedit)}</div>
                <div class="row">{inputs(language, &form.prices, &onedit)}</div>
                <Switch label={language.nodes_spot()} on={pool.spot} ontoggle={onedit.reform(PoolEdit::Spot)} />
            </Fold>
        </div>
    }
}

/// Applies an edit to the pool at `index` in the settings.
pub fn onedit(answer: &Answer, index: usize, pool: &Pool) -> Callback<PoolEdit> {
    let pool = pool.clone();
    let change = move |edit: PoolEdit| Change::Pool(index, Box::new(edit.apply(pool.clone())));
    answer.onchange().reform(change)
}

/// The instance type, or else the CPU, the memory and whose reservations apply.
pub fn size(language: Language, form: &PoolForm, onedit: &Callback<PoolEdit>) -> Html {
    html! {
        <>
            {select(&form.instance_type, onedit)}
            if !form.size.is_empty() {
                {inputs(language, &form.size, onedit)}
                {select(&form.provider, onedit)}
            }
        </>
    }
}

pub fn type_search(language: Language, onedit: &Callback<PoolEdit>) -> Html {
    let onchoose = onedit.reform(PoolEdit::InstanceType);
    html! { <TypeSearch {language} label={language.types_search()} {onchoose} /> }
}

pub fn inputs(language: Language, inputs: &[PoolInput], onedit: &Callback<PoolEdit>) -> Html {
    inputs
        .iter()
        .map(|it| input(language, it, onedit))
        .collect()
}

fn input(language: Language, input: &PoolInput, onedit: &Callback<PoolEdit>) -> Html {
    let owned = input.clone();
    let oninput = onedit.reform(move |text| owned.edit(text));
    let (label, value, placeholder) = (input.label.clone(), input.text.clone(), input.placeholder);
    let layout = if input.is_wide {
        Layout::Wide
    } else {
        Layout::Short
    };
    let meaning = input
        .fault
        .clone()
        .map(|fault| Meaning::new(Tone::Error, fault));
    html! {
        if let Some(resource) = input.resource {
            <AmountField {language} {label} {value} {placeholder} {layout} {meaning} {oninput} {resource} is_total=true />
        } else {
            <TextField {language} {label} {value} {placeholder} {layout} {meaning} {oninput} />
        }
    }
}

fn select(select: &PoolSelect, onedit: &Callback<PoolEdit>) -> Html {
    let (options, edits): (Vec<_>, Vec<_>) = select.options.iter().cloned().unzip();
    let onchoose = onedit.reform(move |index: usize| edits[index].clone());
    html! {
        <label class="field">
            <span>{&select.label}</span>
            <Select name={select.label.clone()} {options} chosen={select.chosen} {onchoose} />
        </label>
    }
}
