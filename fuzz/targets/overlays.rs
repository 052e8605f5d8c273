//! Any tree of files as a kustomization or a GitOps repository. A line `-- path --` starts a file.
#![no_main]

use podfit::{Settings, Source, analyze};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = text
        .split("\n-- ")
        .filter_map(|part| part.split_once(" --\n"));
    let sources: Vec<Source> = files
        .filter(|(path, _)| *path != "expected.yaml")
        .map(|(path, content)| Source::new(path, content))
        .collect();
    analyze(&sources, &Settings::default());
});
