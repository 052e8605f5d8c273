//! Creates each namespace's objects in input order, as their controllers would.

use foldhash::HashMap;

use super::existing_usage;
use super::plugins::AdmissionPlugins;
use super::request::{AdmissionRequest, share_of, share_of_intermediate};
use crate::engine::kube::charge;
use crate::engine::kube::classes::Classes;
use crate::engine::kube::cluster::Cluster;
use crate::engine::kube::namespace::NamespacedObject;
use crate::engine::kube::quota::{QuotaState, Subject};
use crate::engine::kube::refusal::Refusal;
use crate::engine::kube::workload_state::WorkloadState;
use crate::engine::model::Body;
use crate::engine::quantity::Amounts;
use crate::engine::settings::Settings;

/// `before` is what the input replaces, in an upgrade.
pub fn admit_all(cluster: &mut Cluster, settings: &Settings, before: Option<&Cluster>) {
    let mut older_charges: HashMap<&str, &Amounts> = HashMap::default();
    for older in before.iter().flat_map(|before| &before.workloads) {
        older_charges.insert(&older.id, &older.charge);
    }
    let classes = &cluster.classes;
    for namespace in &mut cluster.namespaces {
        let existing =
            existing_usage::initialize(namespace, &cluster.workloads, classes, settings, before);
        let has_policy = namespace.has_policy();
        let mut plugins = AdmissionPlugins {
            quotas: &mut namespace.quotas,
            limit_ranges: &namespace.limit_ranges,
        };
        for (entry, existing) in namespace.objects.iter().zip(existing) {
            match entry {
                NamespacedObject::Workload(index) => {
                    let workload = &mut cluster.workloads[*index];
                    workload.replaces = older_charges.get(workload.id.as_str()).copied().cloned();
                    workload.quotas = quotas_over(workload, plugins.quotas, classes);
                    if !has_policy && workload.refusal.is_none() {
                        workload.admitted = workload.replicas.steady;
                    } else if !workload.is_object_refused && !workload.left_out {
                        admit_workload(&mut plugins, workload, classes, existing);
                    }
                }
                NamespacedObject::Other(object) => {
                    if let Body::Claim(claim) = &object.body {
                        namespace
                            .claims
                            .add_all(&charge::of_claim(claim, classes), 1);
                    }
                    if !has_policy {
                        continue;
                    }
                    let request = AdmissionRequest::object(object, classes);
                    if let Some(refusal) = plugins.admit_object(&request, existing > 0) {
                        namespace.refused.push(cluster.refused.len());
                        cluster.refused.push((object.clone(), refusal));
                    }
                }
            }
        }
    }
}

/// The indices of the quotas that the workload's pods, claims or ReplicaSets fall under.
fn quotas_over(workload: &WorkloadState, quotas: &[QuotaState], classes: &Classes) -> Vec<usize> {
    let pod = Subject::Pod(&workload.pod, &workload.spec.template);
    let mut indices = Vec::new();
    for (index, quota) in quotas.iter().enumerate() {
        let caps_compute = quota
            .hard
            .iter()
            .any(|(key, _)| charge::resource_of(key).is_some());
        if (caps_compute && quota.covers(pod))
            || !share_of(workload, quota, classes).is_empty()
            || !share_of_intermediate(workload, quota).is_empty()
        {
            indices.push(index);
        }
    }
    indices
}

fn admit_workload(
    plugins: &mut AdmissionPlugins,
    workload: &mut WorkloadState,
    classes: &Classes,
    running: u64,
) {
    let exists = running > 0 || (workload.object.meta.live && workload.replaces.is_none());
    for request in AdmissionRequest::controllers(workload, classes) {
        if let Some(refusal) = plugins.admit_object(&request, exists) {
            workload.refusal = Some(refusal);
            return;
        }
    }
    (workload.admitted, workload.refusal) = admit_replicas(plugins, workload, classes, running);

    // An ephemeral volume's claim is made after its pod, which then waits for it.
    for claim in &workload.spec.template.ephemeral_claims {
        let request = AdmissionRequest::claim(claim, classes);
        let room = plugins.room_for(std::slice::from_ref(&request));
        let created = room.saturating_add(running).min(workload.admitted);
        plugins.charge(&request, created);
        if created < workload.admitted
            && let Some(refusal) = plugins.check(&request)
        {
            workload.further_errors.extend(refusal.errors);
        }
    }
}

/// Returns how many replicas get in, and why the rest do not.
fn admit_replicas(
    plugins: &mut AdmissionPlugins,
    workload: &WorkloadState,
    classes: &Classes,
    running: u64,
) -> (u64, Option<Refusal>) {
    let claims = &workload.spec.claims;
    let mut replica: Vec<_> = claims
        .iter()
        .map(|claim| AdmissionRequest::claim(claim, classes))
        .collect();
    replica.push(AdmissionRequest::pod(workload));
    for request in &replica {
        plugins.charge(request, running);
    }

    let wanted = workload.replicas.steady - running;
    let created = match workload.refusal {
        Some(_) => 0,
        None => plugins.room_for(&replica).min(wanted),
    };
    for request in &replica {
        plugins.charge(request, created);
    }
    let admitted = running + created;
    if created == wanted {
        return (admitted, None);
    }

    // A StatefulSet makes a pod's claims before the pod, so those of the first refused pod stay.
    let mut claim_refusal: Option<Refusal> = None;
    for claim in &replica[..claims.len()] {
        let Some(refusal) = plugins.admit(claim) else {
            continue;
        };
        match &mut claim_refusal {
            Some(first) => first.errors.extend(refusal.errors),
            None => claim_refusal = Some(refusal),
        }
    }
    let refusal = claim_refusal
        .or_else(|| workload.refusal.clone())
        .or_else(|| plugins.check(&AdmissionRequest::pod(workload)));
    (admitted, refusal)
}
