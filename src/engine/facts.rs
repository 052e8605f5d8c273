//! Everything that is known about one input, before any of it is put into words.

use super::advise::nodes::NodeAdvice;
use super::advise::policy::Suggestion;
use super::kube::Cluster;
use super::kube::WorkloadState;
use super::kube::disruption::Disruptions;
use super::kube::runtime::observed::Observed;
use super::model::{Body, NotCounted, Object, Span};
use super::read::Reading;
use super::settings::Settings;
use super::targets::TargetCoverage;

pub struct Facts {
    pub reading: Reading,
    pub targets: TargetCoverage,
    pub settings: Settings,
    pub cluster: Cluster,
    /// One for each of the cluster's namespaces, in the same order.
    pub suggestions: Vec<Suggestion>,
    pub nodes: NodeAdvice,
    pub disruptions: Disruptions,
    pub observed: Observed,
}

impl Facts {
    pub fn new(reading: Reading, settings: &Settings, before: Option<&Facts>) -> Facts {
        let before = before.map(|before| &before.cluster);
        let cluster = Cluster::new(&reading.inventory, &house_rules(&reading), settings, before);
        let suggestions = cluster
            .namespaces
            .iter()
            .map(|namespace| Suggestion::new(&cluster, namespace, settings))
            .collect();
        let observed = Observed::new(&reading.inventory, &cluster, settings);
        let nodes = NodeAdvice::new(&cluster);
        Facts {
            reading,
            targets: TargetCoverage::default(),
            settings: settings.clone(),
            observed,
            disruptions: Disruptions::new(&cluster, &nodes.pending),
            nodes,
            cluster,
            suggestions,
        }
    }

    /// The workloads that are not ticked off.
    pub fn counted(&self) -> impl Iterator<Item = &WorkloadState> + Clone {
        self.cluster
            .workloads
            .iter()
            .filter(|workload| !workload.left_out)
    }

    /// Those whose pods ask a webhook for containers of unknown size.
    pub fn unknown_injections(&self) -> impl Iterator<Item = (&WorkloadState, NotCounted)> {
        let running = self.counted().filter(|own| own.replicas.max > 0);
        running.filter_map(|workload| {
            let wanted = workload.pod.unknown_injection?;
            Some((
                workload,
                NotCounted::Injection(workload.label().to_owned(), wanted),
            ))
        })
    }

    /// The objects that may have field errors: those workloads, and whatever else is refused.
    pub fn judged(&self) -> impl Iterator<Item = (&Object, Option<&WorkloadState>)> {
        let others = self
            .cluster
            .refused
            .iter()
            .map(|(object, _)| (&**object, None));
        self.counted()
            .map(|workload| (&*workload.object, Some(workload)))
            .chain(others)
    }

    /// The user's own text at a span.
    pub fn text_at(&self, span: Span) -> &str {
        let map = &self.reading.map;
        map.locate(span)
            .and_then(|location| map.sources().get(location.source)?.text.get(location.bytes))
            .unwrap_or_default()
    }
}

/// Tells whether an object stands in a source that has no workloads, beside one that has.
fn house_rules(reading: &Reading) -> impl Fn(&Object) -> bool {
    let source_of = |object: &Object| {
        reading
            .map
            .locate(object.meta.span)
            .map(|location| location.source)
    };
    let mut has_workloads = vec![false; reading.map.sources().len()];
    if has_workloads.len() > 1 {
        let workloads = reading
            .inventory
            .objects
            .iter()
            .filter(|object| matches!(object.body, Body::Workload(_)));
        workloads
            .filter_map(|object| source_of(object))
            .for_each(|source| has_workloads[source] = true);
    }
    let any = has_workloads.contains(&true);
    move |object| any && source_of(object).is_some_and(|source| !has_workloads[source])
}
