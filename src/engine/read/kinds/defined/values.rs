//! The values that definitions are made of: paths, conditions, choices and sizes.

use super::lookup;
use crate::engine::model::{Condition, Lookup, Role, Sizes};
use crate::engine::quantity::Amounts;
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::is_resource_name;
use crate::engine::read::syntax::Node;

const ROLES: &[(&str, Role)] = &[
    ("regular", Role::Regular),
    ("init", Role::Init),
    ("sidecar", Role::Sidecar),
];

pub fn size<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Lookup {
    number(d, node, |text| {
        !text.starts_with('-') && !text.ends_with('%')
    })
}

pub fn count<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Lookup {
    number(d, node, is_count)
}

/// Pods, or a percentage of them.
pub fn bound<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Lookup {
    number(d, node, |text| {
        is_count(text.strip_suffix('%').unwrap_or(text))
    })
}

pub fn is_count(text: &str) -> bool {
    text.parse::<i32>().is_ok_and(|count| count >= 0)
}

pub fn number<'a>(d: &mut Decoder<'a>, node: Node<'a>, is_valid: fn(&str) -> bool) -> Lookup {
    let lookup = path(d, node);
    if let Some(default) = &lookup.default
        && !is_valid(default)
    {
        d.invalid(
            node,
            &format!("Invalid value: \"{default}\": this field cannot have that default"),
        );
    }
    lookup
}

pub fn paths<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Vec<Lookup> {
    let items = one_or_more(node).into_iter();
    items.map(|item| path(d, item)).collect()
}

pub fn path<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Lookup {
    if node.is_null() {
        return Lookup::default();
    }
    let lookup = node.text().and_then(lookup::parse);
    if lookup.is_none() {
        d.invalid(
            node,
            "Invalid value: must be a path such as spec.size, which may end in a default such as | 3 or | 10Gi",
        );
    }
    lookup.unwrap_or_default()
}

pub fn conditions<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for item in one_or_more(node) {
        match item.text().and_then(lookup::parse_condition) {
            Some(condition) => conditions.push(condition),
            None => d.invalid(item, "Invalid value: must be a path, or PATH = VALUE"),
        }
    }
    conditions
}

pub fn role<'a>(d: &mut Decoder<'a>, container: Node<'a>) -> Role {
    choice(d, container.get("role"), ROLES).unwrap_or_default()
}

pub fn choice<'a, T: Copy>(
    d: &mut Decoder<'a>,
    node: Node<'a>,
    choices: &[(&str, T)],
) -> Option<T> {
    let given = d.string(node)?;
    let found = choices.iter().find(|(name, _)| *name == given);
    if found.is_none() {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        d.unsupported(node, given, &names);
    }
    found.map(|(_, value)| *value)
}

pub fn sizes<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Sizes {
    d.fields(
        node,
        "v1.ResourceRequirements",
        &["requests", "limits", "claims"],
    );
    Sizes {
        requests: amounts(d, node.get("requests")),
        limits: amounts(d, node.get("limits")),
    }
}

/// What would have every pod refused is an error in the definition.
pub fn default_sizes<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Sizes {
    let sizes = sizes(d, node);
    check_resource_names(d, node);
    for (name, request) in sizes.requests.iter() {
        if sizes.limits.get(name).is_some_and(|limit| limit < request) {
            let detail =
                format!("Invalid value: \"{request}\": must be less than or equal to {name} limit");
            d.invalid(node.at(&["requests", name]), &detail);
        }
    }
    sizes
}

pub fn amounts<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Amounts {
    let list = d.resource_list(node);
    for entry in &list.entries {
        if !entry.value.is_ok_and(|amount| !amount.is_negative()) {
            let detail = format!(
                "Invalid value: \"{}\": must be a quantity of 0 or more",
                entry.text
            );
            d.invalid(node.get(&entry.name), &detail);
        }
    }
    list.amounts()
}

pub fn check_resource_names<'a>(d: &mut Decoder<'a>, sides: Node<'a>) {
    for amounts in [sides.get("requests"), sides.get("limits")] {
        for (name, _) in amounts.entries() {
            if !is_resource_name(name) && !name.contains('/') {
                let detail = "Invalid value: must be a standard resource type or fully qualified";
                d.invalid_at(amounts, name, detail);
            }
        }
    }
}

pub fn require<'a>(d: &mut Decoder<'a>, node: Node<'a>, keys: &[&str]) {
    for key in keys {
        if node.get(key).is_null() {
            d.required(node, key);
        }
    }
}

pub fn one_or_more(node: Node<'_>) -> Vec<Node<'_>> {
    if node.is_list() || node.is_null() {
        node.items().collect()
    } else {
        vec![node]
    }
}
