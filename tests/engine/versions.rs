//! What differs between versions of Kubernetes.

use podfit::Source;

use crate::cli::podfit;
use crate::support::{list, report, report_of, rules};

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
    assert_eq!(outcome(&on("1.33", &without_group)), [false, true]);
    assert_eq!(outcome(&on("1.34", &without_group)), [true, false]);
}

fn workload(kind: &str, container: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: a}}\nspec:\n  selector: {{matchLabels: {{a: b}}}}\n  template:\n    \
         metadata: {{labels: {{a: b}}}}\n    spec: {{containers: [{{name: a, image: a, {container}}}]}}\n"
    )
}

#[test]
fn an_autoscaler_without_its_targets_group_scales_nothing() {
    let text = workload("Deployment", "")
        + "---\napiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: a}\n\
           spec: {maxReplicas: 6, scaleTargetRef: {kind: Deployment, name: a}}\n";
    assert_eq!(
        report(&on("1.32", &text))["workloads"][0]["replicas"]["max"],
        1
    );
}

#[test]
fn fields_of_1_34_are_refused_before_it() {
    let hostname = POD.replace("  resources:", "  hostnameOverride: a\n  #");
    let restart_rules = workload("Deployment", "restartPolicyRules: []");
    for text in [hostname, restart_rules] {
        let outcomes = ["1.33", "1.34", "1.35"].map(|version| outcome(&on(version, &text)));
        assert_eq!(
            outcomes,
            [[true, false], [false, true], [false, false]],
            "{text}"
        );
    }
}

#[test]
fn a_stateful_sets_template_is_validated_from_1_34() {
    // Huge pages need CPU or memory, which the pod has once the LimitRange gave it some.
    let text = workload("StatefulSet", "resources: {limits: {hugepages-2Mi: 2Mi}}")
        + "---\napiVersion: v1\nkind: LimitRange\nmetadata: {name: a}\n\
           spec: {limits: [{type: Container, default: {memory: 1Gi}}]}\n";
    let admitted =
        |version| report(&on(version, &text))["workloads"][0]["admission"]["admitted"].clone();
    assert_eq!([admitted("1.33"), admitted("1.34")], [1, 0]);
}

#[test]
fn a_chart_is_told_the_version_of_the_nodes() {
    let replicas = "spec:\n  replicas: {{ .Capabilities.KubeVersion.Minor }}\n  selector";
    let template = workload("Deployment", "").replace("spec:\n  selector", replicas);
    let mut sources = vec![
        Source::new(
            "app/Chart.yaml",
            "apiVersion: v2\nname: app\nversion: 1.0.0\n",
        ),
        Source::new("app/templates/a.yaml", template),
    ];
    let pods =
        |sources: &[Source]| report_of(sources)["workloads"][0]["replicas"]["steady"].clone();
    assert_eq!(pods(&sources), 34);
    sources.push(Source::new("nodes.yaml", on("1.32", "")));
    assert_eq!(pods(&sources), 32);
}

#[test]
fn a_restart_on_resize_is_refused_in_a_pod_that_never_restarts() {
    let text = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  restartPolicy: Never\n  containers:\n    \
        - {name: a, image: a, resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]}\n";
    assert_eq!(outcome(&on("1.32", text)), [false, true]);
    assert_eq!(outcome(&on("1.33", text)), [true, false]);
}

#[test]
fn a_quota_by_attributes_class_counts_from_1_34() {
    let text = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a}\nspec:\n  hard: {persistentvolumeclaims: 0}\n  \
        scopeSelector: {matchExpressions: [{scopeName: VolumeAttributesClass, operator: DoesNotExist}]}\n---\n\
        apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: a}\nspec: {resources: {requests: {storage: 1Gi}}}\n";
    let is_exceeded = |version| rules(&report(&on(version, text))).contains(&"quota-exceeded");
    assert_eq!(["1.33", "1.34"].map(is_exceeded), [false, true]);
}

#[test]
fn istios_proxy_follows_the_oldest_kubelet_and_says_when_that_matters() {
    let meshed = |init_cpu: &str| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata: {{name: a, labels: {{sidecar.istio.io/inject: 'true'}}}}\nspec:\n  \
             initContainers: [{{name: i, image: a, resources: {{requests: {{cpu: {init_cpu}}}}}}}]\n  \
             containers: [{{name: a, image: a, resources: {{requests: {{cpu: 1}}}}}}]\n"
        )
    };
    let cpu = |text: &str| report(text)["totals"]["steady"]["requests.cpu"].clone();
    let newer = on("1.33", &meshed("2"));
    let older_node = on("1.32", "").replace("{name: a}", "{name: b}");
    assert_eq!(
        [cpu(&newer), cpu(&(newer.clone() + &older_node))],
        ["2100m", "2"]
    );
    assert_eq!(
        [&meshed("2"), &meshed("500m"), &newer].map(|text| outcome(text)[1]),
        [true, false, false]
    );
}

#[test]
fn a_version_that_nodes_set_is_stated() {
    let stated = |version: &str| {
        let report = report(&on(version, POD));
        let mut assumptions = list(&report["assumptions"]).iter();
        let found = assumptions.find(|own| own["what"] == "version");
        found.map(|own| own["value"].as_str().unwrap().to_owned())
    };
    assert_eq!(stated("1.28").as_deref(), Some("1.31"));
    assert_eq!(stated("1.34"), None);
}

#[test]
fn a_flag_that_is_no_version_is_a_usage_error() {
    let code = |version| podfit(&["--kube-version", version], POD).0;
    assert_eq!(["v1.33.4", "latest"].map(code), [0, 2]);
}
