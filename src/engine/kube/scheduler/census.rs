//! A tally of pods, added up by topology domain.

use foldhash::HashMap;

use super::ties::NO_DOMAIN;

/// Counts by node or by domain. None of them is 0.
#[derive(Clone, Default)]
pub struct Counts(HashMap<u32, i64>);

impl Counts {
    pub fn get(&self, place: u32) -> i64 {
        self.0.get(&place).copied().unwrap_or(0)
    }

    pub fn add(&mut self, place: u32, amount: i64) {
        let count = self.0.entry(place).or_default();
        *count = count.saturating_add(amount);
        if *count == 0 {
            self.0.remove(&place);
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, i64)> + Clone {
        self.0.iter().map(|(place, count)| (*place, *count))
    }
}

pub struct Census<'a> {
    domains: &'a [u32],
    pub counts: Counts,
    /// What each pod of the subject that is being placed adds.
    pub step: i64,
}

impl<'a> Census<'a> {
    pub fn new(
        domains: &'a [u32],
        by_node: &Counts,
        step: i64,
        counted: &dyn Fn(usize) -> bool,
    ) -> Census<'a> {
        let mut census = Census {
            domains,
            counts: Counts::default(),
            step,
        };
        for (node, count) in by_node.iter().filter(|(node, _)| counted(*node as usize)) {
            census.add(node as usize, count);
        }
        census
    }

    pub fn domain(&self, node: usize) -> Option<u32> {
        Some(self.domains[node]).filter(|domain| *domain != NO_DOMAIN)
    }

    /// The count in the node's domain, if it has one.
    pub fn at(&self, node: usize) -> Option<i64> {
        self.domain(node).map(|domain| self.counts.get(domain))
    }

    pub fn is_occupied(&self, node: usize) -> bool {
        self.at(node).is_some_and(|count| count > 0)
    }

    pub fn note(&mut self, node: usize, pods: i64) {
        self.add(node, self.step.saturating_mul(pods));
    }

    fn add(&mut self, node: usize, amount: i64) {
        if let Some(domain) = self.domain(node).filter(|_| amount != 0) {
            self.counts.add(domain, amount);
        }
    }
}

/// A `DoNotSchedule` spread constraint, with the count in the emptiest domain kept up to date.
pub struct Skew<'a> {
    pub census: Census<'a>,
    /// Each node's domain by the constraint's own label.
    labelled: &'a [u32],
    pub max: i64,
    /// None if there are fewer than `minDomains`, which holds `least` at 0.
    pub domains: Option<usize>,
    least: i64,
    domains_at_least: usize,
}

impl<'a> Skew<'a> {
    pub fn new(
        census: Census<'a>,
        labelled: &'a [u32],
        max: i64,
        domains: Option<usize>,
    ) -> Skew<'a> {
        let mut skew = Skew {
            census,
            labelled,
            max,
            domains,
            least: 0,
            domains_at_least: 0,
        };
        skew.find_least();
        skew
    }

    pub fn is_labelled(&self, node: usize) -> bool {
        self.labelled[node] != NO_DOMAIN
    }

    pub fn allows(&self, node: usize) -> bool {
        self.census
            .at(node)
            .unwrap_or(0)
            .saturating_add(self.census.step)
            - self.least
            <= self.max
    }

    pub fn note(&mut self, node: usize, pods: i64) {
        let leaves_least = self.census.step > 0 && self.census.at(node) == Some(self.least);
        self.census.note(node, pods);
        if leaves_least && self.domains_at_least > 1 {
            self.domains_at_least -= 1;
        } else if leaves_least {
            self.find_least();
        }
    }

    fn find_least(&mut self) {
        let Some(domains) = self.domains else { return };
        let counts = self.census.counts.iter().map(|(_, count)| count);
        let empty = domains.saturating_sub(counts.len());
        self.least = if empty > 0 {
            0
        } else {
            counts.clone().min().unwrap_or(0)
        };
        self.domains_at_least = empty + counts.filter(|count| *count == self.least).count();
    }
}
