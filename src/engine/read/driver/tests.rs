//! Reading, from text to inventory.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::differential;
use super::reader::*;
use super::reading::Reading;
use crate::engine::model::ReadErrorKind;
use crate::engine::model::{Cause, FieldError, UnknownFieldHint};
use crate::engine::source::Source;

const POD: &str =
    "apiVersion: v1\nkind: Pod\nmetadata:\n  name: NAME\nspec:\n  containers:\n  - name: c\n";
const JSON_POD: &str = r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "NAME"}, "spec": {"containers": [{"name": "c"}]}}"#;

fn pod(name: &str) -> String {
    POD.replace("NAME", name)
}

fn json_pod(name: &str) -> String {
    JSON_POD.replace("NAME", name)
}

fn item(name: &str) -> String {
    format!("- {}\n", pod(name).trim_end().replace('\n', "\n  "))
}

fn yaml_list(items: &str) -> String {
    format!("apiVersion: v1\nitems:\n{items}kind: List\n")
}

fn json_list(items: &str) -> String {
    format!("{{\"apiVersion\": \"v1\", \"items\": [\n{items}\n], \"kind\": \"List\"}}\n")
}

/// The names of the objects, and the line of each error.
fn names_and_lines(text: &str) -> (String, Vec<usize>) {
    let Reading { inventory, map } = read(&[Source::new("a", text)]);
    let lines = inventory
        .errors
        .iter()
        .map(|read_error| map.line(&map.locate(read_error.span).unwrap()));
    (
        inventory
            .objects
            .iter()
            .map(|object| object.meta.name.as_str())
            .collect(),
        lines.collect(),
    )
}

#[test]
fn lists_and_streams_give_each_object() {
    let (a, b) = (json_pod("a"), json_pod("b"));
    let anchored = item("a").replace("spec:", "spec: &spec");
    let texts = [
        format!("{}---\n{}", pod("a"), pod("b")),
        format!("{a}{b}"),
        format!("\u{feff}{a}\n---\n{}", pod("b")),
        format!("{a} # a comment\n---\n{b}"),
        yaml_list(&(item("a") + "# a comment\n\n" + &item("b"))),
        yaml_list(&item("a")) + "---\n" + &pod("b"),
        yaml_list(
            &(anchored + "- {apiVersion: v1, kind: Pod, metadata: {name: b}, spec: *spec}\n"),
        ),
        yaml_list(&(item("a") + "    image: \"x\n- y\"\n" + &item("b"))),
        yaml_list(&format!(
            "- {}- {b}\n",
            json_list(&a).replace('\n', "") + "\n"
        )),
        json_list(&format!("{a},\n{b}")),
        json_list(&format!("{a},\n{b},")),
        json_list("") + &json_list(&a) + &b,
        "apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}\n- metadata: {name: b}\n"
            .to_owned(),
        "apiVersion: v1\nitems:\n- metadata: {name: a}\n- metadata: {name: b}\nkind: PodList\n"
            .to_owned(),
    ];
    for text in texts {
        assert_eq!(names_and_lines(&text), ("ab".to_owned(), vec![]), "{text}");
    }
}

#[test]
fn a_broken_piece_hides_no_other() {
    let (a, b) = (json_pod("a"), json_pod("b"));
    let cases = [
        (
            format!("{}---\nkind: Pod\n  x: y\n---\n{}", pod("a"), pod("b")),
            10,
        ),
        (format!("{}--- oops\n{}", pod("a"), pod("b")), 8),
        (format!("{a}\n{{\"kind\": \"Pod\"\n{b}\n"), 3),
        (
            yaml_list(&(item("a") + "- kind: Pod\n    x: y\n" + &item("b"))),
            11,
        ),
        (yaml_list(&(item("a") + "- 5\n" + &item("b"))), 10),
        (
            format!("{{\"apiVersion\": \"v1\", \"items\": [\n{a},\n{b},\n{{\"kind\": \"P"),
            4,
        ),
    ];
    for (text, line) in cases {
        assert_eq!(
            names_and_lines(&text),
            ("ab".to_owned(), vec![line]),
            "{text}"
        );
    }
}

#[test]
fn an_edit_rereads_one_piece() {
    let documents = ["a", "b", "c"].map(pod).join("---\n");
    let items = yaml_list(&["a", "b", "c"].map(item).concat());
    let json = json_list(&["a", "b", "c", "d"].map(json_pod).join(",\n"));
    for text in [documents, items, json] {
        let mut reader = Reader::default();
        let before = reader.read(&[Source::new("a", &text)]).inventory.objects;
        let edited = text
            .replace("name: b", "name: edited")
            .replace("\"b\"", "\"edited\"");
        let after = reader.read(&[Source::new("a", edited)]).inventory.objects;
        let kept: Vec<bool> = before
            .iter()
            .zip(&after)
            .take(3)
            .map(|(old, new)| Rc::ptr_eq(old, new))
            .collect();
        assert_eq!(kept, [true, false, true], "{text}");
    }
}

#[test]
fn an_edit_keeps_a_definition_and_the_objects_that_it_read() {
    let text = "apiVersion: example.org/v1\nkind: Broker\nmetadata: {name: bus}\n---\n\
        apiVersion: podfit/v1\nkind: WorkloadKind\nmetadata: {name: brokers}\n\
        spec: {group: example.org, kind: Broker, pods: [{resources: spec.box}]}\n---\n";
    let mut reader = Reader::default();
    let [before, after] = ["a", "b"].map(|name| {
        let source = Source::new("a", format!("{text}{}", pod(name)));
        reader.read(&[source]).inventory.objects
    });
    assert!(after[0].workload().is_some());
    let kept = [0, 1, 2].map(|index| Rc::ptr_eq(&before[index], &after[index]));
    assert_eq!(kept, [true, true, false]);
}

#[test]
fn progress_grows_to_the_whole_input_and_a_new_input_takes_over() {
    let mut reader = Reader::default();
    reader.begin(&[Source::new(
        "a",
        yaml_list(&["x", "y", "z"].map(item).concat()),
    )]);
    (0..3).for_each(|_| assert!(matches!(reader.step(), Step::Working { .. })));
    let sources = [
        Source::new("a", pod("a") + "---\n" + &pod("b")),
        Source::new("b", pod("c")),
    ];
    reader.begin(&sources);
    let mut steps = Vec::new();
    while let Step::Working { done } = reader.step() {
        steps.push(done);
    }
    let total = 3 * pod("a").len() + 4;
    assert!(
        steps.is_sorted() && steps.last() == Some(&total),
        "{steps:?}"
    );
}

#[test]
fn lines_are_counted_across_long_pieces() {
    let padding = "# a comment\n".repeat(1000);
    let text = format!("{padding}{}---\n{padding}a: b: c\n", pod("a"));
    assert_eq!(names_and_lines(&text).1, [2009]);
}

/// The sentences are those of a 1.34 API server.
#[test]
fn flaws_are_in_the_servers_words() {
    let unmarshal = |given: &str, field: &str| {
        format!("json: cannot unmarshal {given} into Go struct field {field}")
    };
    let cases = [
        (
            "replicas: '3',",
            "",
            unmarshal("string", "DeploymentSpec.spec.replicas of type int32"),
        ),
        (
            "replicas: 3000000000,",
            "",
            unmarshal(
                "number 3000000000",
                "DeploymentSpec.spec.replicas of type int32",
            ),
        ),
        (
            "paused: 'true',",
            "",
            unmarshal("string", "DeploymentSpec.spec.paused of type bool"),
        ),
        (
            "Replicas: 1,",
            "",
            "unknown field \"spec.Replicas\"".to_owned(),
        ),
        (
            "",
            "requests: {cpu: 1}",
            "unknown field \"spec.template.spec.containers[0].requests\"".to_owned(),
        ),
        (
            "",
            "resources: [a]",
            unmarshal(
                "array",
                "Container.spec.template.spec.containers.resources of type v1.ResourceRequirements",
            ),
        ),
        (
            "",
            "env: [{name: a, value: 1}]",
            unmarshal(
                "number",
                "EnvVar.spec.template.spec.containers.env.value of type string",
            ),
        ),
    ];
    for (spec, container, sentence) in cases {
        let sentences: Vec<String> = field_errors(spec, container)
            .into_iter()
            .map(|field_error| field_error.sentence)
            .collect();
        assert_eq!(sentences, [sentence]);
    }
}

#[test]
fn a_namespace_that_cannot_exist_is_refused() {
    let text = pod("a\n  namespace: Shop");
    let field_errors = &read(&[Source::new("a", text)]).inventory.objects[0].field_errors;
    assert!(
        field_errors[0]
            .sentence
            .starts_with("metadata.namespace: Invalid value: \"Shop\": a lowercase RFC 1123 label")
    );
}

#[test]
fn a_stray_key_is_traced_to_its_home() {
    let cases = [
        ("", "resource: {}", "resources"),
        ("", "resources: {Limit: {}}", "limits"),
        (
            "",
            "resources: {requests: {}, limits: null, cpu: 1}",
            "resources.limits",
        ),
        ("", "resources: {cpu: 1, memory: 1Gi}", "resources.requests"),
        ("", "limits: {cpu: 1}", "resources"),
        (
            "",
            "ports: [{containerPort: 80, resources: {}}]",
            "containers[].resources",
        ),
        ("resources: {},", "", "containers[].resources"),
    ];
    for (spec, container, meant) in cases {
        match field_errors(spec, container).remove(0).cause {
            Cause::UnknownField(UnknownFieldHint::Misspelt {
                wanted,
                hides_resources: true,
                ..
            }) => assert_eq!(wanted, meant),
            Cause::UnknownField(UnknownFieldHint::Misplaced {
                home,
                into: Some(_),
                ..
            }) => assert_eq!(home, meant),
            other => panic!("{spec}{container}: {other:?}"),
        }
    }
}

fn field_errors(spec: &str, container: &str) -> Vec<FieldError> {
    let template = format!("template: {{spec: {{containers: [{{name: c, {container}}}]}}}}");
    let text = format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: a}}, spec: {{{spec} {template}}}}}"
    );
    read(&[Source::new("a", text)]).inventory.objects[0]
        .field_errors
        .clone()
}

fn damaged() -> impl Strategy<Value = (String, String)> {
    let scraps = [
        "", "\n", " ", "-", "- ", "---\n", "\n---", "\"", ",", "{", "}", "]", "x", "#", "items:\n",
        "&a ", "*a",
    ];
    let (items, json) = (
        ["a", "b", "c"].map(item).concat(),
        ["d", "e"].map(json_pod).join(",\n"),
    );
    let text = [
        pod("f"),
        yaml_list(&items),
        json_list(&json) + &json_pod("g") + "\n",
        pod("h"),
    ]
    .join("---\n");
    prop::collection::vec((any::<Index>(), 0..6usize, select(scraps.to_vec())), 1..3).prop_map(
        move |edits| {
            let mut edited = text.clone();
            for (at, removed, scrap) in edits {
                let at = at.index(edited.len());
                edited.replace_range(at..edited.len().min(at + removed), scrap);
            }
            (text.clone(), edited)
        },
    )
}

#[test]
fn a_file_that_is_cut_off_in_its_next_key_is_an_error() {
    let text = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\napiVersio";
    let errors = read(&[Source::new("a", text)]).inventory.errors;
    assert!(matches!(&errors[..], [only] if only.hides_resources()));
    differential::cutting_lists_agrees(text);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn shortcuts_change_nothing((sound, damaged) in damaged()) {
        differential::rereading_agrees(&sound, &damaged);
        differential::rereading_agrees(&damaged, &sound);
        differential::cutting_lists_agrees(&damaged);
    }
}
