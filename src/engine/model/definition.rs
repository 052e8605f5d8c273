//! podfit's own `WorkloadKind` and `Injector`, which say what an operator or a webhook does.
//!
//! They hold no spans, so two readings of the same text are equal.

use super::{Labels, Role, Side};
use crate::engine::quantity::Amounts;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct WorkloadKind {
    pub group: String,
    pub kind: String,
    /// The operator and its version, or else the definition's name.
    pub operator: String,
    pub pods: Vec<PodSet>,
    /// If one holds, the object has further pods that the definition cannot size.
    pub incomplete_when: Vec<Condition>,
}

impl WorkloadKind {
    /// No group has two kinds that differ only in case, and `RabbitmqCluster` is easily misspelt.
    pub fn defines(&self, group: &str, kind: &str) -> bool {
        self.group == group && self.kind.eq_ignore_ascii_case(kind)
    }
}

/// Pods of one shape. `docs/operators.md` describes each field.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct PodSet {
    pub part: Part,
    pub runs_as: Option<RunsAs>,
    pub strategy: Lookup,
    pub max_surge: Lookup,
    pub max_unavailable: Lookup,
    pub recreated_when: Vec<Condition>,
    pub suspended_when: Vec<Condition>,
    pub incomplete_when: Vec<Condition>,
    pub replicas: Lookup,
    /// An autoscaler of the object sets its `replicas`.
    pub is_autoscaled: bool,
    pub min_replicas: Lookup,
    pub max_replicas: Lookup,
    /// Without a maximum, it may grow without end.
    pub is_unbounded: bool,
    pub at_least: Lookup,
    pub at_most: Lookup,
    pub plus: Lookup,
    pub times: Lookup,
    /// In each of these lists, an earlier one wins over a later one.
    pub templates: Vec<Lookup>,
    pub pod_specs: Vec<Lookup>,
    pub pod_labels: Vec<Lookup>,
    pub pod_annotations: Vec<Lookup>,
    /// To nodes, to pods, and against pods.
    pub affinities: [Lookup; 3],
    pub labels: Labels,
    pub anti_affinity: Option<AntiAffinity>,
    /// The operator's PodDisruptionBudget, which lets no drain evict a lone pod.
    pub lone_pod_budget: Option<Part>,
    pub containers: Vec<ContainerRule>,
    pub storage: Vec<ClaimRule>,
}

/// What a set of pods, a container or a claim is called, and how often it exists.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Part {
    pub name: String,
    /// Where the object names it, in place of `name`.
    pub name_path: Lookup,
    /// It exists once for each item of this list, or once if it finds another value.
    pub each: Lookup,
    pub when: Vec<Condition>,
    pub unless: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum RunsAs {
    Deployment,
    StatefulSet,
    DaemonSet,
    Job,
    /// The operator makes the pods itself, and replaces them one by one.
    Pods,
    /// A whole new set starts beside the old one.
    BlueGreen,
}

/// No two pods of the set may share a node, or another domain.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct AntiAffinity {
    pub part: Part,
    pub topology_key: Lookup,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct ContainerRule {
    pub part: Part,
    pub role: Role,
    pub resources: Lookup,
    /// Where the template sets the same amount, that of `resources` is taken.
    pub overrides_template: bool,
    /// The name of an earlier container, whose amounts it has unless it has its own.
    pub same_as: Option<String>,
    pub defaults: Sizes,
    pub defaults_fill: Fill,
    /// Each of these limits is raised to this amount, and to its request.
    pub raise_limits_to: Amounts,
}

/// What must be unset for a default to apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Fill {
    /// That request, or that limit.
    #[default]
    Amount,
    /// The same, but an amount of 0 counts as unset.
    Zero,
    /// Both the request and the limit of that resource.
    Resource,
    /// The whole `resources` block.
    Block,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Sizes {
    pub requests: Amounts,
    pub limits: Amounts,
}

impl Sizes {
    pub fn side(&self, side: Side) -> &Amounts {
        match side {
            Side::Requests => &self.requests,
            Side::Limits => &self.limits,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct ClaimRule {
    pub part: Part,
    /// A PersistentVolumeClaim's `spec`, for what `size` and `class` do not find.
    pub spec: Lookup,
    pub size: Lookup,
    pub class: Lookup,
}

/// Where a value stands: the first of the paths that is set, or else the default.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Lookup {
    pub paths: Vec<FieldPath>,
    pub default: Option<String>,
}

impl Lookup {
    /// This key, in whichever mapping the lookup finds.
    pub fn join(&self, key: &str) -> Lookup {
        let mut joined = self.clone();
        for path in &mut joined.paths {
            path.steps.push(FieldStep::Key(key.to_owned()));
        }
        joined
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct FieldPath {
    /// It starts at the current item of `each`, and not at the object.
    pub is_relative: bool,
    pub steps: Vec<FieldStep>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum FieldStep {
    Key(String),
    /// The item at this position in a list.
    Index(usize),
    /// The item of a list that has this key and value.
    Item(String, String),
}

/// Without `equals`, it holds if the value is set and is neither false nor an empty list. A `*` at
/// the end of `equals` stands for any ending.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Condition {
    pub lookup: Lookup,
    pub equals: Option<String>,
}

/// A webhook that adds containers to the pods that meet all of its tests.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Injector {
    /// The webhook and its version, or else the definition's name.
    pub webhook: String,
    pub labels: Vec<Wanted>,
    pub annotations: Vec<Wanted>,
    pub namespace_labels: Vec<Wanted>,
    pub namespaces: Vec<String>,
    pub except_namespaces: Vec<String>,
    pub containers: Vec<InjectedContainer>,
}

/// A label or an annotation, with the values that it may have.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Wanted {
    pub key: String,
    pub values: Vec<String>,
}

impl Wanted {
    pub fn is_in(&self, labels: &Labels) -> bool {
        labels
            .get(&self.key)
            .is_some_and(|value| self.allows(value))
    }

    pub fn allows(&self, value: &str) -> bool {
        let mut values = self.values.iter();
        values.any(|wanted| wanted == "*" || wanted.eq_ignore_ascii_case(value))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct InjectedContainer {
    pub name: String,
    pub role: Role,
    pub resources: Sizes,
    /// A side, a resource, and the pod's annotation that sets that amount.
    pub overrides: Vec<(Side, String, String)>,
    /// One of those that is no quantity makes them all count for nothing.
    pub overrides_all_or_none: bool,
    /// Any of these annotations leaves it out.
    pub unless: Vec<Wanted>,
    /// For OpenTelemetry's: the annotation whose value picks the object that it belongs to.
    pub asked_by: Option<String>,
}

impl Injector {
    /// Whether one of its tests is of this label or annotation.
    pub fn tests(&self, key: &str) -> bool {
        let tests = [&self.labels, &self.annotations, &self.namespace_labels];
        tests.into_iter().flatten().any(|own| own.key == key)
    }

    /// The keys of the annotations that it looks at.
    pub fn annotation_keys(&self) -> Vec<String> {
        let mut keys: Vec<String> = self.annotations.iter().map(|own| own.key.clone()).collect();
        for container in &self.containers {
            keys.extend(container.unless.iter().map(|own| own.key.clone()));
            keys.extend(container.overrides.iter().map(|(_, _, key)| key.clone()));
        }
        keys
    }
}
