//! One subject's turn: the filters that its pods meet, in the scheduler's order.

use super::census::{Census, Counts, Skew};
use super::reach::Standing;
use super::ties::{EACH_NODE, NO_DOMAIN, Purpose, Watch};
use super::{Filter, FitError, Layout, Reason, Scheduler};
use crate::engine::model::Spread;

/// More pods than any real node holds, or any person would check one by one.
const MANY: i64 = 1000;

pub struct Turn<'a> {
    pub scheduler: &'a Scheduler<'a>,
    pub subject: usize,
    standings: &'a [Standing],
    skews: Vec<Skew<'a>>,
    affinity: Vec<Census<'a>>,
    /// Its own anti-affinity first, and then that of others.
    repulsion: Vec<(Census<'a>, Filter)>,
    /// With their weights.
    pub preferences: Vec<(Census<'a>, i64)>,
    /// With their `maxSkew`.
    pub soft_spread: Vec<(Census<'a>, i64)>,
    /// For each skew, the most pods that a domain can come to hold. Worked out when it is first needed.
    ceilings: Vec<i64>,
}

impl<'a> Turn<'a> {
    pub fn new(scheduler: &'a Scheduler<'a>, layout: &Layout, subject: usize) -> Turn<'a> {
        let mut turn = Turn {
            scheduler,
            subject,
            standings: scheduler.standings(subject),
            skews: Vec::new(),
            affinity: Vec::new(),
            repulsion: Vec::new(),
            preferences: Vec::new(),
            soft_spread: Vec::new(),
            ceilings: Vec::new(),
        };
        for watch in &scheduler.ties.of[subject].watches {
            let census = || turn.census(layout, watch, watch.topology, &|_| true);
            match watch.purpose {
                Purpose::Spread(spread) => turn.skews.push(turn.skew(layout, watch, spread)),
                Purpose::SoftSpread { max_skew } => turn.soft_spread.push((census(), max_skew)),
                Purpose::Affinity => turn.affinity.push(census()),
                Purpose::AntiAffinity => turn.repulsion.insert(0, (census(), Filter::AntiAffinity)),
                Purpose::Repelled => turn.repulsion.push((census(), Filter::Repelled)),
                Purpose::Preference { weight } => turn.preferences.push((census(), weight)),
            }
        }
        turn
    }

    pub fn obstacle(&self, layout: &Layout, node: usize) -> Option<Filter> {
        if let Some(filter) = self.standings[node].obstacle() {
            return Some(filter);
        }
        if self.scheduler.ports_clash(layout, self.subject, node) {
            return Some(Filter::Ports);
        }
        if !layout.room.fits(node, &self.scheduler.needs[self.subject]) {
            return Some(Filter::Resources);
        }
        for skew in &self.skews {
            if !skew.is_labelled(node) {
                return Some(Filter::SpreadLabel);
            }
            if !skew.allows(node) {
                return Some(Filter::Spread);
            }
        }
        if !self.has_company(node) {
            return Some(Filter::Affinity);
        }
        self.repulsion
            .iter()
            .find(|(census, _)| census.is_occupied(node))
            .map(|(_, filter)| *filter)
    }

    /// What these nodes have against one more pod.
    pub fn fit_error(&self, layout: &Layout, nodes: &mut dyn Iterator<Item = usize>) -> FitError {
        let needs = &self.scheduler.needs[self.subject];
        let mut fit_error = FitError::default();
        let mut lacking = vec![0; needs.len()];
        for node in nodes {
            fit_error.nodes += 1;
            match self.obstacle(layout, node) {
                Some(Filter::Resources) => {
                    for (need, count) in needs.iter().zip(&mut lacking) {
                        *count += usize::from(layout.room.lacks(node, need));
                    }
                }
                Some(filter) => fit_error.add(Reason::Filter(filter), 1),
                None => {}
            }
        }
        for (need, count) in needs.iter().zip(lacking) {
            fit_error.add(Reason::Insufficient(need.resource.clone()), count);
        }
        fit_error
    }

    pub fn note(&mut self, node: usize, pods: i64) {
        self.skews.iter_mut().for_each(|skew| skew.note(node, pods));
        let weighted = self
            .preferences
            .iter_mut()
            .chain(&mut self.soft_spread)
            .map(|(census, _)| census);
        let hard = self
            .affinity
            .iter_mut()
            .chain(self.repulsion.iter_mut().map(|(census, _)| census));
        hard.chain(weighted)
            .for_each(|census| census.note(node, pods));
    }

    /// How many of the `left` pods to put on the chosen node at once: one, unless there are very many.
    pub fn stride(&mut self, layout: &Layout, node: usize, left: i64) -> i64 {
        let scheduler = self.scheduler;
        let repels_itself = self
            .repulsion
            .iter()
            .any(|(census, _)| census.step > 0 && census.domain(node).is_some());
        if left <= MANY
            || repels_itself
            || !scheduler.subjects[self.subject]
                .scheduling
                .host_ports
                .is_empty()
        {
            return 1;
        }
        let room = layout.room.holds(node, &scheduler.needs[self.subject]);
        let mut stride = room.min(left / 8 / scheduler.nodes.len() as i64);
        if self.skews.iter().any(|skew| skew.census.step > 0) {
            if room <= MANY {
                return 1;
            }
            if self.ceilings.is_empty() {
                self.ceilings = self
                    .skews
                    .iter()
                    .map(|skew| self.ceiling(layout, skew))
                    .collect();
            }
            for (skew, ceiling) in self
                .skews
                .iter()
                .zip(&self.ceilings)
                .filter(|(skew, _)| skew.census.step > 0)
            {
                stride = stride.min(ceiling - skew.census.at(node).unwrap_or(0));
            }
        }
        stride.max(1)
    }

    /// The domain that fills up first holds the others back.
    fn ceiling(&self, layout: &Layout, skew: &Skew) -> i64 {
        let mut full: Counts = skew.census.counts.clone();
        for node in layout.live_nodes() {
            if let (Some(domain), None | Some(Filter::Spread)) =
                (skew.census.domain(node), self.obstacle(layout, node))
            {
                full.add(
                    domain,
                    layout.room.holds(node, &self.scheduler.needs[self.subject]),
                );
            }
        }
        let all_fill = skew
            .domains
            .is_some_and(|domains| full.iter().len() >= domains);
        let least = full
            .iter()
            .map(|(_, count)| count)
            .min()
            .filter(|_| all_fill);
        least.unwrap_or(0).saturating_add(skew.max)
    }

    /// Required affinity. The first pod of a group that attracts itself may go anywhere.
    fn has_company(&self, node: usize) -> bool {
        let is_first = |census: &Census| census.step > 0 && census.counts.iter().len() == 0;
        self.affinity.iter().all(|census| census.is_occupied(node))
            || self
                .affinity
                .iter()
                .all(|census| census.domain(node).is_some() && is_first(census))
    }

    fn census(
        &self,
        layout: &Layout,
        watch: &Watch,
        topology: usize,
        counted: &dyn Fn(usize) -> bool,
    ) -> Census<'a> {
        let ties = &self.scheduler.ties;
        let fed = ties.of[self.subject]
            .feeds
            .iter()
            .filter(|(tally, _)| *tally == watch.tally);
        let step = fed.map(|(_, amount)| amount).sum();
        Census::new(
            &ties.topologies[topology],
            &layout.tallies[watch.tally],
            step,
            counted,
        )
    }

    fn skew(&self, layout: &Layout, watch: &Watch, spread: &Spread) -> Skew<'a> {
        let scheduler = self.scheduler;
        let labelled = &scheduler.ties.topologies[watch.topology];
        if scheduler.subjects[self.subject].daemon.is_some() && !spread.ignores_affinity {
            // Its affinity names one node, which is then the only domain.
            let max = if spread.min_domains > 1 {
                spread.max_skew
            } else {
                i64::MAX
            };
            return Skew::new(
                self.census(layout, watch, EACH_NODE, &|_| true),
                labelled,
                max,
                None,
            );
        }
        let watches = scheduler.ties.of[self.subject].watches.iter();
        let required = watches.filter(|watch| matches!(watch.purpose, Purpose::Spread(_)));
        let topologies: Vec<usize> = required.map(|watch| watch.topology).collect();
        let counted = |node: usize| {
            let standing = self.standings[node];
            topologies
                .iter()
                .all(|topology| scheduler.ties.topologies[*topology][node] != NO_DOMAIN)
                && (spread.ignores_affinity || !standing.unselected)
                && !(spread.honors_taints && standing.tainted)
        };
        let policies = [spread.ignores_affinity, spread.honors_taints].map(usize::from);
        let query = [
            &[scheduler.reach[self.subject], watch.topology][..],
            &policies,
            &topologies,
        ]
        .concat();
        let domains = *layout.domains.borrow_mut().entry(query).or_insert_with(|| {
            let mut seen = Counts::default();
            layout
                .live_nodes()
                .filter(|node| counted(*node))
                .for_each(|node| seen.add(labelled[node], 1));
            seen.iter().len()
        });
        let enough = (domains as i64 >= spread.min_domains).then_some(domains);
        Skew::new(
            self.census(layout, watch, watch.topology, &counted),
            labelled,
            spread.max_skew,
            enough,
        )
    }
}
