//! How pods depend on one another, through affinity, anti-affinity and topology spread.
//!
//! Selectors are matched once, here. What remains is a set of *tallies*: counts by node, which the pods of some subjects
//! feed and those of others watch.

use std::rc::Rc;

use foldhash::HashMap;

use super::Subject;
use crate::engine::kube::nodes::NodeInfo;
use crate::engine::kube::nodes::{HOSTNAME, ZONE};
use crate::engine::model::{Operator, PodSelector, PodTerm, Requirement, Selector, Spread};

/// The domain of a node that lacks the topology's label.
pub const NO_DOMAIN: u32 = u32::MAX;
/// The topology in which each node is a domain, whatever its labels.
pub const EACH_NODE: usize = 0;

/// Labels that a controller gives to the pods of one revision, and to no others.
const REVISION_KEYS: [&str; 2] = ["pod-template-hash", "controller-revision-hash"];
/// The label that the server gives every namespace.
const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";
/// The soft constraints of a replicated pod that has none of its own.
const DEFAULT_SKEWS: [(&str, i64); 2] = [(HOSTNAME, 3), (ZONE, 5)];

#[derive(Default)]
pub struct Ties<'a> {
    /// For each topology, each node's domain.
    pub topologies: Vec<Vec<u32>>,
    pub tallies: usize,
    /// By subject.
    pub of: Vec<Own<'a>>,
}

#[derive(Clone, Default)]
pub struct Own<'a> {
    /// The tallies that each of its pods adds to, and by how much.
    pub feeds: Vec<(usize, i64)>,
    pub watches: Vec<Watch<'a>>,
    /// The tallies that count only its current revision, and so start afresh in a rollout.
    pub of_revision: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub tally: usize,
    pub topology: usize,
    pub purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Spread(&'a Spread),
    SoftSpread { max_skew: i64 },
    Affinity,
    AntiAffinity,
    Repelled,
    Preference { weight: i64 },
}

/// The pods that a term means.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Crowd<'a> {
    labels: Selector,
    namespaces: Vec<&'a str>,
    namespace_selector: Option<&'a Selector>,
    only: Option<usize>,
    except: Option<usize>,
}

/// What a tally counts: the pods that are in all of `crowds`, or those that hold a term about them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Counted<'a> {
    crowds: Vec<Crowd<'a>>,
    /// The term's topology, and whether it is required anti-affinity.
    held: Option<(usize, bool)>,
}

impl<'a> Ties<'a> {
    pub fn new(nodes: &'a [Rc<NodeInfo>], subjects: &'a [Subject<'a>]) -> Ties<'a> {
        let each_node = (0..nodes.len() as u32).collect();
        let ties = Ties {
            topologies: vec![each_node],
            tallies: 0,
            of: vec![Own::default(); subjects.len()],
        };
        let mut builder = Builder {
            nodes,
            subjects,
            ties,
            topologies: HashMap::default(),
            tallies: HashMap::default(),
            labelled: HashMap::default(),
        };
        for (index, subject) in subjects.iter().enumerate() {
            builder.add_spread(index, subject);
            builder.add_terms(index, subject);
        }
        builder.ties
    }
}

struct Builder<'a> {
    nodes: &'a [Rc<NodeInfo>],
    subjects: &'a [Subject<'a>],
    ties: Ties<'a>,
    topologies: HashMap<&'a str, usize>,
    tallies: HashMap<Counted<'a>, usize>,
    /// Subjects by label, and under the empty key by namespace. Filled when it is first needed.
    labelled: HashMap<(&'a str, &'a str), Vec<usize>>,
}

impl<'a> Builder<'a> {
    fn add_spread(&mut self, index: usize, subject: &'a Subject<'a>) {
        for spread in &subject.scheduling.spread {
            let mut crowd = self.crowd(index, &spread.pods, vec![subject.namespace], None);
            if crowd.labels.0.is_empty() && crowd.only.is_none() {
                crowd.namespaces.clear(); // Here alone, an empty selector counts no pod.
            }
            let tally = self.tally(Counted {
                crowds: vec![crowd],
                held: None,
            });
            let soft = Purpose::SoftSpread {
                max_skew: spread.max_skew,
            };
            self.watch(
                index,
                tally,
                &spread.topology_key,
                if spread.required {
                    Purpose::Spread(spread)
                } else {
                    soft
                },
            );
        }
        if subject.replicated && subject.scheduling.spread.is_empty() {
            let tally = self.new_tally(Some(index));
            self.ties.of[index].feeds.push((tally, 1));
            for (key, max_skew) in DEFAULT_SKEWS {
                self.watch(index, tally, key, Purpose::SoftSpread { max_skew });
            }
        }
    }

    fn add_terms(&mut self, index: usize, subject: &'a Subject<'a>) {
        let terms = &subject.scheduling.pod_terms;
        let attracts = |term: &&PodTerm| !term.repels && term.weight.is_none();
        // A pod satisfies required affinity only if it matches all of the terms.
        let all: Vec<Crowd> = terms
            .iter()
            .filter(attracts)
            .map(|term| self.term_crowd(index, term))
            .collect();
        let attracting = (!all.is_empty()).then(|| {
            self.tally(Counted {
                crowds: all,
                held: None,
            })
        });
        for term in terms {
            let crowds = vec![self.term_crowd(index, term)];
            let (purpose, strength) = match (term.weight, term.repels) {
                (None, false) => (Purpose::Affinity, 1),
                (None, true) => (Purpose::AntiAffinity, 1),
                (Some(weight), false) => (Purpose::Preference { weight }, weight),
                (Some(weight), true) => (Purpose::Preference { weight: -weight }, -weight),
            };
            let seen = match attracting.filter(|_| attracts(&term)) {
                Some(tally) => tally,
                None => self.tally(Counted {
                    crowds: crowds.clone(),
                    held: None,
                }),
            };
            let topology = self.watch(index, seen, &term.topology_key, purpose);
            let held = self.tally(Counted {
                crowds,
                held: Some((topology, matches!(purpose, Purpose::AntiAffinity))),
            });
            self.ties.of[index].feeds.push((held, strength));
        }
    }

    fn term_crowd(&self, index: usize, term: &'a PodTerm) -> Crowd<'a> {
        let mut namespaces: Vec<&str> = term.namespaces.iter().map(String::as_str).collect();
        if namespaces.is_empty() && term.namespace_selector.is_none() {
            namespaces.push(self.subjects[index].namespace);
        }
        self.crowd(
            index,
            &term.pods,
            namespaces,
            term.namespace_selector.as_ref(),
        )
    }

    fn crowd(
        &self,
        index: usize,
        pods: &PodSelector,
        namespaces: Vec<&'a str>,
        namespace_selector: Option<&'a Selector>,
    ) -> Crowd<'a> {
        let nobody = || {
            Selector(vec![Requirement {
                key: String::new(),
                operator: Operator::In,
                values: Vec::new(),
            }])
        };
        let mut labels = pods.labels.clone().unwrap_or_else(nobody);
        let subject = &self.subjects[index];
        let mut revisions = [None, None];
        let keyed = [
            (&pods.same_keys, Operator::In),
            (&pods.different_keys, Operator::NotIn),
        ];
        for ((keys, operator), revision) in keyed.into_iter().zip(&mut revisions) {
            for key in keys {
                match subject.labels.get(key) {
                    _ if subject.replicated && REVISION_KEYS.contains(&key.as_str()) => {
                        *revision = Some(index)
                    }
                    Some(value) => labels.0.push(Requirement::new(key, operator, value)),
                    None => {}
                }
            }
        }
        Crowd {
            labels,
            namespaces,
            namespace_selector,
            only: revisions[0],
            except: revisions[1],
        }
    }

    fn tally(&mut self, counted: Counted<'a>) -> usize {
        if let Some(tally) = self.tallies.get(&counted) {
            return *tally;
        }
        let tally = self.new_tally(counted.crowds.iter().find_map(|crowd| crowd.only));
        for member in self.members(&counted.crowds) {
            let own = &mut self.ties.of[member];
            match counted.held {
                None => own.feeds.push((tally, 1)),
                Some((topology, repels)) => {
                    let purpose = if repels {
                        Purpose::Repelled
                    } else {
                        Purpose::Preference { weight: 1 }
                    };
                    own.watches.push(Watch {
                        tally,
                        topology,
                        purpose,
                    });
                }
            }
        }
        self.tallies.insert(counted, tally);
        tally
    }

    fn new_tally(&mut self, revision_of: Option<usize>) -> usize {
        let tally = self.ties.tallies;
        self.ties.tallies += 1;
        if let Some(subject) = revision_of {
            self.ties.of[subject].of_revision.push(tally);
        }
        tally
    }

    /// Returns the topology.
    fn watch(&mut self, subject: usize, tally: usize, key: &'a str, purpose: Purpose<'a>) -> usize {
        let topology = *self.topologies.entry(key).or_insert_with(|| {
            self.ties.topologies.push(domains(self.nodes, key));
            self.ties.topologies.len() - 1
        });
        self.ties.of[subject].watches.push(Watch {
            tally,
            topology,
            purpose,
        });
        topology
    }

    fn members(&mut self, crowds: &[Crowd<'a>]) -> Vec<usize> {
        let mut members = crowds
            .first()
            .map(|crowd| self.candidates(crowd))
            .unwrap_or_default();
        members.sort();
        members.dedup();
        members.retain(|&index| {
            crowds
                .iter()
                .all(|crowd| crowd.includes(index, &self.subjects[index]))
        });
        members
    }

    /// A short list that holds all of the crowd, so that thousands of workloads need not each be held against all others.
    fn candidates(&mut self, crowd: &Crowd<'a>) -> Vec<usize> {
        if self.labelled.is_empty() {
            for (index, subject) in self.subjects.iter().enumerate() {
                let labels = subject
                    .labels
                    .0
                    .iter()
                    .map(|(key, value)| (key.as_str(), value.as_str()));
                for label in labels.chain([("", subject.namespace)]) {
                    self.labelled.entry(label).or_default().push(index);
                }
            }
        }
        let mut choices: Vec<Vec<&[usize]>> = Vec::new();
        let labelled: &HashMap<(&str, &str), Vec<usize>> = &self.labelled;
        let with = |key, value| labelled.get(&(key, value)).map(Vec::as_slice);
        for requirement in crowd
            .labels
            .0
            .iter()
            .filter(|requirement| requirement.operator == Operator::In)
        {
            choices.push(
                requirement
                    .values
                    .iter()
                    .filter_map(|value| with(&requirement.key, value))
                    .collect(),
            );
        }
        if crowd.namespace_selector.is_none() {
            choices.push(
                crowd
                    .namespaces
                    .iter()
                    .filter_map(|namespace| with("", namespace))
                    .collect(),
            );
        }
        let shortest = choices
            .into_iter()
            .min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>());
        match (crowd.only, shortest) {
            (Some(only), _) => vec![only],
            (None, Some(lists)) => lists.concat(),
            (None, None) => (0..self.subjects.len()).collect(),
        }
    }
}

impl Crowd<'_> {
    fn includes(&self, index: usize, subject: &Subject) -> bool {
        let selects_namespace = |selector: &Selector| {
            let label = |key: &str| {
                if key == NAMESPACE_NAME {
                    Some(subject.namespace)
                } else {
                    subject.namespace_labels.get(key)
                }
            };
            selector
                .0
                .iter()
                .all(|requirement| requirement.holds_for(label(&requirement.key)))
        };
        self.only.is_none_or(|only| only == index)
            && self.except != Some(index)
            && (self.namespaces.contains(&subject.namespace)
                || self.namespace_selector.is_some_and(selects_namespace))
            && self.labels.matches(subject.labels)
    }
}

/// Numbers the values of a label.
fn domains(nodes: &[Rc<NodeInfo>], key: &str) -> Vec<u32> {
    let mut numbers: HashMap<&str, usize> = HashMap::default();
    let mut number = |value| {
        let next = numbers.len();
        *numbers.entry(value).or_insert(next) as u32
    };
    nodes
        .iter()
        .map(|node| node.labels.get(key).map_or(NO_DOMAIN, &mut number))
        .collect()
}
