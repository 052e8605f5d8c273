//! Counts of pods, by node and by topology domain.

use foldhash::HashMap;

/// Counts by index. Only those that are not 0 are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts(HashMap<u32, i64>);

impl Counts {
    pub fn get(&self, index: usize) -> i64 {
        self.0.get(&(index as u32)).copied().unwrap_or(0)
    }

    pub fn add(&mut self, index: usize, amount: i64) {
        if amount == 0 {
            return;
        }
        let count = self.0.entry(index as u32).or_default();
        *count = count.saturating_add(amount);
        if *count == 0 {
            self.0.remove(&(index as u32));
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, i64)> {
        self.0
            .iter()
            .map(|(index, count)| (*index as usize, *count))
    }

    pub fn min(&self) -> Option<i64> {
        self.0.values().copied().min()
    }
}

/// For one topology key, each node's domain: a number for the value of that label.
pub struct Domains(pub Vec<Option<u32>>);

impl Domains {
    /// None for a node that lacks the label.
    pub fn of(&self, node: usize) -> Option<usize> {
        self.0[node].map(|domain| domain as usize)
    }
}

/// The pods that match a selector, by domain: upstream's `topologyToMatchedTermCount`.
pub struct DomainCounts<'a> {
    pub domains: &'a Domains,
    pub counts: Counts,
    /// What each of the pods that are being scheduled adds; 0 if they do not match.
    pub self_match: i64,
}

impl<'a> DomainCounts<'a> {
    pub fn new(
        domains: &'a Domains,
        by_node: impl Iterator<Item = (usize, i64)>,
        self_match: i64,
    ) -> DomainCounts<'a> {
        let mut counts = Counts::default();
        for (node, count) in by_node {
            if let Some(domain) = domains.of(node) {
                counts.add(domain, count);
            }
        }
        DomainCounts {
            domains,
            counts,
            self_match,
        }
    }

    pub fn has_domain(&self, node: usize) -> bool {
        self.domains.of(node).is_some()
    }

    /// The count in the node's domain; 0 if it is in none.
    pub fn at(&self, node: usize) -> i64 {
        self.domains
            .of(node)
            .map_or(0, |domain| self.counts.get(domain))
    }

    pub fn add_pods(&mut self, node: usize, pods: i64) {
        if let Some(domain) = self.domains.of(node) {
            self.counts
                .add(domain, self.self_match.saturating_mul(pods));
        }
    }
}
