//! A node that is cordoned for a while. Unlike one that is lost, it still counts for topology spread.

use std::mem;

use super::framework::Scheduler;
use super::node_filters::tolerates_cordon;
use super::snapshot::Snapshot;

impl Scheduler<'_> {
    /// Cordons a node while `work` moves pods of `groups`, and then puts everything back.
    pub fn while_cordoned<T>(
        &self,
        snapshot: &mut Snapshot,
        node: usize,
        groups: &[usize],
        work: impl FnOnce(&mut Snapshot) -> T,
    ) -> T {
        let status_of = |group: &usize| snapshot.groups[*group].clone();
        let before: Vec<_> = groups.iter().map(status_of).collect();
        let next_start_node = snapshot.next_start_node;
        let eligible_domains = mem::take(&mut snapshot.eligible_domains);
        snapshot.cordoned = Some(node);

        let outcome = work(snapshot);

        for (&group, status) in groups.iter().zip(before) {
            self.restore(snapshot, group, status);
        }
        snapshot.cordoned = None;
        snapshot.eligible_domains = eligible_domains;
        snapshot.next_start_node = next_start_node;
        outcome
    }

    pub(super) fn is_cordoned_off(&self, snapshot: &Snapshot, group: usize, node: usize) -> bool {
        if snapshot.cordoned != Some(node) {
            return false;
        }
        let group = &self.groups[group];
        !tolerates_cordon(&group.scheduling, group.daemon.is_some())
    }
}
