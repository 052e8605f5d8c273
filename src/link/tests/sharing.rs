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

fn cases() -> Vec<Source> {
    let files =
        WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).sort_by_file_name();
    let paths = files.into_iter().map(|entry| entry.unwrap().into_path());
    let inputs = paths.filter(|path| {
        path.extension()
            .is_some_and(|own| own == "yaml" || own == "txt")
    });
    inputs
        .map(|path| {
            Source::new(
                path.file_name().unwrap().to_str().unwrap(),
                fs::read_to_string(&path).unwrap(),
            )
        })
        .collect()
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
            lift_policies: false,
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
                // A broken document is cut down to something that is broken, perhaps in another way.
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
    rest.sort();
    (report["totals"].clone(), rest)
}

#[test]
fn every_case_gives_the_same_report_through_a_link() {
    for input in cases().into_iter().map(only) {
        let redacted = shared(&input, false);
        assert!(redacted.is_faithful, "{}", text(&redacted));
        assert_eq!(
            report(&redacted.input),
            report(&input),
            "{}",
            text(&redacted)
        );
    }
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
        lines.insert(line.index(lines.len()), "# password: hunter2");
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
            rename: false,
            lift_policies: true,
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
