//! Anything that makes pods, described by how it behaves, so that a new kind needs only a reader.

use super::{
    Claim, Guess, Labels, PodStatus, PodTemplate, Reference, ResourceList, ServedModel, Span,
    Spanned, WrittenQuantity,
};

#[derive(Clone, Debug, Default, Hash)]
pub struct Workload {
    pub count: Count,
    pub update: Update,
    /// A canary's steps may need more pods than `update` allows, and more than a whole second set.
    /// Each is a percentage of the replicas, and a number of pods on top.
    pub step_surges: Vec<(i64, i64)>,
    pub template: PodTemplate,
    /// A StatefulSet's `volumeClaimTemplates`: each pod gets one of each, which outlives it.
    pub claims: Vec<Claim>,
    /// The quota key of the object that stands between it and its pods, such as
    /// `count/replicasets.apps`.
    pub intermediate: Option<&'static str>,
    pub min_ready_seconds: i64,
    /// It makes no pods for now: a suspended Job or CronJob, or a paused Deployment that has never
    /// run.
    pub idle: bool,
    /// It runs and ends: a Job, a CronJob, a Helm or Argo CD hook, a test pod.
    pub temporary: bool,
    /// It starts runs on a schedule, whether or not the last one has ended.
    pub runs_may_overlap: bool,
    /// The kubelet runs it from a file of its own, and so never evicts it.
    pub is_static: bool,
    /// For a live Pod.
    pub status: Option<PodStatus>,
    /// Only the pod's totals are known, as in a node's table, so its one container stands for all.
    pub is_summary: bool,
    pub guess: Option<Guess>,
    /// The operator that makes its pods, with the version whose defaults are assumed.
    pub operator: Option<String>,
    /// The name of the PodDisruptionBudget that its operator makes, with `minAvailable: 1`.
    pub own_budget: Option<String>,
    /// If it is the Prometheus operator: each [`RELOADER_FLAG`], by the rest of its name.
    pub reloader_flags: Labels,
    /// If it is a KServe predictor: the model, whose runtime adds to `template`.
    pub served_model: Option<Box<ServedModel>>,
    /// If an autoscaler of its object counts groups, such as shards: its pods in each of them.
    pub pods_per_group: Option<i64>,
    /// Each group is a Deployment, and the bounds of `update` hold for each.
    pub groups_roll_apart: bool,
    /// If it is a KafkaNodePool: it has no `template.pod`, and so gets its Kafka's.
    pub inherits_template: bool,
    /// If it is Strimzi's: the label that its nodes must have. Reading adds it to `template` last.
    pub rack_key: Option<String>,
    /// Where `template` is to come from. Reading fills it in last.
    pub template_source: Option<Box<TemplateSource>>,
}

pub const RELOADER_FLAG: &str = "--config-reloader-";

/// An Argo Rollout's `workloadRef`.
#[derive(Clone, Debug, Hash)]
pub struct TemplateSource {
    pub workload: Reference,
    /// That workload's own pods go once the Rollout's have come.
    pub is_scaled_down: bool,
}

impl Workload {
    /// A chart or an operator builds the pod, and may add to it or read its fields in another way.
    pub fn is_pod_guessed(&self) -> bool {
        matches!(
            self.guess,
            Some(Guess::HelmValues | Guess::UnknownKind | Guess::BareAmounts)
        )
    }

    /// Every list of amounts that is written in it.
    pub fn resource_lists(&self) -> Vec<&ResourceList> {
        let template = &self.template;
        let blocks = template
            .containers
            .iter()
            .map(|container| &container.resources)
            .chain(template.resources.as_deref());
        let claims = self
            .claims
            .iter()
            .chain(&template.ephemeral_claims)
            .map(|claim| &claim.requests);
        blocks
            .flat_map(|block| [&block.requests, &block.limits])
            .chain(claims)
            .chain([&template.overhead])
            .collect()
    }
}

/// How many pods it keeps.
#[derive(Clone, Debug, Default, Hash)]
pub enum Count {
    /// A bare Pod, which meets admission itself and not through a controller.
    #[default]
    Single,
    /// `replicas` as written, in range or not. It defaults to 1.
    Replicas(Option<Spanned<i64>>),
    /// One on each eligible node.
    PerNode,
    /// One run of a Job.
    Run {
        parallelism: Option<Spanned<i64>>,
        completions: Option<Spanned<i64>>,
        succeeded: i64,
    },
}

/// How its pods are replaced.
#[derive(Clone, Debug, Default, Hash)]
pub enum Update {
    /// They are not: a Pod, a Job, a ReplicaSet.
    #[default]
    Never,
    /// Each old pod is gone before its successor comes: Recreate, OnDelete, a StatefulSet.
    InPlace,
    /// The bounds as written. They default to 25% and 25%, or for a count per node to 0 and 1.
    Rolling {
        surge: Option<Spanned<Portion>>,
        unavailable: Option<Spanned<Portion>>,
    },
    /// A whole new set runs beside the old: blue-green, or a canary with traffic routing.
    SideBySide,
    /// The input does not say. Room is made as for a Deployment, but no error rests on that.
    Unknown,
}

/// A number of pods, or a percentage of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Portion {
    Pods(i64),
    Percent(i64),
}

/// A HorizontalPodAutoscaler, or whatever stands for one.
#[derive(Clone, Debug, Default, Hash)]
pub struct Autoscaler {
    pub target: Reference,
    /// It defaults to 1.
    pub min: Option<Spanned<i64>>,
    pub max: Option<Spanned<i64>>,
    /// It may take its target to 0 replicas and wake it again, as KEDA does.
    pub scales_to_zero: bool,
    /// None at all means CPU at 80%.
    pub metrics: Vec<Metric>,
}

#[derive(Clone, Debug, Hash)]
pub enum Metric {
    /// `Resource`, or with a container `ContainerResource`.
    Resource {
        resource: String,
        container: Option<String>,
        target: MetricTarget,
        span: Span,
    },
    /// A pods, object or external metric, or an event source.
    Other,
}

#[derive(Clone, Debug, Hash)]
pub enum MetricTarget {
    /// A percentage of the request.
    Utilization(i64),
    AverageValue(WrittenQuantity),
}
