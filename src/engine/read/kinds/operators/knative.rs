//! Knative Serving's Service.

use std::rc::Rc;

use super::building::{add_autoscaler, added, chosen};
use crate::engine::model::{
    Body, Count, Guess, Inventory, Requirements, Role, Spanned, Update, Workload, WrittenQuantity,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::syntax::Node;

/// It is on everything that Knative makes for a Service.
pub const SERVICE_LABEL: &str = "serving.knative.dev/service";

pub fn service<'a>(d: &mut Decoder<'a>, spec: Node<'a>, found: &mut Inventory) -> Body {
    let annotations = spec.at(&["template", "metadata", "annotations"]);
    let scale = |name: &str| {
        let spellings = ["-scale", "Scale"]
            .map(|ending| annotations.get(&format!("autoscaling.knative.dev/{name}{ending}")));
        spellings
            .into_iter()
            .find_map(|node| Some(node.spanned(node.text()?.parse::<i32>().ok()?.into())))
    };
    let min = scale("min").unwrap_or(Spanned {
        value: 0,
        span: d.meta.span,
    });
    let max = scale("max").filter(|max| max.value > 0);
    if let Some(max) = max {
        add_autoscaler(d, min, max, found);
    }
    let mut template = pod::template(d, spec.get("template"), "spec.template.spec");
    template
        .containers
        .iter_mut()
        .filter(|own| own.name.is_empty())
        .for_each(|own| own.name = "user-container".into());
    template.containers.push(added(
        "queue-proxy",
        Role::Regular,
        queue_proxy(annotations),
    ));
    Body::Workload(Rc::new(Workload {
        // Scaled to zero, it would hide what one request wakes.
        count: Count::Replicas(Some(Spanned {
            value: min.value.max(1),
            ..min
        })),
        update: Update::SideBySide,
        template,
        guess: Some(if max.is_some() {
            Guess::OperatorDefaults
        } else {
            Guess::NoMaximum
        }),
        ..Workload::default()
    }))
}

fn queue_proxy(annotations: Node) -> Requirements {
    let mut resources = Requirements {
        requests: chosen(&[("cpu", Quantity::from_millis(25))]),
        ..Requirements::default()
    };
    for (list, side) in [
        (&mut resources.requests, "request"),
        (&mut resources.limits, "limit"),
    ] {
        for name in ["cpu", "memory", "ephemeral-storage"] {
            let node = annotations.get(&format!(
                "queue.sidecar.serving.knative.dev/{name}-resource-{side}"
            ));
            if let Some(text) = node.text() {
                list.entries.retain(|entry| entry.name != name);
                list.entries.push(WrittenQuantity::parse(
                    name,
                    text,
                    node.key().span(),
                    node.span(),
                ));
            }
        }
    }
    resources
}
