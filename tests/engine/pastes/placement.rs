//! "Fits" is no promise where an operator places pods by rules of its own.

use crate::cli::podfit;
use crate::support::report;

const POOL: &str = "apiVersion: podfit/v1\nkind: NodePool\nmetadata: {name: pool}\n\
                    spec: {instanceType: m5.4xlarge, count: 2}\n---\n";
const POD: &str = "{spec: {containers: [{name: a, image: a, resources: {limits: {memory: 1Gi}}}]}}";

/// `RULE` in `object` stands for a rule, which is left out for the control.
fn warns_only_with(rule: &str, object: &str) {
    for (written, is_expected) in [(rule, true), ("{}", false)] {
        let object = object.replace("RULE", written).replace("POD", POD);
        let cluster = &report(&[POOL, &object].concat())["cluster"];
        let verdict = cluster["verdict"].as_str().unwrap();
        assert!(verdict.contains(" fit"), "{verdict}");
        assert_eq!(
            verdict.contains("does not follow"),
            is_expected,
            "{verdict}"
        );
    }
}

#[test]
fn exclusive_topology() {
    warns_only_with(
        "{leaderworkerset.sigs.k8s.io/exclusive-topology: rack}",
        "apiVersion: leaderworkerset.x-k8s.io/v1\nkind: LeaderWorkerSet\n\
         metadata: {name: a, annotations: RULE}\n\
         spec: {replicas: 4, leaderWorkerTemplate: {workerTemplate: POD}}",
    );
    warns_only_with(
        "{alpha.jobset.sigs.k8s.io/exclusive-topology: rack}",
        "apiVersion: jobset.x-k8s.io/v1alpha2\nkind: JobSet\nmetadata: {name: a}\n\
         spec: {replicatedJobs: [{name: j, template: {metadata: {annotations: RULE}, spec: {template: POD}}}]}",
    );
}

#[test]
fn a_rollouts_anti_affinity() {
    warns_only_with(
        "{requiredDuringSchedulingIgnoredDuringExecution: {}}",
        "apiVersion: argoproj.io/v1alpha1\nkind: Rollout\nmetadata: {name: a}\n\
         spec: {template: POD, strategy: {canary: {antiAffinity: RULE}}}",
    );
}

#[test]
fn rules_in_two_templates() {
    warns_only_with(
        "{tolerations: []}",
        "apiVersion: rabbitmq.com/v1beta1\nkind: RabbitmqCluster\nmetadata: {name: a}\n\
         spec: {tolerations: [{operator: Exists}], override: {statefulSet: {spec: {template: {spec: RULE}}}}}",
    );
    warns_only_with(
        "{tolerations: []}",
        "apiVersion: flink.apache.org/v1beta1\nkind: FlinkDeployment\nmetadata: {name: a}\n\
         spec: {podTemplate: {spec: {tolerations: [{operator: Exists}]}}, jobManager: {podTemplate: {spec: RULE}}}",
    );
}

const EXCLUSIVE: &str = "apiVersion: leaderworkerset.x-k8s.io/v1\nkind: LeaderWorkerSet\n\
    metadata: {name: a, annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: rack}}\n\
    spec: {replicas: 4, leaderWorkerTemplate: {workerTemplate: POD}}\n";

#[test]
fn the_doubt_hides_no_other_warning() {
    let large = EXCLUSIVE.replace("POD", &POD.replace("1Gi", "20Gi"));
    let report = report(&[POOL, &large].concat());
    let verdict = report["cluster"]["verdict"].as_str().unwrap();
    assert!(
        verdict.contains("were lost") && verdict.contains("does not follow"),
        "{verdict}"
    );
}

#[test]
fn a_warning_about_part_of_the_input_says_so_far() {
    let input = [POOL, &EXCLUSIVE.replace("POD", POD), "---\nkind: [\n"].concat();
    let text = podfit(&[], &input).1;
    assert!(text.contains("So far: All 4 pods fit"), "{text}");
}
