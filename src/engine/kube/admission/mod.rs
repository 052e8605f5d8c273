//! Applies each namespace's objects in input order under its policies, and sees what gets in.

mod baseline;
mod request;

use foldhash::HashMap;
use request::AdmissionRequest;
pub use request::{share_of, share_of_intermediate};

use super::charge;
use super::classes::Classes;
use super::limit_range::Limits;
use super::quota::{QuotaState, Subject};
use super::refusal::{AdmissionError, AdmissionStage, Refusal};
use super::{Cluster, Member, Namespace, WorkloadState};
use crate::engine::model::{Body, Object};
use crate::engine::quantity::Amounts;
use crate::engine::settings::{Install, Settings};

/// `before` is what the input replaces, in an upgrade.
pub fn apply(cluster: &mut Cluster, settings: &Settings, before: Option<&Cluster>) {
    let Cluster {
        namespaces,
        workloads,
        classes,
        refused,
        ..
    } = cluster;
    let replaced: HashMap<&str, &WorkloadState> = before
        .iter()
        .flat_map(|before| &before.workloads)
        .map(|older| (older.id.as_str(), older))
        .collect();
    for namespace in namespaces {
        let Namespace {
            name,
            members,
            quotas,
            limit_ranges,
            claims,
            refused: own_refused,
            ..
        } = namespace;
        let mut gate = Gate {
            quotas,
            limit_ranges,
            classes,
        };
        gate.open_books();
        let older = before.and_then(|before| {
            Some((
                before,
                before.namespaces.iter().find(|older| older.name == *name)?,
            ))
        });
        if let Some((before, older)) = older {
            older
                .members
                .iter()
                .for_each(|member| gate.release_older(member, before));
        }
        // What runs already is taken out of `status.used` first, so that admitting it does not count it twice.
        let is_running = |object: &Object| {
            before.is_none() && (settings.install == Install::Running || object.meta.live)
        };
        let running: Vec<u64> = members
            .iter()
            .map(|member| gate.release_running(member, workloads, &is_running))
            .collect();
        gate.start();

        for (member, running) in members.iter().zip(running) {
            match member {
                Member::Workload(index) => {
                    let workload = &mut workloads[*index];
                    workload.replaces = replaced
                        .get(workload.id.as_str())
                        .map(|older| older.charge.clone());
                    gate.admit_workload(workload, running);
                }
                Member::Other(object) | Member::Leftover(object) => {
                    if let Body::Claim(claim) = &object.body {
                        claims.add_all(&charge::of_claim(claim, classes), 1);
                    }
                    if let Some(refusal) = gate.admit_object(object, running > 0) {
                        own_refused.push(refused.len());
                        refused.push((object.clone(), refusal));
                    }
                }
            }
        }
    }
}

/// A namespace's policies.
struct Gate<'a> {
    quotas: &'a mut [QuotaState],
    limit_ranges: &'a [Limits],
    classes: &'a Classes,
}

impl Gate<'_> {
    fn take(&mut self, applicant: &AdmissionRequest, times: u64) {
        self.quotas
            .iter_mut()
            .for_each(|quota_state| quota_state.take(&applicant.share(quota_state), times));
    }

    /// How many times all of `applicants` fit.
    fn room_for(&self, applicants: &[&AdmissionRequest]) -> u64 {
        let room = |quota_state: &QuotaState| {
            let mut share = Amounts::default();
            applicants
                .iter()
                .for_each(|applicant| share.add_all(&applicant.share(quota_state), 1));
            quota_state.room_for(&share)
        };
        self.quotas.iter().map(room).min().unwrap_or(u64::MAX)
    }

    /// What is refused however much room there is.
    fn bar(&self, applicant: &AdmissionRequest) -> Option<Refusal> {
        match applicant.subject {
            Subject::Claim(claim) => Refusal::of(
                AdmissionStage::LimitRange,
                self.limit_ranges
                    .iter()
                    .flat_map(|limits| limits.judge_claim(claim))
                    .collect(),
            ),
            Subject::Pod(pod, _) => self.ask_quotas(&|index, quota_state| {
                quota_state
                    .must_specify(index, pod)
                    .filter(|_| quota_state.covers(applicant.subject))
            }),
            Subject::Other => None,
        }
    }

    /// The server names only the first quota that objects, in no fixed order, so all are listed.
    fn ask_quotas(
        &self,
        ask: &dyn Fn(usize, &QuotaState) -> Option<AdmissionError>,
    ) -> Option<Refusal> {
        Refusal::of(
            AdmissionStage::Quota,
            self.quotas
                .iter()
                .enumerate()
                .filter_map(|(index, quota_state)| ask(index, quota_state))
                .collect(),
        )
    }

    fn refusal_of(&self, applicant: &AdmissionRequest) -> Option<Refusal> {
        self.bar(applicant).or_else(|| {
            self.ask_quotas(&|index, quota_state| {
                quota_state.excess(index, &applicant.share(quota_state), applicant.kind)
            })
        })
    }

    fn try_one(&mut self, applicant: &AdmissionRequest) -> Option<Refusal> {
        let refusal = self.refusal_of(applicant);
        self.take(applicant, refusal.is_none().into());
        refusal
    }

    fn admit_single(&mut self, applicant: &AdmissionRequest, is_running: bool) -> Option<Refusal> {
        self.quotas
            .iter_mut()
            .for_each(|quota_state| quota_state.fixed.add_all(&applicant.share(quota_state), 1));
        if is_running {
            self.take(applicant, 1);
            return None;
        }
        self.try_one(applicant)
    }

    fn admit_object(&mut self, object: &Object, is_running: bool) -> Option<Refusal> {
        if self.quotas.is_empty() && !matches!(object.body, Body::Claim(_)) {
            return None;
        }
        self.admit_single(&AdmissionRequest::object(object, self.classes), is_running)
    }

    fn admit_workload(&mut self, workload: &mut WorkloadState, running: u64) {
        let counts = |quota_state: &QuotaState| {
            let pod = Subject::Pod(&workload.pod, &workload.spec.template);
            let tracks_pods = quota_state.covers(pod)
                && quota_state
                    .hard
                    .iter()
                    .any(|(key, _)| charge::resource_of(key).is_some());
            tracks_pods
                || !share_of(workload, quota_state, self.classes).is_empty()
                || !share_of_intermediate(workload, quota_state).is_empty()
        };
        workload.quotas = (0..self.quotas.len())
            .filter(|&index| counts(&self.quotas[index]))
            .collect();
        if workload.is_object_refused || workload.left_out {
            return;
        }
        if self.quotas.is_empty() && self.limit_ranges.is_empty() && workload.refusal.is_none() {
            workload.admitted = workload.replicas.steady;
            return;
        }
        let exists = running > 0 || (workload.object.meta.live && workload.replaces.is_none());
        if let Some(refusal) = AdmissionRequest::controllers(workload, self.classes)
            .iter()
            .find_map(|applicant| self.admit_single(applicant, exists))
        {
            workload.refusal = Some(refusal);
            return;
        }
        (workload.admitted, workload.refusal) = self.admit_replicas(workload, running);
        for claim in &workload.spec.template.ephemeral_claims {
            // Such a claim is made after its pod, which then waits for it.
            let applicant = AdmissionRequest::claim(claim, self.classes);
            let room = if self.bar(&applicant).is_some() {
                0
            } else {
                self.room_for(&[&applicant])
            };
            let made = room.saturating_add(running).min(workload.admitted);
            self.take(&applicant, made);
            let refusal = self
                .refusal_of(&applicant)
                .filter(|_| made < workload.admitted);
            workload
                .further_errors
                .extend(refusal.into_iter().flat_map(|refusal| refusal.errors));
        }
    }

    /// A StatefulSet makes a pod's claims before the pod, so the claims of the first pod that is refused stay.
    fn admit_replicas(&mut self, workload: &WorkloadState, running: u64) -> (u64, Option<Refusal>) {
        let claims: Vec<AdmissionRequest> = workload
            .spec
            .claims
            .iter()
            .map(|claim| AdmissionRequest::claim(claim, self.classes))
            .collect();
        let pod = AdmissionRequest::pod(workload);
        let replica: Vec<&AdmissionRequest> = claims.iter().chain([&pod]).collect();
        replica
            .iter()
            .for_each(|applicant| self.take(applicant, running));

        let is_barred = workload.refusal.is_some()
            || replica
                .iter()
                .any(|applicant| self.bar(applicant).is_some());
        let wanted = workload.replicas.steady - running;
        let more = if is_barred {
            0
        } else {
            self.room_for(&replica).min(wanted)
        };
        replica
            .iter()
            .for_each(|applicant| self.take(applicant, more));
        if more == wanted {
            return (running + more, None);
        }
        let refused_claims = claims
            .iter()
            .filter_map(|claim| self.try_one(claim))
            .reduce(|mut first, other| {
                first.errors.extend(other.errors);
                first
            });
        (
            running + more,
            refused_claims
                .or_else(|| workload.refusal.clone())
                .or_else(|| self.refusal_of(&pod)),
        )
    }
}
