//! Tells Kubernetes' own words, and figures, from words that may be private.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;

/// Names and label values that Kubernetes, a webhook or podfit's code acts on. Those of an
/// operator's kind come from its definition.
const RESERVED_NAMES: &str = "amd64 arm64 linux windows default kube-system true false enabled \
    disabled istio-injection istio-proxy istio-init istio-validation linkerd-proxy linkerd-init linkerd-debug \
    system-cluster-critical system-node-critical pod-template-hash controller-revision-hash \
    metadata.name spot on-demand SPOT ON_DEMAND POD CriticalAddonsOnly queue-proxy istio linkerd dapr \
    daprd vault-agent vault-agent-init otc-container name namespace item reserved OnDemand \
    aws-node kube-proxy fluentbit-gke gke-metrics-agent pdcsi-node azure-cns azure-ip-masq-agent \
    cloud-node-manager csi-azuredisk-node csi-azurefile-node agentpool \
    azurefile azurefile-csi azurefile-premium azurefile-csi-premium standard-rwx premium-rwx \
    enterprise-rwx efs-sc nfs-client nfs-csi longhorn local-path";

/// Kinds, versions, resources and the values of enumerations.
const API_WORDS: &str = "v1 v2 apps batch autoscaling podfit ConfigMap CronJob DaemonSet \
    Deployment HorizontalPodAutoscaler Job LimitRange Namespace Node NodePool \
    PersistentVolumeClaim Pod PriorityClass ReplicaSet ResourceQuota RuntimeClass Secret Service \
    StatefulSet StorageClass Container cpu memory storage ephemeral-storage gpu pods requests.cpu \
    requests.memory requests.storage requests.ephemeral-storage limits.cpu limits.memory \
    limits.ephemeral-storage Always Never OnFailure Recreate RollingUpdate OnDelete In NotIn \
    Exists DoesNotExist Equal Gt Lt NoSchedule PreferNoSchedule NoExecute DoNotSchedule \
    ScheduleAnyway TCP UDP SCTP Memory Resource Utilization Guaranteed Burstable BestEffort \
    Running Pending Succeeded Failed True False PersistentVolume ReadWriteOnce ReadWriteOncePod \
    ReadWriteMany ReadOnlyMany Gte Lte";

/// What kubectl's tables, the kubelet's messages and the kernel's log are recognised by.
const OUTPUT_WORDS: &str = "NAME NAMESPACE READY STATUS CPU MEMORY cores bytes Name Scopes Used \
    Hard Type Min Max Default Request Limit Ratio Requests Limits StorageClass Capacity desired \
    max surge unavailable op for delay none Cpu pod resourcequota low on resource inodes pids \
    ephemeral local usage exceeds exceeded its limit Usage of EmptyDir volume The node had was \
    condition cgroup Out out Kill Killed CONSTRAINT_MEMCG CONSTRAINT_NONE System OOM SystemOOM \
    OOMKilled Evicted Exit Code exit code exitCode nr_periods nr_throttled throttled_usec \
    throttled_time in total current updated available when skew is selector notin RWO RWOP RWX ROX Term regional-pd \
    hyperdisk-balanced-high-availability Premium_ZRS StandardSSD_ZRS";

/// Domains whose labels, taints and resources mean something to Kubernetes, a cloud or a mesh.
const STANDARD_DOMAINS: [&str; 19] = [
    "kubernetes.io",
    "k8s.io",
    "amazonaws.com",
    "csi.aws.com",
    "google.com",
    "gke.io",
    "azure.com",
    "karpenter.sh",
    "karpenter.k8s.aws",
    "nvidia.com",
    "knative.dev",
    "keda.sh",
    "istio.io",
    "linkerd.io",
    "strimzi.io",
    "cnpg.io",
    "k8s.elastic.co",
    "fluxcd.io",
    "argoproj.io",
];

/// What follows the name of a class in a quota's key.
pub const STORAGE_CLASS: &str = ".storageclass.storage.k8s.io/";

static VOCABULARY: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lists = [RESERVED_NAMES, API_WORDS, OUTPUT_WORDS];
    lists
        .into_iter()
        .flat_map(str::split_ascii_whitespace)
        .collect()
});

pub fn is_vocabulary(word: &str) -> bool {
    VOCABULARY.contains(word) || is_api_version(word)
}

/// Such as `v1beta2`.
fn is_api_version(word: &str) -> bool {
    let stage = word
        .strip_prefix('v')
        .map(|rest| rest.trim_matches(|c: char| c.is_ascii_digit()));
    matches!(stage, Some("alpha" | "beta"))
}

/// An amount, a count or an age: `250m`, `3`, `2d4h`. An IP address or a hash is none.
pub fn is_figure(word: &str) -> bool {
    let is_unit = |c: char| "EPTGMKBikmunbgsdhye".contains(c);
    word.starts_with(|c: char| c.is_ascii_digit())
        && word
            .chars()
            .all(|c| c.is_ascii_digit() || c == '.' || is_unit(c))
        && word.matches('.').count() <= 1
        && word.matches(is_unit).count() <= 3
}

/// A key such as `kubernetes.io/hostname`.
pub fn is_standard_key(word: &str) -> bool {
    word.split_once('/')
        .is_some_and(|(domain, _)| is_standard_domain(domain))
}

/// A label whose values are the provider's words for a machine, which podfit gives to nodes too.
pub fn describes_machine(key: &str) -> bool {
    #[rustfmt::skip]
    const PARTS: [&str; 12] = [
        "instance-type", ".aws/instance-", "amazonaws.com/instance-", "azure.com/sku-",
        "azure.com/mode", "azure.com/role", "azure.com/os-sku", "google.com/machine-family",
        "/gke-provisioning", "/gke-os-distribution", "/gke-container-runtime", "/gke-boot-disk",
    ];
    PARTS.iter().any(|part| key.contains(part))
}

fn is_standard_domain(domain: &str) -> bool {
    STANDARD_DOMAINS.iter().any(|standard| {
        let subdomain = domain.strip_suffix(standard);
        subdomain.is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
    })
}

/// Where each word of `text` is. A slash parts two words, except in a standard key.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_edge = |c: char| c.is_alphanumeric();
    let end_of_word = move |start: usize| {
        let rest = &text[start..];
        let run = rest.split(|c| !is_edge(c) && !"-_.".contains(c)).next();
        start
            + run
                .unwrap_or_default()
                .trim_end_matches(|c| !is_edge(c))
                .len()
    };
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + text[next..].find(is_edge)?;
        next = end_of_word(start);
        if let Some(class) = text
            .get(start..=next)
            .and_then(|word| word.strip_suffix(STORAGE_CLASS))
        {
            next = start + class.len();
        } else if text[next..].starts_with('/') && is_standard_domain(&text[start..next]) {
            next = end_of_word(next + 1);
        }
        Some(start..next)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standard_key_is_one_word() {
        let text = "acme.example/team=a_b, kubernetes.io/os: é-1.";
        let found: Vec<&str> = words(text).map(|word| &text[word]).collect();
        assert_eq!(
            found,
            ["acme.example", "team", "a_b", "kubernetes.io/os", "é-1"]
        );
    }

    #[test]
    fn addresses_and_names_are_no_figures() {
        assert!(["250m", "1.5Gi", "2d4h", "0"].into_iter().all(is_figure));
        assert!(
            !["10.0.0.1", "3scale", "7f9c2a", "m5"]
                .into_iter()
                .any(is_figure)
        );
    }
}
