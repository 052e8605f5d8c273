use std::fs;
use std::path::Path;

use super::{build, references};
use crate::engine::render::data::Data;
use crate::engine::source::{MemoryTree, Source};

const API: &str = "-- api.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  template:
    spec:
      containers: [{name: app, resources: {requests: {cpu: 1, memory: 1Gi}}}]
";

/// The files of a text in which each starts with a line `-- path --`.
pub fn files(text: &str) -> Vec<Source> {
    let text = format!("\n{text}");
    let file = |part: &str| {
        let (name, body) = part.split_once(" --\n").unwrap();
        Source::new(name, format!("{}\n", body.trim_end()))
    };
    text.split("\n-- ").skip(1).map(file).collect()
}

/// `file:line` of a value.
pub fn place(origin: &Option<crate::engine::source::Origin>) -> String {
    let origin = origin.as_ref().unwrap();
    let line = 1 + origin.file.text[..origin.bytes.start].matches('\n').count();
    format!("{}:{line}", origin.file.name)
}

fn error_of(kustomization: &str, others: &str) -> String {
    let text = format!("-- kustomization.yaml --\n{kustomization}\n{API}{others}");
    let outcome = build(&MemoryTree::new(&files(&text)), "", None);
    format!("{:?}", outcome.unwrap_err())
}

/// Each case ends in `expected.yaml`, which is the output of `kustomize build` 5.8.1.
#[test]
fn overlays_give_the_objects_that_kustomize_gives() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/overlays");
    let cases: Vec<_> = fs::read_dir(folder).unwrap().flatten().collect();
    assert!(!cases.is_empty());
    for case in cases {
        let mut sources = files(&fs::read_to_string(case.path()).unwrap());
        let expected = Data::parse_all(&sources.pop().unwrap()).unwrap();
        let built = build(&MemoryTree::new(&sources), "", None).unwrap();
        let as_json = |objects: &[Data]| serde_json::json!(objects);
        assert_eq!(as_json(&built.objects), as_json(&expected), "{case:?}");
    }
}

#[test]
fn values_point_at_what_set_them_whatever_the_line_ends() {
    let text = format!(
        "-- prod/kustomization.yaml --
resources: [../api.yaml]
namespace: shop
replicas:
  - name: api
    count: 3
patches:
  - target: {{name: api}}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/resources/requests/memory
        value: 512m
{API}"
    );
    for line_end in ["\n", "\r\n"] {
        let convert = |file: Source| Source::new(&file.name, file.text.replace('\n', line_end));
        let sources: Vec<_> = files(&text).into_iter().map(convert).collect();
        let built = build(&MemoryTree::new(&sources), "prod", None).unwrap();
        let (metadata, spec) = (
            built.objects[0].get("metadata"),
            built.objects[0].get("spec"),
        );
        let container = &spec.at(&["template", "spec", "containers"]).items()[0];
        let requests = container.at(&["resources", "requests"]);
        assert_eq!(
            place(&metadata.get("namespace").origin),
            "prod/kustomization.yaml:2"
        );
        assert_eq!(
            place(&spec.get("replicas").origin),
            "prod/kustomization.yaml:5"
        );
        assert_eq!(place(&requests.get("cpu").origin), "api.yaml:8");
        assert_eq!(
            place(&requests.get("memory").origin),
            "prod/kustomization.yaml:11"
        );
        assert_eq!(requests.get("memory").written(), Some("512m"));
        assert_eq!(
            built.files,
            ["api.yaml".into(), "prod/kustomization.yaml".into()]
        );
    }
}

#[test]
fn what_cannot_be_built_is_an_error_at_its_line() {
    let patch = |text| format!("patches: [{{target: {{name: api}}, patch: '{text}'}}]");
    for (second_line, expected) in [
        ("bases: [https://example.com/a?ref=v1]", "is remote"),
        ("components: [github.com/a/b]", "is remote"),
        ("bases: [gone.yaml]", "is not in the input"),
        ("bases: [.]", "leads back"),
        ("bases: api.yaml", "refuses"),
        ("replica: []", "knows no field"),
        ("replicas: [{name: web, count: 1}]", "No Deployment"),
        (
            "patchesStrategicMerge: ['{kind: Pod, metadata: {name: a}}']",
            "not among the resources",
        ),
        (
            "generators: ['{apiVersion: a/v1, kind: Sops, metadata: {name: a}}']",
            "is a plugin",
        ),
        (
            "configMapGenerator: [{name: a, behavior: merge}]",
            "to merge with",
        ),
        (
            "helmCharts: [{name: a, repo: 'oci://r/c', version: '1'}]",
            "helm pull oci://r/c/a",
        ),
        (
            "replacements: [{source: {kind: Pod}, targets: []}]",
            "not among the resources",
        ),
        (
            &patch("[{op: remove, path: /spec/paused}]"),
            "has nothing at",
        ),
        (
            &patch("[{op: test, path: /spec/replicas, value: 3}]"),
            "does not hold",
        ),
        (
            &patch("{kind: A, metadata: {name: a}, spec: [1]}"),
            "disagree",
        ),
    ] {
        let error = error_of(&format!("resources: [api.yaml]\n{second_line}"), "");
        assert!(error.starts_with("kustomization.yaml:2: "), "{error}");
        assert!(error.contains(expected), "{error}");
    }
    assert!(error_of("resources: [api.yaml, api.yaml]", "").contains("defined twice"));
}

#[test]
fn growth_meets_a_limit() {
    let copies = |path: &dyn Fn(usize) -> String| {
        let operation = |index| format!("{{op: copy, from: /spec, path: {}}}", path(index));
        let operations: Vec<String> = (0..300).map(operation).collect();
        let patch = format!(
            "{{target: {{name: api}}, patch: '[{}]'}}",
            operations.join(", ")
        );
        format!("resources: [api.yaml]\npatches: [{patch}]")
    };
    assert!(error_of(&copies(&|index| format!("/spec/a{index}")), "").contains("MB of memory"));
    assert!(error_of(&copies(&|_| "/spec/a".into()), "").contains("levels deep"));

    let levels = |last: usize, copies: usize| -> String {
        let level = |index: usize| {
            let bases = vec![format!("../{}", index + 1); if index < last { copies } else { 0 }];
            format!(
                "-- {index}/kustomization.yaml --\nresources: [{}]\n",
                bases.join(", ")
            )
        };
        (0..=last).map(level).collect()
    };
    assert!(error_of("resources: ['0']", &levels(40, 2)).contains("steps"));
    assert!(error_of("resources: ['0']", &levels(100, 1)).contains("include each other"));
}

#[test]
fn references_are_found_even_if_the_build_fails() {
    let text = format!(
        "-- prod/kustomization.yaml --
resources: [../base, https://example.com/a]
patches: [{{path: ../api.yaml}}]
-- base/kustomization.yaml --
kind: Component
{API}"
    );
    let tree = MemoryTree::new(&files(&text));
    let found = references(&tree, "prod");
    assert_eq!(found.folders, ["base"]);
    assert_eq!(
        found.files,
        ["prod/kustomization.yaml".into(), "api.yaml".into()]
    );
    assert!(!found.is_component && references(&tree, "base").is_component);
}
