//! Any text through the whole analysis: every reader, rule and fix.
#![no_main]

use podfit::{Settings, Source, analyze};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = serde_json::to_value(analyze(&[Source::new("input", text)], &Settings::default())).unwrap();
    let list = |value: &serde_json::Value| value.as_array().cloned().unwrap_or_default();
    for fix in list(&report["findings"]).iter().flat_map(|finding| list(&finding["fixes"])) {
        let range = |edit: &serde_json::Value| ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        let mut ranges: Vec<_> = list(&fix["edits"]).iter().map(range).collect();
        ranges.sort_unstable();
        assert!(ranges.iter().all(|[start, end]| text.get(*start..*end).is_some()), "an edit is out of range: {fix}");
        assert!(ranges.as_flattened().is_sorted(), "edits overlap: {fix}");
    }
});
