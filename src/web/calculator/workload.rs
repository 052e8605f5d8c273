//! The form for one workload.

use yew::prelude::*;

use super::field::FormField;
use super::presets::PRESETS;
use crate::engine::model::Role;
use crate::present::role_title;
use crate::text::Phrase;
use crate::web::shell::UndoButtons;
use crate::web::state::form::{AMOUNTS, Container, Field, QUOTA_KEYS, ROLES};
use crate::web::state::{Action, Page};
use crate::web::ui::{Badge, Button, Card, Fold, Look, Menu, Note};

#[component]
pub fn WorkloadForm(page: &Page) -> Html {
    let (form, language) = (page.form(), page.language());
    let presets: Vec<_> = PRESETS
        .iter()
        .map(|preset| (preset.title)(language))
        .collect();
    let fill = page.edit_form(|form, index: usize| PRESETS[index].fill(form));
    let tools = html! {
        <>
            <Menu label={language.calculator_presets()} items={presets} onchoose={fill} />
            <UndoButtons ..page.clone() />
        </>
    };
    let has_more = form.containers.len() > 1;
    let container_count = if has_more {
        language.calculator_container_count(form.containers.len() as u64)
    } else {
        Phrase::default()
    };
    let scaling = [Field::MaxReplicas, Field::Surge, Field::Unavailable];
    let is_scaled = scaling.iter().any(|&field| !form.text(field).is_empty());
    html! {
        <Card title={language.calculator_form()} {tools}>
            <Amounts page={page.clone()} container={0} />
            <div class="amounts">
                <FormField page={page.clone()} field={Field::Replicas} />
                <div class="aside">
                    <Button
                        look={Look::Link}
                        label={language.calculator_open_as_manifest()}
                        onclick={page.act(Action::OpenInManifest)}
                    />
                </div>
            </div>
            <Fold title={language.calculator_more_containers()} hint={container_count} open={has_more}>
                for container in 1..form.containers.len() {
                    <OtherContainer page={page.clone()} {container} />
                }
                <AddButtons ..page.clone() />
                <Note text={language.calculator_containers_note()} />
            </Fold>
            <Fold title={language.calculator_scaling()} open={is_scaled}>
                <div class="row">
                    for field in scaling {
                        <FormField page={page.clone()} {field} />
                    }
                </div>
                <Note text={language.calculator_scaling_note()} />
            </Fold>
            <Fold title={language.backwards_title()} hint={language.backwards_hint()} open={form.has_quota()}>
                <div class="row">
                    for key in 0..QUOTA_KEYS.len() {
                        <FormField page={page.clone()} field={Field::Quota(key)} />
                    }
                </div>
                <Note text={language.backwards_empty()} />
            </Fold>
        </Card>
    }
}

#[derive(PartialEq, Properties)]
struct ContainerProps {
    page: Page,
    container: usize,
}

#[component]
fn Amounts(ContainerProps { page, container }: &ContainerProps) -> Html {
    html! {
        <div class="amounts">
            for amount in 0..AMOUNTS.len() {
                <FormField page={page.clone()} field={Field::Amount(*container, amount)} />
            }
        </div>
    }
}

#[component]
fn OtherContainer(ContainerProps { page, container }: &ContainerProps) -> Html {
    let (container, form, language) = (*container, page.form(), page.language());
    let name = form.container_name(container);
    let remove = page.edit_form(move |form, ()| drop(form.containers.remove(container)));
    html! {
        <div class="container">
            <div class="row">
                <h3>{&name}</h3>
                <Badge text={role_title(language, form.containers[container].role)} />
                <div class="far">
                    <Button look={Look::Icon("×")} label={language.calculator_remove(&name)} onclick={remove} />
                </div>
            </div>
            <Amounts page={page.clone()} {container} />
        </div>
    }
}

#[component]
fn AddButtons(page: &Page) -> Html {
    let language = page.language();
    let label = |role| match role {
        Role::Regular => language.calculator_add_container(),
        Role::Sidecar => language.calculator_add_sidecar(),
        Role::Init => language.calculator_add_init(),
    };
    let add =
        |role| page.edit_form(move |form, ()| form.containers.push(Container::new(role, [""; 4])));
    let disabled = !page.form().has_room_for_a_container();
    html! {
        <div class="row">
            for role in ROLES {
                <Button label={label(role)} onclick={add(role)} {disabled} />
            }
        </div>
    }
}
