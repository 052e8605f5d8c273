//! A pod's spec and containers, wherever they stand.

use foldhash::HashSet;

use super::{claim, heap, measured, metadata, scheduling, unknown_field};
use crate::engine::model::{
    Cause, Container, EmptyDir, Feature, PodTemplate, Requirements, Role, Spanned,
};
use crate::engine::read::fields::Decoder;
use crate::engine::read::syntax::Node;

#[rustfmt::skip]
const SPEC_FIELDS: &[&str] = &[
    "containers", "initContainers", "nodeName", "restartPolicy", "dnsPolicy", "volumes", "tolerations",
    "activeDeadlineSeconds", "affinity", "automountServiceAccountToken", "dnsConfig", "enableServiceLinks",
    "ephemeralContainers", "hostAliases", "hostIPC", "hostNetwork", "hostPID", "hostUsers", "hostname",
    "hostnameOverride", "imagePullSecrets", "nodeSelector", "os", "overhead", "preemptionPolicy", "priority",
    "priorityClassName", "readinessGates", "resourceClaims", "resources", "runtimeClassName", "schedulerName",
    "schedulingGates", "securityContext", "serviceAccount", "serviceAccountName", "setHostnameAsFQDN",
    "shareProcessNamespace", "subdomain", "terminationGracePeriodSeconds", "topologySpreadConstraints",
    "workloadRef", "schedulingGroup",
];

#[rustfmt::skip]
const CONTAINER_FIELDS: &[&str] = &[
    "name", "image", "resources", "env", "ports", "imagePullPolicy", "args", "command", "envFrom", "lifecycle",
    "livenessProbe", "readinessProbe", "resizePolicy", "restartPolicy", "restartPolicyRules", "securityContext",
    "startupProbe", "stdin", "stdinOnce", "terminationMessagePath", "terminationMessagePolicy", "tty",
    "volumeDevices", "volumeMounts", "workingDir",
];

/// The `template` of a controller's spec. `path` is that of the pod spec inside it.
pub fn template<'a>(d: &mut Decoder<'a>, node: Node<'a>, path: &'static str) -> PodTemplate {
    let node = d.fields(node, "v1.PodTemplateSpec", &["metadata", "spec"]);
    let labels = metadata::labels(d, node.get("metadata"));
    PodTemplate {
        labels,
        mesh: metadata::webhook_annotations(node.at(&["metadata", "annotations"])),
        ..spec(d, node.get("spec"), path)
    }
}

/// A pod spec, which leaves the labels empty.
pub fn spec<'a>(d: &mut Decoder<'a>, node: Node<'a>, path: &'static str) -> PodTemplate {
    let node = d.fields(node, "v1.PodSpec", SPEC_FIELDS);
    for feature in [
        Feature::ResourceClaims,
        Feature::WorkloadRef,
        Feature::SchedulingGroup,
        Feature::HostnameOverride,
    ] {
        d.note_feature(feature, node.get(feature.field()));
    }
    let resources = node.get("resources");
    if !resources.is_null() && node.at(&["os", "name"]).str() == Some("windows") {
        d.invalid(resources, "Forbidden: may not be set for a windows pod");
    }
    PodTemplate {
        path,
        containers: containers(d, node, path),
        resources: (!resources.is_null()).then(|| Box::new(requirements(d, resources))),
        overhead: d.resource_list(node.get("overhead")),
        runtime_class: class(d, node.get("runtimeClassName")),
        priority_class: class(d, node.get("priorityClassName")),
        priority: d.int32(node.get("priority")).map(|priority| priority.value),
        never_preempts: d.string(node.get("preemptionPolicy")) == Some("Never"),
        has_deadline: d.int64(node.get("activeDeadlineSeconds")).is_some(),
        termination_grace_seconds: d
            .int64(node.get("terminationGracePeriodSeconds"))
            .map(|seconds| seconds.value),
        scheduling: scheduling::read(d, node),
        ephemeral_claims: claim::of_volumes(d, node.get("volumes")),
        claim_names: claim::names_in(node.get("volumes")),
        empty_dirs: empty_dirs(d, node.get("volumes")),
        ..PodTemplate::default()
    }
}

/// `role` is `Init` for any entry of `initContainers`; its `restartPolicy` may make it a sidecar.
pub fn container<'a>(d: &mut Decoder<'a>, node: Node<'a>, role: Role) -> Container {
    let node = d.fields(node, "v1.Container", CONTAINER_FIELDS);
    let (name, resources) = (node.get("name"), node.get("resources"));
    if !resources.exists()
        && let Some((buried, hint)) = unknown_field::buried_resources(node)
    {
        d.unknown_field(buried, hint);
    }
    for variable in d
        .list(node.get("env"), "[]v1.EnvVar")
        .map(|variable| variable.get("value"))
    {
        // A long value is not decoded just to be checked.
        if !variable.is_string() {
            d.string(variable);
        }
    }
    d.note_feature(Feature::RestartPolicyRules, node.get("restartPolicyRules"));
    let is_sidecar = role == Role::Init && d.string(node.get("restartPolicy")) == Some("Always");
    let delay = d.int32(node.at(&["readinessProbe", "initialDelaySeconds"]));
    Container {
        name: d.text(name).unwrap_or_default(),
        role: if is_sidecar { Role::Sidecar } else { role },
        resources: requirements(d, resources),
        readiness_delay_seconds: delay.map_or(0, |seconds| seconds.value),
        span: if name.is_null() {
            node.first_span()
        } else {
            name.span()
        },
        block: node.is_map().then(|| node.block()),
        heap: heap::heap(node),
        ..Container::default()
    }
}

/// A `resources:` block.
pub fn requirements<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Requirements {
    let node = d.fields(
        node,
        "v1.ResourceRequirements",
        &["requests", "limits", "claims"],
    );
    Requirements {
        requests: d.resource_list(node.get("requests")),
        limits: d.resource_list(node.get("limits")),
        block: node.written_block(),
    }
}

fn containers<'a>(d: &mut Decoder<'a>, spec: Node<'a>, path: &str) -> Vec<Container> {
    let init = d.list(spec.get("initContainers"), "[]v1.Container");
    let regular = d.list(spec.get("containers"), "[]v1.Container");
    if regular.clone().next().is_none() {
        let span = spec.key().span().or(d.meta.span);
        d.note(
            span,
            format!("{path}.containers: Required value"),
            Cause::Invalid,
        );
    }
    let mut containers = Vec::with_capacity(init.clone().count() + regular.clone().count());
    let mut names = HashSet::default();
    for (items, role) in [(regular, Role::Regular), (init, Role::Init)] {
        for node in items {
            let name = node.get("name");
            match name.text().filter(|_| !name.is_null()) {
                None | Some("") => d.required(node, "name"),
                Some(text) if !names.insert(text) => {
                    d.invalid(name, &format!("Duplicate value: \"{text}\""))
                }
                Some(_) => metadata::check_label_name(d, name),
            }
            containers.push(container(d, node, role));
            check_resize_policy(d, node.get("resizePolicy"), spec);
        }
    }
    // The server checks the regular containers' names first, but the model lists them last.
    let regular_count = containers
        .iter()
        .filter(|container| container.role == Role::Regular)
        .count();
    containers.rotate_left(regular_count);
    containers
}

fn check_resize_policy<'a>(d: &mut Decoder<'a>, policies: Node<'a>, spec: Node<'a>) {
    let restarts = |policy: Node| policy.get("restartPolicy").text() == Some("RestartContainer");
    if policies.items().any(restarts) && spec.get("restartPolicy").text() == Some("Never") {
        d.note_feature(Feature::ResizeRestart, policies);
        let rule = "must be 'NotRequired' when `restartPolicy` is 'Never'";
        d.invalid(
            policies,
            &format!("Invalid value: \"RestartContainer\": {rule}"),
        );
    }
}

fn class<'a>(d: &mut Decoder<'a>, node: Node<'a>) -> Option<Spanned<String>> {
    d.text(node).map(|name| node.spanned(name))
}

fn empty_dirs<'a>(d: &mut Decoder<'a>, volumes: Node<'a>) -> Vec<EmptyDir> {
    let empty_dir = |volume: Node<'a>| {
        let source = Some(volume.get("emptyDir")).filter(|source| source.is_map())?;
        let size = Some(source.get("sizeLimit")).filter(|size| !size.is_null());
        Some(EmptyDir {
            name: measured::owned(volume.get("name")),
            in_memory: source.get("medium").text() == Some("Memory"),
            size_limit: size.and_then(|size| d.quantity("memory", size)),
            block: source.block(),
        })
    };
    volumes.items().filter_map(empty_dir).collect()
}
