//! Compose projects and Helm values that take several files. The Compose totals are those of
//! `docker compose config`.

use serde_json::Value;

use crate::support::{folder_with, list, report, report_in, rules};

/// Each workload's name, replicas and memory limit, and whether that is all.
fn outline(report: &Value) -> String {
    let mut lines = Vec::new();
    for workload in list(&report["workloads"]) {
        let memory = workload["pod"]["limits"]["memory"]
            .as_str()
            .unwrap_or("none");
        let name = workload["name"].as_str().unwrap();
        lines.push(format!(
            "{name} {}x{memory}",
            workload["replicas"]["steady"]
        ));
    }
    lines.sort();
    if report["complete"] != true {
        lines.push("incomplete".to_owned());
    }
    lines.join(", ")
}

/// Runs the command line in a folder of `files`, once for each line of arguments.
#[track_caller]
fn check(name: &str, files: &[(&str, &str)], runs: &[(&str, &str)]) {
    let folder = folder_with(name, files);
    for (arguments, expected) in runs {
        let report = report_in(&folder, &arguments.split(' ').collect::<Vec<_>>());
        assert_eq!(outline(&report), *expected, "{arguments}");
        assert!(!rules(&report).contains(&"duplicate-object"), "{arguments}");
    }
}

const WEB: &str = "services:\n  web: {image: web, mem_limit: 1g}\n";

#[test]
fn compose_files_merge_in_order() {
    let files = [
        (
            "compose.yaml",
            "services:\n  web: {image: web, mem_limit: 1g}\n  db: {image: db}\n",
        ),
        ("a.yml", "services:\n  web: {mem_limit: 2g, scale: 2}\n"),
        ("b.yml", "services:\n  web: {mem_limit: 3g}\n"),
        (
            "reset.yml",
            "services:\n  web: {mem_limit: !reset null}\n  db: !reset\n",
        ),
        (
            "more/whole.yml",
            "services:\n  web: !override {image: web, scale: 4}\n",
        ),
    ];
    let runs = [
        ("compose.yaml a.yml b.yml", "db 1xnone, web 2x3Gi"),
        ("compose.yaml b.yml a.yml", "db 1xnone, web 2x2Gi"),
        ("a.yml compose.yaml", "db 1xnone, web 2x2Gi"),
        ("compose.yaml a.yml reset.yml", "web 2xnone"),
        ("compose.yaml more/whole.yml", "db 1xnone, web 4xnone"),
    ];
    check("compose-merge", &files, &runs);
}

#[test]
fn a_folder_s_other_compose_files_are_alternatives() {
    let files = [
        ("compose.yaml", WEB),
        ("compose.override.yaml", "services:\n  web: {scale: 2}\n"),
        ("compose.prod.yaml", "services:\n  web: {scale: 5}\n"),
    ];
    let runs = [
        (". --target compose.yaml", "web 2x1Gi"),
        (". --target compose.prod.yaml", "web 5x1Gi"),
        ("compose.yaml", "web 1x1Gi"),
    ];
    check("compose-alternatives", &files, &runs);
    let listed = [
        &files[..],
        &[(".env", "COMPOSE_FILE=compose.yaml:compose.prod.yaml\n")],
    ]
    .concat();
    check(
        "compose-listed",
        &listed,
        &[(". --target compose.yaml", "web 5x1Gi")],
    );
}

#[test]
fn two_projects_services_do_not_collide() {
    let files = [("blog/compose.yaml", WEB), ("shop/docker-compose.yml", WEB)];
    let both = "blog-web 1x1Gi, shop-web 1x1Gi";
    check(
        "compose-two",
        &files,
        &[
            (".", both),
            ("blog/compose.yaml shop/docker-compose.yml", both),
        ],
    );
}

#[test]
fn an_included_project_has_its_own_weaker_variables() {
    let files = [
        (
            "compose.yaml",
            "include: [db/compose.yaml]\nservices:\n  copy: {extends: db, scale: 1}\n",
        ),
        (".env", "MEMORY=4g\r\n"),
        (
            "db/compose.yaml",
            "services:\n  db: {image: db, mem_limit: $MEMORY, scale: '${COUNT:?}'}\n",
        ),
        ("db/.env", "MEMORY=2g\nCOUNT=3\n"),
    ];
    let expected = "copy 1x4Gi, db 3x4Gi";
    let runs = [
        (".", expected),
        ("compose.yaml", expected),
        ("db", "db 3x2Gi"),
    ];
    check("compose-include", &files, &runs);
}

#[test]
fn extends_follows_each_file_s_own_paths() {
    let files = [
        (
            "compose.yaml",
            "services:\n  web: {extends: {file: lib/app.yml, service: app}}\n",
        ),
        (
            "lib/app.yml",
            "services:\n  app: {extends: sized, scale: 2}\n  sized: {extends: {file: size.yml, service: big}}\n",
        ),
        (
            "lib/size.yml",
            "services:\n  big: {image: a, mem_limit: 8g, scale: 9}\n",
        ),
    ];
    check(
        "compose-extends",
        &files,
        &[(".", "web 2x8Gi"), ("compose.yaml", "web 2x8Gi")],
    );
}

#[test]
fn the_rest_counts_beside_a_missing_broken_or_circular_file() {
    for (name, other) in [
        ("compose-missing", "include: [absent.yml]\n"),
        ("compose-broken", "services:\n  db: {image: db\n"),
        ("compose-circle", "include: [compose.yaml]\n"),
    ] {
        let main = format!("include: [other.yml]\n{WEB}");
        let expected = "web 1x1Gi, incomplete";
        let runs = [(".", expected), ("compose.yaml", expected)];
        check(
            name,
            &[("compose.yaml", &main), ("other.yml", other)],
            &runs,
        );
    }
}

#[test]
fn a_finding_points_at_the_file_that_set_the_value() {
    let files = [
        ("compose.yaml", WEB),
        (
            "compose.override.yaml",
            "services:\n  web:\n    mem_limit: 512Mi\n",
        ),
        ("values.yaml", VALUES),
        (
            "values-prod.yaml",
            "resources:\n  limits:\n    memory: 512m\n",
        ),
    ];
    let report = report_in(&folder_with("projects-origins", &files), &["."]);
    for (rule, file) in [
        ("quantity-invalid", "compose.override.yaml"),
        ("memory-millibytes", "values-prod.yaml"),
    ] {
        let finding = list(&report["findings"])
            .iter()
            .find(|own| own["rule"] == rule)
            .unwrap();
        assert!(
            finding["file"].as_str().unwrap().ends_with(file),
            "{finding}"
        );
        assert_eq!(finding["line"], 3, "{finding}");
    }
}

const VALUES: &str = "replicaCount: 2\nresources: {limits: {cpu: 1, memory: 1Gi}}\n";

#[test]
fn values_merge_as_helm_merges_them() {
    let base = format!("{VALUES}worker: {{replicas: 1, resources: {{limits: {{memory: 2Gi}}}}}}\n");
    let files = [
        ("values.yaml", base.as_str()),
        ("values-prod.yaml", "replicaCount: 5\n"),
        (
            "big.yaml",
            "resources: {limits: {memory: 4Gi}}\nworker: {replicas: 3}\n",
        ),
        (
            "values-null.yaml",
            "resources: {limits: {memory: null}}\nworker: null\n",
        ),
        (
            "deploy/prod.yaml",
            "replicaCount: 7\nworker: {enabled: false}\n",
        ),
    ];
    let runs = [
        ("values.yaml values-prod.yaml", "main 5x1Gi, worker 1x2Gi"),
        ("values-prod.yaml values.yaml", "main 5x1Gi, worker 1x2Gi"),
        (
            "values.yaml values-prod.yaml big.yaml",
            "main 5x4Gi, worker 3x2Gi",
        ),
        ("values.yaml values-null.yaml", "main 2xnone"),
        ("values.yaml deploy/prod.yaml", "main 7x1Gi"),
    ];
    check("values-merge", &files, &runs);
    assert_eq!(
        outline(&report(&format!("{VALUES}---\nreplicaCount: 4\n"))),
        "main 4x1Gi"
    );
}

#[test]
fn environments_are_never_layers_of_each_other() {
    for (name, dev, prod) in [
        ("values-environments", "values-dev.yaml", "values-prod.yaml"),
        (
            "values-environment-folders",
            "envs/dev/values.yaml",
            "envs/prod/values.yaml",
        ),
    ] {
        let files = [
            ("values.yaml", VALUES),
            (dev, "resources: {limits: {memory: 128Mi}}\n"),
            (prod, "replicaCount: 5\n"),
        ];
        let [choose_dev, choose_prod] = [dev, prod].map(|file| format!(". --target {file}"));
        check(
            name,
            &files,
            &[(&choose_dev, "main 2x128Mi"), (&choose_prod, "main 5x1Gi")],
        );
        assert_eq!(
            report_in(&folder_with(name, &files), &["."])["complete"],
            false
        );
    }
}

#[test]
fn two_charts_values_do_not_collide() {
    let both = "api 5x1Gi, web 2x1Gi";
    let more = "replicaCount: 5\n";
    let files = [
        ("api/values.yaml", VALUES),
        ("api/values-prod.yaml", more),
        ("web/values.yaml", VALUES),
    ];
    let named = "api/values.yaml web/values.yaml api/values-prod.yaml";
    check("values-two-folders", &files, &[(".", both), (named, both)]);
    let files = [
        ("api-values.yaml", VALUES),
        ("api-values-prod.yaml", more),
        ("web-values.yaml", VALUES),
    ];
    check("values-two-names", &files, &[(".", both)]);

    let pasted =
        ["api", "web"].map(|image| format!("image: {{repository: shop/{image}}}\n{VALUES}"));
    assert_eq!(
        outline(&report(&pasted.join("---\n"))),
        "api 2x1Gi, web 2x1Gi"
    );
}
