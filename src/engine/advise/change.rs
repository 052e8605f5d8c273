//! Tries a change to a workload's resources before it is offered as a fix.

use super::nodes::PodChange;
use super::policy::Suggestion;
use super::sizes::round_up;
use crate::engine::kube::create::{Created, create_pod};
use crate::engine::kube::quota::Subject;
use crate::engine::kube::refusal::{AdmissionError, RefusalReason};
use crate::engine::kube::{Cluster, Namespace, WorkloadState, charge};
use crate::engine::model::{Side, Span, Workload, WrittenQuantity};
use crate::engine::quantity::{Amounts, Key, Quantity, key};

/// Each try admits the whole pod again. Past this many containers, amounts and policies none is
/// made.
const MAX_SIZE: usize = 200;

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
pub struct QuotaRaise {
    pub quota: usize,
    pub key: Key,
    pub to: Quantity,
}

/// What the quotas need in order to admit the changed pods. None if the changes bring an error that
/// no quota raise mends.
pub fn try_changes(
    cluster: &Cluster,
    suggestion: &Suggestion,
    workload: &WorkloadState,
    changes: &[Change],
) -> Option<Vec<QuotaRaise>> {
    let namespace = &cluster.namespaces[workload.namespace];
    if is_too_large(workload, namespace) {
        return None;
    }
    let create = |spec: &Workload| create_pod(workload, spec, namespace, &[], &cluster.classes);
    let before = create(&workload.spec);
    let after = create(&changed_spec(workload, changes)?);
    // Mending an amount may uncover what else is wrong with the workload, which is not its doing.
    if after
        .errors()
        .any(|error| is_caused_by(error, changes, &before))
    {
        return None;
    }

    let template = &workload.spec.template;
    let pods = workload.replicas.draining.max(workload.plan.draining());
    let mut raises = Vec::new();
    for (index, quota) in namespace.quotas.iter().enumerate() {
        if !quota.covers(Subject::Pod(&after.pod, template)) {
            continue;
        }
        let mut old_charge = Amounts::default();
        if quota.covers(Subject::Pod(&before.pod, template)) {
            old_charge = quota.share(&charge::of_pod(&before.pod));
        } else if quota.must_specify(index, &after.pod).is_some() {
            return None;
        }
        let was_refused =
            before.refusal.is_some() || quota.must_specify(index, &before.pod).is_some();
        for (key, per_pod) in quota.share(&charge::of_pod(&after.pod)).iter() {
            let growth = (per_pod - old_charge.of(key)).max(Quantity::ZERO) * pods;
            let needed = suggestion.heights[index].of(key) + growth;
            if needed > quota.hard.of(key) && (growth.is_positive() || was_refused) {
                raises.push(QuotaRaise {
                    quota: index,
                    key: key.clone(),
                    to: round_up(key, needed),
                });
            }
        }
    }
    Some(raises)
}

/// The pods that the workload has after the changes, for trying them against nodes.
pub fn changed_pods(
    cluster: &Cluster,
    workload: &WorkloadState,
    changes: &[Change],
) -> Option<PodChange> {
    let namespace = &cluster.namespaces[workload.namespace];
    let spec = changed_spec(workload, changes)?;
    let after = create_pod(workload, &spec, namespace, &[], &cluster.classes);
    let mut own = namespace.workloads.iter().copied();
    Some(PodChange {
        workload: own.find(|&index| std::ptr::eq(&cluster.workloads[index], workload))?,
        pods: match after.refusal {
            Some(_) => 0,
            None => workload.replicas.steady,
        },
        requests: Some(after.pod.effective.requests),
    })
}

fn is_too_large(workload: &WorkloadState, namespace: &Namespace) -> bool {
    let mut size = namespace.quotas.len() + namespace.limit_ranges.len();
    for container in workload.pod.containers.iter().take(MAX_SIZE + 1) {
        size += 1 + container.resources.requests.iter().count();
    }
    size > MAX_SIZE
}

fn is_caused_by(error: &AdmissionError, changes: &[Change], before: &Created) -> bool {
    match &error.reason {
        RefusalReason::RequestAboveLimit {
            container,
            resource,
        } => changes
            .iter()
            .any(|change| change.container == *container && change.resource == *resource),
        RefusalReason::OutOfRange(breach) => changes.iter().any(|change| {
            let is_about_it = breach.container.is_none() || breach.container == change.container;
            is_about_it && change.resource == breach.resource
        }),
        RefusalReason::Invalid => !before.errors().any(|old| old.span == error.span),
        _ => false,
    }
}

/// None if a change is to a container that stands in no text.
fn changed_spec(workload: &WorkloadState, changes: &[Change]) -> Option<Workload> {
    let mut spec = Workload::clone(&workload.spec);
    for change in changes {
        let resources = match change.container {
            Some(index) => {
                let in_template = workload.pod.containers.get(index)?.written?;
                &mut spec.template.containers.get_mut(in_template)?.resources
            }
            None => spec.template.resources.as_deref_mut()?,
        };
        let list = resources.side_mut(change.side);
        let span = list
            .get(&change.resource)
            .map_or(Span::NOWHERE, |old| old.span);
        let amount = WrittenQuantity::parse(&change.resource, &change.text, span, span);
        list.entries.retain(|entry| entry.name != change.resource);
        list.entries.push(amount);
    }
    Some(spec)
}
