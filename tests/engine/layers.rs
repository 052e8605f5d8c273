//! Imports run one way, as docs/architecture.md has it.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// A module may import those before it, and none after.
const LAYERS: [&str; 27] = [
    "engine::quantity",
    "text",
    "engine::source",
    "engine::model",
    "engine::settings",
    "engine::input",
    "engine::read::syntax",
    "engine::read::fields",
    "engine::read::kinds",
    "engine::read::formats",
    "engine::read::driver",
    "engine::render",
    "engine::targets",
    "engine::kube",
    "engine::advise",
    "engine::facts",
    "engine::query",
    "engine::rules",
    "engine::report",
    "engine::analysis",
    "engine::redact",
    "engine::session",
    "present",
    "export",
    "link",
    "cli",
    "web",
];

/// What `read` itself offers comes from its last layer.
fn layer_of(path: &str) -> Option<usize> {
    let is_in = |module: &&str| {
        path.strip_prefix(module)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
    };
    let driver = || {
        LAYERS
            .iter()
            .position(|layer| *layer == "engine::read::driver")
    };
    LAYERS.iter().position(is_in).or_else(|| {
        if is_in(&"engine::read") {
            driver()
        } else {
            None
        }
    })
}

/// Each path from the crate's root that the code of `module` names, without its tests.
fn imports(module: &str, code: &str) -> Vec<String> {
    let code = code
        .split("\n#[cfg(test)]\nmod tests {")
        .next()
        .unwrap_or_default();
    let lines: Vec<&str> = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let code = lines.join(" ");
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let mut paths = Vec::new();
    for (start, _) in code
        .match_indices("crate::")
        .chain(code.match_indices("super::"))
    {
        if code[..start].ends_with(is_in_path) {
            continue;
        }
        let written = code[start..]
            .split(|c| !is_in_path(c))
            .next()
            .unwrap_or_default();
        let mut prefix: Vec<&str> = module.split("::").collect();
        for segment in written.split("::").filter(|segment| !segment.is_empty()) {
            match segment {
                "crate" => prefix.clear(),
                "super" => drop(prefix.pop()),
                _ => prefix.push(segment),
            }
        }
        let group = code[start + written.len()..]
            .strip_prefix('{')
            .and_then(|rest| rest.split(';').next());
        for name in group.unwrap_or_default().split(',') {
            let name = name.trim().trim_end_matches('}');
            let segments = prefix
                .iter()
                .copied()
                .chain([name])
                .filter(|segment| !segment.is_empty());
            paths.push(segments.collect::<Vec<_>>().join("::"));
        }
    }
    paths
}

fn upward_imports(module: &str, code: &str) -> Vec<String> {
    let own = layer_of(module).unwrap_or_else(|| panic!("{module} is in no layer"));
    let mut upward = imports(module, code);
    upward.retain(|path| layer_of(path).is_some_and(|layer| layer > own));
    upward
}

#[test]
fn no_layer_imports_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let relative = path
            .strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .replace(['/', '\\'], "::");
        let Some(module) = relative.strip_suffix(".rs") else {
            continue;
        };
        let module = module.trim_end_matches("::mod");
        if ["lib", "main", "engine"].contains(&module)
            || module.split("::").any(|part| part == "tests")
        {
            continue;
        }
        let upward = upward_imports(module, &fs::read_to_string(&path).unwrap());
        faults.extend(
            upward
                .iter()
                .map(|import| format!("{module} imports {import}")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_upward_import_is_caught_however_it_is_written() {
    let caught = |code| upward_imports("engine::read::kinds::job", code);
    assert_eq!(
        caught("use crate::engine::kube::Cluster;"),
        ["engine::kube::Cluster"]
    );
    assert_eq!(
        caught("use super::super::{fields, formats};"),
        ["engine::read::formats"]
    );
    assert_eq!(caught("use crate::engine::model::{Body, Span};"), [""; 0]);
}
