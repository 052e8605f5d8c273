//! A number, term by term.

use serde::{Deserialize, Serialize};

use crate::engine::facts::Facts;
use crate::engine::kube::count::Level;
use crate::engine::kube::pod::{Origin, aggregate};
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
        let mut tally = Tally {
            facts,
            key: &self.key,
            sum: Sum::default(),
        };
        match (&self.scope, self.figure) {
            (Scope::Workload(id), figure) => facts
                .cluster
                .workload(id)
                .into_iter()
                .for_each(|workload| tally.workload(workload, figure)),
            (Scope::Namespace(name), figure) => tally.namespaces(Some(name), figure),
            (Scope::Everything, figure) => tally.namespaces(None, figure),
        }
        tally.sum
    }
}

struct Tally<'a> {
    facts: &'a Facts,
    key: &'a str,
    sum: Sum,
}

impl Tally<'_> {
    fn add(&mut self, label: Phrase, times: u64, each: Quantity, span: Span) {
        if !(each * times).is_zero() {
            self.sum.total += each * times;
            self.sum.terms.push(Term {
                label,
                times,
                each,
                amount: each * times,
                place: Place::of(self.facts, span),
            });
        }
    }

    fn namespaces(&mut self, name: Option<&str>, figure: Figure) {
        let (facts, language) = (self.facts, self.facts.settings.language);
        let chosen = facts
            .cluster
            .namespaces
            .iter()
            .zip(&facts.suggestions)
            .filter(|(namespace, _)| name.is_none_or(|name| name == namespace.name));
        let mut waiting = Quantity::ZERO;
        for (namespace, suggestion) in chosen {
            let before = self.sum.total;
            for (workload, load) in facts.cluster.workloads_in(namespace).zip(&suggestion.loads) {
                let (times, each) = match figure {
                    Figure::Total(level) => {
                        (workload.replicas.at(level), workload.charge.of(self.key))
                    }
                    Figure::Pod | Figure::Suggested => (load.draining, load.each.of(self.key)),
                };
                self.add(
                    Phrase::styled(Style::Name, workload.name()),
                    times,
                    each,
                    workload.object.meta.span,
                );
            }
            self.add(
                language.term_claims(),
                1,
                namespace.claims.of(self.key),
                Span::NOWHERE,
            );
            if figure == Figure::Suggested {
                waiting += suggestion.exact.of(self.key) - (self.sum.total - before);
                self.sum.notes.extend(
                    suggestion
                        .from_defaults
                        .get(self.key)
                        .map(|amount| language.note_defaults((self.key, amount))),
                );
            }
        }
        self.sum
            .terms
            .sort_by_key(|term| std::cmp::Reverse(term.amount));
        if self.sum.terms.len() > MAX_TERMS {
            let rest = self.sum.terms.split_off(MAX_TERMS - 1);
            let amount = rest.iter().map(|term| term.amount).sum();
            self.sum.terms.push(Term {
                label: language.list_more(rest.len() as u64),
                times: 1,
                each: amount,
                amount,
                place: None,
            });
        }
        self.add(language.term_not_rolling(), 1, waiting, Span::NOWHERE);
        if matches!(figure, Figure::Suggested | Figure::Total(Level::Draining)) {
            self.sum.notes.push(language.note_draining());
        }
        if let Figure::Total(level) = figure {
            self.note_unset(name, level);
        }
    }

    /// Names the workloads with a container that sets no such amount, since a sum cannot show what it lacks.
    fn note_unset(&mut self, namespace: Option<&str>, level: Level) {
        let (cluster, language) = (&self.facts.cluster, self.facts.settings.language);
        let Some((side, resource @ ("cpu" | "memory"))) = charge::resource_of(self.key) else {
            return;
        };
        let lacks = |workload: &&WorkloadState| {
            namespace.is_none_or(|name| name == cluster.namespaces[workload.namespace].name)
                && workload.replicas.at(level) > 0
                && workload.pod.lacking(side, resource).next().is_some()
        };
        let names: Vec<&str> = cluster
            .workloads
            .iter()
            .filter(lacks)
            .map(WorkloadState::name)
            .collect();
        self.sum
            .notes
            .extend((!names.is_empty()).then(|| match side {
                Side::Requests => language.note_some_without_request(&language.names(names)),
                Side::Limits => language.note_some_without_limit(&language.names(names)),
            }));
    }

    fn workload(&mut self, workload: &WorkloadState, figure: Figure) {
        let (language, replicas) = (self.facts.settings.language, workload.replicas);
        let times = match figure {
            Figure::Pod => 1,
            Figure::Total(level) => replicas.at(level),
            Figure::Suggested => replicas.draining,
        };
        match charge::resource_of(self.key) {
            Some((side, resource)) => self.pod(workload, side, resource, times),
            None => self.add(
                Phrase::styled(Style::Name, workload.name()),
                times,
                workload.charge.of(self.key),
                workload.span_of_count(),
            ),
        }
        if times > replicas.max && figure != Figure::Pod {
            self.sum.notes.push(language.note_rollout(
                replicas.max,
                replicas.peak - replicas.max,
                times - replicas.peak.min(times),
            ));
        }
    }

    fn pod(&mut self, workload: &WorkloadState, side: Side, resource: &str, times: u64) {
        let (language, pod) = (self.facts.settings.language, &workload.pod);
        let span_of = |container| {
            workload
                .written(container, side, resource)
                .map_or(Span::NOWHERE, |written| written.span)
        };
        if let Some(amount) = pod
            .level
            .as_ref()
            .and_then(|level| level.side(side).get(resource))
        {
            self.add(language.term_pod_level(), times, amount, span_of(None));
        } else {
            let amount_of = |at: usize| pod.containers[at].resources.side(side).of(resource);
            let needed = aggregate(&pod.containers, side).of(resource);
            let with_role = |wanted: fn(Role) -> bool, end: usize| {
                (0..end).filter(move |at| wanted(pod.containers[*at].role))
            };
            let running: Vec<usize> =
                with_role(|role| role != Role::Init, pod.containers.len()).collect();
            let starting = with_role(|role| role == Role::Init, pod.containers.len()).map(|init| {
                with_role(|role| role == Role::Sidecar, init)
                    .chain([init])
                    .collect()
            });
            let busiest = [running]
                .into_iter()
                .chain(starting)
                .find(|together: &Vec<usize>| {
                    together.iter().map(|at| amount_of(*at)).sum::<Quantity>() == needed
                });
            for at in busiest.unwrap_or_default() {
                let container = &pod.containers[at];
                let label = match container.origin(side, resource) {
                    None | Some(Origin::LivePod) => Phrase::styled(Style::Name, &container.name),
                    Some(Origin::OwnLimit) => language.term_from_limit(&container.name),
                    Some(Origin::LimitRange(object)) => {
                        language.term_from_limit_range(&container.name, &object.meta.name)
                    }
                };
                self.add(
                    label,
                    times,
                    amount_of(at),
                    span_of(Some(at)).or(workload.span_of(at)),
                );
                self.sum.notes.extend(
                    (container.role == Role::Init).then(|| language.note_init(&container.name)),
                );
            }
        }
        let overhead =
            pod.effective.side(side).of(resource) - pod.without_overhead().side(side).of(resource);
        self.add(
            language.term_overhead(),
            times,
            overhead,
            workload
                .spec
                .template
                .runtime_class
                .as_ref()
                .map_or(Span::NOWHERE, |class| class.span),
        );
        let lacking: Vec<&str> = pod
            .lacking(side, resource)
            .map(|at| pod.containers[at].name.as_str())
            .collect();
        if !lacking.is_empty() && matches!(resource, "cpu" | "memory") {
            let names = language.names(lacking);
            self.sum.notes.push(if side == Side::Limits {
                language.note_no_limit(&names)
            } else {
                language.note_no_request(&names)
            });
        }
    }
}
