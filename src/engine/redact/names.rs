//! Finds the names that an input gives to things.

use std::hash::{Hash, Hasher};

use super::outline::runs;
use crate::engine::input::Input;
use crate::engine::model::{Body, NoteKind, Object, PastedError, PastedErrorKind};
use crate::engine::read::read;

/// Words that are Kubernetes' own, or that it or podfit acts on.
const VOCABULARY: &str = "amd64 app arm64 component default false hostname instance istio-proxy istio-validation k8s-app \
    kube-system linkerd-proxy linux managed-by name part-of pod-template-hash region system-cluster-critical \
    system-node-critical true version windows zone TCP UDP SCTP control-plane instance-type os arch";

/// Domains whose labels and taints mean something to Kubernetes or to a cloud.
const KNOWN_DOMAINS: [&str; 9] = [
    "kubernetes.io",
    "k8s.io",
    "amazonaws.com",
    "google.com",
    "azure.com",
    "karpenter.sh",
    "nvidia.com",
    "helm.sh",
    "istio.io",
];

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.".contains(c)
}

/// Sorted, and each once. A label's key counts as two names, either side of its slash.
pub fn names(input: &Input) -> Vec<String> {
    let mut strings = Strings::default();
    for sources in std::iter::once(&input.sources).chain(&input.before) {
        let inventory = read(sources).inventory;
        inventory
            .objects
            .iter()
            .for_each(|object| collect(object, &mut strings));
        inventory
            .notes
            .iter()
            .for_each(|note| collect_complaint(&note.kind, &mut strings));
    }
    input.settings.namespace.hash(&mut strings);
    input
        .settings
        .pools
        .iter()
        .for_each(|pool| (&pool.name, &pool.labels, &pool.taints).hash(&mut strings));

    let is_known = |text: &&String| {
        text.split_once('/')
            .is_some_and(|(domain, _)| KNOWN_DOMAINS.iter().any(|known| domain.ends_with(known)))
    };
    let words = |text: &String| {
        runs(text, &is_name_character)
            .into_iter()
            .map(|run| text[run].to_owned())
            .collect()
    };
    let mut names: Vec<String> = strings
        .found
        .iter()
        .filter(|text| !is_known(text))
        .flat_map::<Vec<_>, _>(words)
        .collect();
    names.retain(|name| {
        name.contains(|c: char| c.is_ascii_alphabetic())
            && !VOCABULARY.split(' ').any(|word| word == name)
    });
    names.sort();
    names.dedup();
    names
}

fn collect(Object { meta, body, .. }: &Object, strings: &mut Strings) {
    (
        &meta.name,
        &meta.namespace,
        &meta.labels,
        meta.owner.as_ref().map(|owner| &owner.name),
    )
        .hash(strings);
    match body {
        Body::Workload(workload) => {
            let pod = &workload.template;
            (
                &pod.labels,
                &pod.scheduling,
                &pod.runtime_class,
                &pod.priority_class,
            )
                .hash(strings);
            pod.containers
                .iter()
                .for_each(|container| container.name.hash(strings));
            pod.empty_dirs
                .iter()
                .for_each(|volume| volume.name.hash(strings));
            for claim in workload.claims.iter().chain(&pod.ephemeral_claims) {
                (&claim.name, &claim.class).hash(strings);
            }
        }
        Body::Autoscaler(autoscaler) => autoscaler.target.name.hash(strings),
        Body::Claim(claim) => claim.class.hash(strings),
        Body::Quota(quota) => quota
            .scopes
            .iter()
            .for_each(|scope| scope.values.hash(strings)),
        Body::RuntimeClass(class) => class.scheduling.hash(strings),
        Body::Node(node) => node.taints.hash(strings),
        Body::Pool(pool) => (&pool.name, &pool.labels, &pool.taints).hash(strings),
        Body::Observed(observations) => observations.hash(strings),
        _ => {}
    }
}

fn collect_complaint(note: &NoteKind, strings: &mut Strings) {
    let NoteKind::PastedError(PastedError { subject, kind }) = note else {
        return;
    };
    subject.hash(strings);
    match kind {
        PastedErrorKind::QuotaExceeded { quota, .. } => quota.hash(strings),
        PastedErrorKind::MustSpecify { quota, keys } => {
            quota.hash(strings);
            keys.iter()
                .for_each(|(_, containers)| containers.hash(strings));
        }
        _ => {}
    }
}

/// Gathers the strings inside a value, however deep, by being what it is hashed into.
#[derive(Default)]
struct Strings {
    found: Vec<String>,
    last: Vec<u8>,
}

impl Hasher for Strings {
    fn write(&mut self, bytes: &[u8]) {
        // A string is hashed as its bytes and then this one, which UTF-8 never has.
        if bytes == [0xff] {
            self.found
                .extend(String::from_utf8(std::mem::take(&mut self.last)));
        } else {
            self.last = bytes.to_vec();
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}
