//! One workload in the report.

use serde::{Deserialize, Serialize};

use super::nodes::PlacementReport;
use super::runtime::{CgroupReport, oom_scores};
use super::summary::{qos_reason, replicas_reason};
use super::value::Value;
use crate::engine::advise::capacity;
use crate::engine::facts::Facts;
use crate::engine::kube::WorkloadState;
use crate::engine::kube::count::{Level, Replicas};
use crate::engine::kube::pod::Origin;
use crate::engine::kube::refusal::{AdmissionStage, Refusal};
use crate::engine::kube::rollout::{Plan, Verdict};
use crate::engine::kube::runtime::autoscale::resource_metrics;
use crate::engine::model::{Qos, Role, Side};
use crate::engine::quantity::{Amounts, Decimal, Quantity};
use crate::engine::rules::Place;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WorkloadReport {
    pub id: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub place: Option<Place>,
    /// A Job, a hook or a test pod.
    pub temporary: bool,
    /// Only `helm test` runs it, so it is ticked off by default.
    pub helm_test: bool,
    /// It runs one pod on each node.
    pub per_node: bool,
    /// It is ticked off, and has no replicas.
    pub left_out: bool,
    pub replicas: Replicas,
    /// Why `steady` is not the count that was written, if an autoscaler is why.
    pub replicas_reason: Option<Phrase>,
    /// It has an autoscaler with a CPU or memory metric.
    pub scales_on_resources: bool,
    pub qos: Qos,
    /// It names the container that decides the class.
    pub qos_reason: Phrase,
    pub containers: Vec<ContainerReport>,
    pub pod: PodReport,
    /// What one replica requests, claims included, by quota key.
    pub per_replica: Amounts,
    pub admission: Admission,
    /// None under no quota, or for a kind that does not roll.
    pub rollout: Option<Verdict>,
    /// The rollout from `steady`.
    pub rollout_plan: Plan,
    /// How many more replicas its quotas have room for, if any limits them.
    pub room: Option<Room>,
    /// None without nodes.
    pub placement: Option<PlacementReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ContainerReport {
    pub name: String,
    pub role: Role,
    pub place: Option<Place>,
    pub requests: Amounts,
    pub limits: Amounts,
    /// The amounts that it has without having written them.
    pub defaulted: Vec<DefaultedReport>,
    pub cgroup: CgroupReport,
    /// Once its node is known.
    pub oom_score_adj: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DefaultedReport {
    pub side: Side,
    pub resource: String,
    /// A LimitRange injects it, as opposed to the API server copying the container's own limit.
    pub injected: bool,
    pub origin: Phrase,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PodReport {
    pub requests: Amounts,
    /// A missing limit adds 0, as in a quota.
    pub limits: Amounts,
    /// Of `cpu` and `memory`, those that some container has no limit on.
    pub unbounded: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Admission {
    pub admitted: u64,
    pub refused_by: Option<AdmissionStage>,
    pub reasons: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub replicas: u64,
    /// The quota, and the key of it, that runs out first.
    pub quota: String,
    pub key: String,
}

impl WorkloadReport {
    pub(super) fn new(facts: &Facts, index: usize) -> WorkloadReport {
        let workload = &facts.cluster.workloads[index];
        let (meta, pod) = (&workload.object.meta, &workload.pod);
        let namespace = &facts.cluster.namespaces[workload.namespace];
        let room = capacity::room(&facts.cluster, workload);
        let mut oom_scores = oom_scores(facts, index).into_iter();
        let container =
            |index| ContainerReport::new(facts, workload, index, oom_scores.next().flatten());
        WorkloadReport {
            id: workload.id.clone(),
            kind: meta.kind.clone(),
            namespace: namespace.name.clone(),
            name: meta.name.clone(),
            place: Place::of(facts, meta.span),
            temporary: workload.spec.temporary,
            helm_test: meta.is_helm_test,
            per_node: workload.is_daemon(),
            left_out: workload.left_out,
            replicas: workload.replicas,
            replicas_reason: replicas_reason(facts.settings.language, workload),
            scales_on_resources: !resource_metrics(workload).is_empty(),
            qos: pod.qos,
            qos_reason: qos_reason(facts.settings.language, pod),
            containers: (0..pod.containers.len()).map(container).collect(),
            pod: PodReport {
                requests: pod.effective.requests.clone(),
                limits: pod.effective.limits.clone(),
                unbounded: ["cpu", "memory"]
                    .into_iter()
                    .filter(|resource| !pod.is_bounded(resource))
                    .map(str::to_owned)
                    .collect(),
            },
            per_replica: workload.charge.clone(),
            admission: Admission {
                admitted: workload.admitted,
                refused_by: workload.refusal.as_ref().map(|refusal| refusal.by),
                reasons: workload
                    .refusal
                    .as_ref()
                    .map(Refusal::sentences)
                    .unwrap_or_default(),
            },
            rollout: workload
                .rollout
                .as_ref()
                .map(|rollout| rollout.from_steady.verdict),
            rollout_plan: workload.plan,
            placement: None,
            room: room.map(|(replicas, quota, key)| Room {
                replicas,
                quota: namespace.quotas[quota].name().to_owned(),
                key: key.into_owned(),
            }),
        }
    }

    /// What all its replicas request under a quota's key; none if it sets no such amount.
    pub fn total(&self, level: Level, key: &str) -> Option<Quantity> {
        Some(self.per_replica.get(key)? * self.replicas.at(level))
    }

    /// The most pods that its quotas allow it, with the other workloads in steady state.
    pub fn most_pods(&self) -> Option<u64> {
        Some(
            self.room
                .as_ref()?
                .replicas
                .saturating_add(self.admission.admitted),
        )
    }

    /// The pod's limit as a multiple of its request, if it has both.
    pub fn ratio(&self, resource: &str) -> Option<Decimal> {
        let request = self.pod.requests.of(resource);
        let key = format!("limits.{resource}");
        let limit = Value::of(&key, self.pod.limits.get(resource), &self.pod.unbounded).amount()?;
        if !request.is_positive() {
            return None;
        }
        Some(Decimal::ratio(limit, request, 1))
    }
}

impl ContainerReport {
    fn new(
        facts: &Facts,
        workload: &WorkloadState,
        index: usize,
        oom_score_adj: Option<i64>,
    ) -> ContainerReport {
        let (container, language) = (&workload.pod.containers[index], facts.settings.language);
        let defaulted = container.defaulted.iter().map(|own| {
            let (origin, span) = match &own.origin {
                Origin::OwnLimit => (
                    language.origin_own_limit(),
                    workload
                        .written(Some(index), Side::Limits, &own.resource)
                        .map(|limit| limit.span),
                ),
                Origin::LimitRange(object) => (
                    language.origin_limit_range(&object.meta.name),
                    Some(object.meta.span),
                ),
                Origin::LivePod => (
                    language.origin_live_pod(),
                    workload.live_pods.last().map(|pod| pod.meta.span),
                ),
            };
            let (injected, place) = (
                matches!(own.origin, Origin::LimitRange(_)),
                span.and_then(|span| Place::of(facts, span)),
            );
            DefaultedReport {
                side: own.side,
                resource: own.resource.to_string(),
                injected,
                origin,
                place,
            }
        });
        ContainerReport {
            name: container.name.clone(),
            role: container.role,
            place: Place::of(facts, workload.span_of(index)),
            requests: container.resources.requests.clone(),
            limits: container.resources.limits.clone(),
            defaulted: defaulted.collect(),
            cgroup: CgroupReport::new(&workload.pod, index),
            oom_score_adj,
        }
    }
}
