//! What is shared gives the same report on the other side, and holds nothing else.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use walkdir::WalkDir;

use crate::engine::analysis::Analysis;
use crate::engine::redact::{Choices, Redact, Redacted};
use crate::link::*;

/// Every case, example and sample of kubectl's output.
fn cases() -> Vec<Source> {
    let mut sources = Vec::new();
    for folder in ["tests/cases", "tests/kubectl-output", "static/examples"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry.unwrap().into_path();
            if path
                .extension()
                .is_some_and(|own| own == "yaml" || own == "txt")
            {
                let name = path.file_name().unwrap().to_str().unwrap();
                let bytes = fs::read(&path).unwrap();
                sources.push(Source::new(name, String::from_utf8_lossy(&bytes)));
            }
        }
    }
    // These mean something only beside their project's other files.
    sources.retain(|source| !["Chart.yaml", "kustomization.yaml"].contains(&&*source.name));
    sources
}

fn only(source: Source) -> Input {
    Input {
        sources: vec![source],
        ..Input::default()
    }
}

/// The input that the reader of a link to `input` gets.
fn shared(input: &Input, rename: bool) -> Redacted {
    let redacted = Redact {
        input: input.clone(),
        choices: Choices {
            rename,
            ..Choices::default()
        },
    }
    .run()
    .unwrap();
    let link = Link::parse(&fragment("manifest", Params::default(), &redacted.input, "").unwrap());
    let sources = link
        .sources("manifest")
        .into_iter()
        .chain(link.rules.clone().map(|rules| rules.source))
        .collect();
    let before = input.before.as_ref().map(|_| link.sources("before"));
    Redacted {
        input: Input {
            sources,
            before,
            settings: link.settings,
        },
        ..redacted
    }
}

fn text(redacted: &Redacted) -> String {
    redacted
        .input
        .all_sources()
        .map(|source| format!("{}\n{}", source.name, source.text))
        .collect()
}

/// The report, without what depends on the layout of the text or on the form that it came in.
fn report(input: &Input) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(fields) => {
                let layout = [
                    "place", "line", "start", "end", "fix", "fixes", "message", "forms",
                ];
                // A broken document is cut down to something that is broken, perhaps in another
                // way.
                if fields.get("rule").is_some_and(|rule| rule == "syntax") {
                    fields.remove("reasons");
                }
                fields.retain(|key, _| !layout.contains(&key.as_str()));
                fields.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    let mut report = serde_json::to_value(Analysis::of(input).report).unwrap();
    strip(&mut report);
    report
}

/// What must survive a change of names.
fn figures(input: &Input) -> (Value, Vec<String>) {
    let report = report(input);
    let workload = |own: &Value| {
        let paths = [
            "/replicas",
            "/qos",
            "/pod",
            "/admission/admitted",
            "/rollout",
            "/placement/scheduled",
        ];
        format!("{:?}", paths.map(|path| own.pointer(path)))
    };
    let mut rest: Vec<_> = report["workloads"]
        .as_array()
        .unwrap()
        .iter()
        .map(workload)
        .collect();
    rest.extend(
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| finding["rule"].to_string()),
    );
    // Whatever could not be read is shared as a document that does not parse.
    rest.retain(|rule| !["syntax", "not-counted", "no-input"].contains(&rule.trim_matches('"')));
    rest.push(report["complete"].to_string());
    rest.sort();
    let mut totals = report["totals"].clone();
    for level in totals
        .as_object_mut()
        .unwrap()
        .values_mut()
        .filter_map(Value::as_object_mut)
    {
        level.retain(|key, _| !key.contains(".storageclass."));
    }
    (totals, rest)
}

/// Says what differs, if the shared `input` does not give its report.
fn difference(input: &Input, rename: bool) -> Option<String> {
    let redacted = shared(input, rename);
    let (old, new) = (figures(input), figures(&redacted.input));
    if redacted.is_faithful && old == new {
        return None;
    }
    let name = &input.sources[0].name;
    Some(format!(
        "=== {name}, rename {rename}\n{old:?}\n{new:?}\n{}",
        text(&redacted)
    ))
}

#[test]
fn every_case_gives_the_same_numbers_through_a_link() {
    let mut differences = Vec::new();
    for case in cases() {
        if case.name.ends_with(".txt") || case.text.contains("\nName:") {
            let prompted = format!("me@host:~$ kubectl describe -n shop all\n{}", case.text);
            differences.extend(difference(&only(Source::new(&case.name, prompted)), false));
        }
        let input = only(case);
        differences.extend(difference(&input, false).or_else(|| difference(&input, true)));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn numbers_hold_under_any_settings_and_names_and_comments_stay_behind(
        case in prop::sample::select(cases()),
        line in any::<prop::sample::Index>(),
        fragment in "(&namespace=shop)?(&stop=[0-9]{1,2})?(&nodes=[1-9])?(&margin=20)?(&install=running)?\
            (&pools=name%3Dmain%26cpu%3D2%26memory%3D8Gi%26count%3D[1-3])?",
        rename in any::<bool>(),
    ) {
        let mut lines: Vec<_> = case.text.lines().collect();
        lines.insert(line.index(lines.len().max(1)), "# password: hunter2");
        let source = Source::new(&case.name, lines.join("\n") + "\n");
        let input = Input { settings: Link::parse(&fragment).settings, ..only(source) };
        let redacted = shared(&input, rename);
        prop_assert_eq!(figures(&redacted.input), figures(&input), "{}", text(&redacted));
        prop_assert!(!text(&redacted).contains("hunter2"), "{}", text(&redacted));
    }
}

const PRIVATE: &str = include_str!("private.yaml");

#[test]
fn nothing_private_is_left() {
    let redacted = shared(&only(Source::new("manifest.yaml", PRIVATE)), false);
    insta::assert_snapshot!(text(&redacted));
    assert!(!text(&redacted).to_lowercase().contains("secret-"));
    assert_eq!(
        report(&redacted.input),
        report(&only(Source::new("manifest.yaml", PRIVATE)))
    );
}

#[test]
fn nor_is_it_in_text_that_is_broken_or_not_yaml() {
    for input in [
        PRIVATE.replace("  replicas: 3", "  replicas: [3"),
        PRIVATE.replace("  replicas: 3", "  replicas: {{ .Values.secret-count }}"),
        PRIVATE.replace("  replicas: 3", "  replicas: 2\n  replicas: 3"),
        PRIVATE.replace("\n    ", "\n\t"),
        format!("Here is secret-prose:\n\n```yaml\n{PRIVATE}```\n\n$ echo secret-command\n"),
        PRIVATE.replace("token: secret-token", "token: \"secret-token"),
        PRIVATE.replace("token: secret-token", "token: secret-a: secret-b"),
        PRIVATE.replace("token: secret-token", "token: {{secret-token"),
        PRIVATE.replace("token: secret-token", "token: *secret-token"),
        PRIVATE.replace("token: secret-token", "token: “a”\nsecret-key: secret-token"),
        PRIVATE.replace("  token: secret-token", "  token: |\nsecret-line\nOOMKilled secret-line"),
        PRIVATE.replace("secret-owner@example.com", "[secret-owner]"),
        "replicaCount: 2\nresources: {limits: {cpu: 1}}\nsecret-key: secret-value\nmembers: [{name: secret-member}]\n\
         initContainers: |\n  - name: a\n    args: [secret-argument]\n\
         secret-section: {enabled: false, resources: {limits: {cpu: 1}}}\n"
            .to_owned(),
        "secret-time {\"token\":\"secret-a\",\"msg\":\"exceeded quota: q, requested: pods=1, \
         used: pods=2, limited: pods=2\",\"user\":\"secret-b\"}\n"
            .to_owned(),
        "secret-host kernel: Memory cgroup out of memory: Killed process 7 (secret-program)\n"
            .to_owned(),
        "services:\n  db:\n    image: secret-image\n    environment: [A=secret-value]\n    mem_limit: 1g\n".to_owned(),
        "Name:  web\nNamespace:  shop\nAnnotations:  a: secret-note\nContainers:\n  app:\n    Image:  secret-image\n    \
         Requests:\n      cpu:  1\n    Environment:\n      TOKEN:  secret-value\nQoS Class:  Burstable\n"
            .to_owned(),
    ] {
        let input = only(Source::new("manifest.yaml", input));
        let redacted = shared(&input, false);
        assert!(!text(&redacted).contains("secret-"), "{}", text(&redacted));
        assert_eq!(figures(&redacted.input), figures(&input), "{}", text(&redacted));
    }
}

#[test]
fn names_are_replaced_in_texts_files_and_settings() {
    let settings =
        Link::parse("namespace=acme&counts=Deployment/acme-prod/acme-billing:5").settings;
    let input = Input {
        settings,
        ..only(Source::new("acme/billing.yaml", PRIVATE))
    };
    let redacted = shared(&input, true);
    let everything = format!("{}{:?}", text(&redacted), redacted.input.settings);
    assert!(
        !["acme", "billing", "controller"]
            .iter()
            .any(|name| everything.contains(name)),
        "{everything}"
    );
    assert_eq!(redacted.kept_names, [""; 0]);
    assert_eq!(
        Analysis::of(&redacted.input)
            .report
            .total("pods")
            .to_string(),
        "5"
    );
}

#[test]
fn every_name_that_stays_is_listed() {
    let text = "apiVersion: acme.example/v1\nkind: AcmeCache\nmetadata: {name: billing, namespace: \"20260131\"}\n\
        spec:\n  nodeSelector: {node-role.kubernetes.io/acme: linux}\n  \
        resources: {limits: {cpu: 1, acme.example/dongle: 1}}\n";
    let redacted = shared(&only(Source::new("a.yaml", text)), true);
    assert!(redacted.is_faithful);
    assert_eq!(
        redacted.kept_names,
        [
            "20260131",
            "AcmeCache",
            "acme.example",
            "dongle",
            "linux",
            "node-role.kubernetes.io/acme"
        ]
    );
}

#[test]
fn an_operators_own_words_stay_and_are_listed() {
    let cluster = "apiVersion: elasticsearch.k8s.elastic.co/v1\nkind: Elasticsearch\nmetadata: {name: acme}\n\
        spec: {nodeSets: [{name: billing, count: 2}]}\n---\n\
        apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: acme}\nspec:\n  minAvailable: 1\n  \
        selector: {matchLabels: {elasticsearch.k8s.elastic.co/statefulset-name: acme-es-billing}}\n";
    let redacted = shared(&only(Source::new("a.yaml", cluster)), true);
    assert!(redacted.is_faithful && redacted.kept_names.contains(&"es".to_owned()));
    assert!(!text(&redacted).contains("acme") && !text(&redacted).contains("billing"));

    let own = "apiVersion: podfit/v1\nkind: WorkloadKind\nmetadata: {name: own}\n\
        spec: {group: example.org, kind: Store, pods: [{resources: .logs}]}\n---\n\
        apiVersion: example.org/v1\nkind: Store\nmetadata: {name: logs}\nspec: {logs: {requests: {cpu: 1}}}\n";
    assert!(shared(&only(Source::new("a.yaml", own)), true).is_faithful);

    let pool = include_str!("../../../tests/cases/operators/strimzi-rack-label.yaml")
        .replace("name: data", "name: broker");
    assert!(shared(&only(Source::new("a.yaml", pool)), true).is_faithful);
}

#[test]
fn lists_and_cuts_give_the_same_numbers() {
    let pod = r#""metadata": {"name": "a"}, "spec": {"containers": [{"name": "b", "resources": {"limits": {"cpu": "1"}}}]}"#;
    for text in [
        format!(r#"{{"kind": "PodList", "apiVersion": "v1", "items": [{{{pod}}}]}}"#),
        format!(r#"{{"apiVersion": "v1", "items": [{{"apiVersion": "v1", "kind": "Pod", {pod}}}], "kind": "List"}}"#),
        format!("apiVersion: v1\nkind: PodList\nitems:\n- {{{pod}}}\n"),
        "      limits:\n        cpu: 500m\n  - name: b\n    resources:\n      limits: {cpu: 500m}\n".to_owned(),
        "> resources:\n>   limits:\n> \u{a0}   cpu: 1\n".to_owned(),
    ] {
        let input = only(Source::new("manifest.yaml", text));
        assert_eq!(Analysis::of(&input).report.total("limits.cpu").units(), 1);
        assert_eq!(difference(&input, false), None);
    }
}

#[test]
fn a_lifted_policy_can_lose_its_namespace() {
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team, namespace: acme-prod}\nspec: {hard: {pods: 2}}\n";
    let described =
        "Name: team\nNamespace: acme-prod\nResource Used Hard\n-------- ---- ----\npods 0 2\n";
    for policy in [quota, described] {
        let input = only(Source::new(
            "manifest.yaml",
            [policy, PRIVATE].join("---\n"),
        ));
        let choices = Choices {
            lift_policies: true,
            drop_namespaces: true,
            rename: false,
        };
        let lifted = Redact { input, choices }.run().unwrap();
        assert_eq!(lifted.policy_namespaces, ["acme-prod"]);
        assert!(!lifted.input.sources[1].text.contains("acme-prod"));
        assert_eq!(
            report(&lifted.input)["workloads"][0]["admission"]["admitted"],
            2
        );
    }
}

#[test]
fn a_change_in_the_numbers_is_reported() {
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team, namespace: other}\nspec: {hard: {pods: 2}}\n";
    let input = only(Source::new("manifest.yaml", [quota, PRIVATE].join("---\n")));
    let choices = Choices {
        lift_policies: true,
        drop_namespaces: true,
        rename: false,
    };
    assert!(!Redact { input, choices }.run().unwrap().is_faithful);
}

#[test]
fn a_comparison_and_house_rules_come_through() {
    let rules =
        "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team}\nspec: {hard: {pods: 2}}\n";
    let sources = vec![
        Source::new("manifest.yaml", PRIVATE),
        Source::new(HOUSE_RULES, rules),
    ];
    let before = Some(vec![Source::new(
        "before.yaml",
        PRIVATE.replace("250m", "100m"),
    )]);
    let input = Input {
        sources,
        before,
        ..Input::default()
    };
    assert_eq!(report(&input)["workloads"][0]["admission"]["admitted"], 2);
    assert_eq!(report(&shared(&input, false).input), report(&input));
}

#[test]
fn policies_can_be_lifted_out_as_house_rules() {
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: team\nspec:\n  hard:\n    pods: 2\n";
    let input = only(Source::new("manifest.yaml", [quota, PRIVATE].join("---\n")));
    let lifted = Redact {
        input,
        choices: Choices {
            lift_policies: true,
            ..Choices::default()
        },
    }
    .run()
    .unwrap();
    let [manifest, rules] = &lifted.input.sources[..] else {
        panic!("{lifted:?}")
    };
    assert_eq!(*rules, Source::new(HOUSE_RULES, quota));
    assert!(lifted.has_policies && !manifest.text.contains("ResourceQuota"));
    assert_eq!(
        report(&lifted.input)["workloads"][0]["admission"]["admitted"],
        2
    );
}

fn chart(template: &str) -> Input {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: {{ .Values.password }}}\n";
    let files = [
        (
            "shop/Chart.yaml",
            "apiVersion: v2\nname: shop\nversion: 1.0.0\ndescription: secret-text\n",
        ),
        ("shop/values.yaml", "password: secret-password\ncount: 4\n"),
        ("shop/templates/secret.yaml", secret),
        ("shop/templates/app.yaml", template),
    ];
    Input {
        sources: files
            .map(|(name, text)| Source::in_folder(name, text))
            .into(),
        ..Input::default()
    }
}

#[test]
fn of_a_chart_only_the_trimmed_result_is_shared() {
    let input = chart(&PRIVATE.replace("replicas: 3", "replicas: {{ .Values.count }}"));
    let redacted = shared(&input, false);
    assert_eq!(difference(&input, false), None);
    assert_eq!(
        Analysis::of(&redacted.input).report.total("pods").units(),
        4
    );
    let names: Vec<&str> = redacted
        .input
        .sources
        .iter()
        .map(|source| &*source.name)
        .collect();
    assert_eq!(names, ["rendered-shop.yaml"]);
    assert!(!text(&redacted).contains("secret-"), "{}", text(&redacted));
}

#[test]
fn a_chart_that_fails_stays_incomplete() {
    let redacted = shared(&chart("{{ fail .Values.password }}"), false);
    assert!(redacted.is_faithful && !Analysis::of(&redacted.input).report.complete);
    assert!(!text(&redacted).contains("secret-"), "{}", text(&redacted));
}
