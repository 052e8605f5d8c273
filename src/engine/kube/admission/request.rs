//! A request to create one object, and each quota's share of it.

use crate::engine::kube::charge::{self, ONE};
use crate::engine::kube::classes::Classes;
use crate::engine::kube::quota::{QuotaState, Subject};
use crate::engine::kube::workload_state::WorkloadState;
use crate::engine::model::{Body, Claim, Count, Object};
use crate::engine::quantity::Amounts;

pub struct AdmissionRequest<'a> {
    pub kind: &'a str,
    pub subject: Subject<'a>,
    charge: Amounts,
}

impl<'a> AdmissionRequest<'a> {
    pub fn object(object: &'a Object, classes: &Classes) -> AdmissionRequest<'a> {
        let subject = match &object.body {
            Body::Claim(claim) => Subject::Claim(claim),
            _ => Subject::Other,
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

    /// The ReplicaSet or the Jobs between a workload and its pods, if it makes any.
    pub fn intermediate(workload: &'a WorkloadState) -> Option<AdmissionRequest<'a>> {
        let key = workload.spec.intermediate?;
        let kind = match key {
            "count/jobs.batch" => "Job",
            "count/statefulsets.apps" => "StatefulSet",
            "count/replicationcontrollers" => "ReplicationController",
            _ => "ReplicaSet",
        };
        let charge = Amounts::from_iter([(key, ONE * workload.runs)]);
        Some(AdmissionRequest {
            kind,
            subject: Subject::Other,
            charge,
        })
    }

    /// The workload itself, and its ReplicaSet or Job if it makes one now. A bare Pod has neither.
    pub fn controllers(
        workload: &'a WorkloadState,
        classes: &Classes,
    ) -> Vec<AdmissionRequest<'a>> {
        let mut requests = Vec::new();
        if !matches!(workload.spec.count, Count::Single) {
            requests.push(AdmissionRequest::object(&workload.object, classes));
        }
        if !workload.spec.idle {
            requests.extend(AdmissionRequest::intermediate(workload));
        }
        requests
    }

    /// The part of it that a quota counts.
    pub fn share(&self, quota: &QuotaState) -> Amounts {
        if quota.covers(self.subject) {
            quota.share(&self.charge)
        } else {
            Amounts::default()
        }
    }
}

/// The part of one replica, claims included, that a quota counts.
pub fn share_of(workload: &WorkloadState, quota: &QuotaState, classes: &Classes) -> Amounts {
    let spec = &workload.spec;
    let mut share = AdmissionRequest::pod(workload).share(quota);
    for claim in spec.claims.iter().chain(&spec.template.ephemeral_claims) {
        share.add_all(&AdmissionRequest::claim(claim, classes).share(quota), 1);
    }
    share
}

/// The part of the ReplicaSet or Job between a workload and its pods that a quota counts.
pub fn share_of_intermediate(workload: &WorkloadState, quota: &QuotaState) -> Amounts {
    match AdmissionRequest::intermediate(workload) {
        Some(request) => request.share(quota),
        None => Amounts::default(),
    }
}
