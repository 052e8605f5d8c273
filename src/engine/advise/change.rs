//! Tries a change to a workload's resources before it is offered as a fix.

use super::policy::Suggestion;
use super::sizes::round_up;
use crate::engine::kube::create::create_pod;
use crate::engine::kube::quota::Subject;
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::kube::{Cluster, WorkloadState, charge};
use crate::engine::model::{Side, Span, Workload, WrittenQuantity};
use crate::engine::quantity::{Key, Quantity, key};

/// Each try costs as much as the whole pod and its policies, so past this many of their parts none is made.
const MAX_PARTS: usize = 200;

/// One amount to write.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// An index into the pod's containers; none for the pod-level resources.
    pub container: Option<usize>,
    pub side: Side,
    pub resource: Key,
    pub text: String,
}

impl Change {
    pub fn new(
        container: Option<usize>,
        side: Side,
        resource: &str,
        text: impl Into<String>,
    ) -> Change {
        Change {
            container,
            side,
            resource: key(resource),
            text: text.into(),
        }
    }
}

/// A key of one of the namespace's quotas that must rise along with a change, and to what.
pub struct Raise {
    pub quota: usize,
    pub key: Key,
    pub to: Quantity,
}

/// None if the changes bring an error that was not there. Otherwise what the quotas need so that they bring none.
pub fn vet(
    cluster: &Cluster,
    suggestion: &Suggestion,
    workload: &WorkloadState,
    changes: &[Change],
) -> Option<Vec<Raise>> {
    let namespace = &cluster.namespaces[workload.namespace];
    let containers = workload.pod.containers.iter().take(MAX_PARTS + 1);
    let amounts: usize = containers
        .map(|container| 1 + container.resources.requests.iter().count())
        .sum();
    if amounts + namespace.quotas.len() + namespace.limit_ranges.len() > MAX_PARTS {
        return None;
    }
    let create = |spec: &Workload| create_pod(workload, spec, namespace, &[], &cluster.classes);
    let (was, is) = (create(&workload.spec), create(&changed(workload, changes)?));
    let blames_a_change = |error: &&AdmissionError| match &error.reason {
        RefusalReason::RequestAboveLimit {
            container,
            resource,
        } => changes
            .iter()
            .any(|change| change.container == *container && change.resource == *resource),
        RefusalReason::OutOfRange(breach) => changes.iter().any(|change| {
            change.resource == breach.resource
                && breach
                    .container
                    .is_none_or(|own| Some(own) == change.container)
        }),
        RefusalReason::Invalid => !was.errors().any(|old| old.span == error.span),
        _ => false,
    };
    // Mending an amount may uncover what else is wrong with the workload, which is not the fix's doing.
    if is.errors().any(|error| blames_a_change(&error)) {
        return None;
    }

    let mut raises = Vec::new();
    for (index, quota_state) in namespace
        .quotas
        .iter()
        .enumerate()
        .filter(|(_, quota_state)| {
            quota_state.covers(Subject::Pod(&is.pod, &workload.spec.template))
        })
    {
        let was_covered = quota_state.covers(Subject::Pod(&was.pod, &workload.spec.template));
        if !was_covered && quota_state.must_specify(index, &is.pod).is_some() {
            return None;
        }
        let held = if was_covered {
            quota_state.share(&charge::of_pod(&was.pod))
        } else {
            Default::default()
        };
        let pods = workload.replicas.draining.max(workload.plan.draining());
        for (key, each) in quota_state.share(&charge::of_pod(&is.pod)).iter() {
            let growth = (each - held.of(key)).max(Quantity::ZERO) * pods;
            let need = suggestion.heights[index].of(key) + growth;
            let is_newly_let_in =
                was.refusal.is_some() || quota_state.must_specify(index, &was.pod).is_some();
            if need > quota_state.hard.of(key) && (growth.is_positive() || is_newly_let_in) {
                raises.push(Raise {
                    quota: index,
                    key: key.clone(),
                    to: round_up(key, need),
                });
            }
        }
    }
    Some(raises)
}

/// None if a change is to a container that stands in no text.
fn changed(workload: &WorkloadState, changes: &[Change]) -> Option<Workload> {
    let mut spec = Workload::clone(&workload.spec);
    for change in changes {
        let requirements = match change.container {
            Some(index) => {
                &mut spec
                    .template
                    .containers
                    .get_mut(workload.pod.containers.get(index)?.written?)?
                    .resources
            }
            None => spec.template.resources.as_deref_mut()?,
        };
        let entries = &mut requirements.side_mut(change.side).entries;
        let span = entries
            .iter()
            .find(|entry| entry.name == change.resource)
            .map_or(Span::NOWHERE, |entry| entry.span);
        entries.retain(|entry| entry.name != change.resource);
        entries.push(WrittenQuantity::parse(
            &change.resource,
            &change.text,
            span,
            span,
        ));
    }
    Some(spec)
}
