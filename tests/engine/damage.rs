//! Sound inputs, damaged as people damage them. Whatever YAML or kubectl would then refuse must
//! not pass for a whole answer.

use std::cell::{Cell, RefCell};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use serde::Deserialize;
use serde_yaml::Value;

use crate::support::{cases, list, report, seeded};

const VALUES: &str = include_str!("../../static/examples/helm-values.yaml");
const COMPOSE: &str = include_str!("../../static/examples/compose.yaml");

#[derive(Clone, Copy, Debug)]
enum Damage {
    DropLine,
    Indent(usize),
    Outdent,
    CutAfterLine,
    CutInsideLine,
    Empty,
}

impl Damage {
    fn apply(self, text: &str, at: Index) -> String {
        let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
        let at = at.index(lines.len());
        match self {
            Damage::DropLine => lines[at].clear(),
            Damage::Indent(spaces) => lines[at].insert_str(0, &" ".repeat(spaces)),
            Damage::Outdent => {
                lines[at] = lines[at].strip_prefix(' ').unwrap_or(&lines[at]).to_owned()
            }
            Damage::CutAfterLine => lines.truncate(at + 1),
            Damage::CutInsideLine => {
                lines.truncate(at + 1);
                lines[at] = lines[at].chars().take(lines[at].len() / 2).collect();
            }
            Damage::Empty => lines.clear(),
        }
        lines.concat()
    }
}

/// None if it is not YAML. A repeated key is passed over, as kubectl does.
fn documents(text: &str) -> Option<Vec<Value>> {
    let mut documents = Vec::new();
    for document in serde_yaml::Deserializer::from_str(text) {
        match Value::deserialize(document) {
            Ok(Value::Null) => {}
            Ok(value) => documents.push(value),
            Err(error) if error.to_string().contains("duplicate entry") => {
                return Some(vec![
                    serde_yaml::from_str("{apiVersion: v1, kind: Pod}").unwrap(),
                ]);
            }
            Err(_) => return None,
        }
    }
    Some(documents)
}

fn is_object(value: &Value) -> bool {
    let items = value["items"].as_sequence().map_or(&[][..], Vec::as_slice);
    value["apiVersion"].is_string() && value["kind"].is_string() && items.iter().all(is_object)
}

fn is_refused(text: &str, is_manifest: bool) -> bool {
    documents(text).is_none_or(|all| all.is_empty() || (is_manifest && !all.iter().all(is_object)))
}

fn as_dump(manifest: &str) -> String {
    let items = serde_yaml::to_string(&documents(manifest).unwrap()).unwrap();
    format!("apiVersion: v1\nitems:\n{items}kind: List\nmetadata:\n  resourceVersion: \"\"\n")
}

fn passes(report: &serde_json::Value) -> bool {
    report["complete"] == true
        && list(&report["findings"])
            .iter()
            .all(|finding| finding["severity"] != "error")
}

#[test]
fn what_would_be_refused_never_passes() {
    let all = ["pods", "quota", "workloads"].into_iter().flat_map(cases);
    let manifests: Vec<String> = all
        .map(|case| case.input)
        .filter(|text| !is_refused(text, true) && passes(&report(text)))
        .collect();
    assert!(manifests.len() > 20);
    let dumps = manifests
        .iter()
        .map(|manifest| as_dump(manifest))
        .collect::<Vec<_>>();
    let inputs = prop_oneof![
        4 => (select(manifests), Just(true)),
        2 => (select(dumps), Just(true)),
        1 => (select(vec![VALUES.to_owned(), COMPOSE.to_owned()]), Just(false)),
    ];
    let damages = select(vec![
        Damage::DropLine,
        Damage::DropLine,
        Damage::Indent(1),
        Damage::Indent(2),
        Damage::Outdent,
        Damage::CutAfterLine,
        Damage::CutInsideLine,
        Damage::Empty,
    ]);
    let passed = RefCell::new(Vec::new());
    let (refused, fragments) = (Cell::new(0), Cell::new(0));
    let outcome = TestRunner::new(seeded(6000)).run(
        &(inputs, damages, any::<Index>()),
        |((text, is_manifest), damage, at)| {
            let damaged = damage.apply(&text, at);
            if !is_refused(&damaged, is_manifest) {
                return Ok(());
            }
            refused.set(refused.get() + 1);
            let report = report(&damaged);
            if passes(&report) {
                let is_fragment = list(&report["input"]["forms"])
                    .iter()
                    .any(|taken| taken["form"] == "fragment");
                if is_fragment {
                    fragments.set(fragments.get() + 1);
                } else {
                    passed.borrow_mut().push(damaged);
                }
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(
        passed.borrow().is_empty(),
        "{}",
        passed.borrow().join("\n=====\n")
    );
    assert!(refused.get() > 2000, "only {} were refused", refused.get());
    assert!(
        fragments.get() * 100 < refused.get(),
        "{} passed as fragments",
        fragments.get()
    );
}
