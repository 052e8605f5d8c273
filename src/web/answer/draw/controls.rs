//! `present`'s controls, as the page's.

use yew::prelude::*;

use crate::present::{self, Change, Fix, Input, Picker, Syntax};
use crate::web::answer::context::Answer;
use crate::web::ui::{
    AmountField, Button, Layout, Look, Meaning, NumberField, Segmented, Select, Switch, TextField,
    Tone,
};

/// More options than this go into a drop-down list.
const MAX_IN_VIEW: usize = 3;

pub fn button(answer: &Answer, button: &present::Button) -> Html {
    pressable(answer, button, Look::Plain)
}

pub fn link(answer: &Answer, button: &present::Button) -> Html {
    pressable(answer, button, Look::Link)
}

fn pressable(answer: &Answer, button: &present::Button, look: Look) -> Html {
    html! {
        if let Some(onclick) = answer.onaction(&button.action) {
            <Button label={button.label.clone()} {look} {onclick} />
        }
    }
}

/// Nothing, if the fix cannot be applied from here.
pub fn fix(answer: &Answer, fix: &Fix) -> Html {
    html! {
        if let Some(onclick) = answer.onfix(fix) {
            <Button label={fix.title.clone()} {onclick} />
        }
    }
}

pub fn switch(answer: &Answer, switch: &present::Switch) -> Html {
    let toggle = switch.toggle.clone();
    let ontoggle = answer.onchange().reform(move |_| toggle.clone());
    html! { <Switch label={switch.label.clone()} on={switch.on} {ontoggle} /> }
}

pub fn picker(answer: &Answer, picker: &Picker) -> Html {
    let (options, changes): (Vec<_>, Vec<_>) = picker.options.iter().cloned().unzip();
    let (name, chosen) = (picker.label.clone(), picker.chosen);
    let onchoose = answer
        .onchange()
        .reform(move |index: usize| changes[index].clone());
    html! {
        if (2..=MAX_IN_VIEW).contains(&options.len()) {
            <Segmented {name} {options} {chosen} {onchoose} />
        } else {
            <Select {name} {options} {chosen} {onchoose} />
        }
    }
}

pub fn input(answer: &Answer, input: &Input) -> Html {
    let (language, layout, field) = (answer.language, Layout::Inline, input.field.clone());
    let oninput = answer
        .onchange()
        .reform(move |text| Change::Type(field.clone(), text));
    let (label, value, placeholder) = (
        input.label.clone(),
        input.text.clone(),
        input.placeholder.clone(),
    );
    match input.field.syntax() {
        Syntax::Count => html! {
            <NumberField {language} {label} {value} {placeholder} {layout} {oninput} />
        },
        Syntax::Amount(resource) => html! {
            <AmountField
                {language} {label} {value} {placeholder} {layout} {oninput}
                resource={resource.to_owned()}
            />
        },
        syntax @ (Syntax::UpTo(_) | Syntax::Threshold) => {
            let cure = match syntax {
                Syntax::UpTo(most) => language.plan_up_to(most),
                _ => language.eviction_bad_threshold(),
            };
            let refusal = Meaning::new(Tone::Error, cure);
            let meaning = input.is_refused.then_some(refusal);
            html! { <TextField {language} {label} {value} {placeholder} {layout} {oninput} {meaning} /> }
        }
    }
}
