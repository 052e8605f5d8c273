//! What the tests share: a report as JSON, the cases on disk, and seeded randomness.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use podfit::{Quantity, Settings, Source, analyze};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub fn report(text: &str) -> Value {
    report_of(&[Source::new("input", text)])
}

pub fn report_of(sources: &[Source]) -> Value {
    serde_json::to_value(analyze(sources, &Settings::default())).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("{value} is no list"))
}

/// The names of a report's findings, worst first.
pub fn rules(report: &Value) -> Vec<&str> {
    list(&report["findings"])
        .iter()
        .map(|finding| finding["rule"].as_str().unwrap())
        .collect()
}

pub fn quantity(value: &Value) -> Quantity {
    value
        .as_str()
        .map_or(Quantity::ZERO, |text| text.parse().unwrap())
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..Config::default()
    }
}

pub struct Case {
    pub name: String,
    pub input: String,
    pub expected: Value,
}

/// The cases in one folder of `tests/cases`: inputs beside their `.json`, or `.jsonl` files of
/// many.
pub fn cases(group: &str) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(group);
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let of_line = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        Case {
            name: case["name"].to_string(),
            input: case["input"].as_str().unwrap().into(),
            expected: case["expected"].clone(),
        }
    };
    let of_file = |path: &PathBuf| match path.extension().and_then(|extension| extension.to_str()) {
        Some("jsonl") => read(path).lines().map(of_line).collect(),
        Some("yaml" | "txt") => {
            let expected = serde_json::from_str(&read(&path.with_extension("json"))).unwrap();
            vec![Case {
                name: path.display().to_string(),
                input: read(path),
                expected,
            }]
        }
        _ => Vec::new(),
    };
    let cases: Vec<Case> = paths.iter().flat_map(of_file).collect();
    assert!(
        !cases.is_empty() || !folder_cases(group).is_empty(),
        "{group} has no cases"
    );
    cases
}

/// The cases that are a folder, in which the command line is run with the expected `arguments`.
pub fn folder_cases(group: &str) -> Vec<(PathBuf, Value)> {
    let group = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/cases")
        .join(group);
    let paths = fs::read_dir(group)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let with_expected = |folder: PathBuf| {
        let expected = fs::read_to_string(folder.with_extension("json")).unwrap();
        (folder, serde_json::from_str(&expected).unwrap())
    };
    paths
        .filter(|path| path.is_dir())
        .map(with_expected)
        .collect()
}

/// The command line's report, run in `folder`.
pub fn report_in(folder: &Path, arguments: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_podfit"));
    let output = command
        .args(arguments)
        .args(["--output", "json"])
        .current_dir(folder)
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

/// A new folder with these files.
pub fn folder_with(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    folder
}
