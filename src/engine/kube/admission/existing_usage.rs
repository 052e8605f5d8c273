//! What a namespace's quotas hold before the input is applied.
//!
//! Whatever of the input runs already is first taken out of a live quota's `status.used`, so that
//! admitting it does not count it twice.

use super::request::{AdmissionRequest, share_of};
use crate::engine::kube::charge::ONE;
use crate::engine::kube::classes::Classes;
use crate::engine::kube::cluster::Cluster;
use crate::engine::kube::namespace::{Namespace, NamespacedObject};
use crate::engine::kube::quota::{QuotaState, Subject};
use crate::engine::kube::workload_state::WorkloadState;
use crate::engine::model::{Count, Object};
use crate::engine::quantity::Amounts;
use crate::engine::settings::{Install, Settings};

/// Sets each quota's starting usage. Returns, for each of the namespace's objects, how many of it
/// or of its replicas exist already. `before` is what the input replaces, in an upgrade.
pub fn initialize(
    namespace: &mut Namespace,
    workloads: &[WorkloadState],
    classes: &Classes,
    settings: &Settings,
    before: Option<&Cluster>,
) -> Vec<u64> {
    charge_initial_objects(namespace);
    if let Some(before) = before {
        release_replaced(namespace, before);
    }

    let exists = |object: &Object| {
        before.is_none() && (settings.install == Install::Running || object.meta.live)
    };
    let quotas = &mut namespace.quotas;
    let mut existing = vec![0; namespace.objects.len()];
    for (entry, count) in namespace.objects.iter().zip(&mut existing) {
        match entry {
            NamespacedObject::Workload(index) => {
                let workload = &workloads[*index];
                if exists(&workload.object) && !workload.left_out {
                    *count =
                        running_replicas(quotas, workload, classes).min(workload.replicas.steady);
                    release_workload(quotas, workload, classes, *count);
                }
            }
            NamespacedObject::Other(object) => {
                if exists(object) {
                    *count = 1;
                    release(quotas, &AdmissionRequest::object(object, classes));
                }
            }
        }
    }

    for quota in quotas {
        quota.used = quota.elsewhere.clone();
        quota.fixed = quota.elsewhere.clone();
    }
    existing
}

/// A new namespace holds its policies, a ServiceAccount, and a ConfigMap with the cluster's
/// certificate. A live quota has counted them.
fn charge_initial_objects(namespace: &mut Namespace) {
    let charge = Amounts::from_iter([
        ("count/configmaps", ONE),
        ("count/serviceaccounts", ONE),
        ("count/resourcequotas", ONE * namespace.quotas.len() as u64),
        (
            "count/limitranges",
            ONE * namespace.limit_ranges.len() as u64,
        ),
    ]);
    for quota in &mut namespace.quotas {
        if !quota.is_live() && quota.covers(Subject::Other) {
            quota.elsewhere.add_all(&quota.share(&charge), 1);
        }
    }
}

fn release_replaced(namespace: &mut Namespace, before: &Cluster) {
    let Some(older) = before
        .namespaces
        .iter()
        .find(|older| older.name == namespace.name)
    else {
        return;
    };
    let quotas = &mut namespace.quotas;
    for entry in &older.objects {
        match entry {
            NamespacedObject::Workload(index) => {
                let workload = &before.workloads[*index];
                if !workload.left_out {
                    release_workload(quotas, workload, &before.classes, workload.replicas.steady);
                }
            }
            NamespacedObject::Other(object) => {
                release(quotas, &AdmissionRequest::object(object, &before.classes));
            }
        }
    }
}

/// The workload's pods in the dump, or else as many as the live quotas' usage could hold.
fn running_replicas(quotas: &[QuotaState], workload: &WorkloadState, classes: &Classes) -> u64 {
    if !workload.live_pods.is_empty() {
        return workload.live_pods.len() as u64;
    }
    if matches!(workload.spec.count, Count::Single) && workload.object.meta.live {
        return 1;
    }
    let mut counts = Vec::new();
    for quota in quotas.iter().filter(|quota| quota.is_live()) {
        for (key, each) in share_of(workload, quota, classes).iter() {
            counts.push(quota.elsewhere.of(key).div_floor(each));
        }
    }
    counts.into_iter().min().unwrap_or(0)
}

fn release(quotas: &mut [QuotaState], request: &AdmissionRequest) {
    for quota in quotas.iter_mut().filter(|quota| quota.is_live()) {
        quota.release(&request.share(quota), 1);
    }
}

fn release_workload(
    quotas: &mut [QuotaState],
    workload: &WorkloadState,
    classes: &Classes,
    replicas: u64,
) {
    for request in AdmissionRequest::controllers(workload, classes) {
        release(quotas, &request);
    }
    for quota in quotas.iter_mut().filter(|quota| quota.is_live()) {
        quota.release(&share_of(workload, quota, classes), replicas);
    }
}
