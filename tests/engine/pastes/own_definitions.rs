//! Definitions as people write them, slips and all.

use super::definitions::{BROKER, kind, object};
use super::*;

fn with_broker(set: &str) -> String {
    format!("{}---\n{BROKER}", kind("example.org", "Broker", set))
}

fn injector(spec: &str) -> String {
    format!("apiVersion: podfit/v1\nkind: Injector\nmetadata: {{name: own}}\nspec: {{{spec}}}\n")
}

#[test]
fn a_slip_in_a_kind_is_an_error_at_its_line_and_leaves_the_totals_open() {
    for set in [
        "{resources: box}",
        "{resources: spec.box, replicas: spec.size | 1.5}",
        "{resources: spec.box, replicas: spec.size | -1}",
        "{resources: spec.box, runsAs: Deploy}",
        "{resources: spec.box, colour: red}",
        "{resources: .box, each: 'spec.groups[*]'}",
        "{resources: spec.box, storage: spec.disk | 50%}",
        "{defaults: {requests: {memory: 1GB}}}",
        "{defaults: {requests: {cpus: 1}}}",
        "{defaults: {requests: {cpu: 2}, limits: {cpu: 1}}}",
        "{replicas: spec.size}",
    ] {
        let outline = outline(&format!("{}---\n{API}", kind("example.org", "Broker", set)));
        assert_eq!(
            outline,
            format!("at least {THREE_PODS}; invalid at 8"),
            "{set}"
        );
    }
    let versioned = kind("example.org/v1", "Broker", "{resources: spec.box}");
    assert!(outline(&versioned).ends_with("; invalid at 5"));
}

#[test]
fn so_is_a_slip_in_an_injector() {
    for spec in [
        "annotation: {a: b}, containers: [{name: a}]",
        "annotations: {a: }, containers: [{name: a}]",
        "namespaces: ['*'], containers: [{name: a}]",
        "namespaces: shop, containers: [{name: a}]",
        "containers: [{name: a}, {name: a}]",
        "containers: [{name: a, overrides: {limits: {cpus: a}}}]",
    ] {
        let input = format!("{}---\n{API}", injector(spec));
        assert_eq!(
            outline(&input),
            format!("at least {THREE_PODS}; invalid at 4"),
            "{spec}"
        );
        let message = findings(&report(&input), "invalid")[0]["message"].to_string();
        assert!(
            message.contains("podfit cannot use") && !message.contains("Go struct"),
            "{message}"
        );
    }
}

#[test]
fn so_is_a_misspelt_kind() {
    let misspelt = injector("containers: [{name: a}]").replace("Injector", "Injecter");
    let outline = outline(&format!("{misspelt}---\n{API}"));
    assert_eq!(outline, format!("at least {THREE_PODS}; invalid at 2"));
}

#[test]
fn a_path_that_finds_the_wrong_thing_is_named() {
    for (set, says) in [
        ("{each: spec.group, resources: .box}", "no each"),
        (
            "{each: metadata.name, resources: .box}",
            "leads to metadata.name,",
        ),
        ("{resources: spec.groups.box}", "leads to spec.groups,"),
        (
            "{each: spec.groups, resources: .box.requests}",
            "leads to spec.groups[0].box.requests,",
        ),
        (
            "{each: spec.groups, resources: .box, replicas: .name}",
            "leads to spec.groups[0].name,",
        ),
        (
            "{each: spec.groups, template: .box}",
            "leads to spec.groups[0].box,",
        ),
        (
            "{each: spec.groups, resources: .box, storage: .box}",
            "leads to spec.groups[0].box,",
        ),
        (
            "{each: spec.groups, resources: .box, storage: {claim: .box}}",
            "leads to spec.groups[0].box,",
        ),
    ] {
        let input = with_broker(set);
        let report = report(&input);
        let messages = each(&report["findings"], "message").concat();
        assert!(
            report["complete"] == false && messages.contains(says),
            "{set}: {messages}"
        );
        let link = podfit::share(&[Source::new("a", input)], false);
        assert_eq!(link, Some(true), "{set}");
    }
}

#[test]
fn kubectls_spellings_mean_what_they_do_there() {
    let first = "2 pods, 200m 256Mi, up to 0 0";
    check(
        [
            "{each: .spec.groups, when: '.name = \"a\"', replicas: .size, resources: .box}",
            "{replicas: '.spec.groups[0].size', resources: \".spec.groups[name='a'].box\"}",
        ]
        .map(|set| (with_broker(set), first)),
    );
}

#[test]
fn what_is_switched_off_or_left_unsized_is_no_mismatch() {
    let object = |spec| object("example.org/v1", "Broker", spec);
    for (set, spec) in [
        (
            "{each: spec.groups, when: spec.on, resources: .box}",
            "on: false",
        ),
        (
            "{each: spec.host, resources: spec.box}",
            "host: a, box: {claims: []}",
        ),
        (
            "{defaults: {}, storage: {claim: .disk}}",
            "disk: {storageClassName: a}",
        ),
    ] {
        let input = format!(
            "{}---\n{}",
            kind("example.org", "Broker", set),
            object(spec)
        );
        assert_eq!(report(&input)["complete"], true, "{set}");
    }
}

#[test]
fn a_name_may_be_a_path_and_a_spec_may_hold_another() {
    let set = "{each: .spec.pools, name: .id, defaults: {}}";
    let nested = object(
        "example.org/v1",
        "Broker",
        "spec: {pools: [{id: x}, {id: z}]}",
    );
    let report = report(&format!(
        "{}---\n{nested}",
        kind("example.org", "Broker", set)
    ));
    assert_eq!(each(&report["workloads"], "name"), ["a:x", "a:z"]);
}

#[test]
fn a_condition_takes_a_boolean_as_written_or_as_meant() {
    let broker = object("example.org/v1", "Broker", "mode: on");
    for (wanted, pods) in [("on", 1), ("true", 1), ("false", 0)] {
        let set = format!("{{when: spec.mode = {wanted}, defaults: {{}}}}");
        let input = format!("{}---\n{broker}", kind("example.org", "Broker", &set));
        assert_eq!(outline(&input), format!("{pods} pods, 0 0, up to 0 0"));
    }
}

#[test]
fn the_case_of_a_kind_does_not_matter() {
    let own = kind(
        "rabbitmq.com",
        "RabbitMQCluster",
        "{defaults: {requests: {cpu: 5m}}}",
    );
    let cluster = object("rabbitmq.com/v1beta1", "RabbitmqCluster", "");
    check([(format!("{own}---\n{cluster}"), "1 pods, 5m 0, up to 0 0")]);
}

#[test]
fn a_bound_alone_makes_a_rolling_update() {
    for (surge, peak) in [("5", "15"), ("70%", "17")] {
        let set = format!("{{replicas: 10, maxSurge: {surge}, maxUnavailable: 0, defaults: {{}}}}");
        let report = report(&with_broker(&set));
        assert_eq!(report["totals"]["peak"]["pods"], peak, "{surge}");
    }
}

#[test]
fn an_autoscaler_scales_the_first_set_unless_another_says_so() {
    let autoscaler = object(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        "maxReplicas: 10, scaleTargetRef: {apiVersion: example.org/v1, kind: Broker, name: bus}",
    );
    for (more, most) in [("", "21"), (", autoscaled: true", "12")] {
        let sets = format!(
            "{{name: a, times: 2, defaults: {{}}}}\n    - {{name: b, defaults: {{}}{more}}}"
        );
        let report = report(&format!("{}---\n{autoscaler}", with_broker(&sets)));
        assert_eq!(report["totals"]["max"]["pods"], most, "{more}");
    }
}

#[test]
fn of_two_definitions_the_unused_one_is_named() {
    let first = kind("example.org", "Broker", "{defaults: {}}").replace("name: own", "name: old");
    let report = report(&format!(
        "{first}---\n{}",
        with_broker("{replicas: 4, defaults: {}}")
    ));
    assert_eq!(report["totals"]["steady"]["pods"], "4");
    assert_eq!(findings(&report, "duplicate-object")[0]["line"], 3);
}

#[test]
fn every_namespace_is_labelled_with_its_name() {
    let input = |name: &str| {
        let sidecar = "containers: [{name: a, resources: {requests: {cpu: 100m}}}]";
        let spec = format!("namespaceLabels: {{kubernetes.io/metadata.name: {name}}}, {sidecar}");
        format!("{}---\n{API}", injector(&spec))
    };
    check([
        (input("default"), "3 pods, 600m 384Mi, up to 1500m 768Mi"),
        (input("other"), THREE_PODS),
    ]);
}
