//! How pods depend on one another, through affinity, anti-affinity and topology spread.
//!
//! Upstream matches selectors against every pod in each cycle. Here they are matched once, which
//! leaves *counters*: numbers of pods by node, which some groups add to and others' rules read.

use std::rc::Rc;

use foldhash::HashMap;

use super::counts::{Counts, DomainCounts, Domains};
use super::pod_group::PodGroup;
use super::pod_matcher::{GroupIndex, PodMatcher};
use crate::engine::kube::nodes::{HOSTNAME, NodeInfo, ZONE};
use crate::engine::model::{PodTerm, Spread};

/// The topology in which each node is a domain, whatever its labels.
pub const EACH_NODE: usize = 0;

/// Upstream's `systemDefaultConstraints`: topology keys and their `maxSkew`.
const DEFAULT_CONSTRAINTS: [(&str, i64); 2] = [(HOSTNAME, 3), (ZONE, 5)];

pub struct TopologyIndex<'a> {
    /// One for each topology key that is used.
    pub topologies: Vec<Domains>,
    pub counters: usize,
    pub groups: Vec<GroupTopology<'a>>,
}

#[derive(Clone, Default)]
pub struct GroupTopology<'a> {
    /// The counters that each of its pods adds to, and by how much.
    pub adds_to: Vec<(usize, i64)>,
    pub rules: Vec<Rule<'a>>,
    /// The counters of its current revision alone, which start afresh in a rollout.
    pub revision_counters: Vec<usize>,
}

/// A constraint or a term that a group's pods are scheduled under.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub counter: usize,
    pub topology: usize,
    pub kind: RuleKind<'a>,
}

#[derive(Clone, Copy)]
pub enum RuleKind<'a> {
    DoNotSchedule(&'a Spread),
    ScheduleAnyway {
        max_skew: i64,
    },
    Affinity,
    AntiAffinity,
    /// Other pods' anti-affinity matches this group.
    ExistingAntiAffinity,
    /// Negative for anti-affinity.
    Preferred {
        weight: i64,
    },
}

/// What a counter counts. Equal keys share one.
#[derive(PartialEq, Eq, Hash)]
enum CounterKey<'a> {
    /// The pods that all of these match.
    Matching(Vec<PodMatcher<'a>>),
    /// The pods that have a term about the matched ones, each with the term's weight.
    HavingTerm {
        about: PodMatcher<'a>,
        topology: usize,
        is_required_anti_affinity: bool,
    },
}

impl<'a> TopologyIndex<'a> {
    pub fn new(nodes: &'a [Rc<NodeInfo>], groups: &'a [PodGroup<'a>]) -> TopologyIndex<'a> {
        let each_node = Domains((0..nodes.len() as u32).map(Some).collect());
        let mut builder = Builder {
            nodes,
            groups,
            index: TopologyIndex {
                topologies: vec![each_node],
                counters: 0,
                groups: vec![GroupTopology::default(); groups.len()],
            },
            topology_by_key: HashMap::default(),
            counter_by_key: HashMap::default(),
            group_index: None,
        };
        for group in 0..groups.len() {
            builder.add_spread_constraints(group);
            builder.add_affinity_terms(group);
        }
        builder.index
    }

    /// What one pod of a group adds to a counter.
    pub fn self_match(&self, group: usize, counter: usize) -> i64 {
        let adds_to = self.groups[group].adds_to.iter();
        adds_to
            .filter(|(to, _)| *to == counter)
            .map(|(_, amount)| amount)
            .sum()
    }

    /// The counter of one of a group's rules, summed by the rule's domains.
    pub fn domain_counts(
        &self,
        group: usize,
        rule: &Rule,
        counters: &[Counts],
    ) -> DomainCounts<'_> {
        let by_node = counters[rule.counter].iter();
        let self_match = self.self_match(group, rule.counter);
        DomainCounts::new(&self.topologies[rule.topology], by_node, self_match)
    }
}

struct Builder<'a> {
    nodes: &'a [Rc<NodeInfo>],
    groups: &'a [PodGroup<'a>],
    index: TopologyIndex<'a>,
    topology_by_key: HashMap<&'a str, usize>,
    counter_by_key: HashMap<CounterKey<'a>, usize>,
    /// Made when the first selector needs it.
    group_index: Option<GroupIndex<'a>>,
}

impl<'a> Builder<'a> {
    fn add_spread_constraints(&mut self, index: usize) {
        let group = &self.groups[index];
        for spread in &group.scheduling.spread {
            let matcher = PodMatcher::of_spread(index, group, spread);
            let counter = self.counter(CounterKey::Matching(vec![matcher]));
            let kind = if spread.required {
                RuleKind::DoNotSchedule(spread)
            } else {
                RuleKind::ScheduleAnyway {
                    max_skew: spread.max_skew,
                }
            };
            self.add_rule(index, counter, &spread.topology_key, kind);
        }
        if group.is_replicated && group.scheduling.spread.is_empty() {
            let counter = self.new_counter(Some(index));
            self.index.groups[index].adds_to.push((counter, 1));
            for (key, max_skew) in DEFAULT_CONSTRAINTS {
                self.add_rule(index, counter, key, RuleKind::ScheduleAnyway { max_skew });
            }
        }
    }

    fn add_affinity_terms(&mut self, index: usize) {
        let group = &self.groups[index];
        let terms = &group.scheduling.pod_terms;
        let matcher = |term: &'a PodTerm| PodMatcher::of_term(index, group, term);
        // A pod satisfies required affinity only if it matches all of the terms.
        let required = terms
            .iter()
            .filter(|term| !term.is_anti_affinity && term.weight.is_none());
        let required: Vec<PodMatcher> = required.map(matcher).collect();

        for term in terms {
            let (kind, weight) = match (term.weight, term.is_anti_affinity) {
                (None, false) => (RuleKind::Affinity, 1),
                (None, true) => (RuleKind::AntiAffinity, 1),
                (Some(weight), false) => (RuleKind::Preferred { weight }, weight),
                (Some(weight), true) => (RuleKind::Preferred { weight: -weight }, -weight),
            };
            let matchers = match kind {
                RuleKind::Affinity => required.clone(),
                _ => vec![matcher(term)],
            };
            let matching = self.counter(CounterKey::Matching(matchers));
            self.add_rule(index, matching, &term.topology_key, kind);

            // A term also bears on the pods that it matches, when their turn comes.
            let topology = self.topology(&term.topology_key);
            let having_term = self.counter(CounterKey::HavingTerm {
                about: matcher(term),
                topology,
                is_required_anti_affinity: matches!(kind, RuleKind::AntiAffinity),
            });
            self.index.groups[index].adds_to.push((having_term, weight));
        }
    }

    fn counter(&mut self, key: CounterKey<'a>) -> usize {
        if let Some(&counter) = self.counter_by_key.get(&key) {
            return counter;
        }
        let matchers = match &key {
            CounterKey::Matching(matchers) => matchers.as_slice(),
            CounterKey::HavingTerm { about, .. } => std::slice::from_ref(about),
        };
        let counter = self.new_counter(matchers.iter().find_map(|matcher| matcher.only_group));
        let group_index = self
            .group_index
            .get_or_insert_with(|| GroupIndex::new(self.groups));
        for matched in group_index.matching(matchers) {
            let group = &mut self.index.groups[matched];
            match key {
                CounterKey::Matching(_) => group.adds_to.push((counter, 1)),
                CounterKey::HavingTerm {
                    topology,
                    is_required_anti_affinity,
                    ..
                } => {
                    let kind = if is_required_anti_affinity {
                        RuleKind::ExistingAntiAffinity
                    } else {
                        RuleKind::Preferred { weight: 1 }
                    };
                    group.rules.push(Rule {
                        counter,
                        topology,
                        kind,
                    });
                }
            }
        }
        self.counter_by_key.insert(key, counter);
        counter
    }

    fn new_counter(&mut self, revision_of: Option<usize>) -> usize {
        let counter = self.index.counters;
        self.index.counters += 1;
        if let Some(group) = revision_of {
            self.index.groups[group].revision_counters.push(counter);
        }
        counter
    }

    fn add_rule(&mut self, group: usize, counter: usize, key: &'a str, kind: RuleKind<'a>) {
        let topology = self.topology(key);
        self.index.groups[group].rules.push(Rule {
            counter,
            topology,
            kind,
        });
    }

    fn topology(&mut self, key: &'a str) -> usize {
        *self.topology_by_key.entry(key).or_insert_with(|| {
            self.index.topologies.push(domains(self.nodes, key));
            self.index.topologies.len() - 1
        })
    }
}

fn domains(nodes: &[Rc<NodeInfo>], key: &str) -> Domains {
    let mut numbers: HashMap<&str, u32> = HashMap::default();
    let mut domains = Vec::with_capacity(nodes.len());
    for node in nodes {
        let next = numbers.len() as u32;
        domains.push(
            node.labels
                .get(key)
                .map(|value| *numbers.entry(value).or_insert(next)),
        );
    }
    Domains(domains)
}
