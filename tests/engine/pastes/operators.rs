use super::*;

const SIZES: &str =
    "resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 500m, memory: 256Mi}}";

fn object(api_version: &str, kind: &str, spec: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: api}}\nspec: {{{spec}}}\n")
}

fn template() -> String {
    format!("template: {{spec: {{containers: [{{name: app, image: a, {SIZES}}}]}}}}")
}

/// Of the last workload: steady, max and peak.
fn replicas(text: &str) -> [u64; 3] {
    let report = report(text);
    let replicas = &report["workloads"].as_array().unwrap().last().unwrap()["replicas"];
    ["steady", "max", "peak"].map(|level| replicas[level].as_u64().unwrap())
}

#[test]
fn a_rollout_peaks_by_its_strategy() {
    let rollout = |strategy| {
        object(
            "argoproj.io/v1alpha1",
            "Rollout",
            &format!("replicas: 10, strategy: {{{strategy}}}, {}", template()),
        )
    };
    let dynamic = "canary: {trafficRouting: {nginx: {}}, dynamicStableScale: true, steps: [{setWeight: 40}, {pause: {}}, {setWeight: 70}]}";
    let strategies = [
        "blueGreen: {}",
        "canary: {}",
        "canary: {maxSurge: 1}",
        "canary: {trafficRouting: {nginx: {}}}",
        dynamic,
        // At 38%, the canary has 4 pods while the stable set has 9 for its 81%.
        "canary: {trafficRouting: {nginx: {}}, dynamicStableScale: true, steps: [{setWeight: 19}, {setWeight: 38}, {setWeight: 57}, {setWeight: 76}, {setWeight: 95}]}",
        // A canary that is held at a count leaves the stable set whole.
        "canary: {trafficRouting: {nginx: {}}, dynamicStableScale: true, steps: [{setWeight: 30}, {setWeight: 60}, {setCanaryScale: {replicas: 8}}, {setWeight: 80}]}",
    ];
    assert_eq!(
        strategies.map(|strategy| replicas(&rollout(strategy))[2]),
        [20, 13, 11, 20, 14, 13, 18]
    );
}

#[test]
fn a_rollout_takes_its_template_from_the_workload_that_it_names() {
    let rollout = |more| {
        object(
            "argoproj.io/v1alpha1",
            "Rollout",
            &format!("replicas: 3, workloadRef: {{kind: Deployment, name: api{more}}}"),
        )
    };
    check([
        (
            format!("{}---\n{API}", rollout("")),
            "6 pods, 600m 768Mi, up to 3 1536Mi",
        ),
        (
            format!("{API}---\n{}", rollout(", scaleDown: onsuccess")),
            THREE_PODS,
        ),
        (
            format!(
                "{}---\n{}",
                API.replace("replicas: 3", "replicas: 0"),
                rollout("")
            ),
            THREE_PODS,
        ),
        (rollout(""), "at least 0 pods, 0 0, up to 0 0"),
    ]);
}

#[test]
fn keda_scales_to_100_unless_told_otherwise() {
    let scaled = |range| {
        format!(
            "{API}---\n{}",
            object(
                "keda.sh/v1alpha1",
                "ScaledObject",
                &format!("scaleTargetRef: {{name: api}}, {range}")
            )
        )
    };
    assert_eq!(replicas(&scaled("")), [3, 100, 125]);
    assert_eq!(
        replicas(&scaled("minReplicaCount: 5, maxReplicaCount: 8")),
        [5, 8, 10]
    );
    assert_eq!(
        replicas(&scaled("maxReplicaCount: 8").replace("replicas: 3", "replicas: 0")),
        [0, 8, 10]
    );
    let job = object(
        "keda.sh/v1alpha1",
        "ScaledJob",
        &format!(
            "maxReplicaCount: 5, jobTargetRef: {{parallelism: 2, {}}}",
            template()
        ),
    );
    assert_eq!(replicas(&job), [2, 10, 10]);
}

#[test]
fn a_deployment_config_has_its_own_defaults() {
    let config = |more: &str| {
        object(
            "apps.openshift.io/v1",
            "DeploymentConfig",
            &format!("{}, {more}", template()),
        )
    };
    let with = |strategy| replicas(&config(&format!("replicas: 8, strategy: {{{strategy}}}")))[2];
    let strategies = [
        "",
        "type: Recreate",
        "rollingParams: {maxUnavailable: 1}",
        "rollingParams: {maxUnavailable: 0}",
    ];
    assert_eq!(strategies.map(with), [10, 8, 8, 10]);
    assert_eq!(replicas(&config("")), [0, 0, 0]);
}

#[test]
fn operators_add_their_own_containers() {
    let knative = |annotations: &str| {
        let template = format!(
            "template: {{metadata: {{annotations: {{{annotations}}}}}, spec: {{timeoutSeconds: 9, containers: [{{image: a, {SIZES}}}]}}}}"
        );
        object("serving.knative.dev/v1", "Service", &template)
    };
    let scale = "autoscaling.knative.dev/minScale: '2', autoscaling.knative.dev/max-scale: '6'";
    let monitor = |kind, spec: &str| object("monitoring.coreos.com/v1", kind, spec);
    let patched = "containers: [{name: config-reloader, resources: {requests: {cpu: 5m}}}]";
    let postgres = object(
        "postgresql.cnpg.io/v1",
        "Cluster",
        &format!("instances: 3, storage: {{size: 2Gi}}, {SIZES}"),
    );
    check([
        (knative(""), "1 pods, 125m 128Mi, up to 500m 256Mi"),
        (
            knative("queue.sidecar.serving.knative.dev/cpu-resource-request: 50m"),
            "1 pods, 150m 128Mi, up to 500m 256Mi",
        ),
        (
            monitor("Prometheus", &format!("replicas: 2, shards: 2, {SIZES}")),
            "4 pods, 440m 712Mi, up to 2040m 1224Mi",
        ),
        (
            monitor(
                "Prometheus",
                &format!("{SIZES}, thanos: {{{SIZES}}}, {patched}"),
            ),
            "1 pods, 205m 306Mi, up to 1010m 562Mi",
        ),
        (
            monitor("Alertmanager", "replicas: 3"),
            "3 pods, 30m 750Mi, up to 30m 150Mi",
        ),
        (postgres.clone(), THREE_PODS),
        (
            object(
                "postgresql.cnpg.io/v1",
                "Pooler",
                "instances: 2, cluster: {name: db}",
            ),
            "2 pods, 0 0, up to 0 0",
        ),
    ]);
    assert_eq!(replicas(&knative(scale)), [2, 6, 12]);
    assert_eq!(
        report(&postgres)["namespaces"][0]["steady"]["requests.storage"],
        "6Gi"
    );
}

#[test]
fn in_a_dump_what_an_operator_made_counts_in_its_place() {
    let made = API.replace(
        "  name: api\n",
        "  name: made\n  uid: b\n  ownerReferences: [{kind: Broker, name: api, controller: true}]\n",
    );
    let broker = object("example.org/v1", "Broker", &format!("replicas: 9, {SIZES}"))
        .replace("name: api", "name: api, uid: a");
    check([(format!("{broker}---\n{made}"), THREE_PODS)]);
}

#[test]
fn an_unknown_kind_is_counted_as_a_guess_or_named_as_left_out() {
    let left_out = "at least 0 pods, 0 0, up to 0 0";
    for (kind, spec, expected) in [
        ("Broker", format!("replicas: 3, {SIZES}"), THREE_PODS),
        (
            "CloneSet",
            format!("replicas: 3, {}", template()),
            THREE_PODS,
        ),
        (
            "Kafka",
            format!("kafka: {{replicas: 2, {SIZES}}}, zookeeper: {{{SIZES}}}"),
            THREE_PODS,
        ),
        (
            "Search",
            format!(
                "nodeSets: [{{name: a, count: 3, {}}}]",
                template().replace("template", "podTemplate")
            ),
            THREE_PODS,
        ),
        (
            "HelmRelease",
            format!("values: {{replicaCount: 3, {SIZES}}}"),
            THREE_PODS,
        ),
        (
            "Template",
            "objects: [{resources: {limits: {memory: '${MEMORY}'}}}]".to_owned(),
            left_out,
        ),
        (
            "Workflow",
            format!("templates: [{{container: {{{SIZES}}}}}]"),
            left_out,
        ),
        (
            "Stream",
            "taskManager: {resource: {cpu: 1, memory: 2G}}".to_owned(),
            left_out,
        ),
    ] {
        let text = object("example.org/v1", kind, &spec);
        assert_eq!(
            (
                outline(&text).as_str(),
                findings(&report(&text), "unknown-kind").len()
            ),
            (expected, 1),
            "{text}"
        );
    }
}

#[test]
fn other_uses_of_the_word_are_neither() {
    let schema = "versions: [{schema: {openAPIV3Schema: {properties: {resources: {default: {limits: {cpu: 1}}}}}}}]";
    let pattern = "rules: [{match: {resources: {kinds: [Pod]}}, pattern: {containers: [{resources: {limits: {memory: '?*'}}}]}}]";
    for text in [
        "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: a}\nrules: [{resources: [pods]}]"
            .to_owned(),
        object("apiextensions.k8s.io/v1", "CustomResourceDefinition", schema),
        object("kyverno.io/v1", "ClusterPolicy", pattern),
        object("example.org/v1", "Backup", "includedResources: [pods], resources: {}"),
    ] {
        let report = report(&text);
        assert_eq!((each(&report["findings"], "rule"), &report["complete"]), (vec![], &Value::Bool(true)), "{text}");
    }
}
