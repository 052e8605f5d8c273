//! What a namespace's quotas hold before the input is applied.

use super::{AdmissionRequest, Gate, share_of};
use crate::engine::kube::charge::ONE;
use crate::engine::kube::classes::Classes;
use crate::engine::kube::quota::{QuotaState, Subject};
use crate::engine::kube::{Cluster, Member, WorkloadState};
use crate::engine::model::{Count, Object};
use crate::engine::quantity::{Amounts, Quantity};

impl Gate<'_> {
    /// A new namespace already holds its policies, a ConfigMap with the cluster's certificate, and a ServiceAccount.
    pub(super) fn open_books(&mut self) {
        let counts = [
            ("configmaps", 1),
            ("serviceaccounts", 1),
            ("resourcequotas", self.quotas.len()),
            ("limitranges", self.limit_ranges.len()),
        ];
        let charge = counts
            .into_iter()
            .map(|(kind, count)| (format!("count/{kind}"), ONE * count as u64))
            .collect();
        for quota_state in self
            .quotas
            .iter_mut()
            .filter(|quota_state| !quota_state.is_live() && quota_state.covers(Subject::Other))
        {
            quota_state
                .elsewhere
                .add_all(&quota_state.share(&charge), 1);
        }
    }

    pub(super) fn start(&mut self) {
        for quota_state in self.quotas.iter_mut() {
            (quota_state.used, quota_state.fixed) =
                (quota_state.elsewhere.clone(), quota_state.elsewhere.clone());
        }
    }

    fn release(&mut self, share_of: &dyn Fn(&QuotaState) -> Amounts, times: u64) {
        for quota_state in self
            .quotas
            .iter_mut()
            .filter(|quota_state| quota_state.is_live())
        {
            for (key, amount) in share_of(quota_state).iter() {
                quota_state.elsewhere.set(
                    key.clone(),
                    (quota_state.elsewhere.of(key) - amount * times).max(Quantity::ZERO),
                );
            }
        }
    }

    fn release_workload(&mut self, workload: &WorkloadState, classes: &Classes, replicas: u64) {
        AdmissionRequest::controllers(workload, classes)
            .iter()
            .for_each(|applicant| self.release(&|quota_state| applicant.share(quota_state), 1));
        self.release(
            &|quota_state| share_of(workload, quota_state, classes),
            replicas,
        );
    }

    pub(super) fn release_older(&mut self, member: &Member, before: &Cluster) {
        match member {
            Member::Workload(index) => self.release_workload(
                &before.workloads[*index],
                &before.classes,
                before.workloads[*index].replicas.steady,
            ),
            Member::Other(object) | Member::Leftover(object) => self.release(
                &|quota_state| AdmissionRequest::object(object, &before.classes).share(quota_state),
                1,
            ),
        }
    }

    /// Returns how many of the member are there already, which no quota can turn out.
    pub(super) fn release_running(
        &mut self,
        member: &Member,
        workloads: &[WorkloadState],
        is_running: &dyn Fn(&Object) -> bool,
    ) -> u64 {
        let classes = self.classes;
        match member {
            Member::Workload(index)
                if is_running(&workloads[*index].object) && !workloads[*index].left_out =>
            {
                let workload = &workloads[*index];
                let held = |quota_state: &QuotaState| {
                    share_of(workload, quota_state, classes)
                        .iter()
                        .map(|(key, each)| quota_state.elsewhere.of(key).div_floor(each))
                        .min()
                };
                let running = match workload.live_pods.len() as u64 {
                    0 if matches!(workload.spec.count, Count::Single)
                        && workload.object.meta.live =>
                    {
                        1
                    }
                    0 => self
                        .quotas
                        .iter()
                        .filter(|quota_state| quota_state.is_live())
                        .filter_map(held)
                        .min()
                        .unwrap_or(0),
                    pods => pods,
                };
                let running = running.min(workload.replicas.steady);
                self.release_workload(workload, classes, running);
                running
            }
            Member::Other(object) | Member::Leftover(object) if is_running(object) => {
                self.release(
                    &|quota_state| AdmissionRequest::object(object, classes).share(quota_state),
                    1,
                );
                1
            }
            _ => 0,
        }
    }
}
