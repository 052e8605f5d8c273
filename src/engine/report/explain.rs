//! A number, term by term.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::count::Level;
use crate::engine::kube::pod::{Origin, Pod, aggregate};
use crate::engine::kube::{WorkloadState, charge};
use crate::engine::model::{Role, Side, Span};
use crate::engine::quantity::Quantity;
use crate::engine::query::Query;
use crate::engine::rules::Place;
use crate::text::{Phrase, Style};

/// The terms past this many, the smallest, are shown as one.
const MAX_TERMS: usize = 30;

/// Asks for the sum behind one figure under a quota's key, such as `requests.cpu`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Explain {
    pub scope: Scope,
    pub figure: Figure,
    pub key: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    Everything,
    Namespace(String),
    Workload(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Figure {
    /// One pod of a workload, by container.
    Pod,
    Total(Level),
    /// A namespace's exact suggested quota.
    Suggested,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    /// Their amounts add up to `total`.
    pub terms: Vec<Term>,
    pub total: Quantity,
    /// What the terms do not show.
    pub notes: Vec<Phrase>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub label: Phrase,
    /// `amount` is `each`, `times` over.
    pub times: u64,
    pub each: Quantity,
    pub amount: Quantity,
    pub place: Option<Place>,
}

impl Query for Explain {
    const NAME: &'static str = "explain";
    type Answer = Sum;

    fn answer(self, facts: &Facts) -> Sum {
        let mut builder = SumBuilder {
            facts,
            key: &self.key,
            sum: Sum::default(),
        };
        match &self.scope {
            Scope::Workload(id) => {
                if let Some(workload) = facts.cluster.workload(id) {
                    builder.add_workload(workload, self.figure);
                }
            }
            Scope::Namespace(name) => builder.add_namespaces(Some(name), self.figure),
            Scope::Everything => builder.add_namespaces(None, self.figure),
        }
        builder.sum
    }
}

struct SumBuilder<'a> {
    facts: &'a Facts,
    key: &'a str,
    sum: Sum,
}

impl SumBuilder<'_> {
    fn add(&mut self, label: Phrase, times: u64, each: Quantity, span: Span) {
        let amount = each * times;
        if amount.is_zero() {
            return;
        }
        let place = Place::of(self.facts, span);
        self.sum.total += amount;
        self.sum.terms.push(Term {
            label,
            times,
            each,
            amount,
            place,
        });
    }

    /// One term for each workload of the namespace with this name, or of all.
    fn add_namespaces(&mut self, name: Option<&str>, figure: Figure) {
        let (facts, key) = (self.facts, self.key);
        let language = facts.settings.language;
        // It is negative when only some workloads roll at once.
        let mut adjustment = Quantity::ZERO;
        for (namespace, suggestion) in facts.cluster.namespaces.iter().zip(&facts.suggestions) {
            if name.is_some_and(|name| name != namespace.name) {
                continue;
            }
            let total_before = self.sum.total;
            for (workload, load) in facts.cluster.workloads_in(namespace).zip(&suggestion.loads) {
                let (times, each) = match figure {
                    Figure::Total(level) => (workload.replicas.at(level), workload.charge.of(key)),
                    Figure::Pod | Figure::Suggested => (load.draining, load.each.of(key)),
                };
                let label = Phrase::styled(Style::Name, workload.label());
                self.add(label, times, each, workload.object.meta.span);
            }
            self.add(
                language.term_claims(),
                1,
                namespace.claims.of(key),
                Span::NOWHERE,
            );
            if figure == Figure::Suggested {
                adjustment += suggestion.exact.of(key) - (self.sum.total - total_before);
                if let Some(amount) = suggestion.from_defaults.get(key) {
                    self.sum.notes.push(language.note_defaults((key, amount)));
                }
            }
        }
        self.sort_and_fold_terms();
        self.add(language.term_not_rolling(), 1, adjustment, Span::NOWHERE);
        if matches!(figure, Figure::Suggested | Figure::Total(Level::Draining)) {
            self.sum.notes.push(language.note_draining());
        }
        if let Figure::Total(level) = figure {
            self.note_workloads_without_amount(name, level);
        }
    }

    fn sort_and_fold_terms(&mut self) {
        let terms = &mut self.sum.terms;
        terms.sort_by_cached_key(|term| Reverse(term.amount));
        if terms.len() > MAX_TERMS {
            let rest = terms.split_off(MAX_TERMS - 1);
            let amount = rest.iter().map(|term| term.amount).sum();
            let label = self.facts.settings.language.list_more(rest.len() as u64);
            terms.push(Term {
                label,
                times: 1,
                each: amount,
                amount,
                place: None,
            });
        }
    }

    /// A sum cannot show the containers that set no such amount.
    fn note_workloads_without_amount(&mut self, namespace: Option<&str>, level: Level) {
        let (cluster, language) = (&self.facts.cluster, self.facts.settings.language);
        let Some((side, resource @ ("cpu" | "memory"))) = charge::resource_of(self.key) else {
            return;
        };
        let mut names = Vec::new();
        for workload in &cluster.workloads {
            let own_namespace = &cluster.namespaces[workload.namespace].name;
            if namespace.is_none_or(|name| name == own_namespace)
                && workload.replicas.at(level) > 0
                && workload.pod.lacking(side, resource).next().is_some()
            {
                names.push(workload.label());
            }
        }
        if !names.is_empty() {
            let names = language.names(names);
            self.sum.notes.push(match side {
                Side::Requests => language.note_some_without_request(&names),
                Side::Limits => language.note_some_without_limit(&names),
            });
        }
    }

    fn add_workload(&mut self, workload: &WorkloadState, figure: Figure) {
        let replicas = workload.replicas;
        let times = match figure {
            Figure::Pod => 1,
            Figure::Total(level) => replicas.at(level),
            Figure::Suggested => replicas.draining,
        };
        if let Some((side, resource)) = charge::resource_of(self.key) {
            self.add_pod(workload, side, resource, times);
        } else {
            let label = Phrase::styled(Style::Name, workload.label());
            self.add(
                label,
                times,
                workload.charge.of(self.key),
                workload.span_of_count(),
            );
        }
        if times > replicas.max && figure != Figure::Pod {
            let surge = replicas.peak - replicas.max;
            let terminating = times.saturating_sub(replicas.peak);
            let language = self.facts.settings.language;
            self.sum
                .notes
                .push(language.note_rollout(replicas.max, surge, terminating));
        }
    }

    fn add_pod(&mut self, workload: &WorkloadState, side: Side, resource: &str, times: u64) {
        let (language, pod) = (self.facts.settings.language, &workload.pod);
        let span_of = |container| {
            let written = workload.written(container, side, resource);
            written.map_or(Span::NOWHERE, |written| written.span)
        };
        if let Some(level) = &pod.level
            && let Some(amount) = level.side(side).get(resource)
        {
            self.add(language.term_pod_level(), times, amount, span_of(None));
        } else {
            for index in busiest_containers(pod, side, resource) {
                let container = &pod.containers[index];
                let name = &container.name;
                let label = match container.origin(side, resource) {
                    None | Some(Origin::LivePod) => Phrase::styled(Style::Name, name),
                    Some(Origin::OwnLimit) => language.term_from_limit(name),
                    Some(Origin::LimitRange(range)) => {
                        language.term_from_limit_range(name, &range.meta.name)
                    }
                };
                let span = span_of(Some(index)).or(workload.span_of(index));
                self.add(
                    label,
                    times,
                    container.resources.side(side).of(resource),
                    span,
                );
                if container.role == Role::Init {
                    self.sum.notes.push(language.note_init(name));
                }
            }
        }

        let without_overhead = pod.without_overhead().side(side).of(resource);
        let overhead = pod.effective.side(side).of(resource) - without_overhead;
        let class = workload.spec.template.runtime_class.as_ref();
        let span = class.map_or(Span::NOWHERE, |class| class.span);
        self.add(language.term_overhead(), times, overhead, span);

        let lacking: Vec<&str> = pod
            .lacking(side, resource)
            .map(|index| pod.containers[index].name.as_str())
            .collect();
        if !lacking.is_empty() && matches!(resource, "cpu" | "memory") {
            let names = language.names(lacking);
            self.sum.notes.push(match side {
                Side::Requests => language.note_no_request(&names),
                Side::Limits => language.note_no_limit(&names),
            });
        }
    }
}

/// The indices of the containers that run together when the pod needs the most of `resource`.
fn busiest_containers(pod: &Pod, side: Side, resource: &str) -> Vec<usize> {
    let needed = aggregate(&pod.containers, side).of(resource);
    let amount_of = |index: usize| pod.containers[index].resources.side(side).of(resource);
    let mut running: Vec<usize> = (0..pod.containers.len()).collect();
    running.retain(|&index| pod.containers[index].role != Role::Init);
    if running.iter().copied().map(amount_of).sum::<Quantity>() == needed {
        return running;
    }
    // Otherwise it is an init container, with the sidecars that start before it.
    let mut starting = Vec::new();
    let mut sidecars_total = Quantity::ZERO;
    for (index, container) in pod.containers.iter().enumerate() {
        if container.role == Role::Sidecar {
            starting.push(index);
            sidecars_total += amount_of(index);
        } else if container.role == Role::Init && sidecars_total + amount_of(index) == needed {
            starting.push(index);
            break;
        }
    }
    starting
}
