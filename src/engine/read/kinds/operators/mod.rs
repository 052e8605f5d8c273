//! Kinds that are not built in: those that a definition describes, a file for each operator that
//! takes more than that, and a guess for the rest.

mod argo;
mod building;
mod databases;
mod flink;
mod groups;
mod keda;
mod knative;
mod kserve;
mod leader_worker_set;
mod made;
mod openshift;
mod opentelemetry;
mod placement;
pub mod pod_signs;
mod prometheus;
mod shared_claims;
mod spark;
mod strimzi;
mod unknown;

use std::rc::Rc;

use super::defined::{catalog, mismatch, pods};
use super::release;
use crate::engine::model::{
    Body, Coverage, FieldError, InputFormat, Inventory, NoPods, NotCounted,
};
use crate::engine::read::fields::{Decoder, in_force};
use crate::engine::read::syntax::Node;

/// Takes the object's `spec`. It may add further objects that stand for part of it, such as an
/// autoscaler.
type ReadKind = for<'a> fn(&mut Decoder<'a>, Node<'a>, &mut Inventory) -> Body;

const KINDS: &[(&str, &str, ReadKind)] = &[
    ("argoproj.io", "Rollout", argo::rollout),
    ("keda.sh", "ScaledObject", keda::scaled_object),
    ("keda.sh", "ScaledJob", keda::scaled_job),
    (
        "apps.openshift.io",
        "DeploymentConfig",
        openshift::deployment_config,
    ),
    ("", "DeploymentConfig", openshift::deployment_config),
    ("serving.knative.dev", "Service", knative::service),
    (
        "serving.knative.dev",
        "Configuration",
        knative::configuration,
    ),
];

/// Reads an object whose kind is not built in. Its metadata is in the decoder already.
pub fn read<'a>(mut d: Decoder<'a>, object: Node<'a>, found: &mut Inventory) -> Coverage {
    d.meta.has_unknown_placement = placement::is_unknown(&d.meta.kind, object);
    if let Some(definition) = in_force::workload_kind(&d.meta.group, &d.meta.kind) {
        if let Some(mismatch) = mismatch::find(&definition, &d, object) {
            found.objects.push(d.finish(Body::Counted));
            return Coverage::NotCounted(mismatch);
        }
        return pods::read(&definition, None, d, object, found);
    }
    if let Some(body) = opentelemetry::injector(&mut d, object) {
        let coverage = if opentelemetry::has_claims(object) {
            pods::in_part(&d.meta)
        } else {
            Coverage::Counted
        };
        found.objects.push(d.finish(body));
        return coverage;
    }
    let (group, kind) = (d.meta.group.as_str(), d.meta.kind.as_str());
    if kserve::is_runtime(&d) {
        found.objects.push(d.finish(kserve::runtime(object)));
        return Coverage::NoPods(NoPods::Kind);
    }
    if let Some(definition) = catalog::workload_kind(group, kind) {
        let claims = shared_claims::read(&d.meta, object);
        let coverage = pods::read(&definition, adjustment(kind), d, object, found);
        found.objects.extend(claims);
        return coverage;
    }
    let known = KINDS
        .iter()
        .find(|(group, kind, _)| *group == d.meta.group && *kind == d.meta.kind);
    if let Some((_, _, read_kind)) = known {
        let metadata_errors = d.field_errors.len();
        let body = read_kind(&mut d, object.get("spec"), found);
        // The operator has its own schema, which need not be a pod's in every detail.
        let spec_errors = d.field_errors.split_off(metadata_errors);
        d.field_errors
            .extend(spec_errors.into_iter().filter(FieldError::hides_resources));
        let coverage = if knative::routes_to_other_revisions(&d.meta, object) {
            pods::in_part(&d.meta)
        } else {
            Coverage::Counted
        };
        found.objects.push(d.finish(body));
        return coverage;
    }
    // In a dump, a Route's revisions are there as Deployments.
    if !d.meta.live && knative::routes_to_other_revisions(&d.meta, object) {
        let coverage = pods::in_part(&d.meta);
        found.objects.push(d.finish(Body::Counted));
        return coverage;
    }
    if d.meta.group == "kustomize.config.k8s.io" {
        found.take_for(InputFormat::Recipe, object.first_span());
        return Coverage::NotCounted(NotCounted::ProjectFile);
    }
    if let Some(release) = release::read(&d.meta, object.get("spec")) {
        found.objects.push(d.finish(Body::Counted));
        return Coverage::NotCounted(NotCounted::Release(Rc::new(release)));
    }
    unknown::read(d, object, found)
}

/// What a built-in definition leaves to code.
fn adjustment(kind: &str) -> Option<pods::Adjust> {
    Some(match kind {
        "FlinkDeployment" => flink::adjust,
        "InferenceService" => kserve::adjust,
        "JobSet" => shared_claims::job_set,
        "Kafka" | "KafkaBridge" | "KafkaConnect" | "KafkaMirrorMaker2" => strimzi::adjust,
        "KafkaNodePool" => strimzi::node_pool,
        "LeaderWorkerSet" => leader_worker_set::adjust,
        "OpenTelemetryCollector" | "TargetAllocator" | "OpAMPBridge" => opentelemetry::adjust,
        "PerconaServerMongoDB" => databases::percona,
        "Pooler" => databases::pooler,
        "postgresql" => databases::zalando,
        "Prometheus" | "PrometheusAgent" | "VMAgent" => groups::shards,
        "RabbitmqCluster" => databases::rabbitmq,
        "RayCronJob" => |_, _, _, workload| workload.runs_may_overlap = true,
        "SparkApplication" | "ScheduledSparkApplication" => spark::adjust,
        "VMSingle" => shared_claims::vm_single,
        _ => return None,
    })
}

/// Settles what depends on several objects, once all are read.
pub fn finish(inventory: &mut Inventory) {
    argo::resolve_references(inventory);
    prometheus::apply_reloader_flags(inventory);
    strimzi::finish(inventory);
    kserve::apply_runtimes(inventory);
    groups::scale(inventory);
    made::prefer_made_workloads(inventory);
}
