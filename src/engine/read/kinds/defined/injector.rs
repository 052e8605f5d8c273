//! Reads a `podfit/v1` Injector.

use std::rc::Rc;

use super::lookup::keep_in_link;
use super::values::{check_resource_names, default_sizes, one_or_more, require, role};
use crate::engine::model::{Body, InjectedContainer, Injector, Side, Wanted};
use crate::engine::read::fields::{Decoder, metadata};
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "follows", "labels", "annotations", "namespaceLabels", "namespaces", "exceptNamespaces", "containers",
];

pub fn read<'a>(d: &mut Decoder<'a>, object: Node<'a>) -> Body {
    let spec = d.spec(object, "InjectorSpec", FIELDS);
    require(d, object, &["spec"]);
    require(d, spec, &["containers"]);
    let mut containers: Vec<InjectedContainer> = Vec::new();
    for item in d.list(spec.get("containers"), "[]InjectedContainer") {
        let own = container(d, item);
        let hides_it =
            |earlier: &InjectedContainer| earlier.name == own.name && earlier.unless.is_empty();
        if containers.iter().any(hides_it) {
            d.invalid(
                item.get("name"),
                &format!("Duplicate value: \"{}\"", own.name),
            );
        }
        containers.push(own);
    }
    Body::Injector(Rc::new(Injector {
        webhook: d
            .text(spec.get("follows"))
            .unwrap_or_else(|| d.meta.name.clone()),
        labels: wanted(d, spec.get("labels")),
        annotations: wanted(d, spec.get("annotations")),
        namespace_labels: wanted(d, spec.get("namespaceLabels")),
        namespaces: namespaces(d, spec.get("namespaces")),
        except_namespaces: namespaces(d, spec.get("exceptNamespaces")),
        containers,
    }))
}

fn namespaces<'a>(d: &mut Decoder<'a>, list: Node<'a>) -> Vec<String> {
    for name in list.items() {
        metadata::check_label_name(d, name);
    }
    d.strings(list)
}

fn container<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> InjectedContainer {
    d.fields(
        node,
        "InjectedContainer",
        &["name", "role", "resources", "overrides", "unless"],
    );
    require(d, node, &["name"]);
    keep_in_link(node.get("name"));
    metadata::check_label_name(d, node.get("name"));
    let known = &["requests", "limits", "allOrNone"];
    let sides = d.fields(node.get("overrides"), "Overrides", known);
    check_resource_names(d, sides);
    let mut overrides = Vec::new();
    for side in Side::BOTH {
        let keys = d.map(sides.get(side.key()), "map[string]string");
        for (resource, _) in keys.entries() {
            if let Some(key) = d.text(keys.get(resource)) {
                overrides.push((side, resource.to_owned(), key));
            }
        }
    }
    InjectedContainer {
        name: d.text(node.get("name")).unwrap_or_default(),
        role: role(d, node),
        resources: default_sizes(d, node.get("resources")),
        overrides,
        overrides_all_or_none: d.bool(sides.get("allOrNone")) == Some(true),
        unless: wanted(d, node.get("unless")),
        asked_by: None,
    }
}

fn wanted<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for (key, _) in d.map(node, "map[string]string").entries() {
        // Share keeps a key that is asked for by name.
        let values = one_or_more(node.get(key));
        if values.is_empty() {
            d.invalid_at(node, key, "Required value: \"*\" stands for any");
        }
        let values = values
            .into_iter()
            .filter_map(|value| d.string(value))
            .map(str::to_owned);
        wanted.push(Wanted {
            key: key.to_owned(),
            values: values.collect(),
        });
    }
    wanted
}
