//! What differs between versions of Kubernetes.

use crate::support::{report, rules};

const POD: &str = "\
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}
  containers: [{name: a, image: a}]
";

fn on(version: &str, text: &str) -> String {
    let status = format!(
        "{{allocatable: {{cpu: 8, memory: 8Gi, pods: 9}}, nodeInfo: {{kubeletVersion: v{version}.1}}}}"
    );
    format!("{text}---\napiVersion: v1\nkind: Node\nmetadata: {{name: a}}\nstatus: {status}\n")
}

/// Whether it is refused, and whether it depends on the version.
fn outcome(text: &str) -> [bool; 2] {
    let report = report(text);
    ["invalid", "version-dependent"].map(|rule| rules(&report).contains(&rule))
}

#[test]
fn pod_level_resources_are_refused_then_dropped_then_taken() {
    assert_eq!(outcome(&on("1.31", POD)), [true, false]);
    assert_eq!(outcome(&on("1.33", POD)), [false, true]);
    assert_eq!(outcome(&on("1.34", POD)), [false, false]);
    assert_eq!(outcome(POD), [false, true]);
}

#[test]
fn an_autoscaler_is_validated_by_the_version() {
    let autoscaler = |target: &str, min: u8| {
        format!(
            "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {{name: a}}\nspec:\n  minReplicas: {min}\n  \
             maxReplicas: 3\n  metrics: [{{type: External}}]\n  scaleTargetRef: {{kind: Deployment, name: a, {target}}}\n"
        )
    };
    let (to_zero, without_group) = (autoscaler("apiVersion: apps/v1", 0), autoscaler("", 1));
    assert_eq!(outcome(&on("1.36", &to_zero)), [true, false]);
    assert_eq!(outcome(&on("1.37", &to_zero)), [false, false]);
    assert_eq!(outcome(&on("1.33", &without_group)), [false, false]);
    assert_eq!(outcome(&on("1.34", &without_group)), [true, false]);
}
