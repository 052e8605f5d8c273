//! The form's fields.

use yew::prelude::*;

use super::edit;
use super::form::{Container, FIELDS, Form, ROLES};
use super::meaning::Meaning;
use crate::engine::model::{Role, Side};
use crate::engine::quantity::Dimension;
use crate::text::{Language, Phrase};
use crate::web::answer::key_title;
use crate::web::answer::workload::role_title;
use crate::web::state::{Action, Page};
use crate::web::ui::{self, Content, Input, Tag, Tone, el};

struct Preset {
    title: fn(Language) -> Phrase,
    amounts: [&'static str; 4],
    replicas: u64,
    sidecar: Option<[&'static str; 4]>,
}

const PRESETS: [Preset; 6] = [
    Preset {
        title: Language::preset_web,
        amounts: ["100m", "500m", "128Mi", "256Mi"],
        replicas: 3,
        sidecar: None,
    },
    Preset {
        title: Language::preset_java,
        amounts: ["500m", "", "1Gi", "1Gi"],
        replicas: 2,
        sidecar: None,
    },
    Preset {
        title: Language::preset_mesh,
        amounts: ["250m", "", "256Mi", "512Mi"],
        replicas: 4,
        sidecar: Some(["100m", "", "128Mi", "256Mi"]),
    },
    Preset {
        title: Language::preset_worker,
        amounts: ["1", "2", "1Gi", "2Gi"],
        replicas: 10,
        sidecar: None,
    },
    Preset {
        title: Language::preset_cache,
        amounts: ["2", "2", "4Gi", "4Gi"],
        replicas: 3,
        sidecar: None,
    },
    Preset {
        title: Language::preset_scratch,
        amounts: ["", "", "", ""],
        replicas: 1,
        sidecar: None,
    },
];

pub fn view(page: &Page) -> Tag {
    let (form, language) = (&page.state.form, page.language());
    let presets = PRESETS
        .iter()
        .map(|preset| (preset.title)(language).to_string())
        .collect();
    let presets = ui::select(
        &language.calculator_presets(),
        presets,
        None,
        edit(page, take_preset),
    );
    let replicas = ui::number_input(
        language,
        language.calculator_replicas(),
        form.replicas,
        edit(page, |form, count| form.replicas = count),
    );
    let open = ui::link_button(
        language.calculator_open_as_manifest(),
        page.act(Action::Load(form.manifest().into())),
    );
    let is_scaled =
        form.max_replicas.is_some() || !form.surge.is_empty() || !form.unavailable.is_empty();
    let others = (form.containers.len() > 1)
        .then(|| language.calculator_container_count(form.containers.len() as u64));
    let (adding, scaling) = (page.clone(), page.clone());
    el("section", "card")
        .label(&language.calculator_form())
        .with(
            ui::row()
                .with(el("h2", "").with(language.calculator_form()))
                .with(el("div", "far").with(presets)),
        )
        .with(amounts(page, 0))
        .with(
            el("div", "amounts")
                .with(ui::labelled(Input {
                    class: "",
                    ..replicas.placeholder("1".into())
                }))
                .with(el("div", "aside").with(open)),
        )
        .with(ui::open_fold(
            others.is_some(),
            language.calculator_more_containers(),
            others,
            move || more_containers(&adding),
        ))
        .with(ui::open_fold(
            is_scaled,
            language.calculator_scaling(),
            Html::default(),
            move || scaling_fields(&scaling),
        ))
}

fn take_preset(form: &mut Form, index: usize) {
    let Some(preset) = PRESETS.get(index) else {
        return;
    };
    *form = Form {
        convert: form.convert.clone(),
        quota: form.quota.clone(),
        ..Form::of(preset.amounts, Some(preset.replicas))
    };
    form.containers.extend(
        preset
            .sidecar
            .map(|amounts| Container::new(Role::Sidecar, amounts)),
    );
}

/// The four amounts of the container at `index`, each with what it means.
fn amounts(page: &Page, index: usize) -> Tag {
    let (form, language) = (&page.state.form, page.language());
    let texts = &form.containers[index].amounts;
    let field = |at: usize| {
        let (field, text) = (&FIELDS[at], texts[at].trim());
        let meaning = match field.side {
            _ if !text.is_empty() => Meaning::of(language, text, Dimension::of(field.resource)),
            Side::Limits => Meaning::plain(language.calculator_no_limit()),
            Side::Requests if texts[at + 1].trim().is_empty() => {
                Meaning::plain(language.calculator_no_request())
            }
            Side::Requests => Meaning::plain(language.calculator_request_from_limit()),
        };
        let set = edit(page, move |form, text| {
            form.containers[index].amounts[at] = text
        });
        let title = key_title(language, &[field.side.key(), field.resource].join("."));
        let name = if index == 0 {
            title.clone()
        } else {
            language.calculator_field_of(&title, &form.container_name(index))
        };
        let id = format!("meaning-{index}-{at}");
        let input = Input::new(name, &texts[at], set.clone())
            .placeholder(language.figure_not_set().to_string());
        let input = Input {
            described_by: id.clone(),
            invalid: meaning.tone == Tone::Error,
            ..input
        };
        el("div", "")
            .with(ui::field(title, input))
            .with(meaning.view(language, &set).attr("id", id))
            .html()
    };
    el("div", "amounts").with((0..FIELDS.len()).map(field).collect::<Vec<_>>())
}

fn more_containers(page: &Page) -> Html {
    let (form, language) = (&page.state.form, page.language());
    let container = |index: usize| {
        let name = form.container_name(index);
        let remove = edit(page, move |form, ()| drop(form.containers.remove(index)));
        let heading = ui::row()
            .with(el("h3", "").with(name.as_str()))
            .with(ui::badge(
                Tone::Neutral,
                role_title(language, form.containers[index].role),
            ))
            .with(el("div", "far").with(ui::icon_button(
                "×",
                &language.calculator_remove(&name),
                remove,
            )));
        el("div", "container")
            .with(heading)
            .with(amounts(page, index))
            .html()
    };
    let add = |(role, _): (Role, &str)| {
        let label = match role {
            Role::Regular => language.calculator_add_container(),
            Role::Sidecar => language.calculator_add_sidecar(),
            Role::Init => language.calculator_add_init(),
        };
        let add = edit(page, move |form, ()| {
            form.containers.push(Container {
                role,
                ..Container::default()
            })
        });
        ui::button(label, add)
            .flag("disabled", !form.has_room_for_a_container())
            .html()
    };
    let containers: Vec<_> = (1..form.containers.len()).map(container).collect();
    vec![
        containers.html(),
        ui::row().with(Vec::from(ROLES.map(add))).html(),
        ui::note(language.calculator_containers_note()).html(),
    ]
    .html()
}

fn scaling_fields(page: &Page) -> Html {
    let (form, language) = (&page.state.form, page.language());
    let max = ui::number_input(
        language,
        language.calculator_max_replicas(),
        form.max_replicas,
        edit(page, |form, count| form.max_replicas = count),
    );
    let portion = |name, text, set| {
        ui::labelled(Input {
            class: "short",
            ..Input::new(name, text, set).placeholder("25%".into())
        })
    };
    let fields = ui::row()
        .with(ui::labelled(
            max.placeholder(language.calculator_none().to_string()),
        ))
        .with(portion(
            language.calculator_surge(),
            &form.surge,
            edit(page, |form, text| form.surge = text),
        ))
        .with(portion(
            language.calculator_unavailable(),
            &form.unavailable,
            edit(page, |form, text| form.unavailable = text),
        ));
    vec![
        fields.html(),
        ui::note(language.calculator_scaling_note()).html(),
    ]
    .html()
}
