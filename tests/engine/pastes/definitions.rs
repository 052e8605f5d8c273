use std::fs;
use std::path::Path;

use super::*;
use crate::support::{cases, report_of};

pub const BROKER: &str = "\
apiVersion: example.org/v1
kind: Broker
metadata: {name: bus}
spec:
  groups:
    - {name: a, size: 2, box: {requests: {cpu: 100m, memory: 128Mi}}}
    - {name: b}
";

pub fn kind(group: &str, kind: &str, set: &str) -> String {
    format!(
        "apiVersion: podfit/v1\nkind: WorkloadKind\nmetadata: {{name: own}}\nspec:\n  group: {group}\n  kind: {kind}\n  pods:\n    - {set}\n"
    )
}

pub fn object(api_version: &str, kind: &str, spec: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\nspec: {{{spec}}}\n")
}

fn annotated(annotations: &str) -> String {
    let labels = "      labels: {app: api}\n";
    API.replace(
        labels,
        &format!("{labels}      annotations: {{{annotations}}}\n"),
    )
}

#[test]
fn every_built_in_definition_is_valid_and_names_its_version() {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/read/kinds/defined/built_in");
    for entry in fs::read_dir(folder).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert_eq!(outline(&format!("{text}---\n{API}")), THREE_PODS, "{text}");
        assert!(text.contains("\n  follows: "), "{text}");
    }
}

#[test]
fn a_definition_may_stand_anywhere() {
    let set = "{each: spec.groups, replicas: .size | 1, resources: .box, defaults: {requests: {cpu: 50m}}}";
    let definition = kind("example.org", "Broker", set);
    let expected = "3 pods, 250m 256Mi, up to 0 0";
    check([
        (format!("{definition}---\n{BROKER}"), expected),
        (format!("{BROKER}---\n{definition}"), expected),
    ]);
    let report = report_of(&[Source::new("a", BROKER), Source::new("b", definition)]);
    assert_eq!(
        each(&report["workloads"], "id"),
        ["Broker/default/bus:a", "Broker/default/bus:b"]
    );
}

#[test]
fn a_definition_replaces_a_built_in_one() {
    let own = kind(
        "rabbitmq.com",
        "RabbitmqCluster",
        "{replicas: 2, defaults: {requests: {cpu: 5m}}}",
    );
    let cluster = object("rabbitmq.com/v1beta1", "RabbitmqCluster", "");
    let vault = "apiVersion: podfit/v1\nkind: Injector\nmetadata: {name: vault-agent}\nspec: {containers: []}\n";
    let api = annotated("vault.hashicorp.com/agent-inject: 'true'");
    check([
        (format!("{cluster}---\n{own}"), "2 pods, 10m 0, up to 0 0"),
        (format!("{api}---\n{vault}"), THREE_PODS),
    ]);
}

#[test]
fn annotations_size_what_a_webhook_adds() {
    let vault =
        |more: &str| annotated(&format!("vault.hashicorp.com/agent-inject: 'true', {more}"));
    check([
        (vault(""), "3 pods, 1050m 576Mi, up to 3 1152Mi"),
        (
            vault(
                "vault.hashicorp.com/agent-requests-cpu: 50m, vault.hashicorp.com/agent-limits-cpu: ''",
            ),
            "3 pods, 450m 576Mi, up to 1500m 1152Mi",
        ),
        (
            vault("vault.hashicorp.com/agent-pre-populate-only: 'true'"),
            "3 pods, 750m 384Mi, up to 1500m 768Mi",
        ),
        (
            annotated("dapr.io/enabled: 'true', dapr.io/sidecar-cpu-request: 100m"),
            "3 pods, 600m 384Mi, up to 1500m 768Mi",
        ),
    ]);
}

#[test]
fn a_collector_runs_in_the_pods_that_ask_for_it() {
    let spec = "mode: sidecar, resources: {requests: {cpu: 100m}}";
    let collector = object("opentelemetry.io/v1beta1", "OpenTelemetryCollector", spec);
    let asking = |name: &str| annotated(&format!("sidecar.opentelemetry.io/inject: '{name}'"));
    let with_sidecar = "3 pods, 600m 384Mi, up to 1500m 768Mi";
    for (name, expected) in [
        ("true", with_sidecar),
        ("a", with_sidecar),
        ("default/a", with_sidecar),
        ("b", &format!("at least {THREE_PODS}")),
    ] {
        assert_eq!(
            outline(&format!("{}---\n{collector}", asking(name))),
            expected,
            "{name}"
        );
    }
    let messages = each(&report(&asking("b"))["findings"], "message");
    assert!(
        messages
            .iter()
            .any(|message| message.contains("is not counted"))
    );
}

#[test]
fn some_sizes_and_counts_are_worked_out() {
    let spark = |spec| object("sparkoperator.k8s.io/v1beta2", "SparkApplication", spec);
    let template = "{spec: {containers: [{name: a, resources: {requests: {cpu: 1}}}]}}";
    let managers = "jobManager: {resource: {cpu: 1, memory: 1g}}, taskManager: {resources: {requests: {cpu: 2, memory: 2048m}}}";
    let flink = format!(
        "{managers}, job: {{parallelism: 5}}, flinkConfiguration: {{taskmanager.numberOfTaskSlots: '2'}}"
    );
    let group = format!(
        "replicas: 2, leaderWorkerTemplate: {{size: 4, leaderTemplate: {template}, workerTemplate: {template}}}"
    );
    let kafka = object(
        "kafka.strimzi.io/v1",
        "Kafka",
        "kafka: {resources: {requests: {cpu: 2}}}",
    );
    let pool = object("kafka.strimzi.io/v1", "KafkaNodePool", "replicas: 3")
        .replace("{name: a}", "{name: b, labels: {strimzi.io/cluster: a}}");
    check([
        (
            spark("type: Python, driver: {}, executor: {instances: 2, memory: 2g}"),
            "3 pods, 3 7167Mi, up to 0 7167Mi",
        ),
        (
            object("flink.apache.org/v1beta1", "FlinkDeployment", &flink),
            "4 pods, 7 7Gi, up to 7 7Gi",
        ),
        (
            object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", &group),
            "8 pods, 8 0, up to 0 0",
        ),
        (format!("{pool}---\n{kafka}"), "3 pods, 0 0, up to 0 0"),
        (
            format!("{pool}---\n{kafka}").replace("/v1", "/v1beta2"),
            "3 pods, 6 0, up to 0 0",
        ),
    ]);
}

#[test]
fn definitions_and_operators_survive_in_a_link() {
    let mut unfaithful = Vec::new();
    for case in ["operators", "versions"].into_iter().flat_map(cases) {
        for rename in [false, true] {
            if podfit::share(&[Source::new("a", &case.input)], rename) != Some(true) {
                unfaithful.push((case.name.clone(), rename));
            }
        }
    }
    assert_eq!(unfaithful, []);
}

#[test]
fn auto_instrumentation_without_its_object_is_named_as_not_counted() {
    let says_so = |annotation: &str| {
        let input = annotated(&format!(
            "instrumentation.opentelemetry.io/inject-{annotation}"
        ));
        let report = report_of(&[Source::new("a", input)]);
        report.to_string().contains("auto-instrumentation adds")
    };
    assert_eq!(
        ["java: 'true'", "go: own", "java: 'False'", "sdk: 'true'"].map(says_so),
        [true, true, false, false]
    );
}

#[test]
fn the_summary_tells_part_of_an_object_from_none_of_it() {
    let cluster = object(
        "postgresql.cnpg.io/v1",
        "Cluster",
        "plugins: [{name: backup}]",
    );
    let report = report_of(&[Source::new("a", cluster)]).to_string();
    assert!(
        report.contains("1 document is not counted in full."),
        "{report}"
    );
    assert!(!report.contains("is not counted."), "{report}");
}
