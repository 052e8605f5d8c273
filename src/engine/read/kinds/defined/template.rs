//! The pod template that a definition gives a set of pods, but for the operator's containers.

use super::containers::merge;
use super::lookup::Scope;
use crate::engine::model::{Labels, Meta, PodSet, PodTemplate, PodTerm, Selector};
use crate::engine::read::fields::parts::bounded_name;
use crate::engine::read::fields::scheduling::affinity;
use crate::engine::read::fields::{Decoder, metadata, pod};
use crate::engine::read::syntax::Node;

pub fn template<'a>(d: &mut Decoder<'a>, scope: Scope<'a>, set: &PodSet) -> PodTemplate {
    let mut written = scope.find_each(&set.templates).into_iter();
    let mut read = |node| pod::template(d, node, "spec.template.spec");
    let mut template = match written.next() {
        Some(node) => read(node),
        None => PodTemplate {
            path: "spec",
            ..PodTemplate::default()
        },
    };
    for node in written {
        fill(&mut template, read(node));
    }

    // These hold some keys of a pod's spec among others of their own, so nothing is refused.
    let mut lenient = Decoder::new(scope.object, Meta::default());
    for spec in scope.find_each(&set.pod_specs) {
        fill(&mut template, pod::spec(&mut lenient, spec, "spec"));
    }
    let absent = scope.object.absent();
    let affinities = set.affinities.each_ref();
    let affinities = affinities.map(|lookup| scope.find(lookup).unwrap_or(absent));
    affinity::read_parts(&mut lenient, affinities, &mut template.scheduling);
    for labels in scope.find_each(&set.pod_labels) {
        add_missing(&mut template.labels, lenient.labels(labels));
    }
    for annotations in scope.find_each(&set.pod_annotations) {
        add_missing(
            &mut template.mesh,
            metadata::webhook_annotations(annotations),
        );
    }

    let operators_labels = operators_labels(&d.meta, scope, set);
    if let Some(rule) = &set.anti_affinity
        && !scope.instances(&rule.part).is_empty()
    {
        let key = scope.find(&rule.topology_key).and_then(Node::text);
        let term = apart(&operators_labels, key.unwrap_or("kubernetes.io/hostname"));
        template.scheduling.pod_terms.push(term);
    }
    let written_labels = std::mem::replace(&mut template.labels, operators_labels);
    add_missing(&mut template.labels, written_labels);
    template
}

fn operators_labels(meta: &Meta, scope: Scope, set: &PodSet) -> Labels {
    let name = bounded_name(&meta.name);
    let item = bounded_name(scope.item_name(&set.part).unwrap_or_default());
    let mut labels = set.labels.clone();
    for (_, value) in &mut labels.0 {
        *value = value.replace("{name}", &name).replace("{item}", &item);
    }
    labels
}

/// Gives a template what it lacks. Containers of one name are one container.
pub fn fill(template: &mut PodTemplate, more: PodTemplate) {
    let known = template.containers.len();
    for mut container in more.containers {
        let mut earlier = template.containers[..known].iter_mut();
        match earlier.find(|own| own.name == container.name) {
            Some(own) => {
                std::mem::swap(&mut own.resources, &mut container.resources);
                own.resources.block = container.resources.block.or(own.resources.block);
                merge(&mut own.resources, container.resources);
            }
            None => template.containers.push(container),
        }
    }
    add_missing(&mut template.labels, more.labels);
    add_missing(&mut template.mesh, more.mesh);
    template.ephemeral_claims.extend(more.ephemeral_claims);
    template.empty_dirs.extend(more.empty_dirs);
    template.runtime_class = template.runtime_class.take().or(more.runtime_class);
    template.priority_class = template.priority_class.take().or(more.priority_class);
    template.termination_grace_seconds = template
        .termination_grace_seconds
        .or(more.termination_grace_seconds);
    let (own, more) = (&mut template.scheduling, more.scheduling);
    add_missing(&mut own.node_selector, more.node_selector);
    own.node_terms = own.node_terms.take().or(more.node_terms);
    own.preferred_node_terms.extend(more.preferred_node_terms);
    own.tolerations.extend(more.tolerations);
    own.pod_terms.extend(more.pod_terms);
    own.spread.extend(more.spread);
    own.host_ports.extend(more.host_ports);
    own.host_network |= more.host_network;
    own.selection_span = own.selection_span.or(more.selection_span);
}

fn add_missing(labels: &mut Labels, mut more: Labels) {
    more.0.retain(|(key, _)| labels.get(key).is_none());
    labels.0.append(&mut more.0);
}

fn apart(labels: &Labels, topology_key: &str) -> PodTerm {
    let mut term = PodTerm {
        is_anti_affinity: true,
        topology_key: topology_key.to_owned(),
        ..PodTerm::default()
    };
    term.pods.labels = Some(Selector::of(labels));
    term
}
