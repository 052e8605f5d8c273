//! Layout, key order, quoting and JSON against YAML never change a report's numbers.
//!
//! serde_yaml is the second reader: it reads each recorded case, and what it found is written out
//! again in a random style.

use std::fs;
use std::sync::LazyLock;

use podfit::{Settings, Source, analyze};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};
use serde::Deserialize;
use serde_json::{Value, json};

const GROUPS: [&str; 7] = [
    "limitrange",
    "placement",
    "pods",
    "quota",
    "sizing",
    "verdicts",
    "workloads",
];

/// Each case's numbers, and its documents as serde_yaml reads them.
static CASES: LazyLock<Vec<(Value, Vec<Value>)>> = LazyLock::new(|| {
    let folders = GROUPS.map(|group| {
        fs::read_dir(format!(
            "{}/tests/cases/{group}",
            env!("CARGO_MANIFEST_DIR")
        ))
    });
    let mut paths: Vec<_> = folders
        .into_iter()
        .flat_map(Result::unwrap)
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "yaml")
    });
    paths.sort();
    let texts = paths.iter().map(|path| fs::read_to_string(path).unwrap());
    // serde_yaml follows YAML 1.2, where `010` is not octal, so the case about unquoted numbers is
    // left out.
    texts
        .filter(|text| !text.contains(": 010"))
        .map(|text| (numbers(&text), documents(&text)))
        .collect()
});

fn documents(text: &str) -> Vec<Value> {
    let read = |document| {
        let mut value = serde_yaml::Value::deserialize(document).unwrap();
        value.apply_merge().unwrap();
        serde_json::to_value(value).unwrap()
    };
    serde_yaml::Deserializer::from_str(text)
        .map(read)
        .filter(|value| !value.is_null())
        .collect()
}

/// A report without what depends on where things are written.
fn numbers(text: &str) -> Value {
    let mut report =
        serde_json::to_value(analyze(&[Source::new("input", text)], &Settings::default())).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    let mut findings: Vec<_> = findings
        .map(|finding| format!("{} {}", finding["rule"], finding["workload"]))
        .collect();
    findings.sort();
    report["findings"] = json!(findings);
    forget_places(&mut report);
    report
}

fn forget_places(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !matches!(key.as_str(), "line" | "start" | "end" | "edits"));
            fields.values_mut().for_each(forget_places);
        }
        Value::Array(items) => items.iter_mut().for_each(forget_places),
        _ => {}
    }
}

struct Writer(TestRng);

impl Writer {
    fn pick(&mut self, choices: usize) -> usize {
        self.0.next_u32() as usize % choices
    }

    fn input(&mut self, documents: &[Value]) -> String {
        let list = [json!({"apiVersion": "v1", "kind": "List", "items": documents})];
        let documents = if self.pick(3) == 0 { &list } else { documents };
        let text: String = documents
            .iter()
            .map(|document| self.document(document))
            .collect();
        if self.pick(4) == 0 {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }

    fn document(&mut self, value: &Value) -> String {
        match self.pick(6) {
            0 => format!("{value}\n---\n"),
            1 => format!("{value:#}\n--- # a comment\n"),
            _ => format!("{}---\n", self.block(value, 0)),
        }
    }

    /// The lines of a mapping or a list that is not empty.
    fn block(&mut self, value: &Value, column: usize) -> String {
        let margin = " ".repeat(column);
        let mut lines = String::new();
        for (key, item) in self.members(value) {
            lines += ["", "", "", "\n", "# a comment\n"][self.pick(5)];
            let lead = key.map_or("-".to_owned(), |key| self.string(key) + ":");
            if self.members(item).is_empty() || self.pick(8) == 0 {
                lines += &format!(
                    "{margin}{lead} {}{}\n",
                    self.flow(item),
                    ["", "", "  ", " # why"][self.pick(4)]
                );
            } else if key.is_none() {
                let inner = self.block(item, column + 2);
                let joined = inner
                    .strip_prefix(&format!("{margin}  "))
                    .map(|rest| format!(" {rest}"));
                lines += &format!("{margin}-{}", joined.unwrap_or(format!("\n{inner}")));
            } else {
                let step = self.pick(4) + usize::from(item.is_object());
                lines += &format!("{margin}{lead}\n{}", self.block(item, column + step));
            }
        }
        lines
    }

    fn flow(&mut self, value: &Value) -> String {
        let members = self.members(value);
        let member = |(key, item): (Option<&str>, _)| {
            key.map_or(String::new(), |key| self.string(key) + ": ") + &self.flow(item)
        };
        let members: Vec<String> = members.into_iter().map(member).collect();
        match value {
            Value::Object(_) => format!("{{{}}}", members.join(", ")),
            Value::Array(_) => format!("[{}]", members.join(", ")),
            Value::String(text) => self.string(text),
            other => other.to_string(),
        }
    }

    /// A list's items in their order, or a mapping's entries in any.
    fn members<'a>(&mut self, value: &'a Value) -> Vec<(Option<&'a str>, &'a Value)> {
        let Value::Object(fields) = value else {
            return value
                .as_array()
                .into_iter()
                .flatten()
                .map(|item| (None, item))
                .collect();
        };
        let mut entries: Vec<_> = fields
            .iter()
            .map(|(key, item)| (Some(key.as_str()), item))
            .collect();
        entries.sort_by_cached_key(|_| self.0.next_u32());
        entries
    }

    fn string(&mut self, text: &str) -> String {
        let is_word = text.len() > 5
            && text.starts_with(char::is_alphabetic)
            && text.chars().all(char::is_alphanumeric);
        let is_size = text.ends_with(['m', 'i']) && text.chars().all(char::is_alphanumeric);
        match self.pick(24) {
            0 if text.is_ascii() => {
                format!(
                    "\"{}\"",
                    text.bytes()
                        .map(|byte| format!("\\x{byte:02x}"))
                        .collect::<String>()
                )
            }
            1..4 if !text.contains('\n') => format!("'{}'", text.replace('\'', "''")),
            8.. if is_word || is_size => text.to_owned(),
            _ => json!(text).to_string(),
        }
    }
}

fn restyled() -> impl Strategy<Value = (usize, String)> {
    (0..CASES.len()).prop_perturb(|case, random| (case, Writer(random).input(&CASES[case].1)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn style_never_changes_the_numbers((case, text) in restyled()) {
        prop_assert_eq!(&numbers(&text), &CASES[case].0, "{}", text);
    }
}
