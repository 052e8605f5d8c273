//! Reads a `podfit/v1` Injector.

use std::rc::Rc;

use super::lookup::keep_in_link;
use super::workload_kind::{one_or_more, require, role, sizes};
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
    let containers = d.list(spec.get("containers"), "[]InjectedContainer");
    Body::Injector(Rc::new(Injector {
        webhook: d
            .text(spec.get("follows"))
            .unwrap_or_else(|| d.meta.name.clone()),
        labels: wanted(d, spec.get("labels")),
        annotations: wanted(d, spec.get("annotations")),
        namespace_labels: wanted(d, spec.get("namespaceLabels")),
        namespaces: d.strings(spec.get("namespaces")),
        except_namespaces: d.strings(spec.get("exceptNamespaces")),
        containers: containers.map(|item| container(d, item)).collect(),
    }))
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
        resources: sizes(d, node.get("resources")),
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
        let values = one_or_more(node.get(key)).into_iter();
        let values = values
            .filter_map(|value| d.string(value))
            .map(str::to_owned);
        wanted.push(Wanted {
            key: key.to_owned(),
            values: values.collect(),
        });
    }
    wanted
}
