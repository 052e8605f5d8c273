//! A Helm chart's values. Only the chart's templates know what they mean, so all of it is a guess.

use std::rc::Rc;

use super::attempt::Attempt;
use crate::engine::model::{
    Autoscaler, Body, Coverage, Guess, Guessed, InputFormat, Inventory, Meta, Metric, NotCounted,
    Reference,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::{self, Part, Size, bounded_name};
use crate::engine::read::syntax::{Excerpt, Node};

const KIND: &str = "Values";

pub fn read(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let root = match attempt {
        Attempt::NoObject(root) => *root,
        // Some charts let their values choose a `kind`.
        Attempt::Flawed(root) if !has_any(*root, &["apiVersion", "metadata", "spec"]) => *root,
        _ => return None,
    };
    let parts = parts::find_in_values(root);
    if !is_values(root, &parts) {
        return None;
    }
    Some(add_parts(root, &parts, found))
}

/// Reads a document that is known to be values.
pub fn read_file(root: Node, found: &mut Inventory) -> Coverage {
    add_parts(root, &parts::find_in_values(root), found)
}

/// It has a key that only charts use, or sizes pods in a shape that no manifest has.
pub fn is_values(root: Node, parts: &[Part]) -> bool {
    let has_chart_key = has_any(root, &["replicaCount", "nameOverride", "fullnameOverride"])
        || has_any(root.get("image"), &["repository", "tag", "pullPolicy"])
        || root.at(&["autoscaling", "enabled"]).exists()
        || parts.iter().any(Part::has_chart_key);
    if has_chart_key {
        return root.is_map();
    }
    if has_any(root, &["containers", "spec", "template", "jobTemplate"]) {
        return root.get("global").exists() && parts.iter().any(Part::has_amounts);
    }
    // With nothing but `resources` at the top, it is one container of a manifest.
    let is_pod = |part: &Part| !part.path.is_empty() || has_any(root, &["replicas", "global"]);
    root.is_map() && parts.iter().any(|part| is_pod(part) && part.has_amounts())
}

fn has_any(node: Node, keys: &[&str]) -> bool {
    keys.iter().any(|key| node.get(key).exists())
}

fn add_parts(root: Node, parts: &[Part], found: &mut Inventory) -> Coverage {
    found.take_for(InputFormat::HelmValues, root.first_span());
    if parts.is_empty() {
        return Coverage::NotCounted(NotCounted::ChartDefaults("main".to_owned()));
    }
    for part in parts.iter().filter(|part| part.is_enabled) {
        let name = if part.path.is_empty() {
            "main"
        } else {
            &part.path
        };
        match part.size {
            Size::Written | Size::Empty => add_workload(part, name, found),
            Size::Named(node) => {
                let reason = NotCounted::ChartSize {
                    key: bounded_name(node.key().text().unwrap_or_default()),
                    value: bounded_name(node.text().unwrap_or_default()),
                };
                found.account(node.span(), Coverage::NotCounted(reason));
            }
            Size::Unwritten => {
                let reason = NotCounted::ChartDefaults(name.to_owned());
                found.account(part.span(), Coverage::NotCounted(reason));
            }
        }
    }
    Coverage::Guessed(Guessed::HelmValues)
}

fn add_workload(part: &Part, name: &str, found: &mut Inventory) {
    let meta = Meta {
        kind: KIND.to_owned(),
        name: name.to_owned(),
        span: part.span(),
        ..Meta::default()
    };
    add_autoscaler(part.holder.get("autoscaling"), &meta, found);
    found.objects.push(part.object(meta, Guess::HelmValues));
}

/// The `autoscaling` block that `helm create` writes.
fn add_autoscaler(node: Node, target: &Meta, found: &mut Inventory) {
    let meta = Meta {
        kind: "HorizontalPodAutoscaler".to_owned(),
        ..target.clone()
    };
    let mut decoder = Decoder::new(node, meta);
    let autoscaler = Autoscaler {
        target: Reference {
            kind: KIND.to_owned(),
            name: target.name.clone(),
        },
        min: decoder.int32(node.get("minReplicas")),
        max: decoder.int32(node.get("maxReplicas")),
        metrics: vec![Metric::Other],
        ..Autoscaler::default()
    };
    if node.get("enabled").bool() == Some(true) && autoscaler.max.is_some() {
        // There is no schema to hold values to.
        decoder.field_errors.clear();
        found
            .objects
            .push(decoder.finish(Body::Autoscaler(Rc::new(autoscaler))));
    }
}
