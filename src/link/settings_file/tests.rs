use super::{Refusal, SettingsFile, schema};
use crate::engine::settings::Settings;
use crate::engine::source::path;
use crate::link::Link;
use crate::link::settings::settings_fields;

const FILE: &str = r#"# .podfit.yaml: podfit reads it in this folder and in those below.
namespace: "no"
ignore:
  - missing-request
  - syntax
install: running
counts:
  "Cluster/shop/db:instances": 3
  Deployment/shop/web: 4
margin: 20
capCpu: true
defaultCpu: 250m
pools:
  - name: general
    instanceType: m5.large
    count: "3"
    labels: "a=b, c=100%&d"
    spot: true
plan: eks
zones: 3
prices:
  - "m6i.large=0.08"
targets:
  - overlays/prod
  - staging
  - ". (values/a.yaml)"
kubeVersion: "1.30"
values:
  - values/common.yaml
charts:
  - path: charts/shop
    name: staging
    values:
      - "values/a, b.yaml"
    set:
      - "a=1,b={x,y}"
rules:
  - policy/rules.yaml
exclude:
  - "tests/**"
failOn: warning
"#;

#[test]
fn a_file_is_written_as_it_was_read() {
    assert_eq!(SettingsFile::parse(FILE).unwrap().yaml(), FILE);
}

#[test]
fn a_key_means_what_the_link_parameter_does() {
    let file = "margin: 20\nkubeVersion: 1.30\nstart: 5\nleftOut: [Job/a/b]\nruns: {CronJob/a/c: 2}\n\
        defaultCpu: 0.5\npools: [{name: a, cpu: 4, memory: 16Gi}]";
    let link = "margin=20&kubeVersion=1.30&start=5&leftOut=Job/a/b&runs=CronJob/a/c:2\
        &defaultCpu=0.5&pools=name=a%26cpu=4%26memory=16Gi";
    let settings = SettingsFile::parse(file).unwrap().settings;
    assert_eq!(settings, Link::parse(link).settings);
    assert_eq!(settings.pools[0].cpu, "4");
}

#[test]
fn nothing_and_null_leave_the_defaults() {
    for text in [
        "",
        "# none\n",
        "---\n",
        "\u{feff}margin:\nignore: []\npools: ~",
    ] {
        assert_eq!(SettingsFile::parse(text), Ok(SettingsFile::default()));
    }
}

#[test]
fn a_refusal_has_its_line_and_says_what_is_wanted() {
    for (text, line, wanted) in [
        (
            "marign: 20",
            2,
            "unknown key `marign`; the nearest is `margin`",
        ),
        ("fail-on: never", 2, "the nearest is `failOn`"),
        ("margin: 20%", 2, "`20%` is not a whole number"),
        ("margin: [1]", 2, "expected a whole number"),
        ("nodes: 2", 2, "the key `nodes` is given twice"),
        (
            "ignore:\n- syntax\n- missing-requests",
            4,
            "the nearest is `missing-request`",
        ),
        ("discount: 150", 2, "`150` is more than"),
        ("plan: aws", 2, "`aws` is none of eks, gke"),
        ("ignore: syntax", 2, "expected a list"),
        ("failOn: info", 2, "`info` is none of error, warning, never"),
        ("defaultMemory: 1GB", 2, "`1GB` is not a quantity"),
        ("defaultCpu: -1", 2, "`-1` is not a quantity"),
        ("kubeVersion: latest", 2, "`latest` is not a version"),
        ("exclude: ['a[']", 2, "`a[` is not a pattern"),
        (
            "counts:\n  a: 1\n  b: many",
            4,
            "`many` is not a whole number",
        ),
        (
            "pools:\n- name: a\n  instancetype: b",
            4,
            "the nearest is `instanceType`",
        ),
        ("charts:\n- values: [a]", 3, "`path` is missing"),
        (
            "namespace: a\n  stop: 2",
            3,
            "mapping values are not allowed",
        ),
    ] {
        let Refusal { line: at, message } =
            SettingsFile::parse(&format!("nodes: 1\n{text}\n")).unwrap_err();
        assert!(
            at == line && message.contains(wanted),
            "{text}: {at}: {message}"
        );
    }
}

/// Files in repositories have these keys, so the list only grows.
#[test]
fn the_files_own_keys_stay() {
    let keys =
        "kubeVersion release values environments set setString charts rules exclude failOn lang";
    for key in keys.split(' ') {
        assert!(SettingsFile::parse(&format!("{key}:")).is_ok(), "{key}");
    }
}

#[test]
fn the_schema_has_every_setting_of_a_link() {
    let schema = schema::schema();
    for (name, _) in settings_fields(&mut Settings::default()) {
        let is_there = schema["properties"].get(name).is_some();
        assert_eq!(is_there, name != "render", "{name}");
    }
    assert_eq!(schema["properties"]["margin"]["type"], "integer");
    assert_eq!(
        schema["properties"]["charts"]["items"]["required"][0],
        "path"
    );
}

#[test]
fn paths_and_the_names_of_targets_move_together() {
    let mut file = SettingsFile::parse(FILE).unwrap();
    file.move_paths(&|own| path::join("repo", own), Some("repo"));
    let Settings {
        render, targets, ..
    } = &file.settings;
    assert_eq!(
        targets,
        &["overlays/prod", "staging", "repo (values/a.yaml)"]
    );
    assert_eq!(render.values, ["repo/values/common.yaml"]);
    assert_eq!(render.charts[0].path, "repo/charts/shop");
    assert_eq!(file.repository.rules, ["repo/policy/rules.yaml"]);
}
