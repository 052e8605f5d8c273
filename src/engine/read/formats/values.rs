//! A Helm chart's values. Only the chart's templates know what they mean, so all of it is a guess.

use std::rc::Rc;

use super::Attempt;
use crate::engine::model::{
    Autoscaler, Body, Coverage, Guess, Guessed, InputFormat, Inventory, Meta, Metric, Reference,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::fields::parts::{self, Part};
use crate::engine::read::syntax::Excerpt;
use crate::engine::read::syntax::Node;

const KIND: &str = "Values";

pub fn read(_: Excerpt, attempt: &Attempt, found: &mut Inventory) -> Option<Coverage> {
    let root = match attempt {
        Attempt::NoObject(root) => *root,
        // Some charts let their values choose a `kind`.
        Attempt::Flawed(root)
            if !["apiVersion", "metadata", "spec"]
                .iter()
                .any(|key| root.get(key).exists()) =>
        {
            *root
        }
        _ => return None,
    };
    let has = |key: &&str| root.get(key).exists();
    let is_sure = ["replicaCount", "autoscaling", "nameOverride", "global"]
        .iter()
        .any(has)
        || root.get("image").is_map();
    if !root.is_map()
        || (!is_sure
            && ["containers", "spec", "template", "jobTemplate"]
                .iter()
                .any(has))
    {
        return None;
    }
    let parts = parts::find(root);
    let is_container = parts.iter().all(|part| part.path.is_empty()) && !has(&"replicas");
    if !is_sure && (is_container || parts.is_empty()) {
        return None;
    }
    Some(read_file(root, found))
}

/// Reads what is known to be values.
pub fn read_file(root: Node, found: &mut Inventory) -> Coverage {
    let parts = parts::find(root);
    found.take_for(InputFormat::HelmValues, root.first_span());
    for part in parts.iter().filter(|part| part.is_enabled) {
        let name = if part.path.is_empty() {
            "main"
        } else {
            &part.path
        };
        let meta = Meta {
            kind: KIND.to_owned(),
            name: name.to_owned(),
            span: part.span(),
            ..Meta::default()
        };
        add_autoscaler(part, &meta, found);
        found.objects.push(part.object(meta, Guess::HelmValues));
    }
    Coverage::Guessed(Guessed::HelmValues)
}

/// The `autoscaling` block that `helm create` writes.
fn add_autoscaler(part: &Part, target: &Meta, found: &mut Inventory) {
    let node: Node = part.holder.get("autoscaling");
    let mut d = Decoder::new(
        node,
        Meta {
            kind: "HorizontalPodAutoscaler".to_owned(),
            ..target.clone()
        },
    );
    let (min, max) = (
        d.int32(node.get("minReplicas")),
        d.int32(node.get("maxReplicas")),
    );
    if node.get("enabled").bool() == Some(true) && max.is_some() {
        let target = Reference {
            kind: KIND.to_owned(),
            name: target.name.clone(),
        };
        let autoscaler = Autoscaler {
            target,
            min,
            max,
            metrics: vec![Metric::Other],
            ..Autoscaler::default()
        };
        d.field_errors.clear();
        found
            .objects
            .push(d.finish(Body::Autoscaler(Rc::new(autoscaler))));
    }
}
