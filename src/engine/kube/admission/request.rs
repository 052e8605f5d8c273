//! The objects that ask to get in, and each quota's share of them.

use crate::engine::kube::WorkloadState;
use crate::engine::kube::charge::{self, ONE};
use crate::engine::kube::classes::Classes;
use crate::engine::kube::quota::{QuotaState, Subject};
use crate::engine::model::{Body, Claim, Count, Object};
use crate::engine::quantity::Amounts;

/// One object that asks to get in.
pub struct AdmissionRequest<'a> {
    pub kind: &'a str,
    pub subject: Subject<'a>,
    charge: Amounts,
}

impl<'a> AdmissionRequest<'a> {
    pub fn object(object: &'a Object, classes: &Classes) -> AdmissionRequest<'a> {
        let subject = if let Body::Claim(claim) = &object.body {
            Subject::Claim(claim)
        } else {
            Subject::Other
        };
        AdmissionRequest {
            kind: &object.meta.kind,
            subject,
            charge: charge::of_object(object, classes),
        }
    }

    pub fn claim(claim: &'a Claim, classes: &Classes) -> AdmissionRequest<'a> {
        AdmissionRequest {
            kind: "PersistentVolumeClaim",
            subject: Subject::Claim(claim),
            charge: charge::of_claim(claim, classes),
        }
    }

    pub fn pod(workload: &'a WorkloadState) -> AdmissionRequest<'a> {
        AdmissionRequest {
            kind: "Pod",
            subject: Subject::Pod(&workload.pod, &workload.spec.template),
            charge: charge::of_pod(&workload.pod),
        }
    }

    /// The workload itself, and its ReplicaSet or Job if it makes one now. A bare Pod is only its pod.
    pub fn controllers(
        workload: &'a WorkloadState,
        classes: &Classes,
    ) -> Vec<AdmissionRequest<'a>> {
        let own = (!matches!(workload.spec.count, Count::Single))
            .then(|| AdmissionRequest::object(&workload.object, classes));
        let intermediate = workload
            .spec
            .intermediate
            .filter(|_| !workload.spec.idle)
            .map(|key| AdmissionRequest {
                kind: if key.contains("jobs") {
                    "Job"
                } else {
                    "ReplicaSet"
                },
                subject: Subject::Other,
                charge: Amounts::from_iter([(key, ONE)]),
            });
        own.into_iter().chain(intermediate).collect()
    }

    pub fn share(&self, quota_state: &QuotaState) -> Amounts {
        if quota_state.covers(self.subject) {
            quota_state.share(&self.charge)
        } else {
            Amounts::default()
        }
    }
}

/// The part of one replica, claims included, that a quota counts.
pub fn share_of(workload: &WorkloadState, quota_state: &QuotaState, classes: &Classes) -> Amounts {
    let mut share = Amounts::default();
    if quota_state.covers(Subject::Pod(&workload.pod, &workload.spec.template)) {
        share = quota_state.share(&charge::of_pod(&workload.pod));
    }
    let claims = workload
        .spec
        .claims
        .iter()
        .chain(&workload.spec.template.ephemeral_claims);
    for claim in claims.filter(|claim| quota_state.covers(Subject::Claim(claim))) {
        share.add_all(&quota_state.share(&charge::of_claim(claim, classes)), 1);
    }
    share
}

/// The part of the ReplicaSet or Job between a workload and its pods that a quota counts.
pub fn share_of_intermediate(workload: &WorkloadState, quota_state: &QuotaState) -> Amounts {
    let charge = workload
        .spec
        .intermediate
        .filter(|_| quota_state.covers(Subject::Other))
        .map(|key| (key, ONE));
    quota_state.share(&charge.into_iter().collect())
}
