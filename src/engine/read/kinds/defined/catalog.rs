//! The definitions that podfit comes with. Each is parsed when it is first needed.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::{injector, workload_kind};
use crate::engine::model::{Body, Injector, Labels, WorkloadKind};
use crate::engine::read::fields::metadata;
use crate::engine::read::kinds::built_in::ReadKind;
use crate::engine::read::syntax::{Excerpt, parse_yaml};

/// The group, the kind, and its definition.
#[rustfmt::skip]
const KINDS: &[(&str, &str, &str)] = &[
    ("acid.zalan.do", "postgresql", include_str!("built_in/zalando-postgres.yaml")),
    ("agent.k8s.elastic.co", "Agent", include_str!("built_in/elastic-agent.yaml")),
    ("autoops.k8s.elastic.co", "AutoOpsAgentPolicy", NOT_COUNTED),
    ("autoscaling.k8s.elastic.co", "ElasticsearchAutoscaler", NOT_COUNTED),
    ("elasticsearch.k8s.elastic.co", "Elasticsearch", include_str!("built_in/elasticsearch.yaml")),
    ("flink.apache.org", "FlinkDeployment", include_str!("built_in/flink.yaml")),
    ("gateway.networking.k8s.io", "Gateway", include_str!("built_in/istio-gateway.yaml")),
    ("jobset.x-k8s.io", "JobSet", include_str!("built_in/jobset.yaml")),
    ("kafka.strimzi.io", "Kafka", include_str!("built_in/strimzi-kafka.yaml")),
    ("kafka.strimzi.io", "KafkaBridge", include_str!("built_in/strimzi-bridge.yaml")),
    ("kafka.strimzi.io", "KafkaConnect", include_str!("built_in/strimzi-connect.yaml")),
    ("kafka.strimzi.io", "KafkaMirrorMaker2", include_str!("built_in/strimzi-mirror-maker.yaml")),
    ("kafka.strimzi.io", "KafkaNodePool", include_str!("built_in/strimzi-node-pool.yaml")),
    ("kibana.k8s.elastic.co", "Kibana", include_str!("built_in/kibana.yaml")),
    ("leaderworkerset.x-k8s.io", "LeaderWorkerSet", include_str!("built_in/leader-worker-set.yaml")),
    ("monitoring.coreos.com", "Alertmanager", include_str!("built_in/alertmanager.yaml")),
    ("monitoring.coreos.com", "Prometheus", include_str!("built_in/prometheus.yaml")),
    ("monitoring.coreos.com", "PrometheusAgent", include_str!("built_in/prometheus-agent.yaml")),
    ("monitoring.coreos.com", "ThanosRuler", include_str!("built_in/thanos-ruler.yaml")),
    ("opentelemetry.io", "ClusterObservability", NOT_COUNTED),
    ("opentelemetry.io", "OpAMPBridge", include_str!("built_in/opentelemetry-bridge.yaml")),
    ("opentelemetry.io", "OpenTelemetryCollector", include_str!("built_in/opentelemetry-collector.yaml")),
    ("opentelemetry.io", "TargetAllocator", include_str!("built_in/opentelemetry-allocator.yaml")),
    ("operator.victoriametrics.com", "VLogs", NOT_COUNTED),
    ("operator.victoriametrics.com", "VMAgent", include_str!("built_in/vm-agent.yaml")),
    ("operator.victoriametrics.com", "VMAuth", include_str!("built_in/vm-auth.yaml")),
    ("operator.victoriametrics.com", "VMCluster", include_str!("built_in/vm-cluster.yaml")),
    ("operator.victoriametrics.com", "VMSingle", include_str!("built_in/vm-single.yaml")),
    ("postgres-operator.crunchydata.com", "PGAdmin", include_str!("built_in/crunchy-pgadmin.yaml")),
    ("postgres-operator.crunchydata.com", "PostgresCluster", include_str!("built_in/crunchy-postgres.yaml")),
    ("postgresql.cnpg.io", "Cluster", include_str!("built_in/cloudnativepg-cluster.yaml")),
    ("postgresql.cnpg.io", "Pooler", include_str!("built_in/cloudnativepg-pooler.yaml")),
    ("psmdb.percona.com", "PerconaServerMongoDB", include_str!("built_in/percona-mongodb.yaml")),
    ("rabbitmq.com", "RabbitmqCluster", include_str!("built_in/rabbitmq.yaml")),
    ("ray.io", "RayCluster", include_str!("built_in/ray-cluster.yaml")),
    ("ray.io", "RayCronJob", RAY_JOB),
    ("ray.io", "RayJob", RAY_JOB),
    ("ray.io", "RayService", include_str!("built_in/ray-service.yaml")),
    ("serving.kserve.io", "InferenceGraph", include_str!("built_in/kserve-graph.yaml")),
    ("serving.kserve.io", "InferenceService", include_str!("built_in/kserve.yaml")),
    ("serving.kserve.io", "TrainedModel", include_str!("built_in/kserve-trained-model.yaml")),
    ("sparkoperator.k8s.io", "ScheduledSparkApplication", SPARK),
    ("sparkoperator.k8s.io", "SparkApplication", SPARK),
];

const NOT_COUNTED: &str = include_str!("built_in/not-counted.yaml");
const RAY_JOB: &str = include_str!("built_in/ray-job.yaml");
const SPARK: &str = include_str!("built_in/spark.yaml");

/// The name, the annotation that it needs, and its definition.
#[rustfmt::skip]
const INJECTORS: &[(&str, &str, &str)] = &[
    ("dapr", "dapr.io/enabled", include_str!("built_in/dapr.yaml")),
    ("vault-agent", "vault.hashicorp.com/agent-inject", include_str!("built_in/vault-agent.yaml")),
];

thread_local! {
    /// By the first two columns of the tables.
    static PARSED: RefCell<HashMap<(&'static str, &'static str), Body>> = RefCell::default();
}

pub fn workload_kind(group: &str, kind: &str) -> Option<Rc<WorkloadKind>> {
    let row = KINDS.iter().find(|row| row.0 == group && row.1 == kind)?;
    match parsed(*row, workload_kind::read_built_in) {
        Body::WorkloadKind(definition) => Some(definition),
        _ => None,
    }
}

/// The text of a kind's definition.
pub fn built_in_definition(group: &str, kind: &str) -> Option<&'static str> {
    let row = KINDS.iter().find(|row| row.0 == group && row.1 == kind)?;
    Some(row.2)
}

/// Those that may act on a pod with these annotations, each with its name.
pub fn built_in_injectors(annotations: &Labels) -> Vec<(&'static str, Rc<Injector>)> {
    let mut injectors = Vec::new();
    for row in INJECTORS {
        if annotations.get(row.1).is_some()
            && let Body::Injector(definition) = parsed(*row, injector::read)
        {
            injectors.push((row.0, definition));
        }
    }
    injectors
}

fn parsed(
    (first, second, text): (&'static str, &'static str, &'static str),
    read: ReadKind,
) -> Body {
    let parse = || match parse_yaml(Excerpt::new(text, 0)) {
        Ok(tree) => read(&mut metadata::open(tree.root(), "podfit", ""), tree.root()),
        Err(_) => Body::Counted,
    };
    PARSED.with_borrow_mut(|parsed| parsed.entry((first, second)).or_insert_with(parse).clone())
}
