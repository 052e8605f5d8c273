//! Which workload a pod's name belongs to.

use foldhash::HashMap;

use crate::engine::kube::Cluster;
use crate::engine::model::{Count, Role, Subject, Update};

/// Each map is keyed by namespace and name, and again with an empty namespace for the first of each name.
type Index<'a> = HashMap<(&'a str, &'a str), usize>;

/// Stands for a container name that several workloads have.
const AMBIGUOUS: usize = usize::MAX;

pub struct Owners<'a> {
    cluster: &'a Cluster,
    home: &'a str,
    pods: Index<'a>,
    workloads: Index<'a>,
    containers: Index<'a>,
}

impl<'a> Owners<'a> {
    pub fn new(cluster: &'a Cluster, home: &'a str) -> Owners<'a> {
        let (mut pods, mut workloads, mut containers) =
            (Index::default(), Index::default(), Index::default());
        for (at, workload) in cluster.workloads.iter().enumerate() {
            for namespace in [cluster.namespaces[workload.namespace].name.as_str(), ""] {
                let named = if matches!(workload.spec.count, Count::Single) {
                    &mut pods
                } else {
                    &mut workloads
                };
                named.entry((namespace, workload.name())).or_insert(at);
                for pod in &workload.live_pods {
                    pods.entry((namespace, &pod.meta.name)).or_insert(at);
                }
                for container in workload
                    .pod
                    .containers
                    .iter()
                    .filter(|own| own.role != Role::Init)
                {
                    containers
                        .entry((namespace, &container.name))
                        .and_modify(|own| *own = AMBIGUOUS)
                        .or_insert(at);
                }
            }
        }
        Owners {
            cluster,
            home,
            pods,
            workloads,
            containers,
        }
    }

    pub fn of(&self, subject: &Subject) -> Option<usize> {
        let Subject {
            namespace,
            pod,
            container,
        } = subject;
        if pod.is_empty() {
            return self.find(&self.containers, namespace, container);
        }
        // The five random letters of a DaemonSet's or a Job's pod can spell a word.
        let has_one_suffix = |at: &usize| {
            let spec = &self.cluster.workloads[*at].spec;
            !matches!(
                (&spec.count, &spec.update),
                (Count::Replicas(_), Update::Rolling { .. })
            )
        };
        let (short, suffix) = pod.rsplit_once('-').unwrap_or_default();
        self.find(&self.pods, namespace, pod)
            .or_else(|| self.named(namespace, pod))
            .or_else(|| {
                self.named(namespace, short)
                    .filter(|at| is_generated(suffix) || (suffix.len() == 5 && has_one_suffix(at)))
            })
            .or_else(|| self.named(namespace, stem(pod)))
    }

    pub fn named(&self, namespace: &str, name: &str) -> Option<usize> {
        self.find(&self.workloads, namespace, name)
    }

    /// Either side may leave the namespace unsaid.
    fn find(&self, index: &Index, namespace: &str, name: &str) -> Option<usize> {
        let get = |namespace| {
            index
                .get(&(namespace, name))
                .copied()
                .filter(|at| *at != AMBIGUOUS)
        };
        let could_be = |at: &usize| {
            namespace.is_empty() || self.cluster.workloads[*at].object.meta.namespace.is_none()
        };
        get(if namespace.is_empty() {
            self.home
        } else {
            namespace
        })
        .or_else(|| get("").filter(could_be))
    }
}

/// A pod's name without what its controllers added: `api` for `api-6d5f7c9b8d-x2k4q` and for `api-0`.
pub fn stem(pod: &str) -> &str {
    let Some((short, suffix)) = pod.rsplit_once('-') else {
        return pod;
    };
    match short.rsplit_once('-') {
        Some((shorter, hash)) if hash.len() >= 5 && is_generated(hash) && suffix.len() > 2 => {
            shorter
        }
        _ if is_generated(suffix) => short,
        _ => pod,
    }
}

/// Kubernetes makes up suffixes from digits and consonants.
fn is_generated(part: &str) -> bool {
    part.contains(|c: char| c.is_ascii_digit())
        || (part.len() >= 5 && !part.contains(['a', 'e', 'i', 'o', 'u']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_keeps_every_word_of_the_name() {
        let pods = [
            "api-6d5f7c9b8d-x2k4q",
            "api-worker-x2k4q",
            "db-0",
            "backup-29012345-bcdfg",
            "redis-proxy",
            "web",
        ];
        assert_eq!(
            pods.map(stem),
            ["api", "api-worker", "db", "backup", "redis-proxy", "web"]
        );
    }
}
