//! What the kernel, the kubelet and the autoscaler do, and what pasted measurements and statuses
//! tell.

use serde_json::{Value, json};

use crate::fixes::apply;
use crate::support::{list, report, rules};

const NODE: &str = "apiVersion: v1\nkind: Node\nmetadata: {name: n}\nstatus: {capacity: {cpu: 8, memory: 16Gi, pods: 110}}\n---\n";
const SIZED: &str = "resources: {requests: {cpu: 1, memory: 512Mi}, limits: {memory: 512Mi}}";

fn pod(name: &str, spec: &str) -> String {
    format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec: {{{spec}}}\n---\n")
}

fn deployment(spec: &str) -> String {
    let template = format!("{{metadata: {{labels: {{a: b}}}}, spec: {{{spec}}}}}");
    let spec =
        format!("{{replicas: 2, selector: {{matchLabels: {{a: b}}}}, template: {template}}}");
    format!("apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: api}}\nspec: {spec}\n---\n")
}

fn app(fields: &str) -> String {
    format!("containers: [{{name: app, image: i, {fields}}}]")
}

fn requesting(name: &str, memory: &str) -> String {
    format!("{{name: {name}, image: i, resources: {{requests: {{memory: {memory}}}}}}}")
}

fn of_containers(input: &str, field: &str) -> Value {
    list(&report(input)["workloads"][0]["containers"])
        .iter()
        .map(|container| container[field].clone())
        .collect()
}

fn finding(input: &str, rule: &str) -> Option<Value> {
    list(&report(input)["findings"])
        .iter()
        .find(|finding| finding["rule"] == rule)
        .cloned()
}

#[test]
fn oom_scores_stay_between_3_and_999() {
    let containers = [("a", "1Gi"), ("b", "1Mi")]
        .map(|(name, memory)| requesting(name, memory))
        .join(", ");
    let scores = |spec: &str| of_containers(&(NODE.to_owned() + &pod("p", spec)), "oomScoreAdj");
    assert_eq!(
        scores(&format!("containers: [{containers}]")),
        json!([938, 999])
    );
    assert_eq!(
        scores(&format!("containers: [{}]", requesting("a", "16Gi"))),
        json!([3])
    );
    assert_eq!(
        scores(&format!(
            "priorityClassName: system-cluster-critical, {}",
            app("")
        )),
        json!([1000])
    );
    assert_eq!(
        of_containers(&pod("p", &app(SIZED)), "oomScoreAdj"),
        json!([null])
    );
}

#[test]
fn a_sidecar_goes_no_sooner_than_the_smallest_container() {
    let sidecar = requesting("s", "16Mi").replace("image", "restartPolicy: Always, image");
    let spec = format!(
        "initContainers: [{}, {sidecar}], containers: [{}, {}]",
        requesting("i", "16Mi"),
        requesting("a", "1Gi"),
        requesting("b", "4Gi")
    );
    assert_eq!(
        of_containers(&(NODE.to_owned() + &pod("p", &spec)), "oomScoreAdj"),
        json!([999, 938, 938, 750])
    );
}

#[test]
fn containers_share_what_is_left_of_pod_level_resources() {
    let containers = format!(
        "containers: [{}, {{name: b, image: i}}]",
        requesting("a", "1Gi")
    );
    let level = "resources: {requests: {cpu: 1, memory: 3Gi}, limits: {cpu: 2, memory: 4Gi}}";
    let input = NODE.to_owned() + &pod("p", &format!("{level}, {containers}"));
    assert_eq!(of_containers(&input, "oomScoreAdj"), json!([875, 938]));
    let cgroup = json!({"cpuShares": 2048, "cpuMax": "200000 100000", "memoryMax": "4294967296"});
    assert_eq!(of_containers(&input, "cgroup")[1], cgroup);
}

#[test]
fn eviction_puts_unmeasured_pods_first_and_leaves_static_ones_out() {
    let mirror = pod(
        "etcd, annotations: {kubernetes.io/config.mirror: abc}",
        &app(""),
    );
    let pods = [
        pod("calm", &app(SIZED)),
        mirror,
        pod("silent", &app(SIZED)),
        deployment(&app(SIZED)),
    ]
    .concat();
    let top = "NAME CPU(cores) MEMORY(bytes)\ncalm 1m 100Mi\netcd 1m 900Mi\napi-6d5f7c9b8d-x2k4q 1m 513Mi\n";
    let order = |input: String| report(&input)["nodes"][0]["evictionOrder"].clone();
    let expected = json!([
        "Pod/default/silent",
        "Deployment/default/api",
        "Pod/default/calm"
    ]);
    assert_eq!(order([NODE, &pods, top].concat()), expected);
    assert_eq!(order([NODE, &pods].concat()), Value::Null);
}

#[test]
fn heaps_are_held_against_the_limit_as_each_runtime_reads_them() {
    let table = [
        ("env: [{name: JAVA_OPTS, value: -Xms64m -Xmx384m}]", None),
        (
            "env: [{name: JAVA_OPTS, value: -Xmx512M}]",
            Some("heap-above-limit"),
        ),
        ("env: [{name: JAVA_OPTS, value: -Xmx2g -Xmx256m}]", None),
        (
            "env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx2g}], args: [-Xmx256m]",
            None,
        ),
        (
            "env: [{name: _JAVA_OPTIONS, value: -Xmx2g}], args: [-Xmx256m]",
            Some("heap-above-limit"),
        ),
        (
            "command: [sh, -c, 'exec java -XX:MaxHeapSize=600m -jar a.jar']",
            Some("heap-above-limit"),
        ),
        ("args: ['-XX:MaxRAMPercentage=75.0']", None),
        (
            "args: ['-XX:MaxRAMPercentage=100']",
            Some("heap-above-limit"),
        ),
        ("args: [-Xmx256m, '-XX:MaxRAMPercentage=100']", None),
        ("args: ['-Xmx$(HEAP)']", None),
        (
            "env: [{name: JDK_JAVA_OPTIONS, value: -Xmx256m}, {name: JAVA_TOOL_OPTIONS, value: -Xmx2g}]",
            None,
        ),
        (
            "env: [{name: JAVA_OPTS, value: -Xmx2g}, {name: JAVA_OPTS, value: -server}]",
            None,
        ),
        ("args: [-Xms1g, -Xmx2g]", Some("heap-above-limit")),
        (
            "args: [-Xms1g, '-XX:MaxRAMPercentage=50']",
            Some("heap-above-limit"),
        ),
        ("args: [-Xms384m, -Xmx256m]", Some("heap-invalid")),
        ("args: [-Xmx2Gi, -Xmx256m]", Some("heap-invalid")),
        ("args: ['-XX:MaxRAM=4g']", Some("heap-above-limit")),
        ("command: [java, -Xmx256m, -jar, a.jar, -Xmx2g]", None),
        (
            "command: [java, -jar, -Xmx2g, a.jar]",
            Some("heap-above-limit"),
        ),
        ("command: [node, a.js, --max-old-space-size=2048]", None),
        (
            "command: [node, -r, b.js, --max-old-space-size=2048, a.js]",
            Some("heap-above-limit"),
        ),
        (
            "env: [{name: NODE_OPTIONS, value: --max-old-space-size=2048}], args: [--max-old-space-size=256]",
            None,
        ),
        (
            "args: [--max-old-space-size=384, --max-semi-space-size=64]",
            Some("heap-above-limit"),
        ),
        ("args: [-Xmx256Mi]", Some("heap-invalid")),
        ("args: [-Xmx1.5g]", Some("heap-invalid")),
        ("env: [{name: GOMEMLIMIT, value: 512MiB}]", None),
        (
            "env: [{name: GOMEMLIMIT, value: 1GiB}]",
            Some("heap-above-limit"),
        ),
        (
            "env: [{name: GOMEMLIMIT, value: '600000000'}]",
            Some("heap-above-limit"),
        ),
        ("env: [{name: GOMEMLIMIT, value: 'off'}]", None),
        (
            "env: [{name: GOMEMLIMIT, value: 400MB}]",
            Some("heap-invalid"),
        ),
        (
            "env: [{name: GOMEMLIMIT, valueFrom: {resourceFieldRef: {resource: limits.memory}}}]",
            None,
        ),
        (
            "env: [{name: NODE_OPTIONS, value: --max-old-space-size=384}]",
            None,
        ),
        (
            "env: [{name: NODE_OPTIONS, value: --max_old_space_size=500}]",
            Some("heap-above-limit"),
        ),
    ];
    let about_heaps = |input: &str| {
        rules(&report(input))
            .into_iter()
            .find(|rule| rule.starts_with("heap"))
            .map(String::from)
    };
    for (setting, expected) in table {
        let input = pod("p", &app(&format!("{setting}, {SIZED}")));
        assert_eq!(about_heaps(&input).as_deref(), expected, "{setting}");
        if let Some(rule) = expected {
            let fixed = apply(&input, &finding(&input, rule).unwrap()["fixes"][0]);
            assert_ne!(about_heaps(&fixed).as_deref(), Some(rule), "{fixed}");
        }
    }
}

#[test]
fn a_heap_is_read_from_a_description_too() {
    let container = "  app:\n    Image: i\n    Limits:\n      memory: 1Gi\n    Environment:\n      JAVA_OPTS:  -Xmx2g\n";
    let found = finding(
        &format!("Name: api\nNamespace: shop\nContainers:\n{container}"),
        "heap-above-limit",
    )
    .unwrap();
    assert_eq!((&found["line"], &found["fixes"]), (&json!(9), &json!([])));
}

#[test]
fn a_volume_in_memory_needs_a_size_below_the_limit() {
    let is_found = |source: &str| {
        let spec = format!("volumes: [{{name: v, emptyDir: {source}}}], {}", app(SIZED));
        finding(&pod("p", &spec), "emptydir-memory").is_some()
    };
    let sources = [
        "{}",
        "{medium: Memory}",
        "{medium: Memory, sizeLimit: 64Mi}",
        "{medium: Memory, sizeLimit: 1Gi}",
    ];
    assert_eq!(sources.map(is_found), [false, true, false, true]);
}

#[test]
fn only_a_counted_container_blinds_a_utilisation_metric() {
    let is_blind = |spec: &str, metric: &str| {
        let target = "scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}";
        let head =
            "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: api}";
        let autoscaler =
            format!("{head}\nspec: {{{target}, maxReplicas: 5, metrics: [{metric}]}}\n");
        finding(&(deployment(spec) + &autoscaler), "hpa-missing-request").is_some()
    };
    let utilisation = "target: {type: Utilization, averageUtilization: 70}";
    let with_bare = |extra: &str| {
        format!(
            "initContainers: [{{name: bare, image: i{extra}}}], {}",
            app(SIZED)
        )
    };
    let sidecar = with_bare(", restartPolicy: Always");
    assert!(!is_blind(&with_bare(""), ""));
    assert!(is_blind(&sidecar, ""));
    assert!(is_blind(
        &sidecar,
        &format!("{{type: Resource, resource: {{name: memory, {utilisation}}}}}")
    ));
    assert!(!is_blind(
        &format!("resources: {{requests: {{cpu: 2}}}}, {sidecar}"),
        ""
    ));
    assert!(!is_blind(&app("resources: {limits: {cpu: 1}}"), ""));
    assert!(!is_blind(
        &sidecar,
        "{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 1}}}"
    ));
    let watching = |name| {
        format!(
            "{{type: ContainerResource, containerResource: {{name: cpu, container: {name}, {utilisation}}}}}"
        )
    };
    assert_eq!(
        ["app", "bare", "absent"].map(|name| is_blind(&sidecar, &watching(name))),
        [false, true, true]
    );
}

fn sizing(measurements: &str) -> Value {
    let report = report(&(deployment(&app(SIZED)) + measurements));
    assert_eq!(report["complete"], true, "{}", report["findings"]);
    report["observed"]["rightSizing"].clone()
}

fn amounts(cpu: &str, memory: &str, limit: &str) -> Value {
    json!({"requests.cpu": cpu, "requests.memory": memory, "limits.memory": limit})
}

#[test]
fn one_snapshot_lowers_no_limit() {
    let row = |memory| {
        format!("POD NAME CPU(cores) MEMORY(bytes)\napi-6d5f7c9b8d-x2k4q app 98m {memory}\n")
    };
    let one = sizing(&row("100Mi"));
    assert_eq!(
        one["containers"][0]["suggested"],
        amounts("100m", "120Mi", "512Mi")
    );
    assert_eq!(one["freed"], json!({"cpu": "1800m", "memory": "784Mi"}));
    let three = sizing(
        &[
            row("100Mi"),
            "Fri 12:00:00 UTC\n".into(),
            row("200Mi"),
            row("90Mi"),
        ]
        .concat(),
    );
    assert_eq!(
        three["containers"][0]["suggested"],
        amounts("100m", "120Mi", "240Mi")
    );
    assert_eq!(three["containers"][0]["evidence"], "3 snapshots of 1 pod.");
}

fn prometheus(name: &str, value: impl Fn(u64) -> String) -> String {
    let values: Vec<Value> = (1..=100)
        .map(|step| json!([1_700_000_000 + step * 3600, value(step)]))
        .collect();
    let metric = json!({"__name__": name, "pod": "api-6d5f7c9b8d-x2k4q", "container": "app"});
    json!({"status": "success", "data": {"resultType": "matrix", "result": [{"metric": metric, "values": values}]}})
        .to_string()
        + "\n"
}

#[test]
fn prometheus_gives_percentiles_and_a_fix() {
    let series = prometheus("", |step| format!("{step}e-2"))
        + &prometheus("", |step| ((step * 2) << 20).to_string());
    let suggestion = sizing(&series)["containers"][0].clone();
    assert_eq!(suggestion["suggested"], amounts("950m", "120Mi", "240Mi"));
    assert_eq!(suggestion["evidence"], "100 samples of 1 pod over 4.1 d.");
    let fixed = report(&apply(&deployment(&app(SIZED)), &suggestion["fix"]));
    assert_eq!(
        fixed["workloads"][0]["pod"]["requests"],
        json!({"cpu": "950m", "memory": "120Mi"})
    );

    let counter = prometheus("container_cpu_usage_seconds_total", |step| {
        (step % 50 * 900).to_string()
    });
    assert_eq!(
        sizing(&counter)["containers"][0]["suggested"]["requests.cpu"],
        "250m"
    );
    assert_eq!(sizing(&prometheus("", |_| "NaN".into())), Value::Null);
}

#[test]
fn a_recommenders_target_is_taken_as_it_is() {
    let recommender = "apiVersion: autoscaling.k8s.io/v1\nkind: VerticalPodAutoscaler\nmetadata: {name: v}\n\
        spec: {targetRef: {kind: Deployment, name: api}}\n\
        status: {recommendation: {containerRecommendations: [{containerName: app, target: {cpu: 25m, memory: 262144k}}]}}\n";
    assert_eq!(
        sizing(recommender)["containers"][0]["suggested"],
        amounts("25m", "256Mi", "304Mi")
    );
}

#[test]
fn a_killed_container_gets_a_higher_limit() {
    let pasted = "api-6d5f7c9b8d-x2k4q 0/1 OOMKilled 3 5m\napi-6d5f7c9b8d-x2k4q 10m 100Mi\n";
    assert_eq!(
        sizing(pasted)["containers"][0]["suggested"]["limits.memory"],
        "616Mi"
    );
}

#[test]
fn each_death_gets_one_diagnosis() {
    let status = |fields: &str| pod("p", &app(SIZED)).replace("---", &format!("status: {fields}"));
    let killed = "{containerStatuses: [{name: app, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}]}";
    let table = [
        (status(killed), "its own limit of 512Mi"),
        (status(killed).replace(SIZED, ""), "its node ran out of memory"),
        (
            status("{phase: Failed, reason: Evicted, message: 'The node was low on resource: memory. '}"),
            "node was short of memory",
        ),
        (
            "    Last State:  Terminated\n      Reason:    OOMKilled\n      Exit Code: 137\n".into(),
            "Killed by the kernel",
        ),
        ("lastState:\n  terminated:\n    exitCode: 137\n    reason: Error\n".into(), "any SIGKILL"),
        (
            "Status: Failed\nReason: Evicted\nMessage: Usage of EmptyDir volume \"v\" exceeds the limit \"1Gi\".\n"
                .into(),
            "own storage limit",
        ),
        ("[812.1] Memory cgroup out of memory: Killed process 41 (java)\n".into(), "its own memory limit"),
        ("[812.1] Out of memory: Killed process 41 (java)\n".into(), "whole node"),
        (
            "nr_periods 200\nnr_throttled 50\nthrottled_usec 4000000\n".into(),
            "25% of its periods (50 of 200). Each stall cost 80 ms",
        ),
    ];
    for (input, words) in table {
        let report = report(&input);
        let [diagnosis] = list(&report["observed"]["diagnoses"]) else {
            panic!("{input}: {}", report["observed"])
        };
        assert!(
            diagnosis["message"].as_str().unwrap().contains(words),
            "{diagnosis}"
        );
        assert_eq!(report["complete"], true, "{input}");
    }
}

#[test]
fn a_broken_manifest_that_mentions_a_kill_is_still_an_error() {
    let report = report(
        "apiVersion: v1\nkind: Pod\nmetadata: {name: a, annotations: {why: OOMKilled}\nspec: [\n",
    );
    assert_eq!(
        (rules(&report), &report["complete"]),
        (vec!["syntax"], &json!(false))
    );
}
