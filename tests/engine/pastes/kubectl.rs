use serde_json::json;

use super::*;

fn errors(text: &str) -> Vec<String> {
    each(&report(text)["input"]["errors"], "message")
}

#[test]
fn described_nodes_add_up_as_kubectl_says() {
    let whole = printed("describe-nodes-two");
    let without_rows: String = whole
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("  r"))
        .collect();
    for text in [
        &whole,
        &without_rows,
        &whole.replace('\n', "\r\n"),
        &prefixed("    ", &whole),
    ] {
        let nodes = &report(text)["nodes"];
        assert_eq!(each(nodes, "name"), ["big-1", "small-1"]);
        assert_eq!(nodes[0]["requests"]["cpu"], "13530m");
        assert_eq!(nodes[1]["limits"]["cpu"], "700m");
    }
    assert_eq!(report(&whole)["nodes"][0]["pods"], 25);
}

#[test]
fn a_manifest_is_placed_beside_what_a_described_node_holds() {
    let text = format!(
        "{}{}",
        printed("describe-nodes-two"),
        API.replace("100m", "30").replace("500m", "30")
    );
    let report = report(&text);
    let api = report["workloads"].as_array().unwrap().last().unwrap();
    assert_eq!(
        [&api["placement"]["scheduled"], &api["placement"]["pending"]],
        [2, 1]
    );
}

#[test]
fn a_live_quota_holds_back_a_manifest_with_or_without_a_separator() {
    let api = API.replace("  name: api\n", "  name: api\n  namespace: r05\n");
    let listed = format!("$ kubectl get quota -n r05\n{}", printed("get-quota"));
    let all = "NAMESPACE   NAME     AGE   REQUEST   LIMIT\nr05         budget   5d              limits.cpu: 1500m/2\n"
        .to_owned();
    for quota in [
        printed("describe-quota"),
        printed("describe-namespace"),
        listed,
        all,
    ] {
        for text in [
            format!("{quota}{api}"),
            format!("{quota}---\n{api}"),
            format!("{api}{quota}"),
            format!("{api}---\n{quota}"),
        ] {
            let report = report(&text);
            assert_eq!(report["workloads"][0]["admission"]["admitted"], 1, "{text}");
            assert_eq!(report["complete"], true, "{text}");
        }
    }
}

#[test]
fn a_described_limit_range_gives_its_defaults() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: r05}\nspec: {containers: [{name: a, image: a}]}\n";
    check([(
        format!("{}\n{pod}", printed("describe-limitrange")),
        "1 pods, 50m 768M, up to 400m 768M",
    )]);
}

#[test]
fn described_workloads_are_read() {
    let [deployment, pods, autoscaler] = ["deployment", "pending-pods", "autoscaler"]
        .map(|name| printed(&format!("describe-{name}")));
    let running =
        printed("describe-pod").replace("shipper:1\n", "shipper:1\n    State:      Running\n");
    let piece = "Limits:\n      cpu:     500m\n      memory:  256Mi\n    Requests:\n      cpu:     100m\n      memory:  128Mi\n";
    check([
        (
            printed("describe-pod").as_str(),
            "1 pods, 700m 1Gi, up to 0 0",
        ),
        (&running, "1 pods, 780m 1120Mi, up to 0 0"),
        (&deployment, "5 pods, 1500m 2000Mi, up to 500m 5Gi"),
        (
            &format!("{deployment}{pods}"),
            "5 pods, 1500m 2000Mi, up to 10 5Gi",
        ),
        (&printed("describe-cronjob"), "2 pods, 0 0, up to 0 0"),
        (piece, ONE_POD),
        (
            &format!("  app:\n    Container ID:  containerd://0a\n    {piece}"),
            ONE_POD,
        ),
    ]);
    let replicas = &report(&format!("{deployment}{autoscaler}"))["workloads"][0]["replicas"];
    assert_eq!([&replicas["max"], &replicas["peak"]], [9, 11]);
    assert_eq!(
        report(&printed("describe-statefulset"))["namespaces"][0]["steady"]["requests.storage"],
        "10Gi"
    );
}

#[test]
fn each_error_is_explained_with_its_shortfall() {
    let expected = [
        "The memory request, 768Mi, is 36432Ki above its limit, 768M: set a limit at least as large as the request.",
        "Quota budget is 0.5 short of requests.cpu: raise it from 1.5 to at least 2.",
        "Quota budget is 0.5 short of requests.cpu: raise it from 2 to at least 2.5.",
        "Quota budget is 300Mi short of requests.memory: raise it from 1300Mi to at least 1600Mi.",
        "Set limits.memory on await-db.",
        "Set limits.memory on migrate.",
        "The pod stays Pending: none of the 2 nodes can take it.",
    ];
    assert_eq!(
        errors(&printed("events"))
            .iter()
            .map(|error| error.replace('`', ""))
            .collect::<Vec<_>>(),
        expected
    );
    let rules = "request-above-limit at 1; quota-must-specify at 5; quota-must-specify at 6; quota-exceeded at 2";
    assert!(
        rules
            .split("; ")
            .chain(["unschedulable at 7"])
            .all(|rule| outline(&printed("events")).contains(rule))
    );
}

#[test]
fn an_error_that_a_controller_repeats_is_explained_once() {
    assert_eq!(errors(&printed("get-events")).len(), 4);
}

#[test]
fn an_error_is_found_wherever_it_was_copied_from() {
    let sentence = "exceeded quota: budget, requested: pods=1, used: pods=4, limited: pods=4";
    let event =
        format!("apiVersion: v1\nkind: Event\nmetadata: {{name: a}}\nmessage: '{sentence}'");
    let live =
        format!("{API}status:\n  conditions:\n  - type: ReplicaFailure\n    message: '{sentence}'");
    for text in [
        sentence.to_owned(),
        sentence.replace(", ", ",\n    "),
        format!("error: failed to create: pods \"a\" is forbidden: {sentence}"),
        format!("    message: 'pods \"a\" is forbidden: {sentence}'\n    reason: FailedCreate"),
        format!(
            "message: 'pods \"a\" is forbidden: {}'",
            sentence.replace("pods=", "\n      requests.cpu=")
        ),
        json!({"level": "error", "msg": format!("pods \"a\" is forbidden: {sentence}")})
            .to_string(),
        format!(
            "We get this:\n```\nError from server (Forbidden): error when creating \"a.yaml\": {sentence}\n```"
        ),
        format!("Error creating: {sentence}\n{API}"),
        format!("{API}Error creating: {sentence}"),
        event,
        live,
    ] {
        let report = report(&text);
        assert_eq!(
            (
                findings(&report, "quota-exceeded").len(),
                &report["complete"]
            ),
            (1, &json!(true)),
            "{text}"
        );
    }
}

#[test]
fn an_older_server_s_sentence_has_no_limit() {
    let sentence = r#"spec.containers[0].resources.requests: Invalid value: "700m": must be less than or equal to cpu limit"#;
    assert!(errors(sentence)[0].starts_with("The cpu request, 700m, is above its limit"));
}

#[test]
fn a_table_of_pods_is_named_for_what_it_lacks() {
    let report = report(
        "NAME    READY   STATUS    RESTARTS   AGE\napi-0   1/1     Running   0          9s\n",
    );
    assert_eq!(each(&report["input"]["forms"], "form"), ["listing"]);
}

#[test]
fn the_command_that_raises_a_quota_holds_only_plain_names() {
    let command = |quota| {
        let text =
            format!("exceeded quota: {quota}, requested: cpu=1, used: cpu=1500m, limited: cpu=2");
        report(&text)["input"]["errors"][0]["command"].clone()
    };
    assert!(
        command("budget")
            .as_str()
            .unwrap()
            .ends_with(r#"'{"spec":{"hard":{"cpu":"2500m"}}}'"#)
    );
    assert_eq!(command("a;b"), Value::Null);
}

#[test]
fn described_objects_count_towards_a_quota() {
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: all, namespace: shop}\nspec:\n  hard:\n";
    let expected = [
        ("services", "2"),
        ("services.loadbalancers", "1"),
        ("services.nodeports", "2"),
        ("persistentvolumeclaims", "2"),
        ("fast.storageclass.storage.k8s.io/requests.storage", "8Gi"),
        ("replicationcontrollers", "1"),
        ("count/secrets", "1"),
        ("count/jobs.batch", "1"),
        ("count/poddisruptionbudgets.policy", "1"),
        ("count/ingresses.networking.k8s.io", "1"),
        ("count/networkpolicies.networking.k8s.io", "1"),
        // The Job is suspended.
        ("count/pods", "2"),
    ];
    let hard: String = expected
        .iter()
        .map(|(key, _)| format!("    {key}: 1Ti\n"))
        .collect();
    let report = report(&format!("{}---\n{quota}{hard}", printed("describe-others")));
    for (key, amount) in expected {
        assert_eq!(
            report["namespaces"][0]["quotas"][0]["used"][key], amount,
            "{key}"
        );
    }
    let not_counted = findings(&report, "not-counted");
    assert_eq!(not_counted.len(), 1);
    assert!(
        not_counted[0]["message"]
            .as_str()
            .unwrap()
            .contains("pending")
    );
    assert!(!each(&report["findings"], "severity").contains(&"error".to_owned()));
}

#[test]
fn a_described_pod_gets_its_runtime_class_s_overhead() {
    let text = printed("describe-classes") + &printed("describe-sandboxed-pod");
    assert_eq!(outline(&text), "at least 1 pods, 350m 248Mi, up to 0 376Mi");
}

#[test]
fn described_scheduling_rules_are_kept() {
    let node = |name: &str, labels: &str| {
        format!(
            "---\napiVersion: v1\nkind: Node\nmetadata: {{name: {name}, labels: {{{labels}}}}}\n\
             spec: {{taints: [{{key: a, value: b, effect: NoSchedule}}]}}\n\
             status: {{allocatable: {{cpu: 4, memory: 8Gi, pods: 9}}}}\n"
        )
    };
    let scheduled = |deployment: &str| {
        let nodes = node("a", "disk: ssd, topology.kubernetes.io/zone: a")
            + &node("b", "disk: ssd")
            + &node("c", "topology.kubernetes.io/zone: a");
        report(&format!("{deployment}{nodes}"))["workloads"][0]["placement"]["scheduled"].clone()
    };
    let deployment = printed("describe-spread-deployment");
    assert_eq!(scheduled(&deployment), 1);
    assert_eq!(
        scheduled(&deployment.replace("DoNotSchedule", "ScheduleAnyway")),
        2
    );
    assert_eq!(
        scheduled(&deployment.replace("Host Ports:  53", "Host Ports:  0")),
        3
    );
    assert_eq!(scheduled(&deployment.replace("a=b", "a=c")), 0);
}

#[test]
fn a_described_autoscaler_s_metrics_need_their_requests() {
    let deployment = printed("describe-spread-deployment");
    let needs = |deployment: &str| {
        let text = format!("{deployment}{}", printed("describe-metrics"));
        findings(&report(&text), "hpa-missing-request").len()
    };
    assert_eq!(needs(&deployment), 0);
    assert_eq!(
        needs(&deployment.replace("      cpu:        100m\n", "")),
        1
    );
}

#[test]
fn a_described_job_runs_until_it_has_failed() {
    let job = |statuses: &str, events: &str| {
        format!(
            "Name:  j\nParallelism:  1\nBackoff Limit:  2\nPods Statuses:  {statuses}\nPod Template:\n  \
             Containers:\n   a:\n    Image:  a\nEvents:\n  {events}\n"
        )
    };
    let (runs, ended) = ("1 pods, 0 0, up to 0 0", "0 pods, 0 0, up to 0 0");
    let deadline = "Warning  DeadlineExceeded  1m  job-controller  Job was active longer";
    check([
        (job("0 Active (0 Ready) / 0 Succeeded / 2 Failed", ""), runs),
        (
            job("0 Active (0 Ready) / 0 Succeeded / 3 Failed", ""),
            ended,
        ),
        (job("0 Active / 0 Succeeded / 1 Failed", deadline), ended),
    ]);
}

#[test]
fn a_described_custom_kind_with_pods_is_not_counted() {
    let described =
        |spec| format!("Name:  a\nAPI Version:  example.org/v1\nKind:  Broker\nSpec:\n  {spec}\n");
    check([
        (described("Replicas:  3"), "at least 0 pods, 0 0, up to 0 0"),
        (described("Topic:  a"), "0 pods, 0 0, up to 0 0"),
    ]);
}
