//! The fast YAML parser against libyaml, and the JSON parser against serde_json.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    podfit::fuzzing::fast_parser_agrees(text);
    podfit::fuzzing::json_parser_agrees(text);
});
