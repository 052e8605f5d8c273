//! "Make it Guaranteed": each request and its limit made equal.

use yew::prelude::*;

use super::field;
use crate::engine::quantity::{Dimension, MistakeKind, Quantity, diagnose};
use crate::web::state::Page;
use crate::web::state::form::{AMOUNTS, Field, Form};
use crate::web::ui::{Button, Note, parse_amount};

/// What the user must correct first.
#[derive(Debug, PartialEq)]
enum Obstacle {
    Mistake(Field),
    AboveLimit(Field),
}

#[component]
pub fn GuaranteeOffer(page: &Page) -> Html {
    let (form, language) = (page.form(), page.language());
    let name = |field| field::name(language, form, field);
    match guaranteed(form) {
        Ok(guaranteed) => html! {
            <div class="offer">
                <Button
                    label={language.calculator_make_guaranteed()}
                    onclick={page.edit_form(move |form, ()| form.clone_from(&guaranteed))}
                />
                <Note text={language.calculator_guaranteed_how()} />
            </div>
        },
        Err(Obstacle::Mistake(field)) => html! {
            <Note text={language.form_guarantee_mistake(&name(field))} />
        },
        Err(Obstacle::AboveLimit(field)) => html! {
            <Note text={language.form_guarantee_above_limit(&name(field))} />
        },
    }
}

/// Lowering a limit could kill or throttle what runs today, so a request rises to its limit. Where
/// both are missing, they become the opening example's request.
fn guaranteed(form: &Form) -> Result<Form, Obstacle> {
    let mut guaranteed = form.clone();
    for container in 0..form.containers.len() {
        for index in (0..AMOUNTS.len()).step_by(2) {
            let (request, limit) = (
                Field::Amount(container, index),
                Field::Amount(container, index + 1),
            );
            let is_equal = form.text(request) == form.text(limit);
            let dimension = Dimension::of(AMOUNTS[index].resource);
            let amount = |field| {
                sound_amount(form.text(field), dimension, is_equal).ok_or(Obstacle::Mistake(field))
            };
            let (requested, limited) = (amount(request)?, amount(limit)?);
            let text = if limited.is_positive() && requested > limited {
                return Err(Obstacle::AboveLimit(request));
            } else if limited.is_positive() {
                form.text(limit).clone()
            } else if requested.is_positive() {
                form.text(request).clone()
            } else {
                Form::default().text(Field::Amount(0, index)).clone()
            };
            guaranteed.set(request, text.clone());
            guaranteed.set(limit, text);
        }
    }
    Ok(guaranteed)
}

/// None for a mistake. One that may be meant, such as `512M`, passes if nothing is copied over.
fn sound_amount(text: &str, dimension: Dimension, is_equal: bool) -> Option<Quantity> {
    let Some(amount) = parse_amount(text).ok()? else {
        return Some(Quantity::ZERO);
    };
    match diagnose(text.trim(), dimension).map(|mistake| mistake.kind) {
        None | Some(MistakeKind::Fractional) => Some(amount),
        Some(MistakeKind::DecimalSuffix | MistakeKind::BareCores) if is_equal => Some(amount),
        Some(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    #[wasm_bindgen_test]
    fn no_limit_is_lowered() {
        let mut form = Form::new(["100m", "500m", "1Gi", ""], "");
        form.containers.push(Default::default());
        let containers = guaranteed(&form).unwrap().containers;
        assert_eq!(containers[0].amounts, ["500m", "500m", "1Gi", "1Gi"]);
        assert_eq!(containers[1].amounts, ["100m", "100m", "128Mi", "128Mi"]);
    }

    #[wasm_bindgen_test]
    fn a_mistake_is_never_copied() {
        for (amounts, obstacle) in [
            (
                ["1", "1", "1Gi", "512m"],
                Obstacle::Mistake(Field::Amount(0, 3)),
            ),
            (
                ["1", "500", "1Gi", "1Gi"],
                Obstacle::Mistake(Field::Amount(0, 1)),
            ),
            (
                ["1", "1", "1GB", ""],
                Obstacle::Mistake(Field::Amount(0, 2)),
            ),
            (
                ["2", "1", "", ""],
                Obstacle::AboveLimit(Field::Amount(0, 0)),
            ),
        ] {
            assert_eq!(guaranteed(&Form::new(amounts, "")), Err(obstacle));
        }
    }
}
