//! Which workload a pod's name belongs to.

use foldhash::HashMap;

use crate::engine::kube::{Cluster, WorkloadState};
use crate::engine::model::{Count, Role, Subject, Update};

/// The API server cuts a `generateName` to this length, and adds five random characters.
const MAX_GENERATE_NAME: usize = 58;
const RANDOM_SUFFIX: usize = 5;

/// The workloads that go by each name, by namespace, and all of them under `None`.
#[derive(Default)]
struct Index<'a>(HashMap<(Option<&'a str>, String), Vec<usize>>);

pub struct Owners<'a> {
    cluster: &'a Cluster,
    /// Where objects with no namespace go.
    home: &'a str,
    /// Whether that was chosen, as with `-n`. If not, they may have been applied to any namespace.
    home_is_chosen: bool,
    pods: Index<'a>,
    /// By what their pods' names start with.
    workloads: Index<'a>,
    containers: Index<'a>,
}

impl<'a> Owners<'a> {
    pub fn new(cluster: &'a Cluster, home: &'a str, home_is_chosen: bool) -> Owners<'a> {
        let mut owners = Owners {
            cluster,
            home,
            home_is_chosen,
            pods: Index::default(),
            workloads: Index::default(),
            containers: Index::default(),
        };
        for (index, workload) in cluster.workloads.iter().enumerate() {
            let namespace = cluster.namespaces[workload.namespace].name.as_str();
            if matches!(workload.spec.count, Count::Single) {
                owners.pods.add(namespace, workload.name(), index);
            } else {
                for prefix in pod_name_prefixes(workload) {
                    owners.workloads.add(namespace, &prefix, index);
                }
            }
            for pod in &workload.live_pods {
                owners.pods.add(namespace, &pod.meta.name, index);
            }
            for container in &workload.pod.containers {
                if container.role != Role::Init {
                    owners.containers.add(namespace, &container.name, index);
                }
            }
        }
        owners
    }

    /// The index of the workload, unless the input has none that fits, or several.
    pub fn of(&self, subject: &Subject) -> Option<usize> {
        let Subject {
            namespace,
            pod,
            container,
        } = subject;
        if pod.is_empty() {
            return only(self.find(&self.containers, namespace, container));
        }
        if let Some(owner) = only(self.find(&self.pods, namespace, pod)) {
            return Some(owner);
        }
        for (prefix, suffix) in readings(pod) {
            let candidates = self.find(&self.workloads, namespace, prefix);
            let fits = |index: &usize| suffix.is_made_by(&self.cluster.workloads[*index]);
            let fitting: Vec<usize> = candidates.iter().take(8).copied().filter(fits).collect();
            let owner = match suffix {
                Suffix::Word => only(&fitting),
                _ => only(candidates).or(only(&fitting)),
            };
            if owner.is_some() {
                return owner;
            }
        }
        None
    }

    /// The workload that a `targetRef` names.
    pub fn named(&self, namespace: &str, kind: &str, name: &str) -> Option<usize> {
        let candidates = self.find(&self.workloads, namespace, name);
        let mut of_kind = candidates.iter().copied();
        let of_kind = of_kind.find(|index| self.cluster.workloads[*index].object.meta.kind == kind);
        only(candidates).or(of_kind)
    }

    /// Either side may leave the namespace unsaid.
    fn find<'s>(&'s self, index: &'s Index<'a>, namespace: &'s str, name: &str) -> &'s [usize] {
        let stated = if namespace.is_empty() {
            self.home
        } else {
            namespace
        };
        let found = index.get(Some(stated), name);
        if !found.is_empty() {
            return found;
        }
        if namespace.is_empty() {
            return index.get(None, name);
        }
        let at_home = index.get(Some(self.home), name);
        let is_unsaid = |at: &usize| self.cluster.workloads[*at].object.meta.namespace.is_none();
        if !self.home_is_chosen && at_home.iter().take(8).all(is_unsaid) {
            at_home
        } else {
            &[]
        }
    }
}

impl<'a> Index<'a> {
    fn add(&mut self, namespace: &'a str, name: &str, workload: usize) {
        for namespace in [Some(namespace), None] {
            let workloads = self.0.entry((namespace, name.to_owned())).or_default();
            if workloads.last() != Some(&workload) {
                workloads.push(workload);
            }
        }
    }

    fn get<'s>(&'s self, namespace: Option<&'s str>, name: &str) -> &'s [usize] {
        let map: &HashMap<(Option<&'s str>, String), Vec<usize>> = &self.0;
        map.get(&(namespace, name.to_owned()))
            .map_or(&[], Vec::as_slice)
    }
}

fn only(candidates: &[usize]) -> Option<usize> {
    match candidates {
        [only] => Some(*only),
        _ => None,
    }
}

/// Its name, the name that its operator gives its pods, and what is left of a long one.
fn pod_name_prefixes(workload: &WorkloadState) -> Vec<String> {
    let name = workload.name();
    let mut prefixes = vec![name.trim_end_matches('-').to_owned()];
    match workload.object.meta.kind.as_str() {
        "Prometheus" => prefixes.push(format!("prometheus-{name}")),
        "PrometheusAgent" => prefixes.push(format!("prom-agent-{name}")),
        "Alertmanager" => prefixes.push(format!("alertmanager-{name}")),
        "ThanosRuler" => prefixes.push(format!("thanos-ruler-{name}")),
        "RabbitmqCluster" => prefixes.push(format!("{name}-server")),
        _ => {}
    }
    if let Some(cut) = name.get(..MAX_GENERATE_NAME) {
        prefixes.push(cut.to_owned());
    }
    prefixes
}

/// What a controller adds to its workload's name.
#[derive(Clone, Copy, PartialEq)]
enum Suffix {
    None,
    /// `-0`
    Ordinal,
    /// `-x2k4q`
    Random,
    /// Five letters that spell a word, as a random suffix rarely does.
    Word,
    /// `-6d5f7c9b8d-x2k4q`, or a Job's time or index in place of the hash.
    HashAndRandom,
}

impl Suffix {
    fn is_made_by(self, workload: &WorkloadState) -> bool {
        let has_replica_sets = matches!(
            (&workload.spec.count, &workload.spec.update),
            (Count::Replicas(_), Update::Rolling { .. })
        );
        match (self, workload.object.meta.kind.as_str()) {
            (Suffix::None, _) => true,
            (suffix, "StatefulSet") => suffix == Suffix::Ordinal,
            (suffix, "Deployment" | "CronJob") => suffix == Suffix::HashAndRandom,
            (Suffix::HashAndRandom, _) => has_replica_sets,
            (Suffix::Ordinal, _) => matches!(workload.spec.update, Update::InPlace),
            (Suffix::Random | Suffix::Word, _) => !has_replica_sets,
        }
    }
}

/// The ways to read a pod's name as a workload's name and a suffix, the longest name first.
fn readings(pod: &str) -> Vec<(&str, Suffix)> {
    let mut readings = vec![(pod, Suffix::None)];
    if pod.len() == MAX_GENERATE_NAME + RANDOM_SUFFIX
        && let Some(cut) = pod.get(..MAX_GENERATE_NAME)
    {
        readings.push((cut, Suffix::Random));
    }
    let Some((name, last)) = pod.rsplit_once('-') else {
        return readings;
    };
    let before_last = name.rsplit_once('-');
    if is_number(last) && last.len() < RANDOM_SUFFIX {
        readings.push((name, Suffix::Ordinal));
        // The Prometheus operator's `NAME-shard-1-0`.
        if let Some(unsharded) = before_last.and_then(|(rest, _)| rest.strip_suffix("-shard")) {
            readings.push((unsharded, Suffix::Ordinal));
        }
        return readings;
    }
    if is_random(last) {
        readings.push((name, Suffix::Random));
    } else if last.len() == RANDOM_SUFFIX {
        readings.push((name, Suffix::Word));
    }
    if let Some((name, hash)) = before_last
        && is_hash(hash)
    {
        readings.push((name, Suffix::HashAndRandom));
        // Knative's `NAME-00001-deployment`.
        if let Some(revision) = name.strip_suffix("-deployment")
            && let Some((service, number)) = revision.rsplit_once('-')
            && is_number(number)
        {
            readings.push((service, Suffix::HashAndRandom));
        }
    }
    readings
}

/// A pod's name without what its controllers added: `api` for `api-6d5f7c9b8d-x2k4q` and `api-0`.
pub fn base_name(pod: &str) -> &str {
    let mut shortest_first = readings(pod).into_iter().rev();
    let reading = shortest_first.find(|(_, suffix)| *suffix != Suffix::Word);
    reading.map_or(pod, |(name, _)| name)
}

fn is_number(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// Kubernetes makes up suffixes from digits and consonants. In a long name, a cut hash precedes it.
fn is_random(part: &str) -> bool {
    let has_digit = part.contains(|c: char| c.is_ascii_digit());
    (part.len() == RANDOM_SUFFIX && has_digit) || (part.len() >= RANDOM_SUFFIX && is_hash(part))
}

fn is_hash(part: &str) -> bool {
    let has_no_vowel = !part.contains(['a', 'e', 'i', 'o', 'u']);
    let is_hexadecimal = part.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_number(part) || (part.len() >= RANDOM_SUFFIX && (has_no_vowel || is_hexadecimal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_name_keeps_every_word_of_the_name() {
        let table = [
            ("api-6d5f7c9b8d-x2k4q", "api"),
            ("api-worker-x2k4q", "api-worker"),
            ("api-worker2-x2k4q", "api-worker2"),
            ("db-0", "db"),
            ("backup-29012345-bcdfg", "backup"),
            ("redis-proxy", "redis-proxy"),
            ("web", "web"),
        ];
        for (pod, name) in table {
            assert_eq!(base_name(pod), name);
        }
    }
}
