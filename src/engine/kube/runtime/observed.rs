//! Measurements and incidents, matched to the workloads that they are about.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::owners::{Owners, base_name};
use crate::engine::kube::Cluster;
use crate::engine::model::{Body, Incident, Inventory, Observation, Recommendation, Role, Usage};
use crate::engine::quantity::Quantity;
use crate::engine::settings::Settings;

#[derive(Default)]
pub struct Observed {
    /// In the order of their first mention.
    pub containers: Vec<History>,
    /// Each with the index of its workload, if that is in the input.
    pub incidents: Vec<(Incident, Option<usize>)>,
    /// The workloads that state no namespace and were measured in several, with those namespaces.
    pub ambiguous: Vec<(usize, Vec<String>)>,
    /// The latest working set of each measured pod, by workload, the largest first.
    pod_memory: HashMap<usize, Vec<(String, Quantity)>>,
    node_memory: HashMap<String, Quantity>,
}

/// All that was measured of one container, in all pods of its workload.
#[derive(Default)]
pub struct History {
    pub workload: Option<usize>,
    /// Empty if neither the workload nor the measurements tell.
    pub namespace: String,
    /// The workload's name, as far as its pods' names tell.
    pub owner: String,
    /// Empty for whole pods.
    pub container: String,
    /// By the pod's name.
    pub pods: IndexMap<String, Samples>,
    /// The length of the longest series.
    pub seconds: u64,
    pub recommendation: Option<Recommendation>,
}

/// The use of one container in one pod, oldest first.
#[derive(Default)]
pub struct Samples {
    pub millicores: Vec<u64>,
    pub bytes: Vec<u64>,
}

impl Samples {
    pub fn count(&self) -> u64 {
        self.millicores.len().max(self.bytes.len()) as u64
    }
}

impl History {
    pub fn millicores(&self) -> impl Iterator<Item = u64> {
        self.pods.values().flat_map(|pod| &pod.millicores).copied()
    }

    pub fn bytes(&self) -> impl Iterator<Item = u64> {
        self.pods.values().flat_map(|pod| &pod.bytes).copied()
    }

    /// The most samples of any one pod.
    pub fn snapshots(&self) -> u64 {
        self.pods.values().map(Samples::count).max().unwrap_or(0)
    }
}

/// By nearest rank, so that it is always one of the samples.
pub fn percentile(samples: impl IntoIterator<Item = u64>, percent: u64) -> Option<i128> {
    let mut sorted: Vec<u64> = samples.into_iter().collect();
    sorted.sort_unstable();
    let rank = (sorted.len() as u64 * percent).div_ceil(100) as usize;
    Some((*sorted.get(rank.checked_sub(1)?)?).into())
}

impl Observed {
    pub fn new(inventory: &Inventory, cluster: &Cluster, settings: &Settings) -> Observed {
        let mut from_statuses = Vec::new();
        let mut pasted = Vec::new();
        for object in &inventory.objects {
            match &object.body {
                Body::Observed(observations) => pasted.extend(observations),
                Body::Workload(workload) => {
                    let incidents = workload.status.iter().flat_map(|status| &status.incidents);
                    from_statuses.extend(incidents.cloned().map(Observation::Incident));
                }
                _ => {}
            }
        }
        let mut observed = Observed::default();
        if pasted.is_empty() && from_statuses.is_empty() {
            return observed;
        }

        let home = settings.home_namespace();
        let owners = Owners::new(cluster, home, settings.namespace.as_deref() == Some(home));
        let all = from_statuses.iter().chain(pasted);
        let mut matched: Vec<_> = all.map(|seen| (seen, owner(&owners, seen))).collect();
        observed.ambiguous = keep_namespaces_apart(cluster, &mut matched);

        let mut histories = Histories {
            cluster,
            by_name: IndexMap::new(),
        };
        for (observation, workload) in matched {
            match observation {
                Observation::Usage(usage) => histories.add_usage(workload, usage),
                Observation::Recommendation(target) => histories.add_target(workload, target),
                Observation::Incident(incident) => {
                    observed.incidents.push((incident.clone(), workload));
                }
                Observation::NodeMemory { node, bytes } => {
                    let memory = Quantity::from_bytes((*bytes).into());
                    observed.node_memory.insert(node.clone(), memory);
                }
            }
        }
        observed.containers = histories.by_name.into_values().collect();
        observed.pod_memory = latest_memory(&observed.containers);
        observed
    }

    /// The memory use of some pod in the input is known.
    pub fn has_usage(&self) -> bool {
        !self.pod_memory.is_empty()
    }

    /// The name and the latest working set of each measured pod of a workload, the largest first.
    pub fn pod_memory(&self, workload: usize) -> &[(String, Quantity)] {
        self.pod_memory.get(&workload).map_or(&[], Vec::as_slice)
    }

    pub fn node_memory(&self, node: &str) -> Option<Quantity> {
        self.node_memory.get(node).copied()
    }
}

fn owner(owners: &Owners, observation: &Observation) -> Option<usize> {
    match observation {
        Observation::Usage(Usage { subject, .. })
        | Observation::Incident(Incident { subject, .. }) => owners.of(subject),
        Observation::Recommendation(Recommendation {
            namespace, target, ..
        }) => owners.named(namespace, &target.kind, &target.name),
        Observation::NodeMemory { .. } => None,
    }
}

/// A workload that states no namespace may match pods in several. It keeps those of the namespace
/// that it is counted in, or else none, and then it is returned.
fn keep_namespaces_apart(
    cluster: &Cluster,
    matched: &mut [(&Observation, Option<usize>)],
) -> Vec<(usize, Vec<String>)> {
    let mut seen_in: IndexMap<usize, IndexSet<&str>> = IndexMap::new();
    for &(observation, workload) in matched.iter() {
        if let Some(workload) = workload
            && !observation.namespace().is_empty()
        {
            seen_in
                .entry(workload)
                .or_default()
                .insert(observation.namespace());
        }
    }
    seen_in.retain(|_, namespaces| namespaces.len() > 1);
    let counted_in = |at: usize| {
        cluster.namespaces[cluster.workloads[at].namespace]
            .name
            .as_str()
    };
    for (observation, owner) in matched {
        if let Some(workload) = *owner
            && seen_in.contains_key(&workload)
            && !["", counted_in(workload)].contains(&observation.namespace())
        {
            *owner = None;
        }
    }
    let mut ambiguous = Vec::new();
    for (workload, namespaces) in seen_in {
        if !namespaces.contains(counted_in(workload)) {
            ambiguous.push((workload, namespaces.into_iter().map(String::from).collect()));
        }
    }
    ambiguous
}

struct Histories<'a> {
    cluster: &'a Cluster,
    /// By workload, namespace, owner and container.
    by_name: IndexMap<(Option<usize>, [&'a str; 3]), History>,
}

impl<'a> Histories<'a> {
    fn add_usage(&mut self, workload: Option<usize>, usage: &'a Usage) {
        let subject = &usage.subject;
        let mut container = subject.container.as_str();
        if container.is_empty()
            && let Some(only) = self.only_container(workload)
        {
            container = only;
        }
        let history = self.entry(
            workload,
            &subject.namespace,
            base_name(&subject.pod),
            container,
        );
        history.seconds = history.seconds.max(usage.seconds);
        let samples = history.pods.entry(subject.pod.clone()).or_default();
        samples.millicores.extend(&usage.millicores);
        samples.bytes.extend(&usage.bytes);
    }

    fn add_target(&mut self, workload: Option<usize>, recommendation: &'a Recommendation) {
        let Recommendation {
            namespace,
            target,
            container,
            ..
        } = recommendation;
        let history = self.entry(workload, namespace, &target.name, container);
        history.recommendation = Some(recommendation.clone());
    }

    /// A whole pod's figures are its container's, if it runs only one.
    fn only_container(&self, workload: Option<usize>) -> Option<&'a str> {
        let containers = self.cluster.workloads[workload?].pod.containers.iter();
        let mut running = containers.filter(|container| container.role != Role::Init);
        match (running.next(), running.next()) {
            (Some(only), None) => Some(&only.name),
            _ => None,
        }
    }

    fn entry(
        &mut self,
        workload: Option<usize>,
        mut namespace: &'a str,
        mut owner: &'a str,
        container: &'a str,
    ) -> &mut History {
        if let Some(index) = workload {
            let workload = &self.cluster.workloads[index];
            namespace = &self.cluster.namespaces[workload.namespace].name;
            owner = workload.name();
        }
        let entry = self
            .by_name
            .entry((workload, [namespace, owner, container]));
        entry.or_insert_with(|| History {
            workload,
            namespace: namespace.into(),
            owner: owner.into(),
            container: container.into(),
            ..History::default()
        })
    }
}

fn latest_memory(histories: &[History]) -> HashMap<usize, Vec<(String, Quantity)>> {
    /// A pod may be measured as a whole, by container, or both.
    #[derive(Default)]
    struct Latest {
        whole: Option<Quantity>,
        containers: Quantity,
    }
    let mut pods: IndexMap<(usize, &str), Latest> = IndexMap::new();
    for history in histories {
        let Some(workload) = history.workload else {
            continue;
        };
        for (pod, samples) in &history.pods {
            let Some(&bytes) = samples.bytes.last() else {
                continue;
            };
            let memory = Quantity::from_bytes(bytes.into());
            let latest = pods.entry((workload, pod)).or_default();
            if history.container.is_empty() {
                latest.whole = Some(memory);
            } else {
                latest.containers += memory;
            }
        }
    }
    let mut by_workload: HashMap<usize, Vec<(String, Quantity)>> = HashMap::default();
    for ((workload, pod), latest) in pods {
        let memory = latest.whole.unwrap_or(latest.containers);
        by_workload
            .entry(workload)
            .or_default()
            .push((pod.to_owned(), memory));
    }
    for pods in by_workload.values_mut() {
        pods.sort_by_cached_key(|(_, memory)| std::cmp::Reverse(*memory));
    }
    by_workload
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_one_of_the_samples() {
        let of_twenty = |percent| percentile((1..=20).rev(), percent);
        assert_eq!([50, 95, 100].map(of_twenty), [Some(10), Some(19), Some(20)]);
        assert_eq!([percentile([7], 95), percentile([], 95)], [Some(7), None]);
    }
}
