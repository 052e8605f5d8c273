//! Right-sizing and fixes are safe to take: they rest on the right pods, and change only those.

use podfit::{Settings, Source, analyze};
use serde_json::{Value, json};

use crate::fixes::apply;
use crate::support::{list, report, rules};

const HEADER: &str = "POD NAME CPU(cores) MEMORY(bytes)\n";
const APP: &str = "      - {name: app, image: i, resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 1Gi}}}\n";

fn workload(kind: &str, metadata: &str, containers: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: {kind}\nmetadata: {{{metadata}}}\nspec:\n  replicas: 3\n  \
         selector: {{matchLabels: {{a: b}}}}\n  template:\n    metadata: {{labels: {{a: b}}}}\n    \
         spec:\n      containers:\n{containers}---\n"
    )
}

fn api(containers: &str) -> String {
    workload("Deployment", "name: api", containers)
}

fn right_sizing(text: &str) -> Value {
    report(text)["observed"]["rightSizing"].clone()
}

/// The workload id and the suggested memory request of each row that has a workload.
fn matched(sizing: &Value) -> Value {
    let rows = list(&sizing["containers"]).iter();
    rows.filter(|row| !row["workload"].is_null())
        .map(|row| json!([row["workload"], row["suggested"]["requests.memory"]]))
        .collect()
}

fn has_caveat(sizing: &Value, words: &str) -> bool {
    let mut caveats = list(&sizing["caveats"]).iter();
    caveats.any(|caveat| caveat.as_str().unwrap().contains(words))
}

const ALL_NAMESPACES: &str = "NAMESPACE POD NAME CPU(cores) MEMORY(bytes)
prod api-7d9c5b6f4-x2k4q app 200m 800Mi
staging api-6c8b4d5f9-b7m2z app 5m 50Mi
dev api-5f7d9c8b6-q9w4t app 5m 50Mi
";

#[test]
fn only_the_chosen_namespace_sizes_a_workload() {
    let mut settings = Settings::default();
    settings.namespace = Some("prod".into());
    let sizing = |measurements: &str| {
        let report = analyze(&[Source::new("input", api(APP) + measurements)], &settings);
        serde_json::to_value(report).unwrap()["observed"]["rightSizing"].clone()
    };
    assert_eq!(
        matched(&sizing(ALL_NAMESPACES)),
        json!([["Deployment/prod/api", "960Mi"]])
    );
    assert_eq!(
        matched(&sizing("staging api-6c8b4d5f9-b7m2z app 5m 50Mi")),
        json!([])
    );
}

#[test]
fn a_workload_measured_in_several_namespaces_is_not_sized() {
    let sizing = right_sizing(&(api(APP) + ALL_NAMESPACES));
    assert_eq!(matched(&sizing), json!([]));
    assert_eq!(sizing["containers"][0]["name"], "prod/api/app");
    assert!(has_caveat(&sizing, "was measured in prod, staging and dev"));
}

#[test]
fn a_prompt_tells_the_namespace_of_its_table() {
    let manifests = ["prod", "staging"]
        .map(|namespace| {
            workload(
                "Deployment",
                &format!("name: api, namespace: {namespace}"),
                APP,
            )
        })
        .concat();
    let pasted = format!(
        "$ kubectl top pods --containers -n staging\n{HEADER}api-6c8b4d5f9-b7m2z app 5m 100Mi\n\
         $ kubectl --namespace=prod top pods --containers\n{HEADER}api-7d9c5b6f4-x2k4q app 5m 800Mi\n"
    );
    assert_eq!(
        matched(&right_sizing(&(manifests.clone() + &pasted))),
        json!([
            ["Deployment/staging/api", "120Mi"],
            ["Deployment/prod/api", "960Mi"]
        ])
    );
    let unsaid = format!("{manifests}{HEADER}api-6c8b4d5f9-b7m2z app 5m 100Mi\n");
    assert_eq!(matched(&right_sizing(&unsaid)), json!([]));
}

#[test]
fn pods_are_matched_by_the_names_that_controllers_give_them() {
    let owner = |manifests: &str, pod: &str, container: &str| {
        let sizing = right_sizing(&format!("{manifests}{HEADER}{pod} {container} 5m 100Mi\n"));
        sizing["containers"][0]["workload"]
            .as_str()
            .map(String::from)
    };
    for length in 45..=63 {
        let name = "a".repeat(length);
        let generate_name = format!("{name}-6d5f7c9b8d-");
        let pod = format!("{}x2k4q", &generate_name[..generate_name.len().min(58)]);
        let manifest = workload("Deployment", &format!("name: {name}"), APP);
        assert_eq!(
            owner(&manifest, &pod, "app"),
            Some(format!("Deployment/default/{name}"))
        );
    }
    for (kind, pod, container) in [
        ("Prometheus", "prometheus-main-0", "prometheus"),
        ("Prometheus", "prometheus-main-shard-1-0", "prometheus"),
        ("Alertmanager", "alertmanager-main-2", "alertmanager"),
    ] {
        let manifest = format!(
            "apiVersion: monitoring.coreos.com/v1\nkind: {kind}\nmetadata: {{name: main}}\n\
             spec: {{replicas: 3}}\n---\n"
        );
        assert_eq!(
            owner(&manifest, pod, container),
            Some(format!("{kind}/default/main"))
        );
    }
    let namesakes = api(APP) + &workload("StatefulSet", "name: api", APP);
    let kind = |pod| owner(&namesakes, pod, "app");
    assert_eq!(kind("api-0").unwrap(), "StatefulSet/default/api");
    assert_eq!(
        kind("api-6d5f7c9b8d-x2k4q").unwrap(),
        "Deployment/default/api"
    );
    assert_eq!(kind("api-worker2-x2k4q"), None);
}

#[test]
fn a_pods_own_cgroup_is_no_second_snapshot() {
    let series = |container: &str| {
        let labels = json!({"pod": "api-6d5f7c9b8d-x2k4q", "container": container});
        json!({"metric": labels, "value": [1_700_000_000, "104857600"]})
    };
    let data =
        json!({"resultType": "vector", "result": [series("app"), series(""), series("POD")]});
    let sizing = right_sizing(&format!("{}{}", api(APP), json!({"data": data})));
    assert_eq!(list(&sizing["containers"]).len(), 1);
    assert_eq!(sizing["containers"][0]["suggested"]["limits.memory"], "1Gi");
}

#[test]
fn suggestions_stay_inside_the_limit_range() {
    let table = [
        ("Container, min: {memory: 256Mi}", "50Mi", ["256Mi", "1Gi"]),
        ("Pod, min: {memory: 256Mi}", "50Mi", ["256Mi", "1Gi"]),
        (
            "Container, maxLimitRequestRatio: {memory: 4}",
            "50Mi",
            ["256Mi", "1Gi"],
        ),
        (
            "Container, max: {memory: 1100Mi}",
            "1000Mi",
            ["1100Mi", "1100Mi"],
        ),
    ];
    for (item, used, expected) in table {
        let text = format!(
            "apiVersion: v1\nkind: LimitRange\nmetadata: {{name: l}}\n\
             spec: {{limits: [{{type: {item}}}]}}\n---\n{}{HEADER}api-6d5f7c9b8d-x2k4q app 5m {used}\n",
            api(APP)
        );
        let sizing = right_sizing(&text);
        let row = &sizing["containers"][0];
        let suggested =
            ["requests.memory", "limits.memory"].map(|key| row["suggested"][key].clone());
        assert_eq!(suggested, expected, "{item}");
        assert!(has_caveat(&sizing, "LimitRange"), "{item}");
        let fixed = report(&apply(&text, &row["fix"]));
        assert_eq!(fixed["workloads"][0]["admission"]["admitted"], 3, "{item}");
    }
}

#[test]
fn a_new_qos_class_and_uneven_replicas_are_told() {
    let guaranteed =
        api("      - {name: app, image: i, resources: {limits: {cpu: 1, memory: 4Gi}}}\n");
    let sizing = |busiest: &str| {
        let rows =
            format!("api-6d5f7c9b8d-x2k4q app 5m 300Mi\napi-6d5f7c9b8d-b7m2z app 5m {busiest}");
        right_sizing(&format!("{guaranteed}{HEADER}{rows}"))
    };
    assert!(has_caveat(&sizing("320Mi"), "from Guaranteed to Burstable"));
    assert!(!has_caveat(&sizing("320Mi"), "differ widely"));
    assert!(has_caveat(&sizing("900Mi"), "from 300Mi to 900Mi"));
}

/// Two containers that share their amounts, in each way that YAML has.
const SHARING: [[&str; 2]; 7] = [
    [
        "resources: &r\n          requests: {cpu: 1, memory: 2Gi}\n          limits: {memory: 2Gi}",
        "resources: *r",
    ],
    [
        "resources: &r {requests: {cpu: 1, memory: 2Gi}, limits: {memory: 2Gi}}",
        "resources:\n          <<: *r",
    ],
    [
        "resources: {requests: &r {cpu: 1, memory: 2Gi}, limits: *r}",
        "resources: {requests: *r, limits: *r}",
    ],
    [
        "resources: {requests: &r {cpu: 1, memory: 2Gi}}",
        "resources: {requests: {<<: *r, cpu: 2}}",
    ],
    [
        "resources: {requests: {cpu: &c 1, memory: &m 2Gi}}",
        "resources: {requests: {cpu: *c, memory: *m}}",
    ],
    [
        "resources: {requests: {cpu: 1, memory: &m 2Gi}, limits: {memory: *m}}",
        "resources: {limits: {cpu: 1, memory: *m}}",
    ],
    [
        "<<: &r {resources: {requests: {cpu: 1, memory: 2Gi}}}",
        "<<: *r",
    ],
];

fn two_containers([first, second]: [&str; 2]) -> String {
    api(&format!(
        "      - name: a\n        image: i\n        {first}\n      - name: b\n        image: i\n        {second}\n"
    ))
}

fn amounts(report: &Value, container: usize) -> Value {
    let container = &report["workloads"][0]["containers"][container];
    json!([container["requests"], container["limits"]])
}

#[test]
fn a_fix_reaches_no_other_container_through_an_alias() {
    let mut fixes = 0;
    for resources in SHARING {
        for (index, name) in ["a", "b"].into_iter().enumerate() {
            let rows = format!("api-6d5f7c9b8d-x2k4q {name} 5m 10Mi\n").repeat(2);
            let text = two_containers(resources) + HEADER + &rows;
            let before = report(&text);
            let fix = &before["observed"]["rightSizing"]["containers"][0]["fix"];
            if fix.is_null() {
                continue;
            }
            fixes += 1;
            let fixed = apply(&text, fix);
            let after = report(&fixed);
            assert_eq!(
                amounts(&after, 1 - index),
                amounts(&before, 1 - index),
                "{fixed}"
            );
            assert_eq!(
                amounts(&after, index)[0],
                json!({"cpu": "5m", "memory": "16Mi"}),
                "{fixed}"
            );
            assert_eq!(amounts(&after, index)[1]["memory"], "16Mi", "{fixed}");
        }
    }
    assert_eq!(
        fixes,
        2 * SHARING.len() - 1,
        "only the anchor of a merged `resources` has no fix"
    );
}

#[test]
fn a_shared_heap_setting_is_not_lowered_for_a_container_that_has_room() {
    let text = two_containers([
        "env: &e [{name: JAVA_OPTS, value: -Xmx2g}]\n        resources: {limits: {memory: 1Gi}}",
        "env: *e\n        resources: {limits: {memory: 4Gi}}",
    ]);
    let report = report(&text);
    let mut findings = list(&report["findings"]).iter();
    let finding = findings
        .find(|finding| finding["rule"] == "heap-above-limit")
        .unwrap();
    let [raise_the_limit] = list(&finding["fixes"]) else {
        panic!("{finding}")
    };
    assert!(apply(&text, raise_the_limit).contains("-Xmx2g"));
}

#[test]
fn throttling_is_reported_only_when_something_points_to_it() {
    let limited = api(
        "      - {name: app, image: i, resources: {requests: {cpu: 200m}, limits: {cpu: 400m}}}\n",
    );
    let autoscaler = |percent: u32| {
        format!(
            "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {{name: api}}\n\
             spec: {{scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: api}}, maxReplicas: 5, \
             metrics: [{{type: Resource, resource: {{name: cpu, \
             target: {{type: Utilization, averageUtilization: {percent}}}}}}}]}}\n"
        )
    };
    let table = [
        (String::new(), false),
        (format!("{HEADER}api-6d5f7c9b8d-x2k4q app 100m 10Mi"), false),
        (format!("{HEADER}api-6d5f7c9b8d-x2k4q app 390m 10Mi"), true),
        ("nr_periods 1000\nnr_throttled 2\n".into(), false),
        ("nr_periods 1000\nnr_throttled 300\n".into(), true),
        (autoscaler(80), false),
        (autoscaler(200), true),
    ];
    for (pasted, expected) in table {
        let report = report(&(limited.clone() + &pasted));
        assert_eq!(
            rules(&report).contains(&"cpu-throttling"),
            expected,
            "{pasted}"
        );
    }
}
