//! One field of the form.

use yew::prelude::*;

use crate::engine::model::Side;
use crate::present::key_title;
use crate::text::{Language, Phrase, Style};
use crate::web::state::Page;
use crate::web::state::form::{AMOUNTS, Field, Form, QUOTA_KEYS, is_count_or_percent};
use crate::web::ui::{AmountField, Layout, Meaning, NumberField, TextField, Tone, parse_count};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub field: Field,
}

#[component]
pub fn FormField(Props { page, field }: &Props) -> Html {
    let (field, form, language) = (*field, page.form(), page.language());
    let (label, value) = (label(language, field), form.text(field).clone());
    let oninput = page.edit_form(move |form, text| form.set(field, text));
    let meaning = meaning(language, form, field);
    let layout = Layout::Short;
    match field {
        Field::Amount(_, amount) => html! {
            <AmountField
                {language} {label} {value} {oninput} {meaning}
                name={name(language, form, field)}
                resource={AMOUNTS[amount].resource}
                placeholder={language.figure_not_set().to_string()}
            />
        },
        Field::Quota(key) => html! {
            <AmountField {language} {label} {value} {oninput} {layout} resource={QUOTA_KEYS[key]} is_total=true />
        },
        Field::Replicas => html! {
            <NumberField {language} {label} {value} {oninput} placeholder="1" />
        },
        Field::MaxReplicas => html! {
            <NumberField
                {language} {label} {value} {oninput} {meaning} {layout}
                placeholder={language.calculator_none().to_string()}
            />
        },
        Field::Surge | Field::Unavailable => html! {
            <TextField {language} {label} {value} {oninput} {meaning} {layout} placeholder="25%" />
        },
    }
}

fn label(language: Language, field: Field) -> Phrase {
    match field {
        Field::Amount(_, amount) => {
            let amount = &AMOUNTS[amount];
            key_title(
                language,
                &format!("{}.{}", amount.side.key(), amount.resource),
            )
        }
        Field::Replicas => language.calculator_replicas(),
        Field::MaxReplicas => language.calculator_max_replicas(),
        Field::Surge => language.calculator_surge(),
        Field::Unavailable => language.calculator_unavailable(),
        Field::Quota(key) => Phrase::styled(Style::Plain, QUOTA_KEYS[key]),
    }
}

/// Its label, with its container unless that is the main one.
pub fn name(language: Language, form: &Form, field: Field) -> Phrase {
    match field {
        Field::Amount(container, _) if container > 0 => {
            language.calculator_field_of(&label(language, field), &form.container_name(container))
        }
        _ => label(language, field),
    }
}

/// What there is to say about a field that its own text does not tell.
fn meaning(language: Language, form: &Form, field: Field) -> Option<Meaning> {
    let text = form.text(field);
    let (tone, sentence) = match field {
        Field::Amount(_, amount) if AMOUNTS[amount].side == Side::Limits => {
            (Tone::Neutral, language.calculator_no_limit())
        }
        Field::Amount(container, request) => {
            match form.text(Field::Amount(container, request + 1)).trim() {
                "" => (Tone::Neutral, language.calculator_no_request()),
                _ => (Tone::Neutral, language.calculator_request_from_limit()),
            }
        }
        Field::MaxReplicas => match (parse_count(text), form.replica_count()) {
            (Ok(Some(max)), replicas) if (1..replicas).contains(&max) => (
                Tone::Warning,
                language.form_max_below_replicas(max, replicas),
            ),
            _ => return None,
        },
        Field::Surge | Field::Unavailable if !is_count_or_percent(text) => {
            (Tone::Error, language.form_not_a_count_or_percent())
        }
        _ => return None,
    };
    Some(Meaning::new(tone, sentence))
}
