//! The containers and claims that a definition gives a set of pods.

use super::lookup::Scope;
use crate::engine::model::{
    Claim, ClaimRule, Container, ContainerRule, Fill, Requirements, ResourceList, Side, Span,
    WrittenQuantity,
};
use crate::engine::read::fields::{Decoder, parts, pod};

/// `written` are the containers of the object's own template. One that has the name of one of the
/// operator's changes that, amount by amount.
pub fn containers<'a>(
    d: &mut Decoder<'a>,
    scope: Scope<'a>,
    rules: &[ContainerRule],
    mut written: Vec<Container>,
) -> Vec<Container> {
    let mut all: Vec<Container> = Vec::new();
    for rule in rules {
        for scope in scope.instances(&rule.part) {
            let name = scope.item_name(&rule.part).unwrap_or(&rule.part.name);
            if all.iter().any(|own| own.name == name) {
                continue;
            }
            let position = written.iter().position(|own| own.name == name);
            let patch = position.map(|index| written.remove(index));
            let mut container = container(d, scope, rule, patch);
            container.name = name.to_owned();
            if let Some(model) = all
                .iter()
                .find(|own| Some(&own.name) == rule.same_as.as_ref())
                && !has_amounts(&container.resources)
            {
                container.resources = copy(&model.resources);
            }
            all.push(container);
        }
    }
    all.append(&mut written);
    parts::name_and_order(&mut all);
    all
}

fn container<'a>(
    d: &mut Decoder<'a>,
    scope: Scope<'a>,
    rule: &ContainerRule,
    patch: Option<Container>,
) -> Container {
    let has_field = !rule.resources.paths.is_empty();
    let mut container = Container {
        role: rule.role,
        injected: !has_field,
        span: if has_field {
            d.meta.span
        } else {
            Span::NOWHERE
        },
        block: scope
            .holder_of_resources(&rule.resources)
            .map(|holder| holder.block()),
        ..Container::default()
    };
    let field = scope.find(&rule.resources);
    if let Some(field) = field {
        container.resources = pod::requirements(d, field);
    }
    if has_field {
        add_defaults(&mut container.resources, rule, field.is_some());
    }
    match patch {
        Some(mut patch) if rule.overrides_template => {
            patch.resources.block = container.resources.block.or(patch.resources.block);
            merge(&mut patch.resources, container.resources);
            container.resources = patch.resources;
        }
        Some(patch) if has_field => merge(&mut container.resources, patch.resources),
        Some(patch) => container = patch,
        None => {}
    }
    if !has_field {
        let Requirements {
            requests, limits, ..
        } = &container.resources;
        let has_block = requests.block.is_some() || limits.block.is_some();
        add_defaults(&mut container.resources, rule, has_block);
    }
    raise_limits(&mut container.resources, rule);
    container
}

fn has_amounts(resources: &Requirements) -> bool {
    !resources.requests.entries.is_empty() || !resources.limits.entries.is_empty()
}

fn add_defaults(resources: &mut Requirements, rule: &ContainerRule, has_block: bool) {
    if rule.defaults_fill == Fill::Zero {
        for side in Side::BOTH {
            let entries = &mut resources.side_mut(side).entries;
            entries.retain(|entry| !entry.value.is_ok_and(|amount| amount.is_zero()));
        }
    }
    let written = resources.clone();
    for side in Side::BOTH {
        for (name, amount) in rule.defaults.side(side).iter() {
            let is_set_on = |side: Side| written.side(side).get(name).is_some();
            let is_set = match rule.defaults_fill {
                Fill::Amount | Fill::Zero => is_set_on(side),
                Fill::Resource => Side::BOTH.into_iter().any(is_set_on),
                Fill::Block => has_block,
            };
            if !is_set {
                let default = WrittenQuantity::derived(name, amount, Span::NOWHERE);
                resources.side_mut(side).entries.push(default);
            }
        }
    }
}

fn raise_limits(resources: &mut Requirements, rule: &ContainerRule) {
    let requests = resources.requests.amounts();
    for limit in &mut resources.limits.entries {
        let Some(least) = rule.raise_limits_to.get(&limit.name) else {
            continue;
        };
        let least = least.max(requests.of(&limit.name));
        if limit.value.is_ok_and(|amount| amount < least) {
            *limit = WrittenQuantity::derived(&limit.name, least, Span::NOWHERE);
        }
    }
}

/// Lays `patch` over `resources`, amount by amount.
pub fn merge(resources: &mut Requirements, patch: Requirements) {
    for side in Side::BOTH {
        let (own, patch) = (resources.side_mut(side), patch.side(side));
        own.entries.retain(|entry| patch.get(&entry.name).is_none());
        own.entries.extend_from_slice(&patch.entries);
    }
}

/// A slip is reported and mended once, for the container that it was written for.
pub fn copy(resources: &Requirements) -> Requirements {
    let mut copy = Requirements::default();
    for side in Side::BOTH {
        for entry in &resources.side(side).entries {
            if entry.value.is_ok() {
                let entry = WrittenQuantity {
                    editable: false,
                    ..entry.clone()
                };
                copy.side_mut(side).entries.push(entry);
            }
        }
    }
    copy
}

pub fn claims<'a>(d: &mut Decoder<'a>, scope: Scope<'a>, rules: &[ClaimRule]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for rule in rules {
        for scope in scope.instances(&rule.part) {
            claims.extend(claim(d, scope, rule));
        }
    }
    claims
}

/// None if it has no size, or a size of 0.
fn claim<'a>(d: &mut Decoder<'a>, scope: Scope<'a>, rule: &ClaimRule) -> Option<Claim> {
    let spec = scope.find(&rule.spec);
    let in_spec = |path: &[&str]| {
        spec.map(|spec| spec.at(path))
            .filter(|node| !node.is_null())
    };
    let size = match scope
        .find(&rule.size)
        .or_else(|| in_spec(&["resources", "requests", "storage"]))
    {
        Some(node) => d.quantity("storage", node)?,
        None => {
            let default = rule.size.default.as_ref()?.parse().ok()?;
            WrittenQuantity::derived("storage", default, Span::NOWHERE)
        }
    };
    if size.value.is_ok_and(|amount| amount.is_zero()) {
        return None;
    }
    let class = scope
        .find(&rule.class)
        .or_else(|| in_spec(&["storageClassName"]));
    let name = scope.item_name(&rule.part).unwrap_or(&rule.part.name);
    Some(Claim {
        name: if name.is_empty() { "data" } else { name }.to_owned(),
        class: class.and_then(|class| d.text(class)),
        span: size.span.or(d.meta.span),
        requests: ResourceList {
            entries: vec![size],
            block: None,
        },
        ..Claim::default()
    })
}
