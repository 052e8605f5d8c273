//! The words that the model took from terminal output.

use super::terminal::Known;
use super::words::{STORAGE_CLASS, words};
use crate::engine::model::{
    Body, Labels, Meta, Metric, NodeTerm, NoteKind, Object, Observation, PastedErrorKind,
    Scheduling, Selector, Subject, Workload,
};

impl<'a> Known<'a> {
    pub fn add_object(&mut self, object: &'a Object) {
        self.add_meta(&object.meta);
        for list in object.body.resource_lists() {
            for entry in &list.entries {
                self.add_identifier(&entry.name);
            }
        }
        match &object.body {
            Body::Workload(workload) => self.add_workload(workload),
            Body::Autoscaler(autoscaler) => {
                self.add_identifier(&autoscaler.target.kind);
                self.add_name(&autoscaler.target.name);
                for metric in &autoscaler.metrics {
                    if let Metric::Resource {
                        container: Some(container),
                        ..
                    } = metric
                    {
                        self.add_name(container);
                    }
                }
            }
            Body::Budget(budget) => self.add_selector(budget.selector.as_ref()),
            Body::Claim(claim) => {
                for name in claim.class.iter().chain(&claim.volume) {
                    self.add_name(name);
                }
            }
            Body::Volume(volume) => {
                self.add_terms(volume.node_terms.as_deref().unwrap_or_default());
                if let Some((namespace, name)) = &volume.claim {
                    self.add_name(namespace);
                    self.add_name(name);
                }
            }
            Body::StorageClass { provisioning, .. } => {
                self.add_identifier(&provisioning.provisioner);
                self.add_terms(&provisioning.allowed_topologies);
            }
            Body::RuntimeClass(class) => self.add_scheduling(&class.scheduling),
            Body::Quota(quota) => {
                for scope in &quota.scopes {
                    self.add_identifier(&scope.name);
                }
            }
            Body::Node(node) => {
                for taint in &node.taints {
                    self.add_name(&taint.key);
                    self.add_name(&taint.value);
                }
            }
            Body::Observed(observations) => {
                for observation in observations {
                    match observation {
                        Observation::Usage(usage) => self.add_subject(&usage.subject),
                        Observation::Incident(incident) => self.add_subject(&incident.subject),
                        Observation::NodeMemory { node, .. } => self.add_name(node),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    pub fn add_note(&mut self, note: &'a NoteKind) {
        let NoteKind::PastedError(error) = note else {
            return;
        };
        self.add_name(error.subject.as_deref().unwrap_or_default());
        match &error.kind {
            PastedErrorKind::QuotaExceeded { quota, keys, .. } => {
                self.add_name(quota);
                for overrun in keys {
                    self.add_identifier(&overrun.key);
                }
            }
            PastedErrorKind::MustSpecify { quota, keys, .. } => {
                self.add_name(quota);
                for container in keys.iter().flat_map(|(_, containers)| containers) {
                    self.add_name(container);
                }
            }
            PastedErrorKind::Unschedulable { reasons, .. } => {
                for (_, reason) in reasons {
                    if let Some((_, resource)) = reason.split_once("Insufficient ") {
                        self.add_identifier(resource);
                    } else if let Some((_, taint)) = reason.split_once('{') {
                        self.add_name(taint.split('}').next().unwrap_or_default());
                    }
                }
            }
            _ => {}
        }
    }

    fn add_meta(&mut self, meta: &'a Meta) {
        self.add_identifier(&meta.group);
        self.add_identifier(&meta.kind);
        self.add_name(&meta.name);
        self.add_name(meta.namespace.as_deref().unwrap_or_default());
        self.add_labels(&meta.labels);
        self.add_labels(&meta.mesh);
        if let Some(owner) = &meta.owner {
            self.add_identifier(&owner.kind);
            self.add_name(&owner.name);
        }
    }

    fn add_terms(&mut self, terms: &'a [NodeTerm]) {
        for requirement in terms.iter().flat_map(|term| &term.labels.0) {
            self.add_name(&requirement.key);
            for value in &requirement.values {
                self.add_name(value);
            }
        }
    }

    fn add_workload(&mut self, workload: &'a Workload) {
        let pod = &workload.template;
        for claim in &pod.claim_names {
            self.add_name(claim);
        }
        for labels in [&pod.labels, &pod.mesh] {
            self.add_labels(labels);
        }
        for container in &pod.containers {
            self.add_name(&container.name);
        }
        for class in pod.priority_class.iter().chain(&pod.runtime_class) {
            self.add_name(&class.value);
        }
        for claim in &workload.claims {
            self.add_name(&claim.name);
            self.add_name(claim.class.as_deref().unwrap_or_default());
        }
        self.add_name(pod.scheduling.node_name.as_deref().unwrap_or_default());
        for volume in &pod.empty_dirs {
            self.add_name(&volume.name);
        }
        self.add_scheduling(&pod.scheduling);
    }

    fn add_scheduling(&mut self, scheduling: &'a Scheduling) {
        self.add_labels(&scheduling.node_selector);
        for toleration in &scheduling.tolerations {
            self.add_name(&toleration.value.key);
            self.add_name(toleration.value.value.as_deref().unwrap_or_default());
        }
        for spread in &scheduling.spread {
            self.add_name(&spread.topology_key);
            self.add_selector(spread.pods.labels.as_ref());
        }
    }

    fn add_selector(&mut self, selector: Option<&'a Selector>) {
        for requirement in selector.iter().flat_map(|selector| &selector.0) {
            self.add_name(&requirement.key);
            for value in &requirement.values {
                self.add_name(value);
            }
        }
    }

    fn add_subject(&mut self, subject: &'a Subject) {
        for name in [&subject.namespace, &subject.pod, &subject.container] {
            self.add_name(name);
        }
    }

    fn add_labels(&mut self, labels: &'a Labels) {
        for (key, value) in &labels.0 {
            self.add_name(key);
            if key.ends_with("instance-type") {
                self.add_identifier(value);
            } else {
                self.add_name(value);
            }
        }
    }

    fn add_name(&mut self, name: &'a str) {
        self.names.extend(words(name).map(|word| &name[word]));
    }

    fn add_identifier(&mut self, identifier: &'a str) {
        let (class, identifier) = identifier.split_at(identifier.find(STORAGE_CLASS).unwrap_or(0));
        self.add_name(class);
        self.identifiers
            .extend(words(identifier).map(|word| &identifier[word]));
    }
}
