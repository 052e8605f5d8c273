//! Measurements and incidents, put with the workloads that they are about.

use foldhash::HashMap;

use super::owners::{Owners, stem};
use crate::engine::kube::Cluster;
use crate::engine::model::{Body, Incident, Inventory, Observation, Recommendation, Role, Usage};
use crate::engine::quantity::Quantity;

#[derive(Default)]
pub struct Observed {
    /// In the order of their first mention.
    pub containers: Vec<History>,
    /// Each with the index of its workload, if that is in the input.
    pub incidents: Vec<(Incident, Option<usize>)>,
    /// The latest working set in bytes, by workload and pod name. The empty name has that of its busiest pod.
    pod_memory: Index,
    node_memory: Index,
}

type Index = HashMap<(usize, String), u64>;

/// All that was measured of one container, in all pods of its workload.
#[derive(Default)]
pub struct History {
    pub workload: Option<usize>,
    /// The workload's name, as far as its pods' names tell.
    pub owner: String,
    /// Empty for whole pods.
    pub container: String,
    pub millicores: Vec<u64>,
    pub bytes: Vec<u64>,
    pub pods: u64,
    /// The most samples of any one pod.
    pub depth: u64,
    /// The longest series.
    pub seconds: u64,
    pub recommendation: Option<Recommendation>,
}

/// One container of one pod.
#[derive(Default)]
struct Track<'a> {
    history: usize,
    pod: &'a str,
    samples: [u64; 2],
    latest_bytes: Option<u64>,
}

struct Sorting<'a> {
    cluster: &'a Cluster,
    owners: Owners<'a>,
    observed: Observed,
    /// By workload (or none), and two names.
    histories: HashMap<(Option<usize>, &'a str, &'a str), usize>,
    track_index: HashMap<(Option<usize>, &'a str, &'a str), usize>,
    tracks: Vec<Track<'a>>,
}

impl Observed {
    pub fn new(inventory: &Inventory, cluster: &Cluster, home: &str) -> Observed {
        let (mut observations, mut incidents) = (Vec::new(), Vec::new());
        for object in &inventory.objects {
            match &object.body {
                Body::Observed(own) => observations.extend(own),
                Body::Workload(workload) => {
                    incidents.extend(workload.status.iter().flat_map(|own| &own.incidents))
                }
                _ => {}
            }
        }
        if observations.is_empty() && incidents.is_empty() {
            return Observed::default();
        }
        let mut sorting = Sorting {
            cluster,
            owners: Owners::new(cluster, home),
            observed: Observed::default(),
            histories: HashMap::default(),
            track_index: HashMap::default(),
            tracks: Vec::new(),
        };
        incidents
            .into_iter()
            .for_each(|incident| sorting.add_incident(incident));
        observations
            .into_iter()
            .for_each(|observation| sorting.add(observation));
        sorting.finish()
    }

    /// The memory use of some pod in the input is known.
    pub fn has_usage(&self) -> bool {
        !self.pod_memory.is_empty()
    }

    /// The latest working set of one pod of a workload; with an empty name, of its busiest.
    pub fn pod_memory(&self, workload: usize, pod: &str) -> Option<Quantity> {
        size(&self.pod_memory, workload, pod)
    }

    pub fn node_memory(&self, node: &str) -> Option<Quantity> {
        size(&self.node_memory, 0, node)
    }
}

fn size(index: &Index, number: usize, name: &str) -> Option<Quantity> {
    index
        .get(&(number, name.to_owned()))
        .map(|bytes| Quantity::from_bytes((*bytes).into()))
}

impl<'a> Sorting<'a> {
    fn add(&mut self, observation: &'a Observation) {
        match observation {
            Observation::Usage(usage) => self.add_usage(usage),
            Observation::NodeMemory { node, bytes } => {
                self.observed.node_memory.insert((0, node.clone()), *bytes);
            }
            Observation::Recommendation(own) => {
                let workload = self.owners.named(&own.namespace, &own.target.name);
                let history = self.history(workload, &own.target.name, &own.container);
                self.observed.containers[history].recommendation = Some(own.clone());
            }
            Observation::Incident(incident) => self.add_incident(incident),
        }
    }

    fn add_incident(&mut self, incident: &Incident) {
        self.observed
            .incidents
            .push((incident.clone(), self.owners.of(&incident.subject)));
    }

    fn add_usage(&mut self, usage: &'a Usage) {
        let (subject, workload) = (&usage.subject, self.owners.of(&usage.subject));
        let container = if subject.container.is_empty() {
            self.only_container(workload)
        } else {
            &subject.container
        };
        let at = self.history(workload, stem(&subject.pod), container);
        let history = &mut self.observed.containers[at];
        let track = *self
            .track_index
            .entry((Some(at), &subject.pod, ""))
            .or_insert(self.tracks.len());
        if track == self.tracks.len() {
            self.tracks.push(Track {
                history: at,
                pod: &subject.pod,
                ..Track::default()
            });
            history.pods += 1;
        }
        let track = &mut self.tracks[track];
        track.samples[0] += usage.millicores.len() as u64;
        track.samples[1] += usage.bytes.len() as u64;
        track.latest_bytes = usage.bytes.last().copied().or(track.latest_bytes);
        history.depth = history.depth.max(track.samples[0]).max(track.samples[1]);
        history.seconds = history.seconds.max(usage.seconds);
        history.millicores.extend(&usage.millicores);
        history.bytes.extend(&usage.bytes);
    }

    /// A whole pod's figures are its container's, if it runs only one.
    fn only_container(&self, workload: Option<usize>) -> &'a str {
        let containers = workload
            .iter()
            .flat_map(|at| &self.cluster.workloads[*at].pod.containers);
        let mut running = containers.filter(|own| own.role != Role::Init);
        running
            .next()
            .filter(|_| running.next().is_none())
            .map_or("", |own| &own.name)
    }

    fn history(&mut self, workload: Option<usize>, owner: &'a str, container: &'a str) -> usize {
        let owner = workload.map_or(owner, |at| self.cluster.workloads[at].name());
        let histories = &mut self.observed.containers;
        let at = *self
            .histories
            .entry((workload, owner, container))
            .or_insert(histories.len());
        if at == histories.len() {
            histories.push(History {
                workload,
                owner: owner.into(),
                container: container.into(),
                ..History::default()
            });
        }
        at
    }

    fn finish(self) -> Observed {
        let Sorting {
            mut observed,
            tracks,
            ..
        } = self;
        let (mut sums, mut wholes) = (Index::default(), Index::default());
        for track in &tracks {
            let history = &observed.containers[track.history];
            if let (Some(workload), Some(bytes)) = (history.workload, track.latest_bytes) {
                let index = if history.container.is_empty() {
                    &mut wholes
                } else {
                    &mut sums
                };
                let sum = index.entry((workload, track.pod.to_owned())).or_default();
                *sum = sum.saturating_add(bytes);
            }
        }
        sums.extend(wholes);
        for ((workload, pod), bytes) in sums {
            for name in [pod, String::new()] {
                let most = observed.pod_memory.entry((workload, name)).or_default();
                *most = bytes.max(*most);
            }
        }
        observed
    }
}
