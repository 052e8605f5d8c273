//! `.podfit.yaml`.

use std::fs::File;

use serde_json::{Value, json};

use super::{CHART, OVERLAYS, POD, QUOTA, Repository, Run, broken};
use crate::support::{list, rules};

fn ids(report: &Value) -> Vec<&str> {
    let workloads = list(&report["workloads"]).iter();
    workloads
        .map(|workload| workload["id"].as_str().unwrap())
        .collect()
}

#[test]
fn the_nearest_file_above_applies_and_flags_win() {
    let folder = Repository::new(
        "nearest",
        &[
            (
                ".podfit.yaml",
                "namespace: shop\nmargin: 100\nfailOn: warning\n",
            ),
            ("other.yml", "namespace: other\n"),
            ("a/b/pod.yaml", &POD.replace("128Mi", "128M")),
        ],
    );
    let inner = folder.below("a/b");
    inner
        .run("pod.yaml -o policy")
        .shows(1, &["namespace: shop", "requests.cpu: 300m"]);
    inner
        .run("pod.yaml -o policy -n dev --fail-on error")
        .shows(0, &["namespace: dev", "requests.cpu: 300m"]);
    inner
        .run("pod.yaml -o policy --no-config")
        .shows(0, &["requests.cpu: 200m"]);
    inner
        .run("pod.yaml -o policy --config ../../other.yml")
        .shows(0, &["namespace: other", "requests.cpu: 200m"]);
    folder.write("a/.podfit.yaml", "namespace: nearer\n");
    assert_eq!(ids(&inner.report(".")), ["Pod/nearer/api"]);
}

#[test]
fn a_fault_in_it_is_a_bad_call() {
    let folder = Repository::new("faults", &OVERLAYS);
    for (text, message) in [
        (
            "nodes: 2\nmarign: 20\n",
            ".podfit.yaml:2: unknown key `marign`; the nearest is `margin`",
        ),
        ("rules: [gone.yaml]\n", "cannot read gone.yaml"),
        (
            "targets: [prd]\n",
            "there is no target prd; choose from dev, prod",
        ),
        ("charts: [{path: dev}]\n", "there is no chart at `dev`"),
        (
            "pools: [{name: big, instanceType: m5.larg}]\n",
            ".podfit.yaml: pools: ",
        ),
    ] {
        folder.write(".podfit.yaml", text);
        folder.run(".").shows(2, &[message]);
    }
    folder
        .run(". --config gone.yaml")
        .shows(2, &["cannot read gone.yaml"]);
}

#[test]
fn exclude_counts_from_the_file_and_spares_what_is_named() {
    let folder = Repository::new(
        "exclude",
        &[
            (
                ".podfit.yaml",
                "exclude: [k8s/fixtures/, '*.draft.yaml', '!keep.draft.yaml']\n",
            ),
            ("k8s/api.yaml", POD),
            ("k8s/fixtures/bad.yaml", &broken("fixture")),
            ("k8s/deep/a.draft.yaml", &broken("draft")),
            ("k8s/keep.draft.yaml", &POD.replace(": api", ": kept")),
        ],
    );
    let whole = folder.0.display().to_string();
    for report in [
        folder.report("."),
        folder.below("k8s").report("."),
        folder.report(&whole),
    ] {
        assert_eq!(ids(&report), ["Pod/default/api", "Pod/default/kept"]);
    }
    assert_eq!(ids(&folder.report("k8s/fixtures")), ["Pod/default/fixture"]);
    assert_eq!(
        ids(&folder.report("k8s/deep/a.draft.yaml")),
        ["Pod/default/draft"]
    );
}

#[test]
fn house_rules_hold_once_for_every_input_and_are_no_input_themselves() {
    let folder = Repository::new(
        "rules",
        &[
            (".podfit.yaml", "rules: [policy/quota.yaml]\n"),
            ("policy/quota.yaml", &QUOTA.replace("1Gi", "64Mi")),
            (
                "app/pod.yaml",
                &POD.replace("name: api", "name: api\n  namespace: shop"),
            ),
            (".empty.yaml", ""),
        ],
    );
    let pod = File::open(folder.0.join("app/pod.yaml")).unwrap();
    let piped = Run::of(folder.command("-o json").stdin(pod)).json();
    for report in [folder.report("."), folder.below("app").report("."), piped] {
        assert_eq!(rules(&report), ["quota-exceeded"]);
    }
    folder.run(".empty.yaml").shows(1, &["no-input"]);
}

#[test]
fn targets_are_chosen_from_wherever_podfit_runs() {
    let folder = Repository::new("targets", &[]);
    for (path, text) in OVERLAYS {
        folder.write(&format!("k8s/{path}"), text);
    }
    folder.write(".podfit.yaml", "targets: [k8s/prod]\n");
    let selected = |report: Value| {
        let targets = list(&report["targets"]).iter();
        Value::from_iter(
            targets
                .filter(|it| it["selected"] == true)
                .map(|it| it["name"].clone()),
        )
    };
    assert_eq!(selected(folder.report(".")), json!(["k8s/prod"]));
    assert_eq!(selected(folder.report("k8s")), json!(["prod"]));
    assert_eq!(selected(folder.below("k8s").report(".")), json!(["prod"]));
    assert_eq!(
        selected(folder.report(". --target k8s/dev")),
        json!(["k8s/dev"])
    );
    assert_eq!(selected(folder.report("k8s/dev")), json!(["k8s/dev"]));
}

#[test]
fn each_install_of_a_chart_has_its_own_values() {
    let folder = Repository::new("installs", &CHART);
    folder.write("values/common.yaml", "replicas: 2\nmemory: 100Mi\n");
    folder.write("values/prod.yaml", "replicas: 5\n");
    folder.write(".mine.yaml", "replicas: 7\n");
    folder.write("pod.txt", POD);
    folder.write(
        ".podfit.yaml",
        "\
values: [values/common.yaml]
charts:
  - {path: chart, name: dev, namespace: dev, release: web}
  - {path: chart, namespace: prod, values: [values/prod.yaml], set: [memory=200Mi]}
",
    );
    for report in [
        folder.report("."),
        folder.report("chart"),
        folder.below("chart").report("."),
    ] {
        assert_eq!(
            ids(&report),
            ["Deployment/dev/web", "Deployment/prod/release-name"]
        );
        assert_eq!(report["totals"]["steady"]["requests.memory"], "1200Mi");
        assert_eq!(report["complete"], true);
    }
    assert_eq!(
        folder.report(".")["targets"][1]["name"],
        "chart (values/prod.yaml)"
    );
    let flagged = folder.report("chart -f .mine.yaml --set memory=10Mi");
    assert_eq!(flagged["totals"]["steady"]["requests.memory"], "140Mi");
    // Without the chart, its values are nothing to count.
    assert_eq!(ids(&folder.report("pod.txt")), ["Pod/default/api"]);
}

#[test]
fn a_settings_file_among_the_input_is_not_read_as_a_manifest() {
    let settings = "pools: [{name: a, cpu: 4, memory: 16Gi}]\n";
    let folder = Repository::new("in-view", &[("ci.yaml", settings), ("pod.yaml", POD)]);
    let report = folder.report(". --config ci.yaml");
    assert_eq!(list(&report["input"]["coverage"]).len(), 1);
    assert_eq!(report["cluster"]["pools"][0]["name"], "a");
}
