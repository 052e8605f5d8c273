//! What a namespace's quotas hold before the input is applied.

use super::{Applicant, Gate, share_of};
use crate::engine::kube::charge::ONE;
use crate::engine::kube::classes::Classes;
use crate::engine::kube::quota::{Ledger, Subject};
use crate::engine::kube::{Cluster, Deployed, Member};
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
        let charge = counts.into_iter().map(|(kind, count)| (format!("count/{kind}"), ONE * count as u64)).collect();
        for ledger in self.quotas.iter_mut().filter(|ledger| !ledger.is_live() && ledger.covers(Subject::Other)) {
            ledger.elsewhere.add_all(&ledger.share(&charge), 1);
        }
    }

    pub(super) fn start(&mut self) {
        for ledger in self.quotas.iter_mut() {
            (ledger.used, ledger.fixed) = (ledger.elsewhere.clone(), ledger.elsewhere.clone());
        }
    }

    fn release(&mut self, share_of: &dyn Fn(&Ledger) -> Amounts, times: u64) {
        for ledger in self.quotas.iter_mut().filter(|ledger| ledger.is_live()) {
            for (key, amount) in share_of(ledger).iter() {
                ledger.elsewhere.set(key.clone(), (ledger.elsewhere.of(key) - amount * times).max(Quantity::ZERO));
            }
        }
    }

    fn release_workload(&mut self, workload: &Deployed, classes: &Classes, replicas: u64) {
        Applicant::controllers(workload, classes)
            .iter()
            .for_each(|applicant| self.release(&|ledger| applicant.share(ledger), 1));
        self.release(&|ledger| share_of(workload, ledger, classes), replicas);
    }

    pub(super) fn release_older(&mut self, member: &Member, before: &Cluster) {
        match member {
            Member::Workload(index) => self.release_workload(
                &before.workloads[*index],
                &before.classes,
                before.workloads[*index].replicas.steady,
            ),
            Member::Other(object) | Member::Leftover(object) => {
                self.release(&|ledger| Applicant::object(object, &before.classes).share(ledger), 1)
            }
        }
    }

    /// Returns how many of the member are there already, which no quota can turn out.
    pub(super) fn release_running(
        &mut self,
        member: &Member,
        workloads: &[Deployed],
        is_running: &dyn Fn(&Object) -> bool,
    ) -> u64 {
        let classes = self.classes;
        match member {
            Member::Workload(index) if is_running(&workloads[*index].object) && !workloads[*index].left_out => {
                let workload = &workloads[*index];
                let held = |ledger: &Ledger| {
                    share_of(workload, ledger, classes)
                        .iter()
                        .map(|(key, each)| ledger.elsewhere.of(key).holds(each))
                        .min()
                };
                let running = match workload.live_pods.len() as u64 {
                    0 if matches!(workload.spec.count, Count::Single) && workload.object.meta.live => 1,
                    0 => self.quotas.iter().filter(|ledger| ledger.is_live()).filter_map(held).min().unwrap_or(0),
                    pods => pods,
                };
                let running = running.min(workload.replicas.steady);
                self.release_workload(workload, classes, running);
                running
            }
            Member::Other(object) | Member::Leftover(object) if is_running(object) => {
                self.release(&|ledger| Applicant::object(object, classes).share(ledger), 1);
                1
            }
            _ => 0,
        }
    }
}
