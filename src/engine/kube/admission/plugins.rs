//! The LimitRanger and ResourceQuota admission plugins of one namespace.

use super::request::AdmissionRequest;
use crate::engine::kube::limit_range::Limits;
use crate::engine::kube::quota::{QuotaState, Subject};
use crate::engine::kube::refusal::{AdmissionStage, Refusal};
use crate::engine::quantity::Amounts;

pub struct AdmissionPlugins<'a> {
    pub quotas: &'a mut [QuotaState],
    pub limit_ranges: &'a [Limits],
}

impl AdmissionPlugins<'_> {
    /// Adds the request to each quota's usage, `times` over.
    pub fn charge(&mut self, request: &AdmissionRequest, times: u64) {
        for quota in self.quotas.iter_mut() {
            quota.add_usage(&request.share(quota), times);
        }
    }

    /// How many times all of `requests` would be admitted.
    pub fn room_for(&self, requests: &[AdmissionRequest]) -> u64 {
        if requests
            .iter()
            .any(|request| self.check_constraints(request).is_some())
        {
            return 0;
        }
        let mut room = u64::MAX;
        for quota in self.quotas.iter() {
            let mut share = Amounts::default();
            for request in requests {
                share.add_all(&request.share(quota), 1);
            }
            room = room.min(quota.room_for(&share));
        }
        room
    }

    /// Why the request would be refused now. The server names only the first quota that refuses,
    /// in no fixed order, so all are listed.
    pub fn check(&self, request: &AdmissionRequest) -> Option<Refusal> {
        if let Some(refusal) = self.check_constraints(request) {
            return Some(refusal);
        }
        let mut errors = Vec::new();
        for (index, quota) in self.quotas.iter().enumerate() {
            errors.extend(quota.check_room(index, &request.share(quota), request.kind));
        }
        Refusal::of(AdmissionStage::Quota, errors)
    }

    /// Charges the request unless it is refused.
    pub fn admit(&mut self, request: &AdmissionRequest) -> Option<Refusal> {
        let refusal = self.check(request);
        if refusal.is_none() {
            self.charge(request, 1);
        }
        refusal
    }

    /// Admits an object other than a replica. No quota can refuse one that `exists` already.
    pub fn admit_object(&mut self, request: &AdmissionRequest, exists: bool) -> Option<Refusal> {
        for quota in self.quotas.iter_mut() {
            quota.fixed.add_all(&request.share(quota), 1);
        }
        if exists {
            self.charge(request, 1);
            return None;
        }
        self.admit(request)
    }

    /// What is refused however much room there is. A pod met the LimitRanges when it was created.
    fn check_constraints(&self, request: &AdmissionRequest) -> Option<Refusal> {
        let mut errors = Vec::new();
        match request.subject {
            Subject::Claim(claim) => {
                for limits in self.limit_ranges {
                    errors.extend(limits.validate_claim(claim));
                }
                Refusal::of(AdmissionStage::LimitRange, errors)
            }
            Subject::Pod(pod, _) => {
                for (index, quota) in self.quotas.iter().enumerate() {
                    if quota.covers(request.subject) {
                        errors.extend(quota.must_specify(index, pod));
                    }
                }
                Refusal::of(AdmissionStage::Quota, errors)
            }
            Subject::Other => None,
        }
    }
}
