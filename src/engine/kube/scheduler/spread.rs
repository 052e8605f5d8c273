//! The PodTopologySpread plugin.

use super::counts::{Counts, DomainCounts, Domains};
use super::fit_error::Filter;
use super::framework::Scheduler;
use super::normalize::{MAX_NODE_SCORE, scaled};
use super::snapshot::{DomainQuery, Snapshot};
use super::topology::{EACH_NODE, Rule, RuleKind};
use crate::engine::model::Spread;

/// The score of a node that takes no part in scoring.
const INVALID_SCORE: i64 = -1;

/// Its `preFilterState` and `preScoreState`.
pub struct PodTopologySpread<'a> {
    pub required: Vec<RequiredSpread<'a>>,
    /// The `ScheduleAnyway` constraints, with their `maxSkew`.
    preferred: Vec<(DomainCounts<'a>, i64)>,
    /// False for the default constraints, which also score nodes that lack a topology key.
    require_all_topologies: bool,
}

/// A `DoNotSchedule` constraint.
pub struct RequiredSpread<'a> {
    pub matches: DomainCounts<'a>,
    /// The domains of its own topology key.
    key_domains: &'a Domains,
    pub max_skew: i64,
    /// None if there are fewer than `minDomains`, which holds the minimum at 0.
    eligible_domains: Option<usize>,
    min_match_num: i64,
    /// How many domains are at the minimum, which need not be sought again until all have left it.
    domains_at_min: usize,
}

impl<'a> PodTopologySpread<'a> {
    pub fn new(scheduler: &'a Scheduler, snapshot: &Snapshot, group: usize) -> Self {
        let mut state = PodTopologySpread {
            required: Vec::new(),
            preferred: Vec::new(),
            require_all_topologies: !scheduler.groups[group].scheduling.spread.is_empty(),
        };
        for rule in &scheduler.topology.groups[group].rules {
            match rule.kind {
                RuleKind::DoNotSchedule(spread) => {
                    state.required.push(RequiredSpread::new(
                        scheduler, snapshot, group, rule, spread,
                    ));
                }
                RuleKind::ScheduleAnyway { max_skew } => {
                    let counts = scheduler
                        .topology
                        .domain_counts(group, rule, &snapshot.counters);
                    state.preferred.push((counts, max_skew));
                }
                _ => {}
            }
        }
        state
    }

    pub fn filter(&self, node: usize) -> Result<(), Filter> {
        for constraint in &self.required {
            if constraint.key_domains.of(node).is_none() {
                return Err(Filter::SpreadLabel);
            }
            let match_num = constraint.matches.at(node);
            let self_match_num = constraint.matches.self_match;
            let skew = match_num.saturating_add(self_match_num) - constraint.min_match_num;
            if skew > constraint.max_skew {
                return Err(Filter::PodTopologySpread);
            }
        }
        Ok(())
    }

    /// Adds the normalized score of each node to `scores`, or nothing if no constraint is soft.
    pub fn score(&self, nodes: &[usize], scores: &mut Vec<i64>) {
        if self.preferred.is_empty() {
            return;
        }
        let weights = self.topology_normalizing_weights(nodes);
        for &node in nodes {
            if self.is_ignored(node) {
                scores.push(INVALID_SCORE);
                continue;
            }
            let mut score = 0.0;
            for ((matches, max_skew), weight) in self.preferred.iter().zip(&weights) {
                if matches.has_domain(node) {
                    score += matches.at(node) as f64 * weight + (max_skew - 1) as f64;
                }
            }
            scores.push((score + 0.5) as i64);
        }

        let valid = scores
            .iter()
            .copied()
            .filter(|score| *score != INVALID_SCORE);
        let min_score = valid.clone().min().unwrap_or(0);
        let max_score = valid.max().unwrap_or(0);
        for score in scores {
            *score = match *score {
                INVALID_SCORE => 0,
                _ if max_score == 0 => MAX_NODE_SCORE,
                score => scaled(max_score - score + min_score, max_score),
            };
        }
    }

    fn is_ignored(&self, node: usize) -> bool {
        self.require_all_topologies
            && !self
                .preferred
                .iter()
                .all(|(matches, _)| matches.has_domain(node))
    }

    /// For each constraint, `ln(size + 2)` of the number of domains among the nodes.
    fn topology_normalizing_weights(&self, nodes: &[usize]) -> Vec<f64> {
        let mut weights = Vec::with_capacity(self.preferred.len());
        for (matches, _) in &self.preferred {
            // A bit for each domain, after one for the nodes that are in none.
            let mut seen = vec![0_u64; matches.domains.0.len() / 64 + 1];
            for &node in nodes {
                if !self.is_ignored(node) {
                    let bit = matches.domains.of(node).map_or(0, |domain| domain + 1);
                    seen[bit / 64] |= 1 << (bit % 64);
                }
            }
            let size: u32 = seen.iter().map(|bits| bits.count_ones()).sum();
            weights.push(f64::from(size + 2).ln());
        }
        weights
    }

    pub fn add_pods(&mut self, node: usize, pods: i64) {
        for constraint in &mut self.required {
            constraint.add_pods(node, pods);
        }
        for (matches, _) in &mut self.preferred {
            matches.add_pods(node, pods);
        }
    }
}

impl<'a> RequiredSpread<'a> {
    fn new(
        scheduler: &'a Scheduler,
        snapshot: &Snapshot,
        group: usize,
        rule: &Rule,
        spread: &Spread,
    ) -> Self {
        let index = &scheduler.topology;
        let key_domains = &index.topologies[rule.topology];
        let by_node = snapshot.counters[rule.counter].iter();
        let self_match = index.self_match(group, rule.counter);
        if scheduler.groups[group].daemon.is_some() && !spread.ignores_affinity {
            // A DaemonSet pod's affinity names one node, which is then the only domain.
            return RequiredSpread {
                matches: DomainCounts::new(&index.topologies[EACH_NODE], by_node, self_match),
                key_domains,
                max_skew: if spread.min_domains > 1 {
                    spread.max_skew
                } else {
                    i64::MAX
                },
                eligible_domains: None,
                min_match_num: 0,
                domains_at_min: 0,
            };
        }

        let mut required_topologies = Vec::new();
        for rule in &index.groups[group].rules {
            if matches!(rule.kind, RuleKind::DoNotSchedule(_)) {
                required_topologies.push(rule.topology);
            }
        }
        let node_matches = scheduler.node_matches(group);
        let is_eligible = |node: usize| {
            let has_key = |topology: &usize| index.topologies[*topology].of(node).is_some();
            let tolerates_taints = || {
                node_matches[node].tolerates_taints
                    && !scheduler.is_cordoned_off(snapshot, group, node)
            };
            required_topologies.iter().all(has_key)
                && (spread.ignores_affinity || node_matches[node].matches_affinity)
                && (!spread.honors_taints || tolerates_taints())
        };
        let query = DomainQuery {
            node_constraints: scheduler.node_constraints[group],
            topology: rule.topology,
            required_topologies: required_topologies.clone(),
            ignores_affinity: spread.ignores_affinity,
            honors_taints: spread.honors_taints,
        };
        let domains = *snapshot
            .eligible_domains
            .borrow_mut()
            .entry(query)
            .or_insert_with(|| {
                let eligible = snapshot.nodes().filter(|node| is_eligible(*node));
                DomainCounts::new(key_domains, eligible.map(|node| (node, 1)), 0)
                    .counts
                    .len()
            });

        let on_eligible_nodes = by_node.filter(|(node, _)| is_eligible(*node));
        let mut constraint = RequiredSpread {
            matches: DomainCounts::new(key_domains, on_eligible_nodes, self_match),
            key_domains,
            max_skew: spread.max_skew,
            eligible_domains: (domains as i64 >= spread.min_domains).then_some(domains),
            min_match_num: 0,
            domains_at_min: 0,
        };
        constraint.find_minimum();
        constraint
    }

    /// Upstream's `minMatchNum`, were the domains to hold these numbers of pods.
    pub fn minimum_of(&self, counts: &Counts) -> i64 {
        match self.eligible_domains {
            Some(domains) if counts.len() >= domains => counts.min().unwrap_or(0),
            _ => 0,
        }
    }

    fn add_pods(&mut self, node: usize, pods: i64) {
        let leaves_minimum = self.matches.self_match > 0
            && self.matches.has_domain(node)
            && self.matches.at(node) == self.min_match_num;
        self.matches.add_pods(node, pods);
        if leaves_minimum && self.domains_at_min > 1 {
            self.domains_at_min -= 1;
        } else if leaves_minimum {
            self.find_minimum();
        }
    }

    fn find_minimum(&mut self) {
        let Some(domains) = self.eligible_domains else {
            return;
        };
        let counts = &self.matches.counts;
        self.min_match_num = self.minimum_of(counts);
        let empty = domains.saturating_sub(counts.len());
        let at_min = counts
            .iter()
            .filter(|(_, count)| *count == self.min_match_num);
        self.domains_at_min = empty + at_min.count();
    }
}
