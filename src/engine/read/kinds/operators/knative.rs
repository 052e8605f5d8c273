//! Knative Serving's Service and Configuration.

use std::rc::Rc;

use foldhash::HashSet;

use crate::engine::model::{
    Body, Container, Count, Guess, Inventory, Meta, Requirements, Role, Side, Span, Spanned,
    Update, Workload, WrittenQuantity,
};
use crate::engine::quantity::Quantity;
use crate::engine::read::fields::{Decoder, pod};
use crate::engine::read::kinds::defined::lookup::keep_in_link;
use crate::engine::read::kinds::defined::pods::autoscaler;
use crate::engine::read::syntax::Node;

/// It is on everything that Knative makes for a Service.
pub const SERVICE_LABEL: &str = "serving.knative.dev/service";
/// The same for a Configuration, whether or not a Service made that.
pub const CONFIGURATION_LABEL: &str = "serving.knative.dev/configuration";

/// The least and the most that a percentage of the serving container's amount gives the proxy.
#[rustfmt::skip]
const PROXY_BOUNDS: [(Side, &str, Quantity, Quantity); 4] = [
    (Side::Requests, "cpu", Quantity::from_millis(25), Quantity::from_millis(100)),
    (Side::Limits, "cpu", Quantity::from_millis(40), Quantity::from_millis(500)),
    (Side::Requests, "memory", Quantity::from_mebibytes(50), Quantity::from_mebibytes(200)),
    (Side::Limits, "memory", Quantity::from_mebibytes(200), Quantity::from_mebibytes(500)),
];

/// One that a Service made is counted as that Service.
pub fn configuration<'a>(d: &mut Decoder<'a>, spec: Node<'a>, found: &mut Inventory) -> Body {
    match d.meta.labels.get(SERVICE_LABEL) {
        Some(_) => Body::Counted,
        None => service(d, spec, found),
    }
}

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
    let initial = scale("initial").map_or(1, |initial| initial.value);
    let max = scale("max").filter(|max| max.value > 0);
    if let Some(max) = max {
        found.objects.push(autoscaler(&d.meta, min, max));
    }
    let mut template = pod::template(d, spec.get("template"), "spec.template.spec");
    let mut label = |key: &str| {
        template
            .labels
            .0
            .push((key.to_owned(), d.meta.name.clone()))
    };
    label(CONFIGURATION_LABEL);
    if d.meta.kind == "Service" {
        label(SERVICE_LABEL);
    }
    name_containers(&mut template.containers);
    let regular = template
        .containers
        .iter()
        .filter(|own| own.role == Role::Regular);
    // Of several containers, the one with a port serves.
    let mut written = spec.at(&["template", "spec", "containers"]).items();
    let serving = written
        .position(|own| own.get("ports").items().next().is_some())
        .unwrap_or(0);
    let serving = regular
        .map(|own| own.resources.clone())
        .nth(serving)
        .unwrap_or_default();
    template.containers.push(Container {
        name: "queue-proxy".to_owned(),
        resources: queue_proxy(annotations, &serving),
        injected: true,
        ..Container::default()
    });
    Body::Workload(Rc::new(Workload {
        // Scaled to zero, it would hide what one request wakes.
        count: Count::Replicas(Some(Spanned {
            value: min.value.max(initial).max(1),
            ..min
        })),
        update: Update::SideBySide,
        template,
        operator: Some("Knative Serving 1.23".to_owned()),
        guess: Some(if max.is_some() {
            Guess::OperatorDefaults
        } else {
            Guess::NoMaximum
        }),
        ..Workload::default()
    }))
}

/// A revision that `traffic` names keeps running, from a template that the object does not hold.
pub fn routes_to_other_revisions(meta: &Meta, object: Node) -> bool {
    if meta.group != "serving.knative.dev" {
        return false;
    }
    let named = object.at(&["spec", "template", "metadata", "name"]).text();
    let latest = || object.at(&["status", "latestCreatedRevisionName"]).text();
    let mut targets = object.at(&["spec", "traffic"]).items();
    targets.any(|target| {
        let revision = keep_in_link(target.get("revisionName"));
        revision.is_some() && revision != named.or_else(latest)
    })
}

/// One of several gets the first number that is free.
fn name_containers(containers: &mut [Container]) {
    for (is_regular, stem) in [(true, "user-container"), (false, "init-container")] {
        let is_peer = |own: &Container| (own.role == Role::Regular) == is_regular;
        let is_alone = containers.iter().filter(|own| is_peer(own)).count() == 1;
        let taken: HashSet<String> = containers.iter().map(|own| own.name.clone()).collect();
        let mut names = is_alone
            .then(|| stem.to_owned())
            .into_iter()
            .chain((0..).map(|number: usize| format!("{stem}-{number}")))
            .filter(|name| !taken.contains(name));
        for own in containers.iter_mut() {
            if is_peer(own) && own.name.is_empty() {
                own.name = names.next().unwrap_or_default();
            }
        }
    }
}

fn queue_proxy(annotations: Node, serving: &Requirements) -> Requirements {
    let mut resources = Requirements::default();
    let mut set = |side: Side, name: &str, amount: Quantity| {
        let entries = &mut resources.side_mut(side).entries;
        entries.retain(|entry| entry.name != name);
        entries.push(WrittenQuantity::derived(name, amount, Span::NOWHERE));
    };
    set(Side::Requests, "cpu", Quantity::from_millis(25));
    let percentage = ["resource-percentage", "resourcePercentage"]
        .into_iter()
        .find_map(|name| {
            let node = annotations.get(&format!("queue.sidecar.serving.knative.dev/{name}"));
            node.text()?.parse::<f64>().ok()
        });
    for (side, name, least, most) in PROXY_BOUNDS {
        let whole = serving.side(side).amounts().of(name);
        if let Some(percentage) = percentage
            && whole.is_positive()
        {
            // Knative cuts the share off at a thousandth.
            let millis = (whole.millis() as f64 * (percentage / 100.0)) as i64;
            let share = Quantity::from_millis(millis.into());
            let share = if name == "memory" {
                Quantity::from_bytes(share.units())
            } else {
                share
            };
            set(side, name, share.clamp(least, most));
        }
    }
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
