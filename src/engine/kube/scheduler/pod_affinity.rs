//! The InterPodAffinity plugin.

use super::counts::DomainCounts;
use super::fit_error::Filter;
use super::framework::Scheduler;
use super::normalize::scaled;
use super::snapshot::Snapshot;
use super::topology::RuleKind;

/// Its `preFilterState` and `preScoreState`, with one entry for each term.
#[derive(Default)]
pub struct InterPodAffinity<'a> {
    affinity: Vec<DomainCounts<'a>>,
    anti_affinity: Vec<DomainCounts<'a>>,
    existing_anti_affinity: Vec<DomainCounts<'a>>,
    /// With their weights.
    preferred: Vec<(DomainCounts<'a>, i64)>,
}

impl<'a> InterPodAffinity<'a> {
    pub fn new(scheduler: &'a Scheduler, snapshot: &Snapshot, group: usize) -> Self {
        let mut state = InterPodAffinity::default();
        for rule in &scheduler.topology.groups[group].rules {
            let counts = || {
                scheduler
                    .topology
                    .domain_counts(group, rule, &snapshot.counters)
            };
            match rule.kind {
                RuleKind::Affinity => state.affinity.push(counts()),
                RuleKind::AntiAffinity => state.anti_affinity.push(counts()),
                RuleKind::ExistingAntiAffinity => state.existing_anti_affinity.push(counts()),
                RuleKind::Preferred { weight } => state.preferred.push((counts(), weight)),
                RuleKind::DoNotSchedule(_) | RuleKind::ScheduleAnyway { .. } => {}
            }
        }
        state
    }

    pub fn filter(&self, node: usize) -> Result<(), Filter> {
        let has_match = |term: &DomainCounts| term.at(node) > 0;
        if !self.satisfies_pod_affinity(node) {
            return Err(Filter::PodAffinity);
        }
        if self.anti_affinity.iter().any(has_match) {
            return Err(Filter::PodAntiAffinity);
        }
        if self.existing_anti_affinity.iter().any(has_match) {
            return Err(Filter::ExistingPodsAntiAffinity);
        }
        Ok(())
    }

    fn satisfies_pod_affinity(&self, node: usize) -> bool {
        let mut pods_exist = true;
        for term in &self.affinity {
            if !term.has_domain(node) {
                return false;
            }
            if term.at(node) <= 0 {
                pods_exist = false;
            }
        }
        // The first of a set of pods with affinity to themselves may go anywhere.
        let is_first = |term: &DomainCounts| term.counts.is_empty() && term.self_match > 0;
        pods_exist || self.affinity.iter().all(is_first)
    }

    /// One pod on the node keeps the group's next one off it.
    pub fn is_anti_affine_to_itself(&self, node: usize) -> bool {
        let mut terms = self
            .anti_affinity
            .iter()
            .chain(&self.existing_anti_affinity);
        terms.any(|term| term.self_match > 0 && term.has_domain(node))
    }

    /// Adds the normalized score of each node to `scores`, or nothing if no term is preferred.
    pub fn score(&self, nodes: &[usize], scores: &mut Vec<i64>) {
        if self.preferred.is_empty() {
            return;
        }
        for &node in nodes {
            let terms = self.preferred.iter();
            let weighted = terms.map(|(term, weight)| term.at(node).saturating_mul(*weight));
            scores.push(weighted.fold(0, i64::saturating_add));
        }
        let min_count = scores.iter().copied().min().unwrap_or(0);
        let max_count = scores.iter().copied().max().unwrap_or(0);
        let max_min_diff = max_count.saturating_sub(min_count);
        for score in scores {
            *score = scaled(score.saturating_sub(min_count), max_min_diff);
        }
    }

    pub fn add_pods(&mut self, node: usize, pods: i64) {
        let required = [
            &mut self.affinity,
            &mut self.anti_affinity,
            &mut self.existing_anti_affinity,
        ];
        let preferred = self.preferred.iter_mut().map(|(term, _)| term);
        for term in required.into_iter().flatten().chain(preferred) {
            term.add_pods(node, pods);
        }
    }
}
