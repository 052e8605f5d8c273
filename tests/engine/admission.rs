//! What no recording can show: live quotas, dumps, house rules, and the verdict's words.

use podfit::{Settings, Source, analyze};
use serde_json::{Value, json};

use crate::support::{list, report, report_of, rules};

fn deployment(metadata: &str, replicas: u64) -> String {
    format!(
        "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {{{metadata}}}\nspec:\n  replicas: {replicas}\n  selector: {{matchLabels: {{app: api}}}}\n  template:\n    \
        metadata: {{labels: {{app: api}}}}\n    spec:\n      containers: [{{name: app, image: app, resources: {{requests: {{cpu: 100m, memory: 256Mi}}, limits: {{memory: 512Mi}}}}}}]\n"
    )
}

fn quota(rest: &str) -> String {
    format!("---\napiVersion: v1\nkind: ResourceQuota\nmetadata: {{name: budget}}\n{rest}\n")
}

fn verdict(quota_fields: &str, workload: &str) -> String {
    report(&(quota(quota_fields) + workload))["namespaces"][0]["verdict"]["message"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn the_verdict_says_the_worst_that_happens_and_by_how_much() {
    let under = |hard: &str| {
        verdict(
            &format!("spec: {{hard: {{requests.memory: {hard}}}}}"),
            &deployment("name: api", 3),
        )
    };
    assert_eq!(
        under("684Mi"),
        "Only 2 of 3 api pods start: requests.memory is 84Mi short."
    );
    assert_eq!(
        under("800Mi"),
        "The next rollout of api gets stuck: requests.memory is 224Mi short."
    );
    assert_eq!(
        under("1Gi"),
        "It starts, but a rollout of api is slow: requests.memory is 512Mi short."
    );
    assert_eq!(
        under("2Gi"),
        "Fits. The tightest key is requests.memory, with 512Mi to spare during a rollout."
    );
}

#[test]
fn a_quota_that_no_workload_falls_under_never_fits() {
    for spec in [
        "spec: {hard: {pods: 1}, scopes: [BestEffort]}",
        "spec: {hard: {services: 1}}",
    ] {
        let report = report(&(quota(spec) + &deployment("name: api", 3)));
        assert_eq!(
            [
                &report["namespaces"][0]["upgrade"],
                &report["workloads"][0]["rollout"]
            ],
            [&json!(null); 2]
        );
        assert_eq!(report["namespaces"][0]["verdict"]["tone"], "neutral");
    }
}

#[test]
fn a_manifest_comes_on_top_of_a_live_quota_but_a_dump_is_in_it() {
    let live = "spec: {hard: {pods: 6}}\nstatus: {used: {pods: 4}}";
    assert_eq!(
        verdict(live, &deployment("name: api", 3)),
        "Only 2 of 3 api pods start: pods is 1 short."
    );
    let report = report(&(quota(live) + &deployment("name: api, uid: abc", 3)));
    assert_eq!(report["workloads"][0]["admission"]["admitted"], 3);
    assert_eq!(
        report["namespaces"][0]["quotas"][0]["used"],
        json!({"pods": "4"})
    );
}

#[test]
fn pods_count_once_with_their_deployment_and_show_what_was_injected() {
    let pod = |name: &str, phase: &str| {
        format!(
            "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: {name}, uid: {name}, ownerReferences: [{{kind: ReplicaSet, name: api-7c9d, controller: true}}]}}\n\
            spec: {{containers: [{{name: app, image: app}}, {{name: mesh, image: mesh, resources: {{requests: {{cpu: 50m}}}}}}]}}\nstatus: {{phase: {phase}}}\n"
        )
    };
    let report = report(
        &[
            deployment("name: api, uid: abc", 2),
            pod("a", "Running"),
            pod("b", "Running"),
            pod("c", "Failed"),
        ]
        .concat(),
    );
    assert_eq!(
        [
            &report["totals"]["steady"]["pods"],
            &report["totals"]["steady"]["requests.cpu"]
        ],
        ["2", "300m"]
    );
}

#[test]
fn a_file_of_policies_with_no_namespace_applies_to_whichever_is_pasted() {
    let (rules_file, app) = (
        quota("spec: {hard: {pods: 2}}"),
        deployment("name: api, namespace: shop", 3),
    );
    let apart = report_of(&[Source::new("rules", &rules_file), Source::new("app", &app)]);
    assert_eq!(apart["workloads"][0]["admission"]["admitted"], 2);
    assert_eq!(
        report(&(rules_file + &app))["workloads"][0]["admission"]["admitted"],
        3
    );
}

#[test]
fn two_billion_replicas_are_multiplied() {
    let report = report(
        &(quota("spec: {hard: {requests.cpu: 1M}}") + &deployment("name: api", 2_000_000_000)),
    );
    assert_eq!(report["workloads"][0]["admission"]["admitted"], 10_000_000);
    assert_eq!(
        report["workloads"][0]["replicas"]["draining"],
        4_000_000_000_u64
    );
}

#[test]
fn one_cause_gives_one_finding() {
    let manifest = deployment("name: api", 1);
    assert_eq!(rules(&report(&manifest)), [""; 0]);
    assert_eq!(
        rules(&report(&manifest.replace("512Mi", "512m"))),
        ["memory-millibytes"]
    );
    assert_eq!(
        rules(&report(
            &manifest.replace("256Mi", "256MB").replace("512Mi", "1Gi")
        )),
        ["quantity-invalid"]
    );
    assert_eq!(
        rules(&report(&manifest.replace("resources", "resource"))),
        ["misplaced-resources"]
    );
}

#[test]
fn unread_input_never_fits() {
    let message = verdict(
        "spec: {hard: {pods: 99}}",
        &(deployment("name: api", 3) + "---\na: [\n"),
    );
    assert!(message.starts_with("Fits so far."), "{message}");
}

fn assumed(report: &Value, what: &str) -> Vec<String> {
    let mut values = Vec::new();
    for assumption in list(&report["assumptions"]) {
        if assumption["what"] == what {
            values.push(assumption["value"].as_str().unwrap().to_owned());
        }
    }
    values
}

fn has_error(report: &Value) -> bool {
    list(&report["findings"])
        .iter()
        .any(|finding| finding["severity"] == "error")
}

/// A report under settings that only the page can change.
fn report_with(text: &str, field: &str, value: Value) -> Value {
    let mut settings = serde_json::to_value(Settings::default()).unwrap();
    settings[field] = value;
    let settings = serde_json::from_value(settings).unwrap();
    serde_json::to_value(analyze(&[Source::new("input", text)], &settings)).unwrap()
}

#[test]
fn a_class_that_is_not_in_the_input_is_assumed_to_exist() {
    let fields = "priorityClassName: high\n      priority: 1000\n      runtimeClassName: kata\n      \
                  overhead: {cpu: 50m}\n      containers:";
    let report = report(&deployment("name: api", 2).replace("containers:", fields));
    assert_eq!(rules(&report), [""; 0]);
    assert_eq!(report["totals"]["steady"]["requests.cpu"], "300m");
    assert_eq!(
        assumed(&report, "class"),
        ["PriorityClass/high", "RuntimeClass/kata"]
    );
}

#[test]
fn a_helm_test_is_listed_and_counts_only_when_ticked_on() {
    let hooked = |hook: &str| {
        deployment(
            &format!("name: api, annotations: {{helm.sh/hook: '{hook}'}}"),
            1,
        )
    };
    for hook in ["test", "test-success", "test, test-failure"] {
        let report = report(&hooked(hook));
        assert_eq!(report["workloads"][0]["leftOut"], true, "{hook}");
        assert_eq!(assumed(&report, "helmTests"), ["1"]);
    }
    assert_eq!(
        report(&hooked("post-install,test"))["totals"]["steady"]["pods"],
        "1"
    );
    let ticked = report_with(
        &hooked("test"),
        "counted_tests",
        json!(["Deployment/default/api"]),
    );
    assert_eq!(ticked["totals"]["steady"]["pods"], "1");
}

#[test]
fn overlapping_runs_of_a_cron_job_are_assumed_and_can_be_changed() {
    let cron_job = |policy: &str| {
        format!(
            "apiVersion: batch/v1\nkind: CronJob\nmetadata: {{name: sync}}\nspec:\n  schedule: '* * * * *'\n  {policy}\n  \
             jobTemplate: {{spec: {{parallelism: 2, template: {{spec: {{restartPolicy: Never, containers: [{{name: a, image: a}}]}}}}}}}}\n"
        )
    };
    assert_eq!(assumed(&report(&cron_job("")), "runs"), ["1"]);
    assert_eq!(
        assumed(&report(&cron_job("concurrencyPolicy: Forbid")), "runs"),
        [""; 0]
    );

    let text = cron_job("concurrencyPolicy: Allow") + &quota("spec: {hard: {count/jobs.batch: 9}}");
    let report = report_with(&text, "runs", json!([["CronJob/default/sync", 3]]));
    assert_eq!(report["totals"]["steady"]["pods"], "6");
    assert_eq!(
        report["namespaces"][0]["quotas"][0]["used"]["count/jobs.batch"],
        "3"
    );
}

#[test]
fn no_error_rests_on_how_a_guess_rolls() {
    for guess in [
        "replicas: 2\ntemplate:\n  spec:\n    containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]\n",
        "replicaCount: 2\nresources: {requests: {cpu: 1}}\n",
        "services:\n  a:\n    image: a\n    deploy: {replicas: 2, resources: {reservations: {cpus: '1'}}}\n",
    ] {
        let policy = quota("spec: {hard: {requests.cpu: 2}}");
        let report = report_of(&[Source::new("a", guess), Source::new("b", &policy)]);
        assert!(!has_error(&report), "{guess}");
        assert!(rules(&report).contains(&"quota-slows-rollout"), "{guess}");
        assert_eq!(assumed(&report, "strategy"), ["RollingUpdate"]);
    }
}

#[test]
fn what_an_operator_may_add_is_a_warning_and_what_is_written_is_an_error() {
    let broker = "---\napiVersion: example.org/v1\nkind: Broker\nmetadata: {name: bus}\n\
                  spec: {replicas: 3, priority: 5, resources: {requests: {cpu: 1}}}\n";
    let lacking = report(&(quota("spec: {hard: {limits.memory: 9Gi}}") + broker));
    assert!(rules(&lacking).contains(&"quota-must-specify"));
    assert!(!has_error(&lacking));
    assert!(has_error(&report(
        &(quota("spec: {hard: {cpu: 2}}") + broker)
    )));
}

#[test]
fn thousands_of_cores_are_a_mistake_only_outside_a_cap() {
    let under = |rest: &str| rules(&report(&quota(rest))).contains(&"cpu-wrong-suffix");
    assert!(!under("spec: {hard: {limits.cpu: 90k}}"));
    assert!(!under("spec: {hard: {cpu: 1M}}\nstatus: {used: {cpu: 3}}"));
    assert!(under("spec: {hard: {cpu: 500M}}"));
    assert!(under("spec: {hard: {cpu: 2Gi}}"));
    let in_container = report(&deployment("name: api", 1).replace("100m", "1k"));
    assert_eq!(rules(&in_container), ["cpu-wrong-suffix"]);
}

#[test]
fn a_mistyped_request_is_unknown_and_not_its_limit() {
    let manifest = deployment("name: api", 4).replace("limits: {", "limits: {cpu: 2, ");
    let defaults = "---\napiVersion: v1\nkind: LimitRange\nmetadata: {name: d}\n\
                    spec: {limits: [{type: Container, defaultRequest: {cpu: 1}}]}\n";
    let pod_level = "resources: {requests: {cpu: '0,25'}, limits: {cpu: 2}}\n      containers:";
    for text in [
        manifest.replace("100m", "'0,25'"),
        manifest.replace("100m", "'0,25'") + defaults,
        manifest.replace("100m", "[1]"),
        manifest.replace("requests:", "reqests:"),
        deployment("name: api", 4)
            .replace("cpu: 100m, ", "")
            .replace("containers:", pod_level),
    ] {
        let report = report(&text);
        assert_eq!(report["complete"], false, "{text}");
        assert!(
            report["totals"]["steady"]["requests.cpu"].is_null(),
            "{text}"
        );
    }
}

#[test]
fn a_missing_quota_for_scopes_is_explained_with_the_selector_to_write() {
    let text = "Error creating: pods \"a-\" is forbidden: insufficient quota to match these\n  \
                scopes: [{PriorityClass In [a b]} {CrossNamespacePodAffinity  []}]";
    let report = report(text);
    assert_eq!(rules(&report), ["quota-exceeded"]);
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("scopeName: PriorityClass, operator: In, values: [a, b]"),
        "{message}"
    );
    assert!(
        message.contains("CrossNamespacePodAffinity, operator: Exists}"),
        "{message}"
    );
}
