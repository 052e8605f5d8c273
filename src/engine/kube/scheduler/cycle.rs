//! The state of a scheduling cycle, and the filters in the scheduler's order.

use super::fit_error::{Filter, FitError, Reason};
use super::framework::Scheduler;
use super::node_filters::NodeMatch;
use super::pod_affinity::InterPodAffinity;
use super::snapshot::Snapshot;
use super::spread::{PodTopologySpread, RequiredSpread};
use super::volume_rules::Tie;
use super::volumes::VolumeBinding;

/// More pods than any real node holds, or any person would check one by one.
const MANY_PODS: i64 = 1000;

/// Upstream makes one for each pod. Here a group's pods share one, which is updated as they bind.
pub struct CycleState<'a> {
    pub scheduler: &'a Scheduler<'a>,
    pub group: usize,
    pub spread: PodTopologySpread<'a>,
    pub affinity: InterPodAffinity<'a>,
    volumes: Option<VolumeBinding<'a>>,
    node_matches: &'a [NodeMatch],
    /// For each required spread, the most pods that a domain can come to hold, once that is needed.
    most_per_domain: Vec<i64>,
}

impl<'a> CycleState<'a> {
    /// Upstream's PreFilter and PreScore.
    pub fn new(scheduler: &'a Scheduler<'a>, snapshot: &Snapshot, group: usize) -> CycleState<'a> {
        CycleState::tied(scheduler, snapshot, group, Tie::default())
    }

    /// The same, for pods whose disks exist already.
    pub fn tied(
        scheduler: &'a Scheduler<'a>,
        snapshot: &Snapshot,
        group: usize,
        tie: Tie,
    ) -> CycleState<'a> {
        CycleState {
            volumes: VolumeBinding::new(scheduler, snapshot, group, tie),
            scheduler,
            group,
            spread: PodTopologySpread::new(scheduler, snapshot, group),
            affinity: InterPodAffinity::new(scheduler, snapshot, group),
            node_matches: scheduler.node_matches(group),
            most_per_domain: Vec::new(),
        }
    }

    /// Upstream's `RunFilterPlugins`: the first filter that the node fails.
    pub fn filter(&self, snapshot: &Snapshot, node: usize) -> Result<(), Filter> {
        if let Some(filter) = self.node_matches[node].first_failed {
            return Err(filter);
        }
        if self.scheduler.is_cordoned_off(snapshot, self.group, node) {
            return Err(Filter::NodeUnschedulable);
        }
        if !self.scheduler.fits_ports(snapshot, self.group, node) {
            return Err(Filter::NodePorts);
        }
        if !snapshot
            .free
            .fits(node, &self.scheduler.requests[self.group])
        {
            return Err(Filter::NodeResourcesFit);
        }
        if let Some(volumes) = &self.volumes {
            volumes.filter(self.scheduler.nodes, node)?;
        }
        self.spread.filter(node)?;
        self.affinity.filter(node)
    }

    /// What these nodes have against one more pod.
    pub fn fit_error(
        &self,
        snapshot: &Snapshot,
        nodes: impl IntoIterator<Item = usize>,
    ) -> FitError {
        let requests = &self.scheduler.requests[self.group].all;
        let mut fit_error = FitError::default();
        let mut insufficient = vec![0; requests.len()];
        for node in nodes {
            fit_error.nodes += 1;
            match self.filter(snapshot, node) {
                Ok(()) => {}
                Err(Filter::NodeResourcesFit) => {
                    for (request, nodes) in requests.iter().zip(&mut insufficient) {
                        *nodes += usize::from(snapshot.free.is_insufficient(node, request));
                    }
                }
                Err(filter) => fit_error.add(Reason::Filter(filter), 1),
            }
        }
        for (request, nodes) in requests.iter().zip(insufficient) {
            fit_error.add(Reason::Insufficient(request.resource.clone()), nodes);
        }
        fit_error
    }

    /// Puts pods of the group on a node.
    pub fn bind(&mut self, snapshot: &mut Snapshot, node: usize, pods: i64) {
        self.scheduler
            .add_pods(snapshot, self.group, node, pods.unsigned_abs());
        if let Some(volumes) = &mut self.volumes {
            volumes.add_pod(node);
        }
        self.spread.add_pods(node, pods);
        self.affinity.add_pods(node, pods);
    }

    /// How many of the `waiting` pods to bind to the chosen node at once.
    ///
    /// It is one, as upstream, unless there are so many that a cycle for each would never end.
    pub fn batch_size(&mut self, snapshot: &Snapshot, node: usize, waiting: i64) -> i64 {
        let scheduler = self.scheduler;
        if waiting <= MANY_PODS
            || self.affinity.is_anti_affine_to_itself(node)
            || scheduler.has_host_ports(self.group)
        {
            return 1;
        }
        let room = snapshot
            .free
            .room_for(node, &scheduler.requests[self.group]);
        // A small part of an even share, so that the scores still decide where most pods go.
        let mut batch = room.min(waiting / 8 / scheduler.nodes.len() as i64);

        let constraints = &self.spread.required;
        if constraints
            .iter()
            .any(|constraint| constraint.matches.self_match > 0)
        {
            if room <= MANY_PODS {
                return 1;
            }
            if self.most_per_domain.is_empty() {
                let most = constraints
                    .iter()
                    .map(|it| self.most_in_a_domain(snapshot, it));
                self.most_per_domain = most.collect();
            }
            for (constraint, most) in constraints.iter().zip(&self.most_per_domain) {
                if constraint.matches.self_match > 0 {
                    batch = batch.min(most - constraint.matches.at(node));
                }
            }
        }
        batch.max(1)
    }

    /// The domain that fills up first holds the others within `maxSkew` of it.
    fn most_in_a_domain(&self, snapshot: &Snapshot, constraint: &RequiredSpread) -> i64 {
        let requests = &self.scheduler.requests[self.group];
        let mut when_full = constraint.matches.counts.clone();
        for node in snapshot.nodes() {
            if let Some(domain) = constraint.matches.domains.of(node)
                && let Ok(()) | Err(Filter::PodTopologySpread) = self.filter(snapshot, node)
            {
                when_full.add(domain, snapshot.free.room_for(node, requests));
            }
        }
        constraint
            .minimum_of(&when_full)
            .saturating_add(constraint.max_skew)
    }
}
